import { $, make, report } from "../dom.js";
import { Fault } from "../engine.js";

export const subject = "course";
export const words = ["page", "at"];
export const startsWith = () => ({});

export async function show(session) {
  const { page, at } = session.words;
  if (!session.has("lesson", ["page"])) throw new Fault({ message: `The course has no page “${page}”. Choose Course above for its contents.` });
  const { title, body } = report((await session.ask("lesson", ["page"])).html);
  const contents = page && make("p", { className: "about" }, make("a", { href: "#course" }, "All the pages of the course"));
  for (const plot of body.querySelectorAll("img")) {
    const link = make("a", { href: plot.src, target: "_blank" }, "See the whole plot");
    plot.parentElement.after(make("span", { className: "whole-plot" }, link));
  }
  session.present(make("section", { id: "lesson" }, contents, make("h2", {}, title), body));
  session.announce(title);
  ($(`at-${at}`) ?? document.body).scrollIntoView();
}
