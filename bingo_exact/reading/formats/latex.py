"""LaTeX tables, and the text around them. No macro is expanded: an unknown one stays as a word."""

import re
from bisect import bisect_right
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from ...errors import BingoError
from ..rows import Part, check_depth
from .flow import Flow

# Environments and macros, each with its arguments: { is a required one, [ an optional one and * a star.
_TABLES = {"tabular": "[{", "tabular*": "{[{", "tabularx": "{[{", "longtable": "[{", "array": "[{", "tblr": "[{"}
_FLOATS = {"table": "[", "table*": "["}
_HEADINGS = {"title": "h1", "chapter": "h1", "section": "h2", "subsection": "h3", "subsubsection": "h4"}
_SHOWS_LAST = {
    **dict.fromkeys(("textbf", "textit", "emph", "text", "textrm", "texttt", "textsc", "textsf", "underline"), "{"),
    **dict.fromkeys(("mathrm", "mathbf", "mbox", "ensuremath"), "{"),
    **dict.fromkeys(("num", "makecell", "thead", "shortstack"), "[{"),
    **{"multicolumn": "{{{", "multirow": "[{{[{", "textcolor": "[{{", "resizebox": "*{{{", "href": "{{"},
}
_SHOWS_NOTHING = {
    **dict.fromkeys(("toprule", "midrule", "bottomrule", "addlinespace"), "["),
    **dict.fromkeys(("label", "cite", "ref", "cline", "noalign", "phantom", "author", "date"), "{"),
    **dict.fromkeys(("rowcolor", "cellcolor", "color", "usepackage", "documentclass"), "[{"),
    **dict.fromkeys(("hline", "centering", "maketitle", "noindent", "endhead", "endfirsthead", "endfoot"), ""),
    **dict.fromkeys(("bfseries", "itshape", "bf", "it", "small", "footnotesize", "large", "endlastfoot"), ""),
    **{"cmidrule": "[{", "vspace": "*{", "hspace": "*{", "setlength": "{{"},
    **dict.fromkeys(("newcommand", "renewcommand"), "*{[[{"),
}
_OTHERS = {"caption": "*[{", "SI": "[{{", "qty": "[{{", "frac": "{{", "\\": "*[", "textsuperscript": "{"}
_SYMBOLS = {"percent": "%", ",": " ", ";": " ", " ": " ", "!": "", "sim": "~", "le": "≤", "ge": "≥"}


def _context() -> Any:
    context = latexwalker.get_default_latex_context_db()
    macros = _SHOWS_LAST | _SHOWS_NOTHING | _OTHERS | dict.fromkeys(_HEADINGS, "*[{")
    context.add_context_category(
        "tables",
        macros=[MacroSpec(*each) for each in macros.items()],
        environments=[EnvironmentSpec(*each) for each in (_TABLES | _FLOATS).items()],
        prepend=True,
    )
    return context


class _Walk:
    def __init__(self, text: str, name: str) -> None:
        self.flow, self._name = Flow(name), name
        self._line_starts = [match.end() for match in re.finditer("\n", text)]
        self._plain = latex2text.LatexNodes2Text()

    def nodes(self, nodes: list[Any], depth: int) -> None:
        check_depth(depth, self._name)
        for node in filter(None, nodes):
            self.flow.line = 1 + bisect_right(self._line_starts, node.pos)
            if isinstance(node, latexwalker.LatexCharsNode):
                self.flow.text(node.chars)
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._macro(node, depth + 1)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._environment(node, depth + 1)
            elif isinstance(node, latexwalker.LatexSpecialsNode):
                self.flow.text(self._plain.node_to_text(node))
            elif not isinstance(node, latexwalker.LatexCommentNode):
                self.nodes(node.nodelist, depth + 1)

    def _within(self, tag: str, nodes: list[Any], depth: int) -> None:
        self.flow.start(tag)
        self.nodes(nodes, depth)
        self.flow.end(tag)

    def _macro(self, node: Any, depth: int) -> None:
        name, arguments = node.macroname, node.nodeargd.argnlist if node.nodeargd else []
        if name in _SHOWS_LAST or name in ("SI", "qty"):
            self.nodes(arguments[-1:] if name in _SHOWS_LAST else arguments[-2:], depth)
        elif tag := {**_HEADINGS, "caption": "caption", "textsuperscript": "sup"}.get(name):
            self._within(tag, arguments[-1:], depth)
        elif name == "\\" or name in _SYMBOLS:
            self.flow.text(_SYMBOLS.get(name, " "))
        elif name not in _SHOWS_NOTHING:
            self.flow.text(self._plain.node_to_text(node) or f" \\{name} ")

    def _environment(self, node: Any, depth: int) -> None:
        if node.environmentname not in _TABLES:
            return self._within("figure" if node.environmentname in _FLOATS else "div", node.nodelist, depth)
        self.flow.start("table")
        for row in _split(node.nodelist, "macroname", ("\\", "tabularnewline")):
            cells = _split(row, "specials_chars", ("&",))
            self.flow.line = 1 + bisect_right(self._line_starts, row[-1].pos if row else node.pos)
            self.flow.start("tr")
            for cell in cells:
                self.flow.start("td", {"colspan": _columns(cell)})
                self.nodes(cell, depth)
        self.flow.end("table")


def _split(nodes: list[Any], attribute: str, marks: tuple[str, ...]) -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    for node in nodes:
        if getattr(node, attribute, None) in marks:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def _columns(cell: list[Any]) -> str:
    spanning = (node for node in cell if getattr(node, "macroname", None) == "multicolumn" and node.nodeargd)
    return next((node.nodeargd.argnlist[0].latex_verbatim().strip("{}") for node in spanning), "1")


def read_latex(text: str, name: str) -> list[Part]:
    text = re.sub(r"(\\cmidrule(?:\[[^]]*\])?)\([^)]*\)", r"\1", text)  # its trim, in brackets that no parser expects
    try:
        nodes, _, _ = latexwalker.LatexWalker(text, _context(), tolerant_parsing=False).get_latex_nodes()
    except latexwalker.LatexWalkerError as error:
        raise BingoError(f"{name} is not readable LaTeX: {str(error).splitlines()[0]}") from None
    walk = _Walk(text, name)
    walk.nodes(nodes, 0)
    return walk.flow.parts()
