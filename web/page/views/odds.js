import { catchChart, lawChart } from "../charts.js";
import { $, awaitingEngine, folded, heading, headline, make, notices, recipe, report, revise, table } from "../dom.js";
import { earlyAnswer, wordsOfLadder } from "../early.js";
import { Fault } from "../engine.js";
import { blame } from "../form.js";
import { HALL } from "../hall.js";

export { drawHall as fill } from "../hall.js";
export const subject = "hall";
export const words = [...HALL, "chart", "call"];
export const startsWith = () => FIRST_HALL;
/** Of Derive's calls, only that of a win is one that this view can show. */
export const takeOver = ({ quantity }) => (quantity === "by" || quantity === "on" ? { chart: quantity === "on" ? "on" : "" } : { call: "" });

export function setUp(edit) {
  $("no-call").onclick = () => edit({ call: "" });
}

const chartTitle = (kind, win) => `Chance of ${win} ${kind} each call`;
const SHORTCUT =
  "The shortcut is how most published tables are made: it treats each card as if it heard its own balls. " +
  "In a real hall all the cards hear the same ones, so their luck goes together, and the figures differ.";
const SAMPLED = "This question has no exact method, so we played it many times instead.";
const PRINTED =
  "The columns of a printed ticket rise from top to bottom, so it matters which numbers are marked. That has no exact " +
  "method in a hall, so we played it many times, with tickets dealt singly. The exact figures for unsorted columns stand beside.";
/** The chart ends where both games are this sure to be over. */
const NEARLY_ALL = 0.9995;
const LANDMARKS = [0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99];

/** What goes under a figure: its odds, or for a sample its interval. */
const remarkOn = ({ oneIn, interval }) => (interval ? `Sampled: ${interval}` : oneIn);
const isLaterPrize = (session) => Number(session.words.place) > 1;
const chartKind = (session) => (session.words.chart === "on" ? "on" : "by");

/** The figures that stand beside the leading ones, if any, with their names. */
function besides({ shortcut, unsorted }) {
  if (unsorted) return { figures: unsorted, name: "Unsorted, exact", legend: "Unsorted columns, exact" };
  return shortcut && { figures: shortcut, name: "Shortcut", legend: "Usual shortcut" };
}

/** A headline figure: its label, its value, and under it its odds or interval, and what stands beside it. */
function leading(answer, label, quantity) {
  const [figure] = answer.figures[quantity];
  const other = besides(answer);
  const remarks = [(answer.isSampled || !other) && remarkOn(figure), other && `${other.name}: ${other.figures[quantity][0].plain}`];
  return [label, figure.plain, remarks.filter(Boolean).join(". ")];
}

function law(answer, session, redraw) {
  const { figures, shortcut, dealing, win } = answer;
  const other = besides(answer);
  const kind = chartKind(session);
  const ends = [figures, other?.figures ?? figures].map(({ by }) => by.findIndex(({ value }) => value >= NEARLY_ALL));
  const upToEnd = (each) => each?.[kind].slice(0, Math.max(...ends) + 2);
  const choices = ["by", "on"].map((value) => make("option", { value, selected: value === kind }, chartTitle(value, win)));
  const list = make("select", { id: "chart", "aria-label": "The chart shows" }, choices);
  list.onchange = () => {
    session.restyle({ chart: list.value === "by" ? "" : list.value });
    redraw();
  };
  return [list, lawChart(chartTitle(kind, win), upToEnd(figures), upToEnd(other?.figures), [dealing, other?.legend]), shortcut && make("p", { className: "about" }, SHORTCUT)];
}

/** The chance of a win by some calls, or by all of them, in plain forms. */
function byCall(answer, places, id) {
  const { figures: { by }, isSampled, win } = answer;
  const other = besides(answer);
  const headers = ["By call", `Chance of ${win}`, isSampled ? "95% interval" : "Odds", ...(other ? [other.name] : [])];
  const row = (place) => [by[place].call, by[place].plain, by[place].interval ?? by[place].oneIn, ...(other ? [other.figures.by[place].plain] : [])];
  return table(chartTitle("by", win), headers, places.map(row), id);
}

function everyDigit(answer) {
  const { figures } = answer;
  const other = besides(answer);
  const columns = [["By this call", figures.by], ["On this call", figures.on]];
  if (other) columns.push([`${other.name}, by`, other.figures.by], [`${other.name}, on`, other.figures.on]);
  const rows = figures.by.map(({ call }, place) => [call, ...columns.map(([, each]) => each[place].digits)]);
  return table("Every call", ["Call", ...columns.map(([name]) => name)], rows, "every-call");
}

const figureOfCall = ({ figures }, session) => figures[chartKind(session)].find(({ call }) => call === Number(session.words.call));

/** The form may name one call, as the course's examples do. */
function namedCall(answer, session) {
  const figure = session.words.call?.trim() && figureOfCall(answer, session);
  return figure ? [[`${answer.win} ${chartKind(session)} call ${figure.call}`, figure.plain, remarkOn(figure)]] : [];
}

/** A call that has no figure is not passed over in silence. */
function checkCall(answer, session) {
  if (!session.words.call?.trim()) return;
  if (answer.draw) return blame({ field: "call", message: "These figures are for the whole draw. Clear the call." });
  const { by } = answer.figures;
  if (!figureOfCall(answer, session)) blame({ field: "call", message: `Type a call from ${by[0].call} to ${by.at(-1).call}, or clear it.` });
}

