"""A pattern's text as a tree in which every name has been looked up.

Its nodes are (kind, parts...): either, both, count and away with their number first, crazy and floating;
named, for a name, its definition and whether it is the game's own; and the leaves family, picture and marks.
"""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import BingoError, LimitError, quoted
from ..typed import whole
from .geometry import FAMILIES
from .names import DEFINITIONS, SYNONYMS, canonical, not_a_name, singular, spelt

Tree = tuple[Any, ...]

MAX_LENGTH = 2000
_MOST_NODES = 5000
_NUMBERS = {
    word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}
_TIMES = {"double": 2, "triple": 3}
_WITH_OF = "|".join(rf"(?<![^\s(]){name.replace('-', ' ')}\b" for name in SYNONYMS if "-of-" in name)  # one name
_COLUMN_LETTERS = "bingo"  # alone, one of these could as well mean its column


def _parsed(text: str) -> Tree:
    """A name, a number of it, and names joined by one kind of word need no parser, which is slow to import."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"a pattern can be at most {MAX_LENGTH:,} characters long; name its parts with `floating`")
    if singular(text):
        return ("words", text)
    text = re.sub(_WITH_OF, lambda name: name[0].replace(" ", "-"), text)
    if (counted := re.fullmatch(r"(\d) of (.*)", text)) and singular(counted[2]):
        return ("count", ("words", counted[1]), ("words", counted[2]))
    for kind, word in (("both", " and "), ("either", " or ")):
        if all(map(singular, parts := text.split(word))):
            return (kind, *(("words", part) for part in parts))
    from .grammar import parse

    return parse(text)


def _number(word: str, name: str, least: int) -> int:
    return whole(_NUMBERS.get(word, word), name, least)


class _Reader:
    def __init__(self, own: Mapping[str, str]) -> None:
        self._own, self._nodes = own, 0

    def tree(self, node: Tree, within: tuple[str, ...] = (), after: str = "") -> Tree:
        """`within` has the names whose definitions led here, and `after` the kind of the node above."""
        kind, *parts = node
        self._nodes += 1
        if self._nodes > _MOST_NODES or len(within) > 20:
            raise LimitError("the pattern's names stand for too many others; write it with fewer levels")
        if kind == "words":
            return self._words(parts[0], within, after)
        if kind == "count":
            return (kind, _number(parts[0][1], "the number before `of`", 1), self.tree(parts[1], within, kind))
        if kind == "away":
            return (kind, _number(parts[0][1], "the number before `away`", 0), self.tree(parts[1], within, kind))
        return (kind, *(self.tree(part, within, kind) for part in parts))

    def _named(self, name: str, within: tuple[str, ...], after: str) -> Tree:
        """A game's own name hides a built-in one everywhere: in plurals, synonyms and other definitions."""
        if name in within:
            raise BingoError(f"the pattern {quoted(name)} is defined by itself")
        text = self._own[name] if name in self._own else DEFINITIONS[name]
        return ("named", name, self.tree(_parsed(text.lower()), (*within, name), after), name in self._own)

    def _words(self, words: str, within: tuple[str, ...], after: str) -> Tree:
        if (own := spelt(words)) in self._own:
            return self._named(own, within, after)
        # A lone X is the letter, but a floating X is one cell.
        if (words == "x" and after == "floating") or (words != "x" and re.fullmatch(r"[x.…]+|.*/.*", words)):
            return ("picture", words)
        name = singular(words) if after == "count" else canonical(words)
        if len(words) == 1 and (after == "crazy" or words not in _COLUMN_LETTERS):
            name = canonical(f"letter-{words}")
        if name in FAMILIES and name not in self._own:
            return ("family", name)
        if name:
            return self._named(name, within, after)
        first, _, rest = own.partition("-")
        if rest in ("mark", "marks"):
            return ("marks", _number(first, "the number of marks", 1))
        if first in _TIMES and (singular(rest) or rest in self._own):
            return ("count", _TIMES[first], self._words(rest, within, "count"))
        raise not_a_name(words, self._own)


def read_tree(text: str, own: Mapping[str, str]) -> Tree:
    """
    >>> read_tree("double hardway", {}), read_tree("1 away from five marks", {})
    (('count', 2, ('family', 'hard-way')), ('away', 1, ('marks', 5)))
    """
    return _Reader(own).tree(_parsed(text.lower()))
