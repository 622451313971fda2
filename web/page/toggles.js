import { make } from "./dom.js";

/**
 * Draws a grid of buttons that are each on or off. It is one stop for Tab, and the arrow keys move within it.
 * A cell is {text, label, isOn, isFixed}, and `onToggle` is told its index.
 */
export function drawToggles(grid, cells, onToggle) {
  if (grid.children.length !== cells.length) {
    grid.replaceChildren(...cells.map((_, index) => make("button", { type: "button", tabIndex: index ? -1 : 0 })));
  }
  const buttons = [...grid.children];
  cells.forEach(({ text, label, isOn, isFixed }, index) => {
    const button = Object.assign(buttons[index], { textContent: text, onclick: () => isFixed || onToggle(index) });
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-pressed", Boolean(isOn));
    button.setAttribute("aria-disabled", Boolean(isFixed));
    button.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
  });
  grid.onkeydown = (event) => {
    const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + step]?.focus();
  };
}
