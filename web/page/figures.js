// Numbers that are known only by their bounds, [low, high], in the forms that the engine gives them (bridge/figures.py).
// Where the bounds leave a digit in doubt, there are fewer digits.
import { agreedText } from "../../bingo_exact/evening/assets/caller/ladder.js";

/** Stands where not even one digit is certain, until the engine answers. */
const UNKNOWN = "…";
const EVER_FEWER_DIGITS = [3, 2, 1];

export const whole = (number) => Math.round(number).toLocaleString("en");
const significant = (number, digits) => number.toPrecision(digits).replace(/e\+(\d)$/, "e+0$1");
const roundedTo = (number, digits) => Number(number.toPrecision(digits));
const middle = ([low, high]) => (low + high) / 2;

const percentTo = (digits) => (chance) => {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  const percentage = roundedTo(100 * chance, digits);
  if (percentage === 100) return `>${100 - 10 ** (2 - digits)}%`;
  if (percentage < 1e-4) return "<0.0001%";
  return percentage < 10 ** digits ? `${percentage.toPrecision(digits)}%` : `about ${percentage}%`;
};

/** The odds of a rare chance are given in full. */
function oneIn(chance) {
  if (chance === 0) return "never";
  if (chance > 0.5) return "";
  if (chance >= 1e-3) return `1 in ${significant(1 / chance, 3)}`;
  return `1 in ${chance > 1e-9 ? whole(1 / chance) : significant(1 / chance, 4)}`;
}

const roughlyOneIn = (chance) => `1 in ${significant(1 / chance, 2)}`;

export const chanceFigure = (bounds) => ({
  value: middle(bounds),
  plain: agreedText(bounds, ...EVER_FEWER_DIGITS.map(percentTo)) ?? UNKNOWN,
  oneIn: agreedText(bounds, oneIn, roughlyOneIn) ?? UNKNOWN,
});

/** The nearest whole number; or two, if the bounds cannot tell which. */
export const nearest = (bounds) => agreedText(bounds, whole) ?? bounds.map(whole).join(" or ");

export const meanFigure = (bounds) => ({ value: middle(bounds), plain: agreedText(bounds, (mean) => mean.toFixed(1)) ?? nearest(bounds) });

/** As `how_often` in bridge/sentences.py, for the chances that the ladders have, which are all above 1 in a billion. */
export function howOften(bounds) {
  function inFull(chance) {
    if (chance > 0.5) return `${percentTo(3)(chance)} of games`;
    return `1 game in ${chance < 0.1 ? whole(1 / chance) : (1 / chance).toPrecision(2)}`;
  }
  const roughly = (digits) => (chance) =>
    chance > 0.01 ? `${percentTo(digits)(chance)} of games` : `about 1 game in ${whole(roundedTo(1 / chance, digits))}`;
  return agreedText(bounds, inFull, ...EVER_FEWER_DIGITS.map(roughly)) ?? UNKNOWN;
}
