import { $, headline, make, notices, recipe, report, scroller, toBase64 } from "../dom.js";
import { Fault } from "../engine.js";
import { choose } from "../form.js";

export const subject = "check";
export const words = ["text", "file", "data", "game", "no_free", "pattern", "cards", "quantity", "by", "within", "key", "samples", "decimal", "means", "column"];
export const startsWith = () => ({});

/** Typing keeps the corrected columns. A pasted or emptied text has other columns. */
export function outdatedBy({ target, inputType, data }) {
  if (target.name !== "text") return {};
  const isKeystroke = target.value.trim() && (inputType?.startsWith("delete") || inputType === "insertLineBreak" || (inputType === "insertText" && data?.length === 1));
  return { file: "", data: "", ...(isKeystroke ? {} : { column: "" }) };
}

const LARGEST_FILE = 5e6;
const EXAMPLE = "Mean calls to a line\nCards\tCalls\n1\t41.37\n10\t25.51\n100\t15.88\n500\t12.50\n";
const MEANINGS = {
  right: "right",
  truncated: "right, but cut off rather than rounded",
  sampled: "within the noise of its simulation",
  independent: "the shortcut’s figure, not the real game’s",
  wrong: "wrong",
};
const SIGNS = { right: "✓", truncated: "✓", sampled: "✓", independent: "✗", wrong: "✗", "not judged": "?" };
const CARDS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000].map((count) => `${count} card${count > 1 ? "s" : ""}`);

export function setUp(edit) {
  const take = async (file) => {
    if (!file) return;
    edit({ text: "", column: "", file: file.name, data: file.size > LARGEST_FILE ? "" : await toBase64(file) });
  };
  $("file").onchange = () => take($("file").files[0]).then(() => ($("file").value = ""));
  $("choose").onclick = () => $("file").click();
  $("example").onclick = () => edit({ ...Object.fromEntries(words.map((name) => [name, ""])), text: EXAMPLE });
  const isWanted = (event) => document.body.dataset.view === "check" && event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => isWanted(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!isWanted(event)) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}

function verdict({ verdict: name, true: truth, off_by: gap }) {
  const detail = name === "right" || !truth ? null : make("small", {}, `true: ${truth}`, gap && ` (${gap})`);
  const sign = make("span", { "aria-hidden": "true" }, `${SIGNS[name]} `);
  return [" ", make("span", { className: `verdict ${name.replace(" ", "-")}` }, sign, name), detail].filter(Boolean);
}

/** Lists that each correct one thing about a column, as `--column 1:3=corners` does. */
function corrections(place, patterns, session) {
  const all = (session.words.column ?? "").split("\n").filter(Boolean);
  const kinds = {
    Quantity: [...$("holds").options].slice(1).map(({ value, text }) => [value, text]),
    Pattern: patterns,
    Cards: CARDS.map((cards) => [cards, cards]),
  };
  return Object.entries(kinds).map(([kind, meanings]) => {
    const options = meanings.map(([meaning, text]) => make("option", { value: `${place}=${meaning}` }, text));
    if (kind === "Quantity") options.push(make("option", { value: `${place}=` }, "Nothing to check"));
    // What was typed under "Corrected columns" and is in no list shows under Cards if it counts them, or else under Pattern.
    const kindOf = (meaning) => (!meaning || kinds.Quantity.some(([name]) => name === meaning) ? "Quantity" : /cards?$/.test(meaning) ? "Cards" : "Pattern");
    const isOwn = (correction) => correction.startsWith(`${place}=`) && kindOf(correction.slice(place.length + 1).trim()) === kind;
    const list = make("select", { id: `${kind}-${place}`.replace(":", "-").toLowerCase() }, make("option", { value: "" }, "As read"), options);
    choose(list, all.findLast(isOwn) ?? "");
    list.onchange = () => session.edit({ column: [...all.filter((each) => !isOwn(each)), list.value].filter(Boolean).join("\n") });
    return make("div", { className: "field" }, make("label", { htmlFor: list.id }, kind), list);
  });
}

function table({ number, title, headers, rows, unshown, columns }, patterns, session) {
  const heading = `Table ${number}${title && `: ${title}`}`;
  const head = headers.map((cells) => make("tr", {}, cells.map((text) => make(text ? "th" : "td", {}, text))));
  const body = rows.map((cells) => make("tr", {}, cells.map((cell) => make("td", {}, cell.text, cell.verdict && verdict(cell)))));
  const readings = columns.map(({ number: column, header, meaning }) => {
    const legend = make("legend", {}, make("b", {}, `Column ${column}${header && ` (${header})`} `), meaning ? `${meaning}.` : "is not understood.");
    return make("fieldset", { className: "column" }, legend, corrections(`${number}:${column}`, patterns, session));
  });
  return make(
    "div",
    { className: "read" },
    make("h3", {}, heading),
    readings,
    scroller(heading, make("table", {}, make("thead", {}, head), make("tbody", {}, body))),
    unshown > 0 && make("p", {}, `${unshown.toLocaleString("en")} more rows are counted above, and any that fail are in the full report.`),
  );
}

function list(heading, items) {
  return items.length > 0 && make("div", {}, make("h3", {}, heading), make("ul", { className: "sentences" }, items.map((item) => make("li", {}, item))));
}

export async function show(session) {
  const { text, file } = session.words;
  $("chosen").textContent = file ? `Checking ${file}.` : "Or drop one on this page.";
  if (!file && !text?.trim()) {
    const invitation = "Paste a table or an article, or drop a file: CSV, a spreadsheet, Markdown, HTML, LaTeX or text. It stays on your device.";
    return session.present(make("section", {}, make("h2", {}, "Are these figures right?"), make("p", {}, invitation)));
  }
  if (file && !session.words.data) throw new Fault({ field: "text", message: `${file} is empty, or past this page’s limit of 5 MB; the command takes 20 MB` });
  const answer = await session.ask("check").catch((error) => {
    if (error.field === "text" && error.message.includes("--")) $("left-out").open = true; // it names one of those fields
    throw error;
  });
  const counts = Object.entries(MEANINGS).map(([name, meaning]) => [name, answer.verdicts.filter((each) => each === name).length, meaning]);
  const tally = counts.filter(([, count]) => count).map(([name, count, meaning]) => [name, count.toLocaleString("en"), meaning !== name && meaning]);
  const isAllInPlace = answer.tables.length + answer.sentences.length > 0;
  if (answer.refusal || answer.faults.length) $("left-out").open = true;
  session.present(
    make(
      "section",
      { id: "verdicts" },
      make("h2", {}, answer.refusal ? "Nothing is judged yet" : "Verdicts"),
      tally.length > 0 && headline(tally),
      notices([answer.refusal, ...answer.faults, ...answer.overruled, ...answer.warnings].filter(Boolean)),
      answer.tables.map((each) => table(each, answer.patterns, session)),
      list("Sentences", answer.sentences.map((each) => [each.text, ...verdict(each)])),
      list("Sentences with figures that are not checked", answer.unchecked),
      answer.html && make("details", { open: !isAllInPlace || tally.some(([name]) => name === "wrong") }, make("summary", {}, "The full report, with causes"), report(answer.html).body),
      recipe(answer),
      !file && make("p", { className: "about" }, "For these, save the text as pasted.txt."),
    ),
  );
  session.announce(answer.refusal ?? tally.map(([name, count]) => `${count} ${name}`).join(", "));
}
