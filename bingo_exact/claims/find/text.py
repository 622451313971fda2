"""Claims from running text: prose, lists, program output, and tables that have lost their shape."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ...errors import BingoError, option
from ..claim import MAX_FORMULAS, Claim, Distance, Findings, NearNumber, Spot, Surroundings, check_count
from ..figures import read_figure
from ..request import Request
from ..wording.fields import normal
from ..wording.labels import Wording
from .context import LEAD_IN, WINDOW, Bounds, Cues, PageContext, Whole
from .numbers import Kind, Number
from .quotes import quote_around
from .sentences import CLAUSE_END, Sentence, Span, sentences

_MOST_OTHERS = 20_000  # whole numbers, prices and the like, that are kept in case they are figures
_NO_FIGURE = Wording({}, missing="nothing says what it is", is_passed_over=True)
_ONLY_FOR_TABLES = ("quantity", "by", "on", "k", "complement")  # flags; a sentence says these for itself
_LONGEST_STEP = 12  # numbers from one figure of a list to the next
_NEIGHBOURS = 4  # figures on each side


class _Found(NamedTuple):
    claim: Claim
    bounds: Bounds
    order: int  # among all the page's numbers
    frame: tuple[str, ...]  # how it is written, and the words that lead up to it from the last whole number
    item_start: int  # where that whole number stands
    whole: Whole | None


def _style(claimed: str) -> str:
    """The sign or the word in a figure, such as `%` or `in`."""
    try:
        return read_figure(claimed).style
    except BingoError:
        return "?"


def _plain(gap: str) -> str:
    """The words between two numbers, such that `1 hit` and `2 hits` have the same ones."""
    return re.sub(r"e?s\b|[\s*†‡]+", "", gap[-60:].lower())


def _clause(text: str, sentence: Sentence, figure: Number) -> tuple[int, int]:
    """A figure's share of its sentence. The words between two figures part at their last comma or `and`."""
    others = [each for each in sentence.figures if each.kind is not Kind.WHOLE and each != figure]
    split = bisect_left(others, figure)
    start, end = sentence.start, sentence.end
    for last in others[:split][-1:]:
        start = max((cut.end() for cut in CLAUSE_END.finditer(text, last.end, figure.start)), default=last.end)
    for following in others[split : split + 1]:
        cuts = CLAUSE_END.finditer(text, figure.end, following.start)
        end = max((cut.start() for cut in cuts), default=following.start)
    return start, end


def _may_be_figure(whole: Whole | None) -> bool:
    """Not if it is a label, as in `table 51`, or part of a name, as in `75-ball`."""
    return whole is not None and "in a name" not in whole.beside


def _percentage(found: _Found) -> int | None:
    """A chance as a whole percentage, if it is one."""
    with suppress(BingoError):
        figure = read_figure(found.claim.claimed).readings[0]
        share = {"percent": figure.number, "in": 100 * figure.other / (figure.number or 1)}.get(figure.form, 0)
        return int(share) if share == int(share) and 0 < share < 100 else None
    return None


