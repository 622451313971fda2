// Bounds on a chance for any number of cards, from a ladder of hall sizes that ladder.py has worked out.
// Bounds are [low, high], and `column` picks one of each rung's chances. The caller includes this file, and the site imports it.

/** Bounds on one of a rung's logarithms. */
function logOnRung({ rounding }, { logs, error, unlisted }, column) {
  const log = logs[column];
  if (log === undefined) return [-Infinity, unlisted];
  if (log === 0) return [0, 0];
  const slack = error + rounding * Math.abs(log);
  return [log - slack, Math.min(log + slack, -Number.MIN_VALUE)];
}

/** What a rung's value counts for in the polynomial through all the `rungs`, at a number of cards (Lagrange). */
function weightOf(rung, rungs, cards) {
  const others = rungs.filter((other) => other !== rung);
  return others.reduce((product, other) => (product * (cards - other.cards)) / (rung.cards - other.cards), 1);
}

/**
 * Bounds on one of a ladder's logarithms, for a number of cards within its range.
 *
 * Given the calls, cards are independent. So the chance that none of n has won is the mean, over the calls, of the n-th
 * power of one card's chance not to have won. It is still a mean of n-th powers once it is divided by the exponential
 * through the two nearest rungs, which leaves it nearly level. Every even derivative of such a mean is positive. So the
 * polynomial through an even number of rungs errs in a known direction: it is too high if an odd number of them lie
 * above n, and otherwise too low.
 */
function logBounds(ladder, cards, column) {
  const { rungs } = ladder;
  const known = (rung) => logOnRung(ladder, rung, column);
  if (ladder.isIndependent) return known(rungs[0]).map((log) => cards * log); // that rung is for one card
  const next = rungs.findIndex((rung) => rung.cards >= cards);
  const [below, above] = [rungs[next - 1], rungs[next]];
  if (above.cards === cards) return known(above);
  let [low, high] = [known(above)[0], known(below)[1]]; // as the chance falls with every card
  const isListed = (rung) => rung.logs[column] !== undefined;
  if (!isListed(below) || !isListed(above)) return [low, high];

  const slope = (above.logs[column] - below.logs[column]) / (above.cards - below.cards);
  const chord = (size) => below.logs[column] + slope * (size - below.cards);
  /** The chance over the exponential is near 1, so 1 is taken from it, and added again, to keep its digits. */
  function interpolated(through, isUpper) {
    const terms = through.map((rung) => {
      const weight = weightOf(rung, through, cards);
      const [least, most] = known(rung);
      const [lowering, raising] = weight > 0 ? [least, most] : [most, least];
      const log = isUpper ? raising : lowering; // so that the rung's own error only widens the bounds
      return weight * Math.expm1(log - chord(rung.cards));
    });
    return chord(cards) + Math.log1p(terms.reduce((sum, term) => sum + term));
  }

  // One card alone may follow another rule: only its exact figures allow for a ticket's sorted columns.
  const isOnTheCurve = (rung) => rung.cards > 1 && isListed(rung);
  for (const count of [2, 4, 6]) {
    for (let first = Math.max(next - count, 0); first <= Math.min(next, rungs.length - count); first++) {
      const through = rungs.slice(first, first + count);
      if (!through.every(isOnTheCurve)) continue;
      const isUpper = through.filter((rung) => rung.cards > cards).length % 2 === 1;
      const bound = interpolated(through, isUpper); // NaN if the polynomial is below 0, which bounds nothing
      if (isUpper && bound < high) high = bound;
      if (!isUpper && bound > low) low = bound;
    }
  }
  return [low, high];
}

/** Bounds on the chance that one of `cards` has won by a call. Only the impossible has a 0, and only the certain a 1. */
function wonBy(ladder, cards, call) {
  if (call >= ladder.endsBy) return [1, 1];
  const [low, high] = logBounds(ladder, cards, call);
  if (low === 0) return [0, 0];
  return [Math.min(-Math.expm1(high), 1 - Number.EPSILON), Math.min(-Math.expm1(low), 1 - Number.EPSILON / 2)];
}

/** The ladder that the shortcut 1-(1-p)^n would give, from one that begins with a single card. */
const asIndependent = (ladder) => ({ ...ladder, rungs: ladder.rungs.filter(({ cards }) => cards === 1), isIndependent: true });

/** The text on which both bounds agree, in the first of these forms that has one. So all its digits are certain. */
function agreedText([low, high], ...forms) {
  return forms.find((form) => form(low) === form(high))?.(low);
}

if (typeof module === "object") module.exports = { agreedText, asIndependent, logBounds, wonBy };
