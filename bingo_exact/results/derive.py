"""`derive`: why a number is what it is, step by step."""

from typing import Any

import sympy

from ..exact.methods import afford
from ..exact.quantities import answer
from ..model.quantity import Kind
from ..model.question import Question
from ..output.blocks import Block, Equation, Record, assumptions
from ..output.charts import Chart
from ..output.numbers import Detail, record
from ..output.report import Report
from ..reading.questions import quantity_of, question_words, read_question
from ..reading.words import Called, Count, GameWord, Level, Money, MyCards, Names, PatternWord, PayWord
from ..symbolic.argument import Step
from ..symbolic.printing import as_text, printed
from ..symbolic.quantities import argue
from ..typed import suggests_keywords
from .summaries import summary_of


class Derivation(Report):
    """`steps`, each a `sentence` and a sympy `equation`; the numbers that its `symbols` stand for; the `value`."""

    _document = True

    def __init__(self, question: Question, detail: Detail) -> None:
        afford([question], *detail)
        self._question, self._detail, self.value = question, detail, detail.shown(answer(question))
        self._title = f"{question.hall.title} ({question.sentence[0].lower()}{question.sentence[1:]})"
        argument = argue(question)
        self.symbols = argument.values
        if detail.fraction(question, self.value) or question.hall.cards == 1 or question.meaning.kind is Kind.CALL:
            sentence, number = "With the numbers put in:", sympy.S(self.value)
        else:
            sentence = "With the numbers put in, and the rounding error bounded:"
            number = sympy.S(self.value) if self.value.digits() in ("0", "inf") else self.value._floating(detail.digits)
        self.steps = [*argument.steps, Step(sentence, sympy.Eq(argument.result, number, evaluate=False))]

    def __reduce__(self) -> tuple[Any, ...]:
        return Derivation, (self._question, self._detail)  # sympy would simplify the steps as it loads them

    def _equations(self) -> list[Equation]:
        *working, last = (step.equation for step in self.steps)
        final = printed(last, self.value.digits(self._detail.digits), self._detail.exact)
        return [Equation(*forms) for forms in (*map(printed, working), final)]

    def _blocks(self) -> list[Block]:
        given = ", ".join(f"{as_text(symbol)} = {value}" for symbol, value in self.symbols.items())
        blocks: list[Block] = [f"Here {given}, and C(a, b) is a binomial coefficient."] if given else []
        for number, (step, equation) in enumerate(zip(self.steps, self._equations()), 1):
            blocks += [f"({number}) {step.sentence}", equation]
        return [*blocks, *assumptions([self._question.hall])]

    def _charts(self) -> list[Chart]:
        return summary_of(self._question)._charts()

    def records(self) -> list[Record]:
        """A record for each step. The last holds the answer."""
        blank, steps = record(self._question, None), zip(self.steps, self._equations())
        records = [
            blank | {"step": number, "sentence": step.sentence, "equation": " ".join(text.split()), "latex": latex}
            for number, (step, (text, latex)) in enumerate(steps, 1)
        ]
        return [*records[:-1], records[-1] | record(self._question, self.value, self._detail)]


@suggests_keywords
def derive(
    *,
    game: GameWord = None,
    size: Count = None,
    numbers: Count = None,
    deck: Count = None,
    spots: Count = None,
    names: Names = None,
    no_free: bool = False,
    pattern: PatternWord = None,
    cards: Count = None,
    model: str | None = None,
    called: Called = None,
    none_by: Count = None,
    my_cards: MyCards = None,
    mine: Count = None,
    against: PatternWord = None,
    quantity: str | None = None,
    by: int | None = None,
    on: int | None = None,
    given_none: bool = False,
    from_call: Count = None,
    level: Level = None,
    pay: PayWord = None,
    within: Count = None,
    rule: str | None = None,
    bet: Money = None,
    row: Count = None,
    k: int | None = None,
    digits: int | None = None,
    exact: bool = False,
) -> Derivation:
    """The derivation of a question's answer; of the mean, if no quantity is named. The words are as in `odds`.

    >>> derive(pattern="letter-n").steps[-2].equation
    Eq(mu, k*(N + 1)/(k + 1))
    """
    fields = question_words(locals())
    return Derivation(read_question({**fields, "quantity": quantity_of(fields) or "mean"}), Detail.read(digits, exact))