class TextReader:
    """Reads the passages of one page in order, so that a table with a cell on each line stays in one piece."""

    def __init__(self, name: str, request: Request, context: PageContext, findings: Findings) -> None:
        self._name, self._context, self._findings = name, context, findings
        self._flags = {word: value for word, value in request.flags.items() if word not in _ONLY_FOR_TABLES}
        self._unused = [word for word in (*request.flags, *request.named) if word not in self._flags]
        self._vocabulary = request.vocabulary
        self._found: list[_Found] = []
        self._formulas: list[tuple[Claim, Bounds]] = []
        self._gaps: list[str] = []  # the words before each number so far
        self._gap = ""  # and those since the last
        self._last_whole = self._last_whole_start = self._last_figure = self._others = 0

    def read(self, text: str, line: int, spot: Spot, headings: Sequence[tuple[int, int]]) -> None:
        found, offset, done = sentences(text), self._context.length, 0
        wholes = self._context.add(text, (number for sentence in found for number in sentence.numbers))
        breaks = [each.start() for each in re.finditer("\n", text)]

        def bounds_of(own: Span, clause: Span, sentence: Sentence) -> Bounds:
            near = max(own[0] - WINDOW, 0), min(own[1] + WINDOW, len(text))
            own, clause, within, near = (
                (offset + start, offset + end) for start, end in (own, clause, sentence[:2], near)
            )
            return Bounds(own, clause, within, near, self._last_figure, headings)

        for sentence in found:
            figures = set(sentence.figures)
            for number in sentence.numbers:
                self._gaps.append(_plain(self._gap + text[done : number.start]) + "$" * (number.kind is Kind.MONEY))
                self._gap, done, whole = "", number.end, wholes.get(number.start)
                is_figure = number in figures and (number.kind is not Kind.WHOLE or _may_be_figure(whole))
                own_line, span = line + bisect_left(breaks, number.start), sentence.claimed.get(number, number[:2])
                if is_figure and not (whole and self._others >= _MOST_OTHERS):
                    claim = self._claim(text, sentence, span, own_line, spot)
                    self._add(claim, bounds_of(number[:2], _clause(text, sentence, number), sentence), whole)
                elif number in sentence.claimed and self._others < _MOST_OTHERS:  # a reader may yet call it a figure
                    claim = self._claim(text, sentence, span, own_line, spot)
                    claim.wording, self._others = _NO_FIGURE, self._others + 1
                    self._findings.claims.append(claim)
                if whole:
                    self._last_whole, self._last_whole_start = len(self._gaps), offset + number.start
            for formula in sentence.formulas:
                claim = self._claim(text, sentence, formula[:2], line + bisect_left(breaks, formula.start), spot)
                claim.claimed, claim.is_formula = formula.text, True
                self._formulas.append((claim, bounds_of(formula[:2], sentence[:2], sentence)))
                self._findings.claims.append(claim)
            check_count(len(self._findings.claims) - self._others, self._name)
        self._gap += text[done:] + "\n"

    def _claim(self, text: str, sentence: Sentence, span: Span, line: int, spot: Spot) -> Claim:
        start, end = span
        claimed = text[start:end].replace("\n", " ")
        quote = quote_around(text[sentence.start : sentence.end], start - sentence.start, claimed)
        spot = spot._replace(span=span)
        return Claim(f"{self._name}, line {line}", claimed, Wording({}), "", line=line, spot=spot, quote=quote)

    def _add(self, claim: Claim, bounds: Bounds, whole: Whole | None) -> None:
        frame = (_style(claim.claimed), *self._gaps[self._last_whole :][-_LONGEST_STEP:])
        self._found.append(_Found(claim, bounds, len(self._gaps), frame, self._last_whole_start, whole))
        self._findings.claims.append(claim)
        self._others += whole is not None
        self._last_figure = self._last_figure if whole else bounds.figure[1]

    def _lists(self) -> Iterator[list[_Found]]:
        """Runs of figures that are worded alike, with the same words between each and the next."""
        alike = defaultdict(list)
        for found in self._found:
            alike[found.frame].append(found)
        for members in alike.values():
            steps = [
                tuple(self._gaps[one.order : other.order]) if other.order - one.order <= _LONGEST_STEP else None
                for one, other in pairwise(members)
            ]
            repeats, run = Counter(steps), members[:1]
            for step, member in zip(steps, members[1:]):
                if step is None or repeats[step] < 2:
                    yield run
                    run = []
                run.append(member)
            yield run

    def finish(self) -> None:
        """Gives each figure its surroundings, now that the whole page is known."""
        lists = [run for run in self._lists() if len(run) > 1]
        before = {other.claim: one for run in lists for one, other in pairwise(run)}
        first_of_list = {member.claim: run[0] for run in lists for member in run}
        last: _Found | None = None
        for order, found in enumerate(self._found):
            claim, bounds = found.claim, found.bounds
            follows, link = (before[claim], "list") if claim in before else (last or found, _link(last, bounds))
            if first := first_of_list.get(claim):
                claim.column, bounds = f"the list at {first.order}", _in_list(found, first)
            near = self._found[max(order - _NEIGHBOURS, 0) : order + _NEIGHBOURS + 1]
            claim.surroundings = Surroundings(
                cues := self._context.cues(bounds),
                self._context.numbers(bounds),
                list(self._percentages(near, found)),
                itself=found.whole and found.whole.beside.union(_company(found, near)),
                follows=None if follows is found else follows.claim,
                link=link,
                is_understood=self._is_understood(found, near, cues),
            )
            claim.wording = self._wording(claim, claim.surroundings)
            last = last if found.whole else found
        for claim, bounds in self._formulas[:MAX_FORMULAS]:
            claim.surroundings = Surroundings(self._context.cues(bounds), self._context.numbers(bounds))
            claim.wording = self._wording(claim, claim.surroundings)
        for claim, _ in self._formulas[MAX_FORMULAS:]:
            claim.surroundings = Surroundings({})
            claim.wording = Wording({}, is_labelled=False, barred=f"only the first {MAX_FORMULAS} formulas are judged")
        for word in self._unused if last else ():
            given = f"{option(word)}{'' if word in _ONLY_FOR_TABLES else ', repeated,'} is for tables alone"
            self._findings.notes.append(f"{given}; for a figure in a sentence, use {option('figure')}.")

    def _is_understood(self, figure: _Found, near: Sequence[_Found], cues: Cues) -> bool:
        """It must also name what pages often take for granted: the pattern, a mean's cards, and keno's pool."""
        said = self._vocabulary.read(figure.claim.quote.replace(figure.claim.claimed, ",", 1))
        named, is_chance = {term.field for term in said.terms}, bool(said.values("chance"))
        if said.unknown or any(_company(figure, near)) or (is_chance and figure.whole):
            return False
        if "marks" in named:
            return is_chance and any(field == "draws" for field, _ in cues)
        return "pattern" in named and (is_chance or "cards" in named)

    def _percentages(self, near: Sequence[_Found], figure: _Found) -> Iterator[NearNumber]:
        for other in near:
            distance = figure.bounds.distance(other.bounds.figure[0])
            if other is not figure and distance <= Distance.LATER_IN_SENTENCE and (level := _percentage(other)):
                yield NearNumber(level, distance, "a chance", frozenset())

    def _wording(self, claim: Claim, around: Surroundings) -> Wording:
        """The flags, but for any that the figure's own sentence contradicts."""
        said = defaultdict(list)
        for (field, value), distance in around.cues.items():
            if field in self._flags and distance <= Distance.LATER_IN_SENTENCE:
                said[field].append(normal(field, value))
        overruled = {
            field: values[0] for field, values in said.items() if normal(field, self._flags[field]) not in values
        }
        self._findings.overrule({} if claim.may_be_no_figure else overruled, claim.place)
        flags = {field: value for field, value in self._flags.items() if field not in overruled}
        return Wording(flags, fixed=frozenset(flags), is_labelled=False, barred=_barred(around, "wild" in flags))


