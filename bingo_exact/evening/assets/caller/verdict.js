const countOf = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function serials(cards) {
  const MOST = 6;
  const names = cards.slice(0, MOST).map((card) => `No. ${card.serial}`);
  return new Intl.ListFormat("en-GB").format(cards.length > MOST ? [...names, `${cards.length - MOST} more`] : names);
}

/** What the stage takes, as in "a row, a column or the four corners". */
const needed = ({ alternatives }) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(new Set(alternatives.map(({ name }) => name)));

/** The call on which a card made the stage's pattern, the cells that made it, and the name of what they are. */
function firstMade(card, stage, callOf) {
  const each = stage.alternatives.map(({ name, ways = stage.ways }) => ({ name, ...making(card, ways, callOf) }));
  return each.reduce((first, other) => (other.call < first.call ? other : first));
}

/**
 * What to say of a claim: a headline, the reasons, and the cells that made the pattern.
 * Only a sold card that no other sold card came before has won. Whether a late claim is paid is the hall's rule.
 */
function verdictOn(card, { set, stage, calls, callOf, spoken }) {
  const { call, cells, name: pattern } = firstMade(card, stage, callOf);
  const name = `No. ${card.serial}`;
  const when = (at) => (at ? `on call ${at}` : "with the wild numbers alone");
  const ball = calls[call - 1];
  const made = call < Infinity ? `${pattern} ${when(call)}${ball ? ` (${spoken(ball)})` : ""}` : null;
  if (!set.sold.has(card)) {
    return { headline: `${name} was not sold.`, reasons: [made ? `It has ${made}.` : `It would still need ${needed(stage)}.`], cells };
  }
  if (!made) return { headline: `${name} has not won.`, reasons: [`It still needs ${needed(stage)}.`], cells };

  const rivals = [...set.sold].filter((other) => other !== card);
  const rivalCalls = rivals.map((other) => making(other, stage.ways, callOf).call);
  const first = rivalCalls.reduce((least, each) => Math.min(least, each), call);
  const earliest = rivals.filter((_, index) => rivalCalls[index] === first);
  const since = calls.length - call;
  const lateness = since ? [`The claim is ${countOf(since, "call")} late.`] : [];
  if (first < call) {
    const beaten = `${serials(earliest)} had it first, ${when(first)}.`;
    return { headline: `${name} was not first: ${made}.`, reasons: [beaten, ...lateness], cells };
  }
  const company = earliest.length ? `${serials(earliest)} made it ${call ? "on the same call" : "in the same way"}.` : "It was the first of the sold cards to have it.";
  const headline = since ? `${name} is late: ${made}.` : `${name} has won: ${made}.`;
  return { headline, reasons: [...lateness, company], cells, won: !since };
}
