/** Two taps within this many milliseconds are one gesture. */
const GESTURE = 600;

/**
 * One gesture does one thing. The second half of a double tap presses no button, even one that the first half
 * has just uncovered. A held key acts once, and so does a double press that closes a dialog.
 */
function oneThingAGesture() {
  const SAME_SPOT = 30;
  let last = { time: -Infinity };
  let inDialog = {}; // the last key pressed in one
  document.addEventListener(
    "click",
    (event) => {
      if (event.detail === 0) return; // from a keyboard, or a screen reader
      const tap = { time: performance.now(), x: event.screenX, y: event.screenY, button: event.target.closest("button") };
      const isSame = tap.button === last.button || Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_SPOT;
      if (tap.button && isSame && tap.time - last.time < GESTURE) swallow(event);
      last = tap;
    },
    true,
  );
  document.addEventListener(
    "keydown",
    (event) => {
      const presses = event.key === "Enter" || (event.key.length === 1 && !isTyping(event.target));
      const follows = event.key === inDialog.key && performance.now() - inDialog.time < GESTURE;
      if (presses && (event.repeat || (follows && !event.target.closest("dialog")))) swallow(event);
      else if (presses && event.target.closest("dialog")) inDialog = { key: event.key, time: performance.now() };
    },
    true,
  );
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const isTyping = (target) => target.matches("input:not([type])");

/** Single keys act wherever the focus is, but for a dialog, a text field, and space on a button that Tab reached. */
function bindKeys(actions, home) {
  let tabbed = false;
  document.addEventListener("pointerdown", () => (tabbed = false));
  document.addEventListener("keydown", (event) => {
    tabbed ||= event.key === "Tab";
    const { target } = event;
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]") || isTyping(target)) return;
    if (target.matches("[type=number]") && /\d/.test(event.key)) return;
    if (event.key === " " && tabbed && target !== home && target.matches("button, [type=checkbox]")) return;
    event.preventDefault();
    if (event.key === " ") target.blur(); // or some browsers would also press the control when the key comes up
    action();
  });
}
