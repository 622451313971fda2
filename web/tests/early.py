"""Sets the page's early answers beside the engine's."""

import json
import re
import subprocess
from decimal import Decimal

from web.build import PAGE
from web.tests.desk import ask

_SCRIPT = """
import { readFileSync } from "node:fs";
const { earlyAnswer } = await import(process.argv[1]);
const [ladder, questions] = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(questions.map((words) => earlyAnswer(ladder, words))));
"""


def early_answers(node, ladder, questions):
    command = [node, "--input-type=module", "--eval", _SCRIPT, (PAGE / "early.js").as_uri()]
    return json.loads(subprocess.check_output(command, input=json.dumps([ladder, questions]).encode()))


def beside_the_engine(early, words):
    """Each text of an early answer: what it is, the text, the engine's, and the true number if it has one."""
    exact = ask("odds", "odds", **words)["result"]
    yield "title", early["title"], re.search("<h2>(.*?)</h2>", exact["html"])[1], None
    yield "lead", early["lead"], exact["lead"], None
    if "draw" in exact:
        yield "catches", early["draw"]["catches"], exact["draw"]["catches"], None
        yield from _forms("within", early["draw"]["within"], exact["draw"]["within"])
        return
    for name in ("caveats", "dealing", "win", "warnings"):
        yield name, early[name], exact[name], None
    if early["playerLead"]:
        player = ask("player", "odds", **words)["result"]
        yield "player", early["playerLead"], player["lead"], player["figures"]["win"][0]["value"]
    assert bool(early["shortcut"]) == bool(exact["shortcut"])
    for model in ("figures", "shortcut"):
        for quantity, figures in (early[model] or {}).items():
            for ours, theirs in zip(figures, exact[model][quantity], strict=True):
                yield from _forms(quantity, ours, theirs)


def _forms(quantity, ours, theirs):
    yield quantity, ours["plain"], theirs["plain"], theirs["value"]
    if quantity in ("by", "within"):
        yield f"odds {quantity}", ours["oneIn"], theirs["oneIn"], theirs["value"]


def is_right(text, engines, number):
    """Whether it is the engine's text, or else says less of the same number. That has six digits."""
    if text == engines or number is None:
        return text == engines
    if text == "…":
        return True
    if " or " in text:
        return engines in text.split(" or ")
    figure = Decimal(re.findall(r"\d[\d,]*(?:\.\d+)?(?:e\+\d+)?", text)[-1].replace(",", ""))
    true = 100 * number if "%" in text else 1 / number if " in " in text else number
    if text[0] in "<>":
        return true < figure if text[0] == "<" else true > figure
    last_place = (figure.normalize() if "about" in text else figure).as_tuple().exponent
    return abs(true - float(figure)) <= 0.5 * 10.0**last_place + 5e-6 * true
