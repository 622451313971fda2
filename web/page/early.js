// An early answer to a usual question, for any number of cards, from a ladder of hall sizes (ladders.py).
// It has the form of the engine's answer, but for the report with all the digits, and the command.
import { asIndependent, logBounds, wonBy } from "../../bingo_exact/evening/assets/caller/ladder.js";
import { chanceFigure, howOften, meanFigure, nearest, whole } from "./figures.js";

const ANSWERED = ["game", "pattern", "cards", "mine"];

/** A count typed as 1000, 1,000 or 1e3. Anything else is for the engine to read. */
const countIn = (text) => (/^(\d+|\d{1,3}([, ]\d{3})+|\de\d)$/.test(text) ? Number(text.replace(/[, ]/g, "")) : NaN);

/** The words that name the ladder for a hall; or null, if the hall's words ask for more than a ladder can know. */
export function wordsOfLadder(words) {
  const isPlain = Object.entries(words).every(([name, value]) => !value || ANSWERED.includes(name));
  return isPlain ? { game: words.game || "us75", pattern: words.pattern } : null;
}

const fill = (sentence, gaps) => sentence.replace(/{(\w+)}/g, (_, name) => gaps[name]);

/** Bounds on the law of a game's length. Its mean is the total, over all calls, of the chance that nobody has won. */
function lawOf(ladder, cards, lastCall) {
  const by = Array.from({ length: lastCall + 1 }, (_, call) => wonBy(ladder, cards, call));
  const [lows, highs] = [by.map(([low]) => low), by.map(([, high]) => high)];
  const mean = (chances) => chances.reduce((sum, chance) => sum + (1 - chance), 0);
  const median = (chances) => chances.findIndex((chance) => chance >= 0.5);
  function on(call) {
    const most = call && highs[call] - lows[call - 1];
    return most > 0 ? [Math.max(lows[call] - highs[call - 1], Number.MIN_VALUE), most] : [0, 0];
  }
  return { by, on: by.map((_, call) => on(call)), mean: [mean(highs), mean(lows)], median: [median(highs), median(lows)] };
}

function figuresOf({ by, on, mean, median }) {
  const eachCall = (chances) => chances.map((bounds, call) => ({ call, ...chanceFigure(bounds) })).slice(1);
  return { mean: [meanFigure(mean)], median: [{ plain: nearest(median) }], by: eachCall(by), on: eachCall(on) };
}

/** The sentence on the player's chance, if there is a ladder for so many cards of theirs. */
function playerLead(player, cards, mine) {
  if (player?.count !== mine || cards < mine) return null;
  return fill(player.lead, { often: howOften(logBounds(player.ladder, cards, 0).map(Math.exp)) });
}

/** Returns null for a number of cards that the ladder does not reach, and for a keno player, who has a figure of their own. */
export function earlyAnswer({ ladder, mostCards, lastCall, one, many, draw, player }, words) {
  const cards = countIn(words.cards?.trim() || "1");
  if (!(cards >= 1 && cards <= mostCards) || (draw && words.mine)) return null;
  const { title, lead, hasShortcut, ...wording } = cards === 1 ? one : many;
  const answer = { ...wording, title: fill(title, { cards: whole(cards) }), warnings: [] };
  if (draw) {
    const within = wonBy(ladder, cards, lastCall);
    return { ...answer, lead: fill(lead, { cards: whole(cards), often: howOften(within) }), draw: { ...draw, within: chanceFigure(within) } };
  }
  const law = lawOf(ladder, cards, lastCall);
  const calls = nearest(law.mean);
  return {
    ...answer,
    lead: fill(lead, { cards: whole(cards), calls: calls === "1" ? "1 call" : `${calls} calls` }),
    playerLead: playerLead(player, cards, countIn(words.mine?.trim() ?? "")),
    figures: figuresOf(law),
    shortcut: hasShortcut ? figuresOf(lawOf(asIndependent(ladder), cards, lastCall)) : null,
  };
}
