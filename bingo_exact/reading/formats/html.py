"""Saved HTML pages and Markdown, read as a browser would show them."""

import re
from html import escape
from html.parser import HTMLParser

from ...errors import BingoError
from ..rows import Part
from .flow import Flow

# Struck-out text is no claim, and a page's menus are no part of its article.
_UNSEEN = {"script", "style", "template", "noscript", "svg", "select", "textarea", "nav", "del", "s", "strike"}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)


class _Page(HTMLParser):
    def __init__(self, name: str, keeps_spaces: bool) -> None:
        super().__init__()
        self.flow, self._keeps_spaces = Flow(name), keeps_spaces
        self._in_pre = False
        self._unseen, self._unseen_depth = "", 0  # the tag that is being passed over, and how many of it are open

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        is_hidden = "hidden" in attributes or _HIDDEN.search(attributes.get("style") or "")
        if self._unseen_depth:
            self._unseen_depth += tag == self._unseen
        elif tag in _UNSEEN or (is_hidden and tag == "span"):  # such a span is a sort key; a hidden block, a tab
            self._unseen, self._unseen_depth = tag, 1
        else:
            self._in_pre |= tag == "pre"
            self.flow.line = self.getpos()[0]
            self.flow.start(tag, attributes)
            if tag == "img" and self.flow.is_in_cell:
                self.flow.text(f" {attributes.get('alt') or 'picture'} ")

    def handle_endtag(self, tag: str) -> None:
        if self._unseen_depth:
            self._unseen_depth -= tag == self._unseen
        else:
            self._in_pre &= tag != "pre"
            self.flow.end(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen_depth:
            self.flow.line = self.getpos()[0]
            self.flow.text(data if self._keeps_spaces or self._in_pre else re.sub(r"\s+", " ", data))


def read_html(text: str, name: str, keeps_spaces: bool = False) -> list[Part]:
    page = _Page(name, keeps_spaces)
    try:
        page.feed(text)
        page.close()
    except AssertionError as error:  # the parser's way to refuse a malformed declaration
        raise BingoError(f"{name} is not readable HTML: {error}") from None
    return page.flow.parts()


def read_markdown(text: str, name: str) -> list[Part]:
    """By way of HTML that keeps each block on its own line."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    pieces, line = [], 0
    for token in parser.parse(text):
        if token.map and token.map[0] > line:
            pieces.append("\n" * (token.map[0] - line))
            line = token.map[0]
        if token.type == "inline":
            piece = parser.renderer.render([token], parser.options, {})
        elif token.type in ("fence", "code_block"):
            piece = "<pre>" + "\n" * (token.type == "fence") + escape(token.content) + "</pre>"
        elif token.type == "html_block":
            piece = token.content
        else:
            piece = f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"
        pieces.append(piece)
        line += piece.count("\n")
    return read_html("".join(pieces), name, keeps_spaces=True)
