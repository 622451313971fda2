// The parts of the form that depend on the game: its patterns, the card to draw on, and the balls to tap.
import { calledIn, toggled, wildIn } from "./called.js";
import { $, make } from "./dom.js";
import { Fault } from "./engine.js";
import { drawToggles } from "./toggles.js";

export const GAME = ["game", "size", "numbers", "deck", "spots", "draws", "no_free"];
export const HALL = [...GAME, "pattern", "cards", "mine", "called", "wild", "strips", "place"];

/** The cells of a picture such as X.X/.X./X.X, if the text is one of this card. */
function drawn(text = "", { rows, columns }) {
  const lines = text.trim().toUpperCase().split("/");
  const fits = lines.length === rows && lines.every((line) => line.length === columns && /^[X.]+$/.test(line));
  return fits ? [...lines.join("")].map((mark) => mark === "X") : null;
}

function drawPatterns(about, { pattern = "" }, edit) {
  const options = about.patterns.map(({ value, name }) => [value, name]);
  if (!options.some(([value]) => value === pattern)) options.push([pattern, drawn(pattern, about) ? "As drawn" : "As typed"]);
  $("patterns").replaceChildren(...options.map(([value, text]) => make("option", { value }, text)));
  $("patterns").value = pattern;
  $("patterns").onchange = () => edit({ pattern: $("patterns").value });
}

function drawCard(about, { shape, ways }, session) {
  const { columns, free, isTicket } = about;
  const marks = shape?.[0].length === columns ? [...shape.join("")] : [];
  const picture = drawn(session.words.pattern, about);
  const isOneShape = Boolean(picture) || (ways === 1 && !marks.includes("o"));
  const shown = picture ?? Array.from({ length: about.rows * columns }, (_, cell) => "Xo".includes(marks[cell]));
  const cells = shown.map((isOn, cell) => ({
    text: free.includes(cell) ? "★" : "",
    label: `Row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}${free.includes(cell) ? ", free" : ""}`,
    isOn: isOn || free.includes(cell),
    isFixed: free.includes(cell),
  }));
  const rowOf = (cell) => Math.floor(cell / columns);
  $("cells").style.setProperty("--columns", columns);
  drawToggles($("cells"), cells, (tapped) => {
    const before = drawn(session.latest().pattern, about) ?? shown.map((isOn) => isOn && isOneShape);
    const after = before.map((isOn, cell) => (cell === tapped || (isTicket && rowOf(cell) === rowOf(tapped)) ? !before[tapped] : isOn));
    session.edit({ pattern: after.map((isOn, cell) => (cell && cell % columns === 0 ? "/" : "") + (isOn ? "X" : ".")).join("") });
  });
  const tap = `Tap ${isTicket ? "rows" : "cells"} to ${isOneShape ? "change it" : "draw your own"}.`;
  $("cells-note").textContent = ways > 1 ? `One of ${ways.toLocaleString("en")} ways to win. ${tap}` : tap;
}

function drawBalls(about, session) {
  const called = calledIn(session.words.called ?? "", about);
  const wild = wildIn(session.words.wild ?? "", called, about);
  const cells = about.balls.map((name, index) => {
    const isOn = called.includes(index + 1);
    const isFixed = wild.includes(index + 1) && !isOn; // one that is both can still be taken out
    return { text: name, label: isFixed ? `${name}, wild` : name, isOn, isFixed };
  });
  $("balls").classList.toggle("named", about.balls.some((name) => name.length > 4));
  drawToggles($("balls"), cells, (index) => session.edit({ called: toggled(session.latest().called ?? "", index + 1, about) }));
  $("no-balls").onclick = () => session.edit({ called: "" });
}

let gameDrawn = null;

/** The grids are drawn from the address alone, and wait for the engine only when a game or a typed pattern is new to it. */
export async function drawHall(session) {
  const { pattern = "" } = session.words;
  const game = GAME.map((name) => session.words[name]).join();
  if (game !== gameDrawn) for (const id of ["patterns", "cells", "cells-note", "balls"]) $(id).replaceChildren();
  gameDrawn = game;
  try {
    const about = await session.ask("describe", GAME);
    const offered = about.patterns.find(({ value }) => value === pattern);
    drawPatterns(about, session.words, session.edit);
    drawCard(about, offered ?? {}, session);
    drawBalls(about, session);
    if (!offered && !drawn(pattern, about)) drawCard(about, await session.ask("shape", [...GAME, "pattern"]), session);
  } catch (error) {
    if (!(error instanceof Fault) && error.name !== "AbortError") throw error; // the answer meets the same fault, and reports it
  }
}
