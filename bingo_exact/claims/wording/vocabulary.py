"""The one vocabulary: what each word of a label says, and which words it does not know."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from ...errors import BingoError, option, quoted
from ...model.quantity import QUANTITIES
from ...reading.files import bundled_toml
from ...reading.names import NAMES, RESERVED, SYNONYMS, canonical, spelt
from ...reading.trees import read_tree
from .fields import Fields
from .numerals import SPELT, is_ordinal, spelt_value
from .rules import matches

_MOST_TOKENS, _LONGEST_PHRASE, _LONGEST_PATTERN = 120, 6, 12
_TOKEN = re.compile(
    rf"(?P<spelt>(?-x:{SPELT})) | "
    r"""(?P<picture>(?<![\w.])[x.]{2,}(?:/[x.]{2,})+)
    | (?P<aside>\[\w{1,3}\] | https?://\S+ | \d{4}-\d\d-\d\d | \d\d?[./]\d\d?[./]\d{2,4}\b | (?<=\w)['’]s\b)
    | (?P<grouped>\d{1,3}(?:[,.'\ ]\d{3})+(?![\d%]))
    | (?P<whole>\d+(?=[.,]00?(?![\d%]))) [.,]00?
    | \d+e\+?\d+ | \d+(?:\.\d+)? | us75 | uk90 | bingo[38]0 | [^\W\d_]+
    | (?P<dash>(?<=\d)\ ?[-–]\ ?(?=\d)) | <= | [%=≤≥<>+±\#/\\^$£€∞×&?(),;:]""",
    re.I | re.X,
)
_SPELLINGS = {"<=": "≤", "∞": "inf", "×": "x", "&": "and", "infinity": "inf"}
_PUNCTUATION = frozenset("(),;:/\\?")
_TIMINGS = ("by", "on")
_YEAR = re.compile(r"(?:19|20)(?!00)\d\d")
_SHORTEST_MISSPELT = 7  # letters; a shorter word is too like too many others
_LIKE = 0.82  # how alike two words must be for one to be a slip for the other
_JOINS_PATTERNS = {*RESERVED, "(", ")", "double", "triple", "marks"}

Says = tuple[tuple[str, Any], ...]


class Token(NamedTuple):
    word: str  # in its plain form
    start: int
    end: int


class Term(NamedTuple):
    """One thing that a label says. Some fields are only on the way to a question's: see vocabulary.toml."""

    field: str
    value: Any
    words: str  # as the label has them
    start: int = 0


class Said(NamedTuple):
    terms: tuple[Term, ...]
    unknown: tuple[str, ...] = ()  # runs of words, as the label has them
    rules: tuple[str, ...] = ()  # those unknown words that may change the game

    def values(self, field: str) -> list[Any]:
        return list(dict.fromkeys(term.value for term in self.terms if term.field == field))

    @property
    def counted(self) -> list[str]:
        """What the label names, if it could head a column of keys and not one of figures. A corner may name two."""
        if any(term.field in ("quantity", "chance", "form", "aside", "number") for term in self.terms):
            return []
        nouns = self.values("noun") or ["call"] * (len(self.terms) == len(self.values("timing")) == 1)
        particular = [noun for noun in nouns if noun not in ("name", "any") and not self.values(noun)]
        return particular or [noun for noun in nouns[:1] if len(self.terms) == 1]


def is_year(digits: str) -> bool:
    return bool(_YEAR.fullmatch(digits))


def is_common(term: Term) -> bool:
    """Whether it is a pattern's name that may be only an ordinary word."""
    word = term.words.lower()
    return term.field == "pattern" and bool({word, word.removesuffix("s")} & word_list("common"))


def _in_digits(words: str) -> list[str]:
    """Small numbers stay as they are, since they are part of names such as `two lines` and `first quartile`."""
    value = spelt_value(words)
    if is_ordinal(words):
        return [str(value), "th"] if value > 3 else [words]
    return [words] if 0 < value <= 10 else [str(value)]


def tokens(text: str) -> list[Token]:
    """
    >>> [token.word for token in tokens("Lotería: 1,000 cards, 4×4")]
    ['loteria', ':', '1000', 'cards', ',', '4', 'x', '4']
    """
    found = []
    for match in _TOKEN.finditer(text):
        word = "–" if match["dash"] else re.sub(r"\D", "", match[0]) if match["grouped"] else match["whole"] or match[0]
        if not word.isascii() and word.isalpha():
            word = "".join(each for each in unicodedata.normalize("NFKD", word) if not unicodedata.combining(each))
        if match["spelt"]:
            found += [Token(each, *match.span()) for each in _in_digits(word.lower())]
        elif not match["aside"]:
            word = word.lower().replace("e+", "e")
            found.append(Token(_SPELLINGS.get(word, word), *match.span()))
    return found


@cache
def _data() -> dict[str, Any]:
    return bundled_toml(os.path.dirname(__file__), "vocabulary.toml")


def listed(phrases: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in phrases.split(",") if phrase.strip()]


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(listed(_data()[name]))


@cache
def _phrases() -> dict[str, Says]:
    phrases: dict[str, Says] = dict.fromkeys([*word_list("filler"), *_PUNCTUATION], ())
    for field, values in _data().items():
        for value, words in values.items() if isinstance(values, dict) else ():
            phrases |= dict.fromkeys(listed(words), ((field, {"true": True, "false": False}.get(value, value)),))
    for quantity in QUANTITIES.values():
        field = "timing" if quantity.name in _TIMINGS else "quantity"
        phrases |= dict.fromkeys(listed(quantity.called), ((field, quantity.name),))
    return phrases


@cache
def _first_words() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in (*_phrases(), *word_list("risky")))


def means_flag(words: str, meaning: str) -> str:
    """How the user says what some words mean."""
    return option("means", {words[:60]: meaning})


class Vocabulary:
    """With a game's `own` names for patterns, and what the user says that other words mean."""

    def __init__(self, own: Mapping[str, str] | None = None, means: Mapping[str, str] | None = None) -> None:
        self._own = dict(own or {})
        self._pattern_words = {word for name in (*NAMES, *SYNONYMS, *self._own) for word in name.split("-")}
        self._is_part_of_pattern = lru_cache(maxsize=None)(self._may_be_in_pattern)
        self._given: dict[str, Says] = {}
        self._longest = _LONGEST_PHRASE
        self._given = {self._phrase(words): self.meant(words, meaning) for words, meaning in (means or {}).items()}
        self._longest = max([_LONGEST_PHRASE, *(len(phrase.split()) for phrase in self._given)])
        self.read = lru_cache(maxsize=None)(self._read)
        self.nearest = lru_cache(maxsize=None)(self._nearest)

    @staticmethod
    def _phrase(text: str) -> str:
        return " ".join(token.word for token in tokens(text))

    def meant(self, words: str, meaning: str, flag: str = "means") -> Says:
        """What the user says that some words mean."""
        if self.is_pattern(meaning):
            return (("pattern", meaning),)
        if meaning in QUANTITIES and meaning not in _phrases():
            return (("timing" if meaning in _TIMINGS else "quantity", meaning),)
        if (said := self._read(meaning)).unknown:
            raise BingoError(
                f"{option(flag)} explains {quoted(words)} by {quoted(said.unknown[0])}, which is not understood "
                f"either; use a pattern, or words such as '100 cards', 'mean' or '90-ball'"
            )
        return tuple((term.field, term.value) for term in said.terms)

    def is_explained(self, text: str) -> bool:
        return self._phrase(text) in self._given

    def is_pattern(self, text: str) -> bool:
        """Whether the whole text is in the pattern language."""
        try:
            return bool(text and read_tree(text, self._own))
        except BingoError:
            return False

    def _read(self, text: str) -> Said:
        """
        >>> [term[:2] for term in Vocabulary().read("Two Lines, 1,000 cards (cumulative)").terms]
        [('pattern', 'two-lines'), ('cards', '1000'), ('timing', 'by')]
        >>> Vocabulary().read("Line with fancy wild numbers")[1:]
        (('fancy wild',), ('wild',))
        """
        found = tokens(text[: 20 * _MOST_TOKENS])
        words = [token.word for token in found[:_MOST_TOKENS]]
        ruled, offsets = matches(" ".join(words)), [0, *accumulate(len(word) + 1 for word in words)]
        risky: list[str] = []
        terms: list[Term] = []
        unknown: list[tuple[int, int]] = []
        at = 0
        while at < len(words):
            readings = self._readings(words, at, ruled.get(offsets[at], []))
            length, says = max(readings, key=lambda reading: reading[0], default=(1, None))
            start, end = found[at].start, found[at + length - 1].end
            if says is None and " ".join(words[at : at + length]) in word_list("risky"):
                risky.append(text[start:end])
            if says is not None:
                terms += [Term(field, value, text[start:end], start) for field, value in says]
            elif unknown and at and unknown[-1][1] == found[at - 1].end:
                unknown[-1] = (unknown[-1][0], end)
            else:
                unknown.append((start, end))
            at += length
        unknown += [(found[at].start, found[at].end)] if len(found) > len(words) else []  # too long to read to its end
        return Said(tuple(terms), tuple(text[start:end] for start, end in unknown), tuple(risky))

    def _readings(
        self, words: list[str], at: int, ruled: list[tuple[int, Fields]]
    ) -> Iterator[tuple[int, Says | None]]:
        """Each way to read on from a word, with its length. The longest is taken, and the first among equals.

        `ruled` has the rules that match from this word on.
        """
        longest = self._longest if self._given or words[at] in _first_words() else 0
        phrases = [" ".join(words[at:stop]) for stop in range(at + 1, min(at + longest, len(words)) + 1)]
        if given := [(length, self._given[each]) for length, each in enumerate(phrases, 1) if each in self._given]:
            yield from given
            return
        yield from ((length, tuple(fields.items())) for length, fields in ruled)
        for length, phrase in enumerate(phrases, 1):
            if phrase in _phrases():
                yield length, _phrases()[phrase]
            elif phrase in word_list("risky") and spelt(phrase) not in self._own:
                yield length, None
        if self._is_part_of_pattern(words[at]):
            yield from self._patterns(words[at : at + _LONGEST_PATTERN])

    def _may_be_in_pattern(self, word: str) -> bool:
        named = word in self._pattern_words or word.removesuffix("s") in self._pattern_words
        return named or word in _JOINS_PATTERNS or word.isdigit() or bool(re.fullmatch(r"[x./]{5,}", word))

    def _patterns(self, words: list[str]) -> Iterator[tuple[int, Says]]:
        stop = next((index for index, word in enumerate(words) if not self._is_part_of_pattern(word)), len(words))
        for length in range(stop, 0, -1):
            part = words[:length]
            text = " ".join(part)
            if name := spelt(text) if spelt(text) in self._own else canonical(text):
                yield length, (("pattern", name),)
                return
            is_combined = "/" in text or (length > 1 and _JOINS_PATTERNS.intersection(part))
            if (
                is_combined
                and part[0] not in ("(", ")", "of", "and", "or", "from")
                and part[-1] not in ("(", "of", "and", "or")
                and self.is_pattern(text)
            ):
                yield length, (("pattern", text),)
                return

    def respelt(self, text: str) -> str:
        """A header with its misspelt words put right. A pattern's name is left as it is, as it may be another's.

        >>> Vocabulary().respelt("Probablility of a Blakout")
        'probability of a Blakout'
        """
        for words in self.read(text).unknown:
            near = self.nearest(words) if len(words) >= _SHORTEST_MISSPELT and words.isalpha() else None
            if near and any(field in ("chance", "noun", "timing") for field, _ in _phrases().get(near, ())):
                text = text.replace(words, near)
        return text

    def _nearest(self, words: str) -> str | None:
        """The known words that these may be a slip for."""
        from difflib import get_close_matches

        meaningful = [phrase for phrase, says in _phrases().items() if says]
        known = [each.replace("-", " ") for each in (*self._own, *NAMES, *SYNONYMS)] + meaningful
        phrase = self._phrase(words)[:60]
        return next(iter(get_close_matches(phrase, known, 1, _LIKE) if len(phrase) > 3 else ()), None)
