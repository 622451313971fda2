const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const game = new SavedGame(`bingo-exact/${data.game}/${data.balls}/${$("title").textContent}`, data.balls);
const letters = data.bands.flatMap(([letter, size]) => Array(size).fill(letter));
const plainSerial = (serial) => serial.trim().toLowerCase().replace(/^(no\.?|#)?\s*0*(?=\d)/, "");
const printed = data.card?.printed ?? [];
const MARKS = { X: "needed", o: "counted", "*": "free", ".": "" };
let timer = null;

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const spoken = (ball) => data.names[ball - 1] ?? `${letters[ball - 1] ?? ""} ${ball}`.trim();
const stage = () => data.stages[Math.min(game.state.stage, data.stages.length - 1)];

function drawBoard(calls) {
  const called = new Set(calls);
  const lettered = data.bands.length > 0 && data.bands.every(([, size]) => size === data.bands[0][1] && size <= 20);
  const columns = lettered ? data.bands[0][1] + 1 : data.names.length ? 9 : Math.max(10, Math.ceil(data.balls ** 0.5 / 5) * 5);
  const cells = [];
  for (let ball = 1; ball <= data.balls; ball++) {
    if (lettered && (ball - 1) % (columns - 1) === 0) cells.push(element("li", "band", letters[ball - 1]));
    const cell = element("li", ball === calls.at(-1) ? "called latest" : called.has(ball) ? "called" : "", ball);
    if (data.names.length) cell.append(element("small", "", data.names[ball - 1]));
    if (called.has(ball)) cell.append(element("span", "unseen", " called"));
    cells.push(cell);
  }
  $("board").style.setProperty("--columns", columns);
  $("board").style.setProperty("--rows", Math.ceil(cells.length / columns));
  $("board").replaceChildren(...cells);
}

function drawStage(calls) {
  const { name, ways, pictures, chances, basis } = stage();
  $("stage").selectedIndex = data.stages.indexOf(stage());
  const tiles = pictures.map((rows) => {
    const tile = element("div", "shape");
    tile.style.setProperty("--columns", rows[0].length);
    tile.append(...[...rows.join("")].map((mark) => element("i", MARKS[mark])));
    return tile;
  });
  if (ways.length > pictures.length) tiles.push(element("span", "", `and ${ways.length - pictures.length} more`));
  if (ways.length === 1 && ways[0].need) tiles.push(element("span", "", `any ${ways[0].need} of these`));
  $("shapes").replaceChildren(...tiles);
  $("shapes").setAttribute("aria-label", ways.length > 1 ? `${name}: any of ${ways.length} shapes` : name);
  $("odds").hidden = !chances;
  $("chance").textContent = chances?.[calls.length] ?? "";
  $("basis").textContent = basis;
}

function draw() {
  const calls = game.calls;
  const ball = calls.at(-1);
  $("letter").textContent = letters[ball - 1] ?? "";
  $("number").textContent = ball ?? "";
  $("name").textContent = ball ? (data.names[ball - 1] ?? "") : "Tap here or press space";
  $("next").className = !ball || data.names.length ? "named" : letters.length || data.balls > 99 ? "lettered" : "";
  $("next").setAttribute("aria-disabled", calls.length === data.balls || game.unreadable);
  $("next").setAttribute("aria-label", `${ball ? `Last call: ${spoken(ball)}. ` : ""}Call the next ball`);
  $("count").textContent = calls.length === data.balls ? `All ${data.balls} called` : `Call ${calls.length} of ${data.balls}`;
  $("history").replaceChildren(...calls.map((each) => element("li", "", spoken(each))).reverse());
  drawBoard(calls);
  if (data.stages.length) drawStage(calls);
  const warning = game.unreadable
    ? "The saved game is damaged or comes from a newer version, and has been left as it is. New game replaces it."
    : game.blocked
      ? "This browser is blocking storage, so the game is not being saved. Do not reload or close this page."
      : "";
  if ($("warning").textContent !== warning) $("warning").textContent = warning;
  $("warning").hidden = !warning;
}

function callNext() {
  let ball = null;
  game.change((state) => {
    if (state.called < data.balls) ball = state.order[state.called++];
  });
  draw();
  if (ball === null || game.state.called === data.balls) pause();
  else if (timer !== null) runTimer();
  if (ball === null) return;
  $("announcement").textContent = `${spoken(ball)}. Call ${game.state.called}.`;
  if ($("speech").checked) {
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(spoken(ball)), { lang: data.language }));
  }
}

