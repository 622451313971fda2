const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const letters = data.bands.flatMap(([letter, size]) => Array(size).fill(letter));
const spoken = (ball) => data.names[ball - 1] ?? `${letters[ball - 1] ?? ""} ${ball}`.trim();
const MARKS = { X: "needed", o: "counted", "*": "free", ".": "" };
const SHAPE_SHOWN_FOR = 1800;

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Tells the styles how much room a ball's name takes, in ems: all of it, and its widest word. */
function fitName(box, ball) {
  const [whole, widest] = data.extents[ball - 1] ?? [14, 4]; // or else the words before the first ball
  box.style.setProperty("--whole", whole);
  box.style.setProperty("--widest", widest);
}

/** A ball's number, its name, or both. */
function ballElement(tag, className, ball) {
  const box = element(tag, className, data.numbered ? ball : "");
  if (!data.names.length) return box;
  box.append(element("small", "", data.names[ball - 1]));
  fitName(box, ball);
  return box;
}

function percent(part, whole) {
  if (part === 0 || part === whole) return part ? "100%" : "0%";
  return `${(Math.round((1000 * part) / whole) / 10).toFixed(1)}%`;
}

function drawBall(calls, drawn) {
  const ball = calls.at(-1);
  const name = ball ? (data.names[ball - 1] ?? "") : "Tap here or press space";
  $("letter").textContent = letters[ball - 1] ?? "";
  $("number").textContent = data.numbered ? (ball ?? "") : "";
  $("name").textContent = name;
  fitName($("name"), ball);
  $("next").className = name ? "named" : letters.length || data.balls > 99 ? "lettered" : "";
  $("next").setAttribute("aria-label", `${ball ? `Last call: ${spoken(ball)}. ` : ""}Call the next ball`);
  $("count").textContent = calls.length === drawn ? `All ${drawn} called` : `Call ${calls.length}${drawn ? ` of ${drawn}` : ""}`;
  $("history").replaceChildren(...calls.map((each) => element("li", "", spoken(each))).reverse());
}

function drawBoard(calls, wildNumbers) {
  const [called, wild] = [new Set(calls), new Set(wildNumbers)];
  const lettered = data.bands.length > 0 && data.bands.every(([, size]) => size === data.bands[0][1] && size <= 20);
  const plainColumns = data.names.length ? Math.ceil(1.15 * data.balls ** 0.5) : Math.max(10, Math.ceil(data.balls ** 0.5 / 5) * 5);
  const columns = lettered ? data.bands[0][1] + 1 : plainColumns;
  const cells = [];
  for (let ball = 1; ball <= data.balls; ball++) {
    if (lettered && (ball - 1) % (columns - 1) === 0) cells.push(element("li", "band", letters[ball - 1]));
    const cell = ballElement("li", ball === calls.at(-1) ? "called latest" : called.has(ball) ? "called" : wild.has(ball) ? "called wild" : "", ball);
    if (wild.has(ball)) cell.append(element("span", "unseen", " wild"));
    if (called.has(ball)) cell.append(element("span", "unseen", " called"));
    cells.push(cell);
  }
  document.body.classList.toggle("named-board", data.names.length > 0);
  $("board").className = !data.names.length ? "" : data.numbered ? "names" : "names only";
  $("board").style.setProperty("--columns", columns);
  $("board").style.setProperty("--rows", Math.ceil(cells.length / columns));
  $("board").replaceChildren(...cells);
}

let shapeTimer = null;

/** One large picture. Several shapes take turns in it, as on a hall's flashboard. */
function drawPattern({ name, ways, pictures }) {
  let turn = 0;
  const show = () => {
    const rows = pictures[turn++ % pictures.length];
    const tile = element("div", "shape");
    tile.style.setProperty("--columns", rows[0].length);
    tile.style.setProperty("--rows", rows.length);
    tile.append(...[...rows.join("")].map((mark) => element("i", MARKS[mark])));
    $("shapes").replaceChildren(tile);
  };
  show();
  clearInterval(shapeTimer);
  $("shapes").onclick = show;
  if (pictures.length > 1 && !matchMedia("(prefers-reduced-motion)").matches) shapeTimer = setInterval(show, SHAPE_SHOWN_FOR);
  const sample = ways.length > pictures.length ? `, ${pictures.length} of them shown` : "";
  const several = ways.length > 1 ? `Any one of ${countOf(ways.length, "shape")}${sample}` : "";
  $("ways").textContent = several || (ways[0].need ? `Any ${ways[0].need} of the outlined cells` : "");
  $("shapes").setAttribute("aria-label", name);
  $("stage-name").textContent = name;
  $("stage-name").style.setProperty("--letters", name.length);
}

function drawChance({ chance = "", basis }) {
  $("odds").hidden = !chance;
  $("chance").textContent = chance;
  $("basis").textContent = basis;
}

/** Every ball that is left is as likely as any other to be next, so the chance is a plain count. */
function drawCloseness({ made, oneAway, balls }, left) {
  const cards = (count) => element("strong", "", countOf(count, data.set.word));
  if (made) return $("close").replaceChildren(cards(made), made === 1 ? " has it already." : " have it already.");
  const chance = element("strong", "", percent(balls, left));
  $("close").replaceChildren(cards(oneAway), " one away. The next ball wins: ", chance, ` (${balls} of ${left}).`);
}

/** Until the first ball has decided which they are, there is only the rule. */
function drawWild(names) {
  $("wild").replaceChildren(...(names ? ["Wild: ", element("strong", "", names)] : [`With ${data.wild.rule}.`]));
}

function drawVerdict({ headline, reasons, cells, won }, card, callOf, wildNumbers) {
  $("verdict").textContent = headline;
  $("verdict").className = won ? "won" : "";
  $("reasons").textContent = reasons.join(" ");
  $("card").replaceChildren();
  $("wild-key").hidden = !card?.numbers.some((ball) => wildNumbers.includes(ball));
  if (!card) return;
  const { columns, free, hasRows } = data.set;
  const shown = hasRows ? [...card.numbers.keys()] : [...card.cells].sort((a, b) => card.numbers[a] - card.numbers[b]);
  const across = hasRows ? columns : Math.ceil(shown.length / 2);
  $("card").style.setProperty("--columns", across);
  shown.forEach((cell, index) => {
    const row = index % across ? $("card").rows[$("card").rows.length - 1] : $("card").insertRow();
    const ball = card.numbers[cell];
    const marked = free.includes(cell) || (ball > 0 && callOf[ball] < Infinity);
    const look = !marked ? "" : cells.includes(cell) ? "marked winning" : "marked";
    const box = ball ? ballElement("td", look, ball) : element("td", look, marked ? "★" : "");
    const isWild = wildNumbers.includes(ball);
    box.classList.toggle("wild", isWild);
    if (marked) box.append(element("span", "unseen", isWild ? " wild" : " marked"));
    row.append(box);
  });
}
