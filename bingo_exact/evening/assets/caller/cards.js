/** The printed cards: which were sold, when each makes a pattern, and which balls would complete it. */
class PrintedSet {
  constructor({ cards, blanks, sold }) {
    this.cards = cards.map(([serial, numbers]) => {
      const cells = [...numbers.keys()].filter((cell) => numbers[cell] || !blanks); // patterns skip a ticket's blanks
      return { serial, numbers, cells, layout: cells.map((cell) => numbers[cell]) };
    });
    this.bySerial = new Map([
      ...this.cards.map((card) => [PrintedSet.plain(card.serial), card]).reverse(),
      ...this.cards.map((card) => [card.serial, card]),
    ]);
    this.soldAtFirst = new Set(this.cards.slice(0, sold));
    this.sold = this.soldAtFirst;
  }

  static plain(serial) {
    return serial.trim().toLowerCase().replace(/^(card|ticket|board)?\s*(no\.?|#)?\s*0*(?=\d)/, "");
  }

  find(typed) {
    return this.bySerial.get(typed.trim()) ?? this.bySerial.get(PrintedSet.plain(typed));
  }

  /** The cards in text such as "1-40, 52". A range of serials that are not numbers follows the order of the set. */
  listed(text) {
    const cards = new Set();
    for (const part of text.split(/[,;]/).filter((each) => each.trim())) {
      const ends = this.range(part);
      if (!ends) throw new Error(`“${part.trim()}” is not a serial of this set, or a range of them.`);
      const [first, last] = ends.map((card) => this.cards.indexOf(card)).sort((a, b) => a - b);
      const numbers = ends.map((card) => Number(card.serial)).sort((a, b) => a - b);
      const between = ({ serial }) => numbers[0] <= Number(serial) && Number(serial) <= numbers[1];
      const run = numbers.some(Number.isNaN) ? this.cards.slice(first, last + 1) : this.cards.filter(between);
      for (const card of first === last ? [ends[0]] : run) cards.add(card);
    }
    if (!cards.size) throw new Error("Give at least one serial.");
    return cards;
  }

  /** A lone number may be a count or a serial. If it can be a count, these are its meanings, each a label and its serials. */
  meaningsOf(text) {
    const count = /^\s*\d+\s*$/.test(text) ? Number(text) : 0;
    const alone = this.find(text);
    if (count < 1 || count > this.cards.length || (count === 1 && alone === this.cards[0])) return [];
    const first = this.textOf(new Set(this.cards.slice(0, count)));
    const asCount = [`The first ${count.toLocaleString("en")}: No. ${first}`, first];
    return alone ? [asCount, [`No. ${alone.serial} alone`, alone.serial]] : [asCount];
  }

  /** A serial may itself have a dash in it, so each dash is tried. */
  range(part) {
    const splits = [...part.matchAll(/[-–]| to /g)].map(({ 0: dash, index }) => [part.slice(0, index), part.slice(index + dash.length)]);
    return [[part, part], ...splits].map((ends) => ends.map((end) => this.find(end))).find((ends) => ends.every(Boolean));
  }

  /** The sold cards, as `listed` reads them. */
  get soldText() {
    return this.textOf(this.sold);
  }

  textOf(cards) {
    const isNumeric = this.cards.every(({ serial }) => !Number.isNaN(Number(serial)));
    const ordered = isNumeric ? [...this.cards].sort((a, b) => a.serial - b.serial) : this.cards;
    const runs = [];
    ordered.forEach((card, index) => {
      if (!cards.has(card)) return;
      if (cards.has(ordered[index - 1])) runs.at(-1)[1] = card.serial;
      else runs.push([card.serial]);
    });
    return runs.map((ends) => ends.join("-")).join(", ");
  }
}

/** For each ball, the call on which it was marked. A free cell, 0, is marked from the start. */
function callsByBall(calls, wild) {
  const callOf = Array(wild.balls + 1).fill(Infinity);
  wild.marked(calls).forEach((ball) => (callOf[ball] = wild.call));
  [0, ...calls].forEach((ball, call) => (callOf[ball] = call));
  return callOf;
}

/** The call on which a card made the pattern, or Infinity, and the cells that made it. */
function making(card, ways, callOf) {
  const markedOn = (place) => callOf[card.layout[place]];
  let best = { call: Infinity, cells: [] };
  for (const { shape, pool, need } of ways) {
    if (!shape.every((place) => markedOn(place) < best.call)) continue;
    const places = [...shape, ...[...pool].sort((a, b) => markedOn(a) - markedOn(b) || 0).slice(0, need)];
    const call = Math.max(...places.map(markedOn));
    if (call < best.call) best = { call, cells: places.map((place) => card.cells[place]) };
  }
  return best;
}

/** The balls that would each complete the pattern on a card that has not made it. */
function completing(card, ways, callOf) {
  const open = (places) => places.map((place) => card.layout[place]).filter((ball) => callOf[ball] === Infinity);
  return ways.flatMap(({ shape, pool, need }) => {
    const [inShape, inPool] = [open(shape), open(pool)];
    const shortOfQuota = Math.max(0, need - (pool.length - inPool.length));
    return inShape.length + shortOfQuota !== 1 ? [] : shortOfQuota ? inPool : inShape;
  });
}

/** How many cards have the pattern, how many are one away, and how many balls would complete one of those. */
function closeness(cards, ways, callOf) {
  const live = [...cards].filter((card) => making(card, ways, callOf).call === Infinity);
  const awaited = live.map((card) => completing(card, ways, callOf)).filter((balls) => balls.length);
  return { made: cards.size - live.length, oneAway: awaited.length, balls: new Set(awaited.flat()).size };
}
