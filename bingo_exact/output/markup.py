"""Markdown, LaTeX and HTML. Every piece of text passes through its format's escape."""

import html
import re
from collections.abc import Callable, Sequence

from tabulate import tabulate

from .blocks import Block, Cell, Drawing, Equation, Heading, Table, figure_columns, plain

_LATEX = str.maketrans(
    {
        **{mark: "\\" + mark for mark in "&%$#_{}"},
        **{mark: "{" + mark + "}" for mark in "[]*`"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"},
        **{"×": r"$\times$", "≈": r"$\approx$", "∞": r"$\infty$", "±": r"$\pm$", "−": "$-$"},
        **{"≤": r"$\le$", "≥": r"$\ge$", "→": r"$\to$", "…": r"\ldots{}", "\u202f": " ", "\u2009": " "},
    }
)
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,booktabs}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\begin{document}
"""
_STYLE = """body{font:16px/1.5 system-ui,sans-serif;max-width:62rem;margin:2rem auto;padding:0 1rem}
table{border-collapse:collapse;margin:1rem 0;font-variant-numeric:tabular-nums}
th,td{padding:.15rem .7rem;border-bottom:1px solid #ccc;overflow-wrap:anywhere}
math[display=block]{overflow-x:auto;padding:.4rem 0}"""


def _tabulated(table: Table, style: str, escape: Callable[[str], str], maths: Callable[[str], str]) -> str:
    def shown(cell: str | Cell) -> str:
        return maths(cell.latex) if isinstance(cell, Cell) and cell.latex else escape(plain(cell))

    align = ["right" if figures else "left" for figures in figure_columns(table)]
    rows = [[shown(cell) for cell in row] for row in table.rows]
    return tabulate(
        rows, list(map(shown, table.headers)), style, disable_numparse=True, colalign=align if rows else None
    )


def _markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&$~]|^[#+=]|^-(?=\s))", r"\\\1", text)


def markdown_block(block: Block) -> str:
    if isinstance(block, Table):
        return _tabulated(block, "pipe", _markdown_text, "${}$".format)
    if isinstance(block, Heading):
        return "### " + _markdown_text(plain(block.text))
    if isinstance(block, Drawing):
        return "\n".join("    " + line for line in block.text.splitlines())
    if isinstance(block, Equation):
        return f"$$\n{block.latex}\n$$"
    return _markdown_text(plain(block))


def markdown(title: str, blocks: Sequence[Block]) -> str:
    return "\n\n".join([f"## {_markdown_text(plain(title))}", *map(markdown_block, blocks)]) + "\n"


def _latex_text(text: str) -> str:
    if power := re.fullmatch(r"(1 in )?(-?[\d.]+)e([+-]\d+)(%?)", text):
        return rf"{power[1] or ''}${power[2]} \times 10^{{{int(power[3])}}}${power[4].translate(_LATEX)}"
    return text.translate(_LATEX).replace("--", "-{}-")


def _latex_block(block: Block) -> str:
    if isinstance(block, Table):
        text = _tabulated(block, "latex_raw", _latex_text, "${}$".format)  # the booktabs style would escape the maths
        for rule in (r"\toprule", r"\midrule", r"\bottomrule"):
            text = text.replace("\n\\hline", "\n" + rule, 1)
        return text
    if isinstance(block, Heading):
        return rf"\subsection*{{{_latex_text(plain(block.text))}}}"
    if isinstance(block, Drawing):
        lines = (_latex_text(line).replace(" ", "~") or "~" for line in block.text.splitlines())
        return "{\\ttfamily\\small\\noindent\n" + "\\\\\n".join(lines) + "\\par}"
    if isinstance(block, Equation):
        return f"\\[\n{block.latex}\n\\]"
    return _latex_text(plain(block))


def latex(title: str, blocks: Sequence[Block], document: bool) -> str:
    heading = (r"\section*{%s}" if document else r"\textbf{%s}") % _latex_text(plain(title))
    body = "\n\n".join([heading, *map(_latex_block, blocks)]) + "\n"
    return f"{_PREAMBLE}{body}\\end{{document}}\n" if document else body


def _mathml(latex: str, display: str = "inline") -> str:
    from latex2mathml.converter import convert

    return convert(latex, display=display)


def _html_block(block: Block) -> str:
    if isinstance(block, Table):
        return _tabulated(block, "unsafehtml", html.escape, _mathml)
    if isinstance(block, Heading):
        return f"<h3>{html.escape(plain(block.text))}</h3>"
    if isinstance(block, Drawing):
        return f"<pre>{html.escape(block.text)}</pre>"
    if isinstance(block, Equation):
        lines = block.latex.removeprefix("\\begin{gathered}\n").removesuffix("\n\\end{gathered}").split(" \\\\\n")
        return "\n".join(_mathml(line, "block") for line in lines)
    return f"<p>{html.escape(plain(block))}</p>"


def html_fragment(title: str, blocks: Sequence[Block]) -> str:
    return "\n".join([f"<h2>{html.escape(plain(title))}</h2>", *map(_html_block, blocks)])


def html_page(title: str, blocks: Sequence[Block]) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(plain(title))}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n{html_fragment(title, blocks)}\n</body>\n</html>\n"
    )
