const store = new Store();
const set = data.set && new PrintedSet(data.set);
const wild = new WildNumbers(data.wild ?? {}, data.balls);
const game = new SavedGame(store, { game: data.game, balls: data.balls, title: $("title").textContent, mark: data.set?.mark }, wild);
// A page that is written again with another number sold starts from that number.
const KEYS = { sold: `${game.key}/sold/${data.set?.sold}`, pause: `${game.key}/pause`, settings: "bingo-exact/settings" };
/** A page may be written again with other stages, so the saved pattern counts for more than its place in the list. */
function stage() {
  const { pattern, stage: place } = game.state;
  return data.stages.find(({ text }) => text === pattern) ?? data.stages[pattern ? 0 : Math.min(place, data.stages.length - 1)];
}

const timer = new Timer({
  onTick: callNext,
  onChange() {
    $("timer").textContent = timer.running ? "Pause" : "Start timer";
    $("timer").classList.toggle("running", timer.running);
  },
});
let patternShown = null;
let pausedAt = -Infinity;

function warning() {
  if (game.unreadable) return "The saved game is damaged or comes from a newer version, and has been left as it is. New game replaces it.";
  if (store.blocked) return "This browser is blocking storage, so the game is not being saved. Export it before you reload or close this page.";
  if (set && game.state.carried && game.state.called) return "An earlier version saved this game without its set. If it was played with other cards, choose New game.";
  return "";
}

/** Keno stops after its draw. A saved game that went further keeps its calls. */
const lastCall = () => Math.min(game.drawn.length, Math.max(data.draws ?? Infinity, game.state.called));

function draw() {
  const { calls, drawn } = game;
  const isWildKnown = calls.length >= wild.call; // until then, the number of balls to draw would give the first one away
  drawBall(calls, isWildKnown ? lastCall() : null);
  drawBoard(calls, wild.marked(calls));
  if (data.wild) drawWild(wild.named(calls, spoken));
  if ($("seconds").value !== `${timer.seconds} s`) $("seconds").value = `${timer.seconds} s`; // or a screen reader repeats it
  $("next").setAttribute("aria-disabled", calls.length === lastCall() || game.unreadable);
  $("undo").setAttribute("aria-disabled", calls.length === 0);
  if (stage()) {
    $("stage").selectedIndex = data.stages.indexOf(stage());
    if (patternShown !== stage()) drawPattern((patternShown = stage()));
    drawChance(chanceNow(stage().chances, set?.sold.size ?? 0, calls.length));
  }
  if (set) {
    $("edit-sold").textContent = `Sold: ${set.sold.size.toLocaleString("en")} of ${set.cards.length.toLocaleString("en")}`;
    $("close").hidden = !$("show-close").checked || !isWildKnown || calls.length === data.draws;
    if (!$("close").hidden) drawCloseness(closeness(set.sold, stage().ways, callsByBall(calls, wild)), drawn.length - calls.length);
  }
  if ($("warning").textContent !== warning()) $("warning").textContent = warning();
  $("warning").hidden = !warning();
}

/** Take up what this tab or another has stored. */
function refresh() {
  game.load();
  const { seconds = USUAL_INTERVAL, speech = false, close = true } = parsed(store.read(KEYS.settings)) ?? {};
  timer.seconds = seconds >= INTERVALS[0] && seconds <= INTERVALS.at(-1) ? Number(seconds) : USUAL_INTERVAL;
  [$("speech").checked, $("show-close").checked] = [speech, close];
  if (set) set.sold = soldCards(store.read(KEYS.sold));
  draw();
}

function soldCards(text) {
  try {
    return text === null ? set.soldAtFirst : set.listed(text);
  } catch {
    return set.soldAtFirst;
  }
}

// Calling

/** Each thing to say `aloud` is its words and their language. */
function announce(words, aloud = []) {
  $("announcement").textContent = words;
  $("notice").textContent = "";
  if (!$("speech").checked || !aloud.length) return;
  speechSynthesis.cancel();
  for (const [text, lang] of aloud) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang }));
}

