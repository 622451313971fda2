import { heading, make, notices, recipe, report } from "../dom.js";
import { HALL } from "../hall.js";

export { fill, startsWith, subject } from "./odds.js";
export const words = [...HALL, "quantity", "call", "k", "worked"];
/** It derives what Odds led with: the chance at the call that it named, or else the usual figure. */
export const takeOver = ({ call, chart }) => ({ quantity: call ? chart || "by" : "", k: "" });

const FORMATS = { html: "Web page", latex: "LaTeX", markdown: "Markdown", ipynb: "Notebook" };

/** Keno's answer may have two parts: a hall's chance of a win, and one ticket's catches. */
export async function show(session) {
  const { parts, warnings } = await session.ask("derive");
  const reports = parts.map(({ html }) => report(html));
  const section = ({ title, body }, part) => {
    const downloads = Object.entries(FORMATS).map(([format, label]) => session.download(label, "handout", { format, part: String(part) }));
    const actions = make("p", { className: "actions", role: "group", "aria-label": "Download" }, "Download as", downloads);
    return make("section", { className: "derivation" }, heading(title), part === 0 && notices(warnings), actions, body, recipe(parts[part]));
  };
  session.present(reports.map(section));
  session.announce(reports[0].title);
}
