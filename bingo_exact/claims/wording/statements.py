"""What a figure's labels state between them, what they only mention, and what casts doubt on the reading."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from ...errors import BingoError, option, quoted
from ...model.quantity import QUANTITIES
from ...reading.games import preset_name
from ...typed import truth
from ..sources import Doubt, normal
from .labels import Label, Role
from .vocabulary import Said, Term, Vocabulary, means_flag, tokens, word_list

# The cells of a column with one of these names are taken as they are, like a flag's value.
VERBATIM = ("against", "level", "model", "my_cards", "no_free", "source", "tolerance")
_YEAR = re.compile(r"(?:19|20)(?!00)\d\d")
_ENUMERATOR = re.compile(r"^\d+(?:\.\d+)*[.)] |^\d+(?:\.\d+)+ ")


class Unclear(BingoError):
    """Words that stop a figure from being judged."""

    def __init__(self, message: str, label: Label | None = None) -> None:
        super().__init__(message)
        self.place = label.place if label else ""


class Statement(NamedTuple):
    term: Term
    label: Label


def flag_for(field: str) -> str:
    """The flag that gives a field of a label."""
    flags = {"timing": "quantity", "noun": "quantity", "call": "by", "simulated": "samples", "grid": "size"}
    return option(flags.get(field, field) if field not in ("form", "number") else "means")


def _is_risky(words: str) -> bool:
    line = " ".join(token.word for token in tokens(words))
    return any(f" {phrase} " in f" {line} " for phrase in word_list("risky"))


def _has_number(words: str) -> bool:
    return any(token.word[0].isdigit() and not _YEAR.fullmatch(token.word) for token in tokens(words))


def _is_everyday(words: str) -> bool:
    return all(token.word in word_list("everyday") or _YEAR.fullmatch(token.word) for token in tokens(words))


def is_common(term: Term) -> bool:
    """Whether it is a pattern's name that may be only an ordinary word."""
    word = term.words.lower()
    return term.field == "pattern" and bool({word, word.removesuffix("s")} & word_list("common"))


def strange_words(said: Said) -> list[str]:
    """The unknown words of a title or a remark that are not plain decoration."""
    return [words for words in said.unknown if not _is_everyday(words)]


