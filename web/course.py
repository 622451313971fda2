"""Typesets the course in derivations/ for the site, with each example linked to the view that answers it."""

import html
import re
import shlex
from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bingo_exact.model.quantity import Subject, is_about
from bingo_exact.output.markup import html_equation, mathml

from .bridge.words import GAME, HALL

COURSE = Path(__file__).parent.parent / "derivations"
Publish = Callable[[str, bytes], str]  # ships a file with this name and content, and gives its address
_INLINE_MATH = re.compile(r"\$([^$\n]+)\$")
_OF_OUTPUT = ("plot", "chain", "digits", "model")  # flags that change what is shown, and not the game


def _flags(arguments: Sequence[str]) -> dict[str, str]:
    pairs = zip(arguments, [*arguments[1:], "--"])
    flags = {flag[2:].replace("-", "_"): value for flag, value in pairs if flag.startswith("--")}
    return {
        name: "true" if value.startswith("--") else value for name, value in flags.items() if name not in _OF_OUTPUT
    }


def live_view(command: str) -> tuple[str, dict[str, str]] | None:
    """The view and words that ask a command's question, or for a table the first of its questions.

    >>> live_view("bingo-exact table --game square --quantity first --cards 10,100 --size 3..9")
    ('paradox', {'game': 'square', 'cards': '10', 'size': '3'})
    >>> live_view("bingo-exact table --quantity marks --by 30")
    """
    _, name, *arguments = shlex.split(command)
    words = _flags(arguments)
    if is_about(Subject.CARD, words.get("quantity", "").partition(",")[0] or None):  # no view has a card's marks
        return None
    if name == "table":
        words = {word: re.split(r",|\.\.", value)[0] for word, value in words.items()}
        name = "race" if is_about(Subject.RACE, words.pop("quantity", None)) else "odds"
    timing = next((word for word in ("by", "on") if word in words), None)
    view, taken = {"odds": ("odds", {*HALL, "mine"}), "race": ("paradox", {*GAME, "cards"})}.get(
        name, ("derive", {*HALL})
    )
    added: dict[str, str] = {}
    if name == "odds" and timing:
        added = {"chart": timing, "call": words.pop(timing)}
    elif name == "derive" and timing:
        added = {"quantity": timing, "call": words.pop(timing)}
    elif name == "derive" and words.get("against") == "column":
        added = {"quantity": "first"}
        del words["against"]
    elif name == "winners":
        added = {"quantity": "winners"}
    is_on_the_site = name in ("odds", "race", "derive", "winners") and words.keys() <= taken
    return (view, words | added) if is_on_the_site else None


def _console(text: str) -> str:
    command = text.strip().removeprefix("$ ")
    block = f"<pre>{html.escape(command)}</pre>"
    if not (found := live_view(command)):
        return block
    view, words = found
    label = f"Open {'its first case' if ' table ' in command else 'it'} in {view.title()}"
    return f'{block}<p class="live"><a href="#{view}?{html.escape(urlencode(words))}">{label}</a></p>'


def _read_math(state: StateInline, silent: bool) -> bool:
    if not (match := _INLINE_MATH.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = mathml(match[1])
    state.pos = match.end()
    return True


def _anchor(heading: str) -> str:
    """As GitHub names it, since the pages link to one another's headings."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _published(file: str, publish: Publish) -> str:
    return publish(Path(file).name, (COURSE / file).read_bytes())


def _relink(inline: Sequence[Token], page: str, publish: Publish) -> None:
    """Figures and the paper are published. A link to any other file, such as the manual, becomes plain text."""
    for index, token in enumerate(inline):
        if token.type == "image":
            token.attrSet("src", _published(str(token.attrGet("src")), publish))
        elif token.type == "link_open" and "://" not in (target := str(token.attrGet("href"))):
            file, _, anchor = target.partition("#")
            if re.fullmatch(r"([\w-]+\.md)?", file):
                words = {"page": _name(file) if file else page, "at": anchor}
                token.attrSet("href", "#course?" + urlencode({name: text for name, text in words.items() if text}))
            elif file.endswith(".pdf"):
                token.attrSet("href", _published(file, publish))
            elif file == "notebooks":
                token.attrSet("href", "#course?at=notebooks")
            else:
                token.hidden = next(each for each in inline[index:] if each.type == "link_close").hidden = True


def _name(file: str) -> str:
    return file.removesuffix(".md").replace("README", "")


def _without_comments(file: Path) -> str:
    """They are for developers."""
    return re.sub(r"<!--.*?-->", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)


def _typeset(source: Path, publish: Publish) -> str:
    reader = MarkdownIt("commonmark").enable("table")
    reader.inline.ruler.before("escape", "math", _read_math)
    tokens = reader.parse(_without_comments(source))
    for index, token in enumerate(tokens):
        if token.type in ("heading_open", "heading_close"):  # the site's own name is the first level
            token.tag = f"h{int(token.tag[1]) + 1}"
            if token.type == "heading_open":
                token.attrSet("id", "at-" + _anchor(tokens[index + 1].content))
        elif token.type == "fence" and token.info in ("math", "console"):
            typeset = html_equation if token.info == "math" else _console
            token.type, token.content = "html_block", typeset(token.content.strip())
        _relink(token.children or [], _name(source.name), publish)
    return reader.renderer.render(tokens, reader.options, {})


def _standing_alone(notebook: Path) -> bytes:
    """The notebook holds its own figures, as it is downloaded without them."""

    def embedded(link: re.Match[str]) -> str:
        return f"](data:image/png;base64,{b64encode((notebook.parent / link[1]).read_bytes()).decode()})"

    return re.sub(r"\]\((\.\./figures/[\w-]+\.png)\)", embedded, _without_comments(notebook)).encode()


def lessons(publish: Publish) -> dict[str, dict[str, Any]]:
    """Each page by its name, which for the contents is empty. Each ends with its links to notebooks."""
    pages = {_name(source.name): _typeset(source, publish) for source in sorted(COURSE.glob("*.md"))}
    notebooks = sorted(COURSE.glob("notebooks/*.ipynb"), key=lambda notebook: int(notebook.name.partition("-")[0]))
    items = ""
    for notebook in notebooks:
        anchor = f'<a href="{publish(notebook.name, _standing_alone(notebook))}" download="{notebook.name}">'
        link = f"{anchor}Download this page as a Jupyter notebook</a>"
        pages[notebook.stem] += f"<p>{link}, in which every step has a cell that you can change and run.</p>"
        items += f"<li>{anchor}{notebook.name}</a></li>"
    pages[""] += f'<h3 id="at-notebooks">Notebooks</h3><p>For Jupyter, with bingo-exact installed.</p><ul>{items}</ul>'
    return {name: {"html": page} for name, page in pages.items()}