function lengthOfGame(answer, session, redraw) {
  const { figures } = answer;
  const figure = (label, name) => leading(answer, label, name);
  const landmarks = new Set(LANDMARKS.map((level) => figures.by.findIndex(({ value }) => value >= level)).filter((place) => place >= 0));
  return [
    ...law(answer, session, redraw),
    headline([...namedCall(answer, session), figure("Calls on average", "mean"), figure("Half of games end by call", "median")]),
    byCall(answer, [...landmarks], "landmarks"),
    folded("Every call", byCall(answer, [...figures.by.keys()])),
  ];
}

function catchesInDraw({ size, word, within, catches, mine }) {
  const rows = catches.map(({ exactly, atLeast }, count) => [count, exactly.plain, exactly.oneIn, atLeast.plain, atLeast.oneIn]);
  const ofOneTicket = [catchChart(catches.map(({ exactly }) => exactly), word), table(word[0].toUpperCase() + word.slice(1), [`One ticket’s ${word}`, "Exactly", "Odds", "At least", "Odds"], rows, "catches")];
  const own = mine ? [["One of my tickets wins", mine.plain, mine.oneIn]] : [];
  return [headline([[`Chance within the draw of ${size}`, within.plain, within.oneIn], ...own]), ...(rows.length ? ofOneTicket : [])];
}

function caveats({ isSampled, unsorted, caveats: said }) {
  if (!isSampled) return said.map((text) => make("p", { className: "about" }, text));
  return notices([unsorted ? PRINTED : [SAMPLED, ...said].join(" ")]);
}

/** The lead keeps room for the player's sentence, so that nothing moves when it comes. */
function lead({ answer, playerLead, awaitsPlayerLead }) {
  const own = playerLead && make("span", { className: "own" }, ` ${playerLead}`);
  const awaited = awaitsPlayerLead && make("span", { className: "own pending" }, " Your chances are still to come…");
  return make("p", { id: "lead", className: "lead" }, answer.lead, own || awaited);
}

function summary(shown, session, redraw) {
  const { answer } = shown;
  const { title, body } = answer.html ? report(answer.html) : answer;
  return make(
    "section",
    { id: "summary" },
    heading(title),
    lead(shown),
    notices(answer.warnings),
    !answer.draw && caveats(answer),
    answer.draw ? catchesInDraw(answer.draw) : lengthOfGame(answer, session, redraw),
    folded("All the digits", body ? make("div", {}, body, !answer.draw && everyDigit(answer)) : awaitingEngine()),
    recipe(answer),
    make("p", {}, session.download("Download the table (CSV)", "table")),
  );
}

function myChances(answer) {
  const figure = (label, name) => leading(answer, label, name);
  return [
    ...notices(answer.warnings),
    ...(answer.isSampled ? caveats(answer) : []),
    headline([figure("I win, alone or shared", "win"), figure("I win alone", "alone"), figure("My share of the prizes", "share")]),
    folded("All the digits of my chances", report(answer.html).body, recipe(answer)),
  ];
}

/** This may fail without taking the summary with it. Returns the parts of its section, and its sentence if it has one. */
async function askOfPlayer(session) {
  try {
    const answer = await session.ask("player", HALL);
    return { parts: myChances(answer), sentence: answer.lead };
  } catch (error) {
    if (!(error instanceof Fault) || error.isFatal) throw error;
    if (error.field === "mine") blame(error);
    return { parts: notices([error.message]) };
  }
}

/** The answer from a ladder, if the question has one, and the engine has not answered it yet. */
async function askOfLadder(session) {
  const named = wordsOfLadder(Object.fromEntries(HALL.map((name) => [name, session.words[name]])));
  if (!named || !session.has("ladder", [], named) || session.has("odds", HALL)) return null;
  try {
    return earlyAnswer(await session.ask("ladder", [], named), session.words);
  } catch (error) {
    if (error instanceof Fault) return null; // it did not arrive, but the engine may
    throw error;
  }
}

function playerSection(session, className, parts) {
  const title = isLaterPrize(session) ? "My chances of the first prize" : "My chances";
  return make("section", { id: "player", className }, make("h2", {}, title), parts);
}

/** Draws the early answer if there is one, then the engine's over it, and then the player's chances. */
export async function show(session) {
  const early = await askOfLadder(session);
  const answer = early ?? (await session.ask("odds", HALL));
  const hasPlayer = !answer.draw && Boolean(session.words.mine?.trim());
  const isPlayerInLead = hasPlayer && !isLaterPrize(session);

  const shown = { answer, playerLead: early?.playerLead, awaitsPlayerLead: isPlayerInLead };
  const announce = () => session.announce([shown.answer.lead, shown.playerLead].filter(Boolean).join(" "));
  const redraw = () => revise($("summary"), summary(shown, session, redraw));

  session.present(summary(shown, session, redraw), hasPlayer && playerSection(session, "pending", awaitingEngine()));
  announce();
  checkCall(answer, session);
  try {
    if (early) {
      shown.answer = await session.ask("odds", HALL);
      redraw();
      announce();
    }
    if (!hasPlayer) return;
    const { parts, sentence } = await askOfPlayer(session);
    $("player").replaceWith(playerSection(session, "", parts));
    shown.playerLead = isPlayerInLead && sentence;
  } finally {
    shown.awaitsPlayerLead = false; // after Cancel too, so that another chart does not bring its line back
  }
  revise($("lead"), lead(shown));
  announce();
}
