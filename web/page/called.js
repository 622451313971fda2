// The text of "Balls called", as the grid of balls reads and edits it. Whether it is valid is for the engine to say.
const plain = (name) => name.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase().replace(/^(el|la|los|las) /, "");

/** Commas part the balls, and so do spaces where there are no names. */
function itemsOf(text, { hasNames }) {
  const parts = text.split(",").map((part) => part.trim());
  return parts.flatMap((part) => (hasNames && !/^[\d ;]*$/.test(part) ? [part] : (part.match(/\b[a-z] \d+\b|[^\s;]+/gi) ?? [])));
}

/** The ball that an item names, or 0. */
function ballOf(item, { balls }) {
  return /^\d+$/.test(item) ? Number(item) : balls.findIndex((name) => [item, item.replace(/[ -]0*/, "")].map(plain).includes(plain(name))) + 1;
}

export const calledIn = (text, game) => itemsOf(text, game).map((item) => ballOf(item, game));

/** The balls that "Wild numbers" marks: a list, or a rule as in reading/wild.py, which may go by the first ball called. */
export function wildIn(text, [first], game) {
  const rule = text.trim().toLowerCase().replace(/[ _]+/, "-").replace(/s$/, "");
  const rules = new Map(Object.entries({ odd: [2, 1], even: [2, 0], parity: [2, first], "last-digit": [10, first] }));
  if (!rules.has(rule)) return calledIn(text, game);
  const [modulus, like] = rules.get(rule);
  return game.balls.map((_, index) => index + 1).filter((ball) => (ball - like) % modulus === 0);
}

/** The text with one ball put in or taken out. The rest stays as it was typed. */
export function toggled(text, ball, game) {
  const items = itemsOf(text, game);
  const others = items.filter((item) => ballOf(item, game) !== ball);
  return (others.length < items.length ? others : [...items, ball]).join(",");
}
