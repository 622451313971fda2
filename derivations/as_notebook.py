"""Runs the Python in a page of the course, and gives the page with its results, and the same as a notebook.

A fence marked `python step` is one step of a derivation. Only the notebook has it, as the page has the formula.
"""

import ast
import re
from typing import Any, NamedTuple

from bingo_exact.output.blocks import Code
from bingo_exact.output.notebook import notebook_of
from bingo_exact.symbolic.writing.code import PRELUDE

_PYTHON = re.compile(r"```python( step)?\n(.*?)\n```\n*", re.S)


class Lesson(NamedTuple):
    page: str
    notebook: str


def _result(code: str, names: dict[str, Any]) -> str:
    """What Jupyter would show: the value of the last line, which must be an expression."""
    *statements, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        raise ValueError(f"this cell shows no result:\n{code}")
    exec(compile(ast.Module(statements, []), "a cell", "exec"), names)
    return repr(eval(compile(ast.Expression(last.value), "a cell", "eval"), names))


def _relinked(link: re.Match[str]) -> str:
    """The notebooks lie one folder down, and lead to one another."""
    is_page = re.match(r"\d+-.*\.md", link[1])
    return f"]({link[1].replace('.md', '.ipynb')})" if is_page else f"](../{link[1]})"


def _for_jupyter(markdown: str) -> str:
    markdown = re.sub(r"```math\n(.*?)\n```", r"$$\n\1\n$$", markdown, flags=re.S)
    return re.sub(r"\]\(([^):]+)\)", _relinked, markdown.strip())


def lesson(source: str) -> Lesson:
    page, *parts = _PYTHON.split(source)
    cells: list[str | Code] = [_for_jupyter(page)]
    names: dict[str, Any] = {}
    for is_step, code, following in zip(parts[::3], parts[1::3], parts[2::3]):
        if "choose" in names:  # an earlier derivation has defined it
            code = code.removeprefix(PRELUDE).lstrip()
        result = _result(code, names)
        page += ("" if is_step else f"```python\n{code}\n```\n\n```text\n{result}\n```\n\n") + following
        cells += [Code(code, result), _for_jupyter(following)]
    return Lesson(page, notebook_of(cell for cell in cells if cell))
