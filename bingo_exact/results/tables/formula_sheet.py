"""`table --cells formula`: a sheet of closed forms, with letters in them where they were given."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import sympy

from ...errors import BingoError
from ...model.hall import Hall
from ...model.question import Question
from ...output.blocks import DRAWN_ON, Block, Cell, Equation, Heading, Hint, Inputs, Record, assumptions_of
from ...output.charts import Chart
from ...output.entries import Entry
from ...output.grid import Figures, Grid
from ...output.labels import subject_of
from ...output.numbers import capitalised, list_in_words
from ...reading.axes import Axes, Point
from ...reading.halls import HALL_FIELDS
from ...reading.letters import Letters
from ...symbolic.language.notation import A, AllBands, Bracket, Coefficient, J, L, e_c, j, sentence, u, w, x, x_total
from ...symbolic.writing.spreadsheet import Workings
from ...symbolic.writing.typesetting import as_latex, as_text, typeset
from .. import math_blocks
from .closed_form import ClosedForm, in_letters, in_numbers

_A, _B = sympy.symbols("a b")
_QUESTIONS_ACROSS = 4
_EXAMPLES = {
    "cards": 100,
    "k": 1,
    "numbers": 15,
    "size": 6,
    "deck": 54,
    "spots": 6,
}  # a spreadsheet's letters begin as these
# What a reader must be told of each piece of notation, if the sheet has it.
_NOTATION = {
    AllBands: sentence(
        "A band is the set of balls that one column draws from. The list {x} counts the balls called from each band "
        "{c}, {size} is their total, and {w} is the list's chance. {A} is one card's chance to be waiting.",
        size=x_total,
        w=w(x),
        A=A(x),
    ),
    J: sentence("{J} runs over the sets of winning shapes, and such a set needs {j_c} numbers from band {c}."),
    Bracket: sentence("A condition in square brackets is 1 if it holds. If not, it makes its whole term 0."),
    L: sentence("{L} runs over the ways to lay out a ticket's blanks, each of which has the chance {u}.", L=L, u=u),
    e_c: sentence("Adding {e_c} to the list counts one more ball from band {c}.", e_c=e_c),
    Coefficient: sentence("A power of {z} in square brackets picks that power's coefficient in what follows."),
    sympy.binomial: sentence(
        "The binomial coefficient {choose} is 0 if {b} is negative or more than {a}.",
        choose=sympy.binomial(_A, _B),
        a=_A,
        b=_B,
    ),
}
_COEFFICIENTS = sentence(
    "The coefficient {u_j} counts the sets of winning shapes that need {j} numbers between them: plus one for a set of "
    "an odd number of shapes, and minus one for an even number."
)
_ON_AVERAGE = " Here it counts only the numbers still needed, and is the mean over all printed tickets, to six digits."


def _in_letters(fields: Mapping[str, Any], letters: Letters) -> str:
    return subject_of({word: str(letters[word]) if word in letters else value for word, value in fields.items()})


def setting_in_words(question: Question, letters: Letters) -> str:
    hall = question.hall
    fields = {word: value for word, value in hall.fields().items() if word != "pattern" or question.has_pattern}
    return hall.title if hall.pays else _in_letters(fields, letters)


def _names_in(forms: Sequence[ClosedForm]) -> Iterator[Block]:
    """What the names in one hall's formulas stand for. A name with several meanings is given for each formula."""
    meanings: dict[str, dict[str, Any]] = defaultdict(dict)
    for equation in (each for form in forms for each in form.short.where):
        meanings[as_text(equation.lhs)][as_text(equation)] = equation
    shared = (equation for own in meanings.values() if len(own) == 1 for equation in own.values())
    yield from (Equation(*typeset(equation)) for equation in shared)
    for form in forms:
        if own := [equation for equation in form.short.where if len(meanings[as_text(equation.lhs)]) > 1]:
            yield f"For “{form.question.sentence}”,"
            yield from (Equation(*typeset(equation)) for equation in own)


def _sums_in(forms: Sequence[ClosedForm]) -> Iterator[Block]:
    """What a sum runs over, in the derivation's own words, where the sheet's usual notes do not say."""
    yield from map(math_blocks.prose, dict.fromkeys(words for form in forms for words in form.own_sums))


def _lists_in(forms: Sequence[ClosedForm]) -> Iterator[Block]:
    """The symbols that have a number for each band, such as how many of the pattern's numbers it holds."""
    for symbol, meaning, values in dict.fromkeys(each for form in forms for each in form.lists):
        words = sentence(
            "{name} gives the {what}: {each}.", name=symbol, what=meaning, each=", ".join(map(str, values))
        )
        yield math_blocks.prose(words)


