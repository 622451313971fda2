export const $ = (id) => document.getElementById(id);

/** An element. Its children are nodes or plain text; a property with a dash in its name is an attribute. */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

function markIfCut(box) {
  box.classList.toggle("wide", box.scrollWidth > box.clientWidth + 1);
  box.classList.toggle("cut", box.scrollWidth - box.scrollLeft > box.clientWidth + 1);
}

/** Something that may be wider than the screen. It then says so, fades where it is cut, and a keyboard can scroll it. */
export function scroller(label, content) {
  const box = make("div", { className: "scroller", tabIndex: 0, role: "group", "aria-label": label }, content);
  box.onscroll = () => markIfCut(box);
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => markIfCut(box)));
  for (const part of [box, content]) sizes.observe(part);
  return box;
}

/** A table whose first column heads its rows. */
export function table(label, headers, rows, id = "") {
  const head = make("tr", {}, headers.map((name) => make("th", { scope: "col" }, name)));
  const row = ([first, ...cells]) => make("tr", {}, make("th", { scope: "row" }, first), cells.map((cell) => make("td", {}, cell)));
  return scroller(label, make("table", { id, className: "figures" }, make("thead", {}, head), make("tbody", {}, rows.map(row))));
}

const unfolded = new Set();

/** A part that is a tap away. Once it is opened, it stays open for later answers. */
export function folded(label, ...content) {
  const part = make("details", { open: unfolded.has(label) }, make("summary", {}, label), ...content);
  part.ontoggle = () => (part.open ? unfolded.add(label) : unfolded.delete(label));
  return part;
}

/** The package's own HTML, in which it has escaped all that a user wrote. Nothing else is ever parsed as markup. */
export function report(html) {
  const body = make("div", { className: "report", innerHTML: html });
  const title = body.querySelector("h2");
  title.remove();
  for (const wide of body.querySelectorAll("table, pre, math[display=block], img")) {
    const place = document.createComment("");
    wide.replaceWith(place);
    place.replaceWith(scroller({ math: "Equation", img: "Plot" }[wide.localName] ?? "Table", wide));
  }
  for (const header of body.querySelectorAll("th")) {
    if (!header.textContent.trim()) header.replaceWith(make("td"));
    else if (header.querySelector("math")) header.prepend(make("span", { className: "unseen" }, "Symbol "));
  }
  return { title: title.textContent, body };
}

/** A heading, in which a drawn pattern such as X.X/.X./X.X stands as its picture. */
export function heading(title) {
  const [before, drawn, after] = title.split(/([X.]+(?:\/[X.]+)+)(.*)/i);
  if (!drawn) return make("h2", {}, title);
  const rows = drawn.toUpperCase().split("/");
  const cells = [...rows.join("")].map((mark) => make("i", { className: mark === "X" ? "needed" : "" }));
  const picture = make("span", { className: "picture", role: "img", "aria-label": `the drawn pattern ${drawn}` }, cells);
  picture.style.setProperty("--columns", rows[0].length);
  return make("h2", {}, before, picture, after);
}

/** Makes an element like a fresh one. What is the same stays in place, so that it keeps its focus and its scrolling. */
export function revise(old, fresh) {
  const hasChart = fresh.matches?.("canvas") || fresh.querySelector?.("canvas");
  if (old.textContent === fresh.textContent && !hasChart) return;
  const isAlike = old.cloneNode().isEqualNode(fresh.cloneNode()) && old.childNodes.length === fresh.childNodes.length;
  if (!isAlike || fresh.matches?.("canvas")) return old.replaceWith(fresh);
  const olds = [...old.childNodes];
  [...fresh.childNodes].forEach((part, place) => revise(olds[place], part));
}

/** Takes away whatever held a place for an answer that will not come. */
export function dropPending() {
  for (const part of document.querySelectorAll(".pending")) part.remove();
}

export const notices = (messages) => messages.map((message) => make("p", { className: "notice" }, message));

/** A few large figures, each [label, figure, remark]. */
export function headline(figures) {
  const item = ([label, figure, remark]) =>
    make("div", {}, make("dt", {}, label), make("dd", {}, make("strong", {}, figure), remark && make("small", {}, remark)));
  return make("dl", { className: "headline" }, figures.map(item));
}

export const awaitingEngine = () => make("p", { className: "about" }, "This comes when the engine has answered.");

/** The command and the Python that give a result, a tap away. An early answer has neither. */
export function recipe({ command, python }, remark) {
  const block = (label, text) => {
    const copy = make("button", { type: "button", className: "quiet", "aria-label": `Copy: ${label}` }, "Copy");
    copy.onclick = async () => {
      const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
      copy.textContent = copied ? "Copied" : "Select it to copy";
    };
    return make("div", {}, make("span", {}, label), make("code", { className: label.toLowerCase() }, text), copy);
  };
  const blocks = command ? make("div", { className: "recipe" }, block("Command", command), block("Python", python)) : awaitingEngine();
  return folded("The command and the Python", blocks, remark && make("p", { className: "about" }, remark));
}

export const toBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",")[1] ?? ""), onerror: reject });
    reader.readAsDataURL(file);
  });

export function save({ name, base64 }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