def _barred(around: Surroundings, has_wild_flag: bool) -> str:
    if around.says("hint", "wild", Distance.HEADING) and not has_wild_flag:
        return f"wild numbers change the game; say which with {option('wild')}"
    return "we cannot ask whether all the cards have won" * around.says("every", True, Distance.LATER_IN_SENTENCE)


def _in_list(member: _Found, first: _Found) -> Bounds:
    """A list's item begins with its last whole number, even on an earlier line; and the words over the list head it."""
    bounds, top = member.bounds, first.bounds.figure[0]
    clause, sentence = ((min(start, member.item_start), end) for start, end in (bounds.clause, bounds.sentence))
    return bounds._replace(clause=clause, sentence=sentence, headings=[*bounds.headings, (top - LEAD_IN, top)])


def _company(figure: _Found, near: Sequence[_Found]) -> Iterator[str]:
    """A whole number that shares its sentence with a chance or a decimal is likelier part of that one's question."""
    start, end = figure.bounds.sentence
    for other in (
        each for each in near if each is not figure and not each.whole and start <= each.bounds.figure[0] < end
    ):
        is_in_clause = other.bounds.clause[0] <= figure.bounds.figure[0] < other.bounds.clause[1]
        written = (
            "a chance in words"
            if other.claim.claimed[-1].isalpha() and not other.claim.claimed[0].isdigit()
            else "a figure"
        )
        yield f"in the {'clause' if is_in_clause else 'sentence'} of {written}"


def _link(last: _Found | None, bounds: Bounds) -> str:
    at = last.bounds.figure[0] if last else -1
    return "sentence" if at >= bounds.sentence[0] else "paragraph" if at >= bounds.paragraph[0] else "page"
