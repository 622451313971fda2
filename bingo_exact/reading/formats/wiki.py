"""MediaWiki markup. A template is not expanded: it stays as text, which no figure or label can pass for."""

from typing import Any

import mwparserfromhell
from mwparserfromhell import nodes

from ..rows import Part, check_depth
from .flow import Flow

_UNSEEN = ("ref", "s", "del")
_WRAPPERS = ("nowrap", "nobr", "center", "right")  # templates that only lay their text out


class _Walk:
    def __init__(self, name: str) -> None:
        self.flow, self._name = Flow(name), name

    def code(self, code: Any, depth: int) -> None:
        check_depth(depth, self._name)
        for node in code.nodes if code else ():
            line = self.flow.line
            self._node(node, depth + 1)
            self.flow.line = line + str(node).count("\n")

    def _within(self, tag: str, code: Any, depth: int) -> None:
        self.flow.start(tag)
        self.code(code, depth)
        self.flow.end(tag)

    def _node(self, node: Any, depth: int) -> None:
        if isinstance(node, nodes.Tag):
            self._tag(node, depth)
        elif isinstance(node, nodes.Heading):
            self._within(f"h{node.level}", node.title, depth)
        elif isinstance(node, nodes.Wikilink):
            self.code(node.text or node.title, depth)
        elif isinstance(node, nodes.ExternalLink):
            self.code(node.title, depth)
        elif isinstance(node, nodes.HTMLEntity):
            self.flow.text(node.normalize())
        elif isinstance(node, nodes.Template) and node.name.matches(_WRAPPERS) and len(node.params) == 1:
            self.code(node.params[0].value, depth)
        elif not isinstance(node, nodes.Comment):
            self.flow.text(str(node))

    def _tag(self, node: Any, depth: int) -> None:
        tag = str(node.tag).lower()
        if tag in _UNSEEN:
            return
        if tag == "td" and str(node).startswith("|+"):  # the parser takes a caption for a cell
            node.contents.nodes[:1] = [nodes.Text(str(first).removeprefix("+")) for first in node.contents.nodes[:1]]
            return self._within("caption", node.contents, depth)
        self.flow.start(tag, {str(each.name).strip().lower(): str(each.value) for each in node.attributes})
        self.flow.line += str(node.padding).count("\n")
        self.code(node.contents, depth)
        self.flow.end(tag)


def read_wiki(text: str, name: str) -> list[Part]:
    walk = _Walk(name)
    walk.code(mwparserfromhell.parse(text), 0)
    return walk.flow.parts()