class Statements:
    """The labels come nearest first. `flags` are what the user said of the whole file."""

    def __init__(
        self, labels: Sequence[Label], vocabulary: Vocabulary, flags: Mapping[str, Any], is_named: bool = False
    ) -> None:
        self._vocabulary, self._flags, self._is_named = vocabulary, flags, is_named
        self.labels = labels
        self.stated: dict[str, list[Statement]] = defaultdict(list)
        self.mentioned: list[Statement] = []
        self.doubts: list[Doubt] = []
        self.names: list[tuple[str, Label]] = []  # unknown headers that are taken for the flag's pattern
        for label in labels:
            self._hear(label)

    def doubt(self, label: Label, reason: str) -> None:
        self.doubts.append(Doubt(label.place, reason))

    def forget(self, fields: Collection[str]) -> None:
        self.mentioned = [each for each in self.mentioned if each.term.field not in fields]
        for field in fields:
            self.stated.pop(field, None)

    def _said(self, label: Label) -> Said:
        text, field, vocabulary = label.text, label.gives, self._vocabulary
        if not field or vocabulary.is_explained(text):
            return vocabulary.read(_ENUMERATOR.sub("", text) if label.role is Role.TITLE else text)
        if field == "free":
            return Said((Term("no_free", not truth(text, "the free cell"), text),), ())
        if field in VERBATIM or (field == "quantity" and text.lower() in QUANTITIES):
            return Said((Term(field, text.lower() if field == "quantity" else text, text),), ())
        if field == "name" and (preset_name(text) or text.lower().endswith(".toml")):
            return Said((Term("game", preset_name(text) or text, text),), ())
        if field == "name" and not text.isdigit() and vocabulary.is_pattern(text):
            return Said((Term("pattern", text, text),), ())
        return vocabulary.read(text)

    def _hear(self, label: Label) -> None:
        if label.fault:
            raise Unclear(label.fault, label)
        if label.doubt:
            self.doubt(label, label.doubt)
        said = self._said(label)
        if label.role.is_strict:
            self._insist(said, label)
        stated = said.terms if label.role.is_strict else self._overhear(said, label)
        for term in said.terms:
            if term not in stated:
                self.mentioned.append(Statement(term, label))
            elif term.field != "noun" or label.role is not Role.KEY:
                self.stated[term.field].append(Statement(term, label))

    def _insist(self, said: Said, label: Label) -> None:
        """Every word must be understood, unless a flag says what a header names."""
        is_header = label.role is Role.OWN and bool(label.place)
        if years := [term.words for term in said.terms if term.field == "number" and _YEAR.fullmatch(term.words)]:
            said = said._replace(unknown=tuple(years) if label.gives in ("", "any") else ())
        for words in said.unknown:
            near = self._vocabulary.nearest(words)
            if is_header and self._is_named and not _is_risky(words):
                continue
            pattern = self._flags.get("pattern") if is_header else None
            if pattern is not None and not near and not _is_risky(words) and not _has_number(words):
                self.names.append((words, label))
            elif pattern is None or not near or normal("pattern", near) != normal("pattern", pattern):
                raise self.not_understood(words, label)

    def _overhear(self, said: Said, label: Label) -> Sequence[Term]:
        """The terms of a title, a remark or a sentence that can be taken as stated."""
        if label.role not in (Role.TITLE, Role.NOTE, Role.BESIDE):
            return ()
        for words in strange_words(said):
            self._weigh(words, label)
        if said.unknown and label.role is not Role.TITLE:
            return ()
        # "Red Cross night" names no pattern, and "Full House Bingo Club" may not.
        stated = [term for term in said.terms if not (is_common(term) and said.unknown)]
        for term in stated:
            if term.field == "pattern" and (said.unknown or is_common(term)) and "pattern" not in self._flags:
                self.doubt(label, f"{quoted(term.words)} may not be the pattern; settle it with {option('pattern')}")
        return stated

    def _weigh(self, words: str, label: Label) -> None:
        """Strange words stop a figure if they look like part of a question, and otherwise raise a doubt."""
        rest = [token.word for token in tokens(words) if token.word not in word_list("everyday")]
        is_rule = " ".join(rest) in word_list("risky") or word_list("risky").issuperset(rest)
        is_count = len(rest) == 2 and _has_number(rest[0])  # such as "100 punters"
        is_telling = label.role is Role.TITLE and (is_count or self._misspelt(words))
        if is_telling or (is_rule and label.role is not Role.BESIDE):
            raise self.not_understood(words, label)
        is_named = "pattern" in self._flags or "pattern" in self.stated
        if label.role is not Role.BESIDE or _is_risky(words) or _has_number(words):
            self.doubt(label, f"{quoted(words)} may change the question; if not, add {means_flag(words, '')}")
        elif not is_named:  # prose is full of unknown words, any of which may name a pattern
            self.doubt(label, f"the text nearby may name another pattern; settle it with {option('pattern')}")

    def _misspelt(self, words: str) -> bool:
        each = (token.word for token in tokens(words) if token.word not in word_list("everyday"))
        return any(self._vocabulary.nearest(word) for word in each if len(word) > 5)

    def not_understood(self, words: str, label: Label) -> Unclear:
        near = self._vocabulary.nearest(words)
        within = "" if words == label.text else f" in {quoted(label.text)}"
        if near:
            advice = f"did you mean {near!r}? Then add {means_flag(words, near)}"
        elif _is_risky(words):
            advice = f"if it names a pattern, draw that with {means_flag(words, 'PATTERN')}"
        else:
            advice = f"add {means_flag(words, 'MEANING')}, or {means_flag(words, '')} if it changes nothing"
        if label.role is Role.KEY:
            advice += f", or say what the column counts with {option('key')}"
        elif label.role is Role.OWN and label.place and not _is_risky(words) and words == label.text:
            advice += f", or name the column with {option('pattern')}"
        return Unclear(f"{quoted(words)}{within} is not understood; {advice}", label)

    def pick(self, field: str, strictly: bool = False) -> Statement | None:
        """The nearest statement of a field. A title yields to a flag, and with `strictly` is not heard at all."""
        heard = [each for each in self.stated.get(field, ()) if each.label.role.is_strict or not strictly]
        if not heard:
            return None
        first = heard[0]
        rivals = [each for each in heard if normal(field, each.term.value) != normal(field, first.term.value)]
        if not first.label.role.is_strict and field in self._flags:
            if all(normal(field, each.term.value) != normal(field, self._flags[field]) for each in heard):
                self.doubt(first.label, f"{quoted(first.term.words)} contradicts {flag_for(field)}")
            return None
        for rival in rivals:
            both = f"{quoted(first.term.words)} and {quoted(rival.term.words)}"
            if rival.label == first.label or rival.label.role is Role.OWN:
                settles = f"{flag_for(field)} or " * (not first.label.role.is_strict)
                advice = f"settle it with {settles}{means_flag(rival.term.words, '')}"
                raise Unclear(f"{both} ask different questions; {advice}", first.label)
            if not any(each.label == rival.label for each in heard if each not in rivals):
                self.doubt(rival.label, f"{both} disagree; settle it with {means_flag(rival.term.words, '')}")
        return first