function callNext() {
  let ball = null;
  game.change((state) => {
    if (state.called < lastCall()) ball = game.drawn[state.called++];
  });
  draw();
  if (ball === null || game.state.called === lastCall()) timer.pause();
  else if (timer.running) timer.run();
  if (ball === null) return;
  const [words, aloud] = [`${spoken(ball)}. Call ${game.state.called}.`, [spoken(ball), data.language]];
  const wildNames = game.state.called === 1 && wild.named(game.calls, spoken); // they are said once, after the first ball
  if (!wildNames) return announce(words, [aloud]);
  announce(`${words} Wild: ${wildNames}.`, [aloud, ["Wild:", ""], [wildNames, wild.rule(game.calls) ? "" : data.language]]);
}

/** A tap that lands just after the timer's call was meant for that same ball. */
function callByHand({ timeStamp }) {
  if (timeStamp - timer.tickedAt >= GESTURE) callNext();
}

/** The ball goes back on top, so that taking back cannot be used to choose the next one. */
function takeBack() {
  let ball = null;
  pauseEverywhere();
  game.change((state) => {
    if (state.called > 0) ball = game.drawn[--state.called];
  });
  draw();
  if (ball !== null) announce(`${spoken(ball)} is taken back.`);
}

function pauseEverywhere() {
  timer.pause();
  store.write(KEYS.pause, String(Math.random())); // other tabs hear of any new value
}

/** Only the first ball of a game comes at once: going on after a pause waits a whole interval. */
function toggleTimer({ timeStamp }) {
  if (timeStamp - pausedAt < GESTURE) return; // the pause was pressed twice
  const wasRunning = timer.running;
  if (wasRunning) pausedAt = timeStamp;
  pauseEverywhere();
  if (wasRunning) return;
  timer.run();
  if (game.state.called === 0) callNext();
}

// A tap that puts the keyboard away after a claim may well land on the ball. It only gives the claim up.
let wasClaiming = false;
$("next").addEventListener("pointerdown", () => (wasClaiming = document.activeElement === $("serial")));
$("next").addEventListener("click", (event) => (wasClaiming && event.detail ? giveUpClaim() : callByHand(event)));
$("timer").addEventListener("click", toggleTimer);
$("undo").addEventListener("click", takeBack);
$("stage").addEventListener("pointerdown", pauseEverywhere);
$("stage").addEventListener("keydown", ({ key }) => (key === " " || key === "Enter") && pauseEverywhere()); // these open the list
$("stage").addEventListener("change", () => {
  const chosen = { stage: $("stage").selectedIndex, pattern: $("stage").value };
  game.change((state) => Object.assign(state, chosen));
  draw();
});

// Dialogs

function open(dialog) {
  pauseEverywhere();
  rest(); // a dialog gives the focus back to where it was
  dialog.showModal();
}

function tell(verdict, card, callOf) {
  drawVerdict({ reasons: [], cells: [], ...verdict }, card, callOf, wild.marked(game.calls));
  open($("checked"));
}

function confirmThen(question, answer, act) {
  $("question").textContent = `${question} This game's calls will be lost.`;
  $("confirm-reset").textContent = answer;
  $("confirm-reset").onclick = act;
  open($("confirm"));
}

// Claims

function startClaim(key) {
  if (!set) return;
  pauseEverywhere();
  Object.assign($("serial"), { value: key === "c" ? "" : key }).focus();
}

function giveUpClaim() {
  $("serial").value = "";
  pauseEverywhere();
  rest();
}

const claimKeys = Object.fromEntries([..."c0123456789"].map((key) => [key, () => startClaim(key)]));

// The next serial may be typed over a verdict.
$("checked").addEventListener("keydown", (event) => {
  if (set && isPlain(event) && event.key.toLowerCase() in claimKeys) $("checked").close();
});
if (set?.cards.every(({ serial }) => /^\d+$/.test(serial))) $("serial").inputMode = "numeric";
for (const use of ["click", "input"]) $("serial").addEventListener(use, pauseEverywhere); // Tab may be only passing by
$("serial").addEventListener("keydown", ({ key }) => key === "Escape" && giveUpClaim());
$("claim").addEventListener("submit", (event) => {
  event.preventDefault();
  refresh();
  const [typed, { calls }] = [$("serial").value.trim(), game];
  const [card, callOf] = [set.find(typed), callsByBall(calls, wild)];
  $("serial").value = "";
  if (!card) return tell({ headline: `There is no ${data.set.word} with the serial ${typed} in set ${data.set.mark}.` });
  tell(verdictOn(card, { set, stage: stage(), calls, callOf, spoken }), card, callOf);
});

// Sales

function sayOfSales(message, ...choices) {
  $("sold-fault").textContent = message;
  $("sold-choices").replaceChildren(...choices);
}

