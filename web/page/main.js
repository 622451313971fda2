// Keeps the page and its address in step: every change goes to the address, and the page is then drawn from that.
import { readAddress, writeAddress } from "./address.js";
import { Answers } from "./answers.js";
import { $, dropPending, make, notices, save } from "./dom.js";
import { Engine, Fault } from "./engine.js";
import { blame, clearFaults, controlsOf, fillForm, valueOf } from "./form.js";
import { changeGame } from "./games.js";
import { keepOffline } from "./keeping.js";
import { Status } from "./status.js";
import * as check from "./views/check.js";
import * as course from "./views/course.js";
import * as derive from "./views/derive.js";
import * as evening from "./views/evening.js";
import * as odds from "./views/odds.js";
import * as paradox from "./views/paradox.js";

/**
 * A view has the `words` that it takes, those that it `startsWith`, and `show`; it may `fill` its part of the form at once.
 * Views with one `subject` share words, and `takeOver` gives those that carry the other's question over.
 */
const VIEWS = new Map(Object.entries({ odds, paradox, check, derive, course, evening }));
const NO_VIEW = { subject: "none", words: [] };
/** So that a number is not answered digit by digit. */
const TYPING_PAUSE = 150;
/** The engine's download waits so long, to let the first screen be drawn. */
const AFTER_FIRST_SCREEN = 300;

const status = new Status({ onCancel: cancel });
const engine = new Engine({ onProgress: (progress) => status.report(progress), onReady: keepOffline });
const answers = new Answers(engine);
const remembered = {}; // by subject, the words last used
const lastViews = {}; // by subject, the view that used them
let isFirst = true;
let current = new AbortController();
let downloads = new AbortController(); // apart from the question, as its answer may outlive a Cancel

function edit(changes, options) {
  const { view, words } = readAddress();
  writeAddress(view, { ...words, ...changes }, options);
  refresh(options?.delay ?? (options?.edited ? TYPING_PAUSE : 0));
}

function remember({ view, words }) {
  const { subject, words: names } = VIEWS.get(view) ?? NO_VIEW;
  remembered[subject] = { ...remembered[subject], ...Object.fromEntries(names.map((name) => [name, words[name]])) };
  lastViews[subject] = view;
}

/** What a view may do, for one question. Once that is no longer the question, its requests are rejected. */
function sessionFor({ view, words }, signal, focused) {
  const ask = (request, asked, until) => status.during(answers.ask({ request, words: asked, controls: controlsOf(view) }, until));
  const picked = (names, more) => ({ ...Object.fromEntries(names.map((name) => [name, words[name]])), ...more });
  return {
    words,
    /** With the address's words, or only with those that have these `names`; and with any `more`. */
    ask: (request, names = Object.keys(words), more = {}) => ask(request, picked(names, more), signal),
    /** Whether that would need no engine. */
    has: (request, names, more = {}) => answers.has(request, picked(names, more)),
    edit,
    /** For words that change only how the answer is shown. The view then redraws it, and any work goes on. */
    restyle(changes) {
      if ($("answer").classList.contains("stale")) return; // another question has the address by now
      writeAddress(view, Object.assign(words, changes));
      remember({ view, words });
    },
    latest: () => readAddress().words,
    present(...parts) {
      signal.throwIfAborted();
      $("answer").replaceChildren(...parts.flat().filter(Boolean));
      $("answer").classList.remove("stale");
      if (focused?.id && !focused.isConnected && document.activeElement === document.body) $(focused.id)?.focus();
    },
    announce(text) {
      $("announcement").textContent = text;
      $("glance").textContent = text || "Working…";
    },
    download(label, request, more, className = "") {
      function fetchIt() {
        status.clear();
        ask(request, { ...words, ...more }, downloads.signal).then(save, (error) => error.name === "AbortError" || status.fail(error, fetchIt));
      }
      return make("button", { type: "button", className, onclick: fetchIt }, label);
    },
  };
}

