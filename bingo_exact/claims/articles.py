"""Claims from a whole file: every table and every plain sentence, each read with the text around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..errors import BingoError, quoted
from ..reading.paysheets import pay_sheet
from ..reading.rows import Heading, Paragraph, Part, Sheet
from .claimsfiles import from_claims_file, header_row
from .layout.cells import line_of
from .layout.tables import CREDIT, NOTE, find_tables
from .paytables import from_pay_table
from .request import Request
from .sentences import Stated, claim_in, sentences
from .sources import Claim, Reading, normal
from .tables import from_sheet
from .wording.labels import Label, Role
from .wording.meaning import USUAL, Aside, ask
from .wording.statements import is_common

_MOST_BESIDE = 5  # sentences before a table or a claim that are weighed word by word
_MOST_MENTIONS = 40
_LONGEST_TITLE = 6  # words
_PLAIN_NAME = re.compile(r"(sheet|tabelle|feuille?|hoja|blad|foglio|taul)\s*\d*", re.I)


class _Sentence(NamedTuple):
    text: str
    place: str
    stated: Stated | None


class _Article:
    def __init__(self, parts: Sequence[Part], name: str, request: Request, reading: Reading) -> None:
        self._parts, self._name, self._request, self._reading = parts, name, request, reading
        self._sentences = {
            index: [self._sentence(text, part) for text in sentences(part.text)]
            for index, part in enumerate(parts)
            if isinstance(part, Paragraph)
        }
        self._mentions = self._halls_mentioned()
        self._headings: list[Heading] = []  # those in force, the outermost first

    def _sentence(self, text: str, paragraph: Paragraph) -> _Sentence:
        stated = claim_in(text, self._request.vocabulary) if re.search(r"\d", text) else None
        return _Sentence(text, f"{self._name}, line {paragraph.line}", stated)

    def _loose_rows(self) -> Iterator[_Sentence]:
        """The rows of small sheets that hold no table, such as a page of settings."""
        for part in self._parts if len(self._parts) > 1 else ():
            if (
                isinstance(part, Sheet)
                and len(part.rows) <= _MOST_MENTIONS
                and not any(find_tables(part, self._request.vocabulary))
            ):
                yield from (_Sentence(line_of(row), f"{part.name}, line {row.line}", None) for row in part.rows)

    def _halls_mentioned(self) -> list[Label]:
        """The words anywhere in the prose that name a game, a pattern or a number of cards."""
        found: dict[tuple[str, str, Role], Label] = {}
        prose = (paragraph for index, paragraph in self._sentences.items() if not self._is_note(index))
        for sentence in chain(*prose, self._loose_rows()):
            role = Role.ELSEWHERE if sentence.stated else Role.TEXT
            for term in self._request.vocabulary.read(sentence.text).terms:
                if term.field in USUAL and not is_common(term):
                    key = (term.field, normal(term.field, term.value), role)
                    found.setdefault(key, Label(term.words, role, sentence.place))
        return sorted(found.values(), key=lambda label: label.role)[:_MOST_MENTIONS]

    def _titles(self) -> list[Label]:
        """The nearest first. A page's own title also names its site, so it decides no more than prose does."""
        return [
            Label(each.text, Role.TITLE if each.level else Role.BESIDE, f"{self._name}, line {each.line}")
            for each in reversed(self._headings)
        ]

    def _is_note(self, index: int) -> bool:
        """Whether a part is a footnote to the table before it, or one more of them."""
        part = self._parts[index] if 0 < index < len(self._parts) else None
        if not isinstance(part, Paragraph) or not (NOTE.match(part.text) or re.match(r"Table \d+[.:]", part.text)):
            return False
        is_caption = not NOTE.match(part.text)
        if is_caption and index + 1 < len(self._parts) and isinstance(self._parts[index + 1], Sheet):
            return False
        before = self._parts[index - 1]
        return isinstance(before, Sheet) or (isinstance(before, Paragraph) and bool(NOTE.match(before.text)))

    def _context(self, index: int, sheet: Sheet) -> list[Label]:
        labels = [Label(title, Role.TITLE, sheet.name) for title in sheet.titles if not _PLAIN_NAME.fullmatch(title)]
        if not self._is_note(index - 1):
            labels += _lead_in(self._sentences.get(index - 1, ()))
        after = index + 1
        while self._is_note(after) and after <= index + _MOST_BESIDE:
            note = self._sentences[after]
            labels.append(Label(" ".join(each.text for each in note), Role.NOTE, note[0].place))
            after += 1
        if after == index + 1 and not any(isinstance(part, Sheet) for part in self._parts[after + 1 : after + 2]):
            labels += _beside(
                [each for each in self._sentences.get(after, ())[:_MOST_BESIDE] if not each.stated], Role.NEAR
            )
        return [*labels, *self._titles(), *self._mentions]

    def read(self) -> None:
        for index, part in enumerate(self._parts):
            if isinstance(part, Heading):
                self._headings = [each for each in self._headings if each.level < part.level] + [part]
            elif isinstance(part, Sheet):
                self._read_sheet(part, self._context(index, part))
            else:
                for order, sentence in enumerate(self._sentences[index]):
                    self._read_sentence(sentence, self._sentences[index][max(order - _MOST_BESIDE, 0) : order])

    def _read_sheet(self, sheet: Sheet, context: list[Label]) -> None:
        if (top := header_row(sheet)) is not None:
            from_claims_file(sheet, top, context, self._request, self._reading)
        elif prizes := pay_sheet(sheet):
            from_pay_table(prizes, context, self._request, self._reading)
        else:
            from_sheet(sheet, context, self._request, self._reading)

    def _read_sentence(self, sentence: _Sentence, before: list[_Sentence]) -> None:
        if not sentence.stated:
            if re.search(r"\d", sentence.text) and not CREDIT.match(sentence.text):
                self._reading.unchecked.append(f"{sentence.place}: {sentence.text}")
            return
        request, (figure, question) = self._request, sentence.stated
        labels = [Label(question, Role.OWN), *self._titles(), *_beside(before, Role.NEAR), *self._mentions]
        flags = {word: value for word, value in request.flags.items() if word not in ("quantity", "by", "on", "k")}
        try:
            asked = ask(sorted(labels, key=lambda label: label.role), request.vocabulary, flags)
            if "pattern" not in asked.fields and not re.search(r"\bbingo\b(?! (game|card|hall))", question):
                raise BingoError("it names no pattern")
        except (BingoError, Aside) as obstacle:
            self._reading.unchecked.append(f"{sentence.place}: {sentence.text} ({obstacle})")
            return
        alone = f"{sentence.place} {len(self._reading.claims)}"
        claim = Claim(sentence.place, figure, asked.fields, alone, doubts=asked.doubts, sentence=sentence.text)
        self._reading.add(claim, self._name)
        self._reading.overrule(asked.overruled, sentence.place)
        self._reading.notes.append(f"A sentence claims {figure}: {quoted(sentence.text)}.")


def _beside(before: Sequence[_Sentence], role: Role) -> list[Label]:
    return [Label(each.text, role, each.place) for each in reversed(before[-_MOST_BESIDE:])]


def _lead_in(before: Sequence[_Sentence]) -> list[Label]:
    """The paragraph before a table, less its own claims. A few words that end no sentence are a title."""
    is_title = len(before) == 1 and len(before[0].text.split()) <= _LONGEST_TITLE and before[0].text[-1] not in ".!?"
    return _beside([each for each in before if not each.stated], Role.TITLE if is_title else Role.BESIDE)


def from_document(parts: Sequence[Part], name: str, request: Request, reading: Reading) -> None:
    _Article(parts, name, request, reading).read()