def _coefficients_of(forms: Sequence[ClosedForm]) -> Iterator[Block]:
    """One hall's tables. An early call's has only the first coefficients, so a table that another holds is left out."""
    tables = {str(table): table for form in forms for table in form.short.tables}.values()
    held = [set(zip(table.headers, *table.rows)) for table in tables]  # their columns
    whole = [table for table, own in zip(tables, held) if not any(own.issubset(more) and own != more for more in held)]
    if any(table.headers[0] == j for table in whole):
        yield math_blocks.prose((*_COEFFICIENTS, _ON_AVERAGE * forms[0].question.hall.has_sorted_columns))
    yield from (part for table in whole for part in math_blocks.tables_of(table))


class FormulaSheet(Grid):
    """One table of formulas, with their names and coefficients beneath. A question is headed by its own sentence."""

    def __init__(
        self,
        axes: Axes,
        points: Sequence[Point],
        found: Mapping[Question, Entry],
        letters: Letters,
        notes: Sequence[str],
        across: Sequence[str] | None = None,
    ) -> None:
        """`found` has the values of the questions, if they have no letters."""
        self._letters, self._forms, entries = letters, dict[Question, ClosedForm](), list[Entry]()
        self._italic_letters = list(dict.fromkeys(map(str, letters.values())))  # the draw's may be the call's too
        self._workings = Workings({letter: Inputs.address(at) for at, letter in enumerate(self._italic_letters)})
        for point in points:
            question = point.question
            entries.append(self._entry(question, found.get(question)) if question else Entry(point.blank))
        super().__init__(axes, points, entries, notes, across)
        shared = {word: value for word, value in self._labels.shared.items() if word in HALL_FIELDS}
        subject = _in_letters(shared, letters) if "pay" not in axes else self._labels.subject
        in_which = f" in {', '.join(self._italic_letters)}" * bool(letters)
        self._title = f"Closed forms{in_which}: {subject}".removesuffix(": ")

    @property
    def _asking(self) -> list[str]:
        """The axes along which the question changes, and not the hall."""
        return [name for name in self._varying if name not in HALL_FIELDS]

    @cached_property
    def _halls_share_sentences(self) -> bool:
        """They do not if, say, each has a draw of another length, which is then the call of its question."""
        asked = {
            (*map(point.place.get, self._asking), self._sentence(point)) for point in self._points if point.question
        }
        return len({place[:-1] for place in asked}) == len(asked)

    def _usual_across(self) -> list[str]:
        """Several halls have a row each, if their questions are few enough to stand side by side."""
        has_several_halls = len(self._asking) < len(self._varying)
        fit = self._halls_share_sentences and self._size(self._asking) <= _QUESTIONS_ACROSS
        return self._asking if has_several_halls and fit else []

    @cached_property
    def _sentences_go(self) -> str | None:
        """`down` or `across`. If they can do neither, each axis of the question is headed as in any table."""
        across = [name for name in self._asking if name in self._across]
        if not across and (self._asking or not self._down or not self._halls_share_sentences):
            return "down"
        return "across" if across == self._asking and self._halls_share_sentences else None

    def _sentence(self, point: Point) -> str:
        """An impossible point has no question, and so is named by its place."""
        if point.question is None:
            return capitalised(", ".join(self._labels.heading(name, point.place[name]) for name in self._asking))
        form = self._forms.get(point.question)
        return capitalised((form.question if form else point.question).sentence)

    def _entry(self, question: Question, valued: Entry | None) -> Entry:
        if valued is not None and not valued.cell:  # it has no answer
            return valued
        if question not in self._forms:
            self._forms[question] = in_letters(question, self._letters) if self._letters else in_numbers(question)
        form = self._forms[question]
        live = partial(form.live, self._workings) if self._letters else None
        cell = Cell(as_text(form.short.formula), latex=r"\displaystyle " + as_latex(form.short.formula), formula=live)
        return (valued or Entry({}))._replace(cell=cell)

    def records(self) -> list[Record]:
        """Each formula is written out only here, as that can take a while."""
        if self._letters:
            return [form.record_in(self._letters) for form in self._forms.values()]
        records: list[Record] = []
        for question, entry in self._distinct_entries().items():
            form = self._forms.get(question)
            records += [*entry.beside, entry.record | (form.fields_in_numbers() if form else {"formula": None})]
        return records

    def _stub_headers(self) -> list[str]:
        if self._sentences_go != "down":
            return super()._stub_headers()
        return [*(self._labels.of_axis(name) for name in self._down if name not in self._asking), ""]

    def _stub(self, point: Point) -> tuple[str | Cell, ...]:
        cells = super()._stub(point)
        if self._sentences_go != "down":
            return cells
        return (*(cell for name, cell in zip(self._down, cells) if name not in self._asking), self._sentence(point))

    def _headings(self, point: Point) -> tuple[str, ...]:
        headings = {name: self._labels.heading(name, point.place[name]) for name in self._across}
        if self._sentences_go != "across":
            return tuple(headings.values())
        at = min(map(self._across.index, self._asking), default=len(headings))
        of_halls = [heading for name, heading in headings.items() if name not in self._asking]
        return (*of_halls[:at], self._sentence(point), *of_halls[at:])

    @cached_property
    def _ranges_by_sentence(self) -> dict[str, str] | None:
        """Where each column's formulas hold, if that can be said once for the column."""
        if not self._letters or self._sentences_go != "across":
            return None
        pairs = [(capitalised(form.question.sentence), form.valid) for form in self._forms.values()]
        ranges = dict(pairs)
        return ranges if len(ranges) == len(set(pairs)) else None

    def _figures(self) -> list[Figures]:
        every_point = []
        for point, entry in zip(self._points, self._entries):
            form = self._forms.get(point.question) if point.question else None
            if form is None:
                figures: Figures = {}
            elif self._ranges_by_sentence is not None:
                figures = {"": entry.cell or ""}
            elif self._letters:
                figures = {"Formula": entry.cell or "", "For": form.valid}
            else:
                figures = {"Printed tickets": entry.printed, "Formula": entry.cell or ""}
                figures |= {"Value": Cell(entry.record["digits"]), "Sampled": entry.sampled or ""}
            every_point.append(figures)
        return every_point

    def _where_they_hold(self) -> Iterator[str]:
        sentences: dict[str, list[str]] = defaultdict(list)
        for words, valid in (self._ranges_by_sentence or {}).items():
            sentences[valid].append(f"“{words}”")
        for valid, named in sentences.items():
            if valid:
                yield f"The formulas {'' if len(sentences) == 1 else f'under {list_in_words(named)} '}hold for {valid}."

    def _explained(self) -> Iterator[Block]:
        """What each hall's formulas leave to be said."""
        by_hall: dict[Hall, dict[Question, ClosedForm]] = defaultdict(dict)
        names: dict[Hall, str] = {}
        of_halls = [name for name in self._varying if name not in self._asking]
        for place, question, *_ in self._points:
            if question in self._forms and question not in by_hall[question.hall]:
                by_hall[question.hall][question] = self._forms[question]
                names[question.hall] = ", ".join(self._labels.heading(name, place[name]) for name in of_halls)
        for hall, by_question in by_hall.items():
            forms = list(by_question.values())
            blocks = [*_names_in(forms), *_sums_in(forms), *_lists_in(forms), *_coefficients_of(forms)]
            if blocks and of_halls:
                yield Heading(capitalised(names[hall]))
            elif blocks and isinstance(blocks[0], Equation):
                yield "Here"
            yield from blocks

    def _blocks(self) -> list[Block]:
        table = self._table().without_empty_columns()
        blocks: list[Block] = [table, *self._where_they_hold(), *self._explained()]
        used = [words for each, words in _NOTATION.items() if any(form.shows(each) for form in self._forms.values())]
        if used:
            blocks.append(math_blocks.prose(tuple(part for words in used for part in (" ", *words))[1:]))
            blocks.append(Hint("The derive command explains each step."))
        return [*blocks, *self._notes]

    def _inputs(self) -> Inputs:
        """Numbers for which the formulas hold, and give something worth seeing."""
        examples = dict(_EXAMPLES)
        if hall := next((question.hall for question in self._forms), None):
            spots = examples["spots"] if "spots" in self._letters else hall.game.numbered.bit_count()
            is_draw_a_letter = "draws" in self._letters or ("spots" in self._letters and hall.game.name == "lotto")
            examples["deck"] = max(examples["deck"], spots, 0 if is_draw_a_letter else hall.game.draws or 0)
            balls = examples["deck"] if "deck" in self._letters else hall.last_call
            if "numbers" in self._letters:
                balls = examples["numbers"] * (examples["size"] if "size" in self._letters else hall.game.columns)
            call = hall.next_call if hall.game.unlimited else max(hall.next_call, 3 * balls // 4)
            examples |= {"by": call, "on": call, "draws": call, "spots": min(spots, balls)}
        values: dict[str, int] = {}
        for word, letter in self._letters.items():
            values.setdefault(str(letter), examples[word])
        return Inputs(values, self._workings.rows)

    def _charts(self) -> list[Chart]:
        if self._letters:
            raise BingoError("a formula with letters has no plot; give numbers")
        return super()._charts()


def lettered_notes(points: Sequence[Point], letters: Letters) -> list[str]:
    """A call that is a letter may be any, whatever number stands in for it."""
    questions = [point.question for point in points if point.question]
    call = letters.get("by", letters.get("on"))
    is_any_call = call is not None and call not in (letters.get("draws"), letters.get("spots"))
    may_draw_on = is_any_call and any(each.hall.stops_early for each in questions)
    return list(dict.fromkeys([*assumptions_of(questions), *[DRAWN_ON] * may_draw_on]))