/** An address that says more than its view understands is refused, since its answer would be to another question. */
function checkAddress({ view, words, repeated, isLost }) {
  if (!VIEWS.has(view)) throw new Fault({ message: `There is no view “${view}”. Choose one above.` });
  const stray = Object.keys(words).filter((name) => !VIEWS.get(view).words.includes(name));
  if (repeated.length) throw new Fault({ message: `This address gives “${repeated[0]}” twice. Change any field to keep the last.` });
  if (stray.length) throw new Fault({ message: `This page does not know “${stray[0]}” in its address. Choose a view above to go on without it.` });
  if (isLost) throw new Fault({ message: "The text or file was too long to travel in this link. Paste or choose it again." });
}

function dropRequests() {
  for (const requests of [current, downloads]) requests.abort();
  [current, downloads] = [new AbortController(), new AbortController()];
}

async function refresh(delay = 0) {
  if (!location.hash.slice(1)) return go("odds", { replace: true });
  dropRequests();
  const { signal } = current;
  const address = readAddress();
  const view = VIEWS.get(address.view) ?? NO_VIEW;
  const session = sessionFor(address, signal, document.activeElement);
  remember(address);
  showView(address.view);
  fillForm(address.view, address.words);
  const filled = view.fill?.(session);
  clearFaults();
  status.clear();
  session.announce("");
  $("answer").classList.add("stale");
  $("answer").setAttribute("aria-busy", "true");
  $("local").hidden = !address.isLocal;
  try {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    signal.throwIfAborted();
    checkAddress(address);
    await Promise.all([filled, view.show(session)]);
  } catch (error) {
    if (signal.aborted) return;
    explain(error, session);
  }
  if (signal.aborted) return;
  $("answer").setAttribute("aria-busy", "false");
  if (isFirst) setTimeout(() => engine.warmUp(), AFTER_FIRST_SCREEN);
  isFirst = false;
}

function explain(error, session) {
  const label = blame(error);
  dropPending();
  $("glance").textContent = label ? `See the message at “${label}”.` : error.message;
  if (!label) status.fail(error, error.isFatal ? () => refresh() : null);
  if ($("answer").classList.contains("stale")) session.present(label && notices([`There is no answer yet: see the message at “${label}”.`]));
}

function cancel() {
  const isAnswered = !$("answer").classList.contains("stale");
  dropRequests();
  if (engine.running || !engine.isReady) engine.stop();
  dropPending();
  if (!isAnswered) $("answer").replaceChildren();
  $("answer").setAttribute("aria-busy", "false");
  if (!isAnswered) $("glance").textContent = "Cancelled.";
  status.fail({ message: "Cancelled." }, () => refresh());
}

/** The other words that an edit of one field changes. */
function changedAlongside(event, view, words) {
  if (view === "check") return check.outdatedBy(event, words);
  return event.target.name === "game" ? changeGame(VIEWS.get(view), words, event.target.value) : {};
}

function showView(name) {
  if (document.body.dataset.view !== name) scrollTo(0, 0);
  document.body.dataset.view = name;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${name}` ? "page" : "false");
    if (link.hash === `#${name}`) document.title = `${link.textContent} · bingo-exact`;
  }
}

function go(name, options) {
  const { subject, words, startsWith, takeOver } = VIEWS.get(name);
  const last = remembered[subject] ?? startsWith(remembered);
  const known = { ...last, ...(lastViews[subject] !== name && takeOver?.(last)) };
  writeAddress(name, Object.fromEntries(words.map((word) => [word, known[word]])), options);
  refresh();
}

for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.hash.slice(1));
  });
}
$("question").addEventListener("submit", (event) => event.preventDefault());
$("question").addEventListener("input", (event) => {
  const { target } = event;
  if (!target.name) return;
  const { view, words } = readAddress();
  const alongside = changedAlongside(event, view, words);
  const isTyped = target.matches("textarea, input:not([type=checkbox])");
  edit({ ...alongside, [target.name]: valueOf(target) }, { edited: isTyped ? target.name : null });
});
$("skip").addEventListener("click", () => $("results").focus());
for (const view of VIEWS.values()) view.setUp?.(edit);
$("drawing").open = matchMedia("(min-width: 900px)").matches;
// On a phone the answer is below the form. While it is out of sight, its first sentence stands at the foot of the screen.
new IntersectionObserver((changes) => ($("glance").hidden = changes.at(-1).isIntersecting), { rootMargin: "0px 0px -160px" }).observe($("results"));
$("glance").addEventListener("click", () => $("results").scrollIntoView());
window.addEventListener("popstate", () => refresh());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => refresh());
refresh();
