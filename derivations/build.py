"""Fills the pages in templates/ with current equations and numbers, and draws their figures."""

import math
import shlex
from pathlib import Path
from typing import Any

import sympy
from jinja2 import Environment, FileSystemLoader, StrictUndefined

import bingo_exact as bingo
from bingo_exact.claims.judge.verdict import Verdict
from bingo_exact.claims.verdicts import count_causes
from bingo_exact.output.blocks import Block, Code, Equation, Picture
from bingo_exact.output.files import write_all
from bingo_exact.output.gallery import picture
from bingo_exact.output.markup import markdown_block
from bingo_exact.output.plots import draw
from bingo_exact.reading.halls import read_hall
from bingo_exact.results.derivations.handout import pictures
from bingo_exact.symbolic.writing.typesetting import typeset

from . import estimate, monotone, sweep, worked_paper
from .as_notebook import lesson
from .command import output_of

HERE = Path(__file__).parent
ELSEWHERE = {"published-record.md": HERE.parent / "docs"}


def _shown(block: Block) -> str:
    """GitHub leaves backslashes alone only inside a fence."""
    if isinstance(block, Code):
        return f"```python step\n{block.text}\n```"
    return f"```math\n{block.latex}\n```" if isinstance(block, Equation) else markdown_block(block)


def steps(**question: Any) -> str:
    derivation = bingo.derive(**question)
    return "\n\n".join(map(_shown, derivation._with_code(derivation._reasoning(primer=False))))


def card() -> str:
    return "\n\n".join(map(_shown, pictures(read_hall({}), patterns=False)))


def shapes(*patterns: str, **game: Any) -> str:
    halls = [read_hall({**game, "pattern": pattern}) for pattern in patterns]
    return _shown(Picture([picture(hall.game, way) for hall in halls for way in hall.pattern.ways]))


def equation(name: str, formula: Any) -> str:
    """A name such as "P" or "p(t)", set equal to a formula."""
    head, _, argument = name.rstrip(")").partition("(")
    left = sympy.Function(head)(sympy.Symbol(argument)) if argument else sympy.Symbol(head)
    return _shown(Equation(*typeset(sympy.Eq(left, formula, evaluate=False))))


def console(words: str) -> str:
    return f"```console\n$ bingo-exact {words}\n```"


def table(words: str) -> str:
    rows = [line for line in output_of(f"table {words} --format markdown").splitlines() if line.startswith("|")]
    return console(f"table {words}") + "\n\n" + "\n".join(rows)


def exercise(question: str, words: str, answer: object) -> str:
    return (
        f"**Exercise.** {question}\n\n<details><summary>Answer</summary>\n\n{answer}\n\n{console(words)}\n\n</details>"
    )


def likely_causes(verdicts: list[Verdict]) -> str:
    counts = count_causes(verdicts, ("wrong", "independent"))
    return "; ".join(f"{cause} ({count})" if len(counts) > 1 else cause for cause, count in counts.items())


def pages() -> dict[Path, str]:
    """The text of each page and notebook, and of the paper. No figure is drawn."""
    templates = Environment(loader=FileSystemLoader(HERE / "templates"), undefined=StrictUndefined, trim_blocks=True)
    helpers = {
        helper.__name__: helper
        for helper in (steps, card, shapes, console, equation, table, exercise, figure, likely_causes)
    }
    names = {
        "bingo": bingo,
        "f": bingo.formulas,
        "sympy": sympy,
        "inf": math.inf,
        "monotone": monotone,
        "sweep": sweep,
        "estimate": estimate,
    }
    made = {worked_paper.SOURCE: worked_paper.source(templates)}
    for source in templates.list_templates(filter_func=lambda name: name.endswith(".md.jinja")):
        name = source.removesuffix(".jinja")
        notice = f"<!-- Made by `make derivations` from derivations/templates/{source}; edit that file. -->\n"
        page = notice + templates.get_template(source).render(helpers | names).rstrip() + "\n"
        if name[0].isdigit():
            page, made[HERE / "notebooks" / name.replace(".md", ".ipynb")] = lesson(page)
        made[ELSEWHERE.get(name, HERE) / name] = page
    return made


FIGURES = {
    "marks": "table --quantity marks --by 30",
    "full": "odds --pattern full",
    "letters": (
        "table --quantity by --by 20..75 --pattern full,letter-b,letter-o,letter-n --cards 1,1000 "
        "--model dealt,independent"
    ),
    "line": "odds --pattern line",
    "fifth-draw": "table --game loteria --deck 16..60:2 --on 5 --given-none --games 1e6",
    "hall": "odds --cards 1000",
    "paradox": "race --game square --cards 1e6",
    "chain": "race --game square --size 4 --numbers inf --cards inf --chain",
    "row-first": "table --game square --quantity first --cards inf --size 2..9 --numbers 2,4,6,8,10,15,20,30,40,50",
    "finite": "table --game square --quantity first --cards 1000 --size 2..9 --numbers 2..15",
    "overshoot": "table --game square --quantity advantage --size 3 --numbers 10,15,20,30,50 --cards 1..1e6:x2",
    "length": "table --game uk90 --quantity mean --pattern line,two-lines,full --cards 1..1024:x2",
}


def figure(name: str, caption: str) -> str:
    return f"![{caption}](figures/{name}.png)\n\n{console(f'{FIGURES[name]} --plot {name}.png')}"


def main() -> None:
    for path, text in pages().items():
        write_all({path: text})
    write_all({HERE / "figures" / "collapse.png": draw(estimate.collapse(), [], "png")})
    for name, words in FIGURES.items():
        output_of(f"{words} --plot {shlex.quote(str(HERE / 'figures' / f'{name}.png'))}")
    worked_paper.typeset()


if __name__ == "__main__":
    main()
