/** Two taps within this many milliseconds are one gesture. */
const GESTURE = 600;
/** A key that comes down again within this many has bounced. */
const BOUNCE = 120;

/**
 * One gesture does one thing. The second half of a double tap presses no button, even one that the first half
 * has just uncovered. A held or bouncing key acts once, and so does a double press that closes a dialog.
 *
 * Times are the events' own, as a busy page may handle the second long after the first. They run from the last
 * event that acted, so that steady tapping is not swallowed for ever.
 */
function oneThingAGesture() {
  const SAME_SPOT = 30;
  let lastTap = { time: -Infinity };
  let lastKey = {};
  document.addEventListener(
    "click",
    (event) => {
      if (event.detail === 0) return; // from a keyboard, or a screen reader
      if (event.target.matches(".step")) return; // which is meant to be tapped again and again
      const tap = { time: event.timeStamp, x: event.screenX, y: event.screenY, button: event.target.closest("button") };
      const isSame = tap.button === lastTap.button || Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < SAME_SPOT;
      if (tap.button && isSame && tap.time - lastTap.time < GESTURE) swallow(event);
      else lastTap = tap;
    },
    true,
  );
  document.addEventListener(
    "keydown",
    (event) => {
      const press = { key: event.key, time: event.timeStamp, inDialog: Boolean(event.target.closest("dialog")) };
      const isText = event.key.length === 1 && isTyping(event.target);
      const acts = (event.key === "Enter" || event.key.length === 1) && !isText;
      if (acts && (event.repeat || isSecondHalf(press, lastKey))) swallow(event);
      else lastKey = press;
    },
    true,
  );
}

/** Whether a key press belongs to the one before it: a bounce, or the rest of a double press that closed a dialog. */
function isSecondHalf(press, before) {
  if (press.key !== before.key) return false;
  const gap = press.time - before.time;
  if (before.inDialog && !press.inDialog) return gap < GESTURE;
  return gap < BOUNCE && !(press.key === "Enter" && press.inDialog);
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A text field takes every key. No other control takes a digit, so elsewhere a digit always begins a claim. */
const isTyping = (target) => target.matches("input:not([type])");

/** Leave the focus where space calls a ball, and Enter does nothing. */
function rest() {
  document.querySelector("main").focus({ preventScroll: true });
}

/** Since the last tap or click: whether Tab or an arrow has moved among the controls, and the last key. */
const keyboard = { isSteering: false, lastKey: null };
document.addEventListener("pointerdown", () => Object.assign(keyboard, { isSteering: false, lastKey: null }));
document.addEventListener("keydown", ({ key }) => {
  keyboard.isSteering ||= key === "Tab" || key.startsWith("Arrow");
  keyboard.lastKey = key;
});

/**
 * Once a control has been used, the keys are the caller's again. `home` may keep them. So does a control that is worked
 * by space, or the next press would call a ball; and a step or a list, which take several presses.
 */
function giveKeysBack(home) {
  document.addEventListener("click", ({ target }) => {
    const control = target.closest("button, [type=checkbox]");
    if (!control || control === home || control.closest("dialog, form") || document.querySelector("dialog[open]")) return;
    const keepsThem = keyboard.isSteering && (keyboard.lastKey === " " || control.matches(".step"));
    if (!keepsThem) rest();
  });
  document.addEventListener("change", ({ target }) => target.matches("select") && !keyboard.isSteering && rest());
}

const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey);

/** Single keys act wherever the focus is, but for a dialog, a text field, and space on a list or on a button that Tab reached. */
function bindKeys(actions, home) {
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const action = actions[event.key.toLowerCase()];
    if (!action || !isPlain(event) || document.querySelector("dialog[open]") || isTyping(target)) return;
    const takesSpace = target.matches("select") || (keyboard.isSteering && target !== home && target.matches("button, [type=checkbox]"));
    if (event.key === " " && takesSpace) return;
    event.preventDefault();
    rest(); // also, some browsers would press a control when the space key comes up
    action(event);
  });
}