function runTimer() {
  clearTimeout(timer);
  timer = setTimeout(callNext, 1000 * Math.min(600, Math.max(1, Number($("seconds").value) || 8)));
  $("timer").textContent = "Pause";
}

function pause() {
  clearTimeout(timer);
  timer = null;
  $("timer").textContent = "Start timer";
}

/** Show a printed card, marked, with the call on which it made the pattern. */
function checkClaim(typed) {
  const found = printed.find(([serial]) => serial === typed.trim()) ?? printed.find(([serial]) => plainSerial(serial) === plainSerial(typed));
  $("card").replaceChildren();
  $("verdict").className = "";
  if (!found) {
    $("verdict").textContent = `There is no ${data.card.word} with the serial ${typed}.`;
    return;
  }
  const [serial, numbers] = found;
  const callOf = new Map([[0, 0], ...game.calls.map((ball, index) => [ball, index + 1])]);
  const layout = [...numbers.keys()].filter((cell) => numbers[cell] || !data.card.blanks); // patterns skip blanks
  const markedOn = (cell) => callOf.get(numbers[cell]) ?? Infinity;
  const soonest = stage().ways.map(({ shape, pool, need }) => [
    ...shape.map((place) => layout[place]),
    ...pool.map((place) => layout[place]).sort((a, b) => markedOn(a) - markedOn(b) || 0).slice(0, need),
  ]);
  const ends = soonest.map((cells) => Math.max(...cells.map(markedOn)));
  const end = Math.min(...ends);
  const winning = end < Infinity ? soonest[ends.indexOf(end)] : [];
  $("verdict").className = end < Infinity ? "won" : "";
  $("verdict").textContent =
    end < Infinity
      ? `No. ${serial} won ${stage().name} on call ${end} (${spoken(game.calls[end - 1])}).`
      : `No. ${serial} has not won ${stage().name}.`;
  let row;
  numbers.forEach((number, cell) => {
    if (cell % data.card.columns === 0) row = $("card").insertRow();
    const free = data.card.free.includes(cell);
    const marked = free || (number > 0 && callOf.has(number));
    const box = element("td", marked ? (winning.includes(cell) ? "marked winning" : "marked") : "", free ? "★" : number || "");
    if (number && data.names.length) box.append(element("small", "", data.names[number - 1]));
    if (marked) box.append(element("span", "unseen", " marked"));
    row.append(box);
  });
}

$("next").addEventListener("click", callNext);
$("timer").addEventListener("click", () => {
  if (timer !== null) return pause();
  runTimer();
  callNext();
});
$("fullscreen").addEventListener("click", () => {
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() => {});
});
$("reset").addEventListener("click", () => {
  pause();
  $("confirm").showModal();
});
$("confirm-reset").addEventListener("click", () => {
  game.reset();
  $("announcement").textContent = "New game.";
  draw();
});
$("stage").addEventListener("change", () => {
  const chosen = $("stage").selectedIndex;
  game.change((state) => (state.stage = chosen));
  draw();
});
$("serial").addEventListener("focus", pause);
$("claim").addEventListener("submit", (event) => {
  event.preventDefault();
  pause();
  game.load();
  draw();
  checkClaim($("serial").value);
  $("serial").value = "";
  $("next").focus(); // so that space calls again once the dialog closes
  $("checked").showModal();
});

// Space calls a ball, unless a control that was reached by keyboard has a use for it.
let pointed = false;
document.addEventListener("pointerdown", () => (pointed = true));
document.addEventListener("keydown", (event) => {
  if (event.key === "Tab") pointed = false;
  if (event.key !== " " || document.querySelector("dialog[open]") || event.target === $("serial")) return;
  if (!pointed && event.target !== $("next") && event.target.matches("button, input, select")) return;
  event.preventDefault();
  event.target.blur(); // or some browsers would also press the control when the key comes up
  if (!event.repeat) callNext();
});

window.addEventListener("storage", (event) => {
  if (event.key !== game.key) return;
  pause(); // two timers would call twice as fast
  game.load();
  draw();
});

$("speech").parentElement.hidden = !("speechSynthesis" in window);
$("fullscreen").hidden = !document.fullscreenEnabled;
$("playing").hidden = !data.stages.length;
$("claim").hidden = !printed.length;
$("stage").append(...data.stages.map(({ name }) => element("option", "", name)));
draw();