function sell(serials) {
  try {
    set.listed(serials);
  } catch (fault) {
    return sayOfSales(fault.message);
  }
  store.write(KEYS.sold, serials);
  $("sales").close();
  refresh();
  $("notice").textContent = `${countOf(set.sold.size, data.set.word)} sold: No. ${set.soldText}.`;
}

$("edit-sold").addEventListener("click", () => {
  $("sold").value = set.soldText;
  sayOfSales("");
  open($("sales"));
  $("sold").select();
});
$("sold").addEventListener("input", () => sayOfSales(""));
$("sales-cancel").addEventListener("click", () => $("sales").close());
$("sales-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const meanings = set.meaningsOf($("sold").value);
  if (!meanings.length) return sell($("sold").value);
  const choices = meanings.map(([label, serials]) => Object.assign(element("button", "", label), { type: "button", onclick: () => sell(serials) }));
  sayOfSales(`What does ${$("sold").value.trim()} mean here?`, ...choices);
  choices[0].focus();
});

// Whole games

$("reset").addEventListener("click", () => {
  confirmThen("Start a new game?", "Start a new game", () => {
    game.start();
    announce("New game.");
    draw();
  });
});
$("export").addEventListener("click", () => {
  pauseEverywhere();
  refresh();
  const href = URL.createObjectURL(new Blob([game.exported(set?.soldText)], { type: "application/json" }));
  const download = ["bingo", data.set?.mark, `call-${game.state.called}.json`].filter(Boolean).join("-");
  Object.assign(element("a"), { href, download }).click();
});
$("import").addEventListener("click", () => {
  pauseEverywhere();
  $("file").click();
});
$("file").addEventListener("change", async () => {
  const LARGEST = 1e6;
  const text = await $("file").files[0]?.slice(0, LARGEST).text();
  $("file").value = "";
  if (text === undefined) return;
  try {
    const { state, sold } = game.imported(text);
    const take = () => {
      game.start(state);
      if (sold !== null) store.write(KEYS.sold, sold);
      refresh();
      const place = state.called ? `It goes on after call ${state.called}, ${spoken(game.calls.at(-1))}` : "No ball has been called yet";
      const sales = set && sold !== null ? `, with ${countOf(set.sold.size, data.set.word)} sold` : "";
      $("notice").textContent = `The game was imported. ${place}${sales}.`;
    };
    if (game.state.called || game.unreadable) confirmThen(`Go on from call ${state.called} of that game?`, "Import it", take);
    else take();
  } catch (fault) {
    tell({ headline: "Nothing was imported.", reasons: [fault.message] });
  }
});

// Settings, and other tabs

function saveSettings() {
  store.write(KEYS.settings, JSON.stringify({ seconds: timer.seconds, speech: $("speech").checked, close: $("show-close").checked }));
  draw();
}

/** The wait begins again, so a new interval never brings a ball at once. */
function chooseInterval(seconds) {
  timer.seconds = seconds;
  if (timer.running) timer.run();
  saveSettings();
}

for (const id of ["speech", "show-close"]) $(id).addEventListener("input", saveSettings);
$("sooner").addEventListener("click", () => chooseInterval(shorterThan(timer.seconds)));
$("later").addEventListener("click", () => chooseInterval(longerThan(timer.seconds)));
$("fullscreen").addEventListener("click", () => {
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() => {});
});

function followOtherTabs({ key }) {
  if (key === game.key || key === KEYS.pause) timer.pause(); // two timers would call twice as fast
  if (key === game.key || key === KEYS.sold || key === KEYS.settings) refresh();
}

oneThingAGesture();
giveKeysBack($("next"));
bindKeys({ " ": callByHand, p: toggleTimer, escape: pauseEverywhere, u: takeBack, ...claimKeys }, $("next"));
$("speech").parentElement.hidden = !("speechSynthesis" in window);
$("fullscreen").hidden = !document.fullscreenEnabled;
$("wild").hidden = !data.wild;
$("playing").hidden = !data.stages.length;
for (const part of [$("claim"), ...document.querySelectorAll(".with-set")]) part.hidden = !set;
$("stage").append(...data.stages.map(({ name, text }) => new Option(name, text)));
document.body.setAttribute("aria-busy", "true");
store.open().then(() => {
  window.addEventListener("storage", followOtherTabs);
  refresh();
  document.body.removeAttribute("aria-busy");
});
