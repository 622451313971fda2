"""`derive`: why a number is what it is, step by step."""

from typing import Unpack

from ...errors import ignored
from ...output.numbers import Detail
from ...reading.keywords import takes_keywords
from ...reading.letters import letter_for_catches, with_stand_ins
from ...reading.questions import note_idle_words, quantity_or_usual, question_words, read_question
from ...reading.words import AnyQuestionWords, One
from ...typed import truth
from .derivation import Derivation
from .lettered import Catches, LetteredDerivation


@takes_keywords
def derive(
    *,
    digits: int | None = None,
    exact: bool = False,
    worked: bool = False,
    **words: Unpack[AnyQuestionWords[One]],
) -> Derivation:
    """The derivation of a question's answer; by default of the mean, or of keno's catches. Words are as in `odds`.

    With `worked`, every case is listed and added up; if there are too many, first in the smallest game of the kind.
    Numbers may be letters or sympy symbols, as in `table`, and `value` is then a formula.

    >>> derive(pattern="letter-n").steps[-2].equation
    Eq(mu, k*(N + 1)/(k + 1))
    """
    fields, letters = with_stand_ins(given := question_words(words))
    fields["quantity"] = quantity_or_usual(fields)
    if fields["quantity"] == "marks" and not {"k", "quantity"} & given.keys():  # keno's catches, all at once
        if (worked or "wild" in given) and "k" not in letters:
            fields["quantity"] = "by"
        elif letters:
            fields["k"] = 1
            letters.setdefault("k", letter_for_catches(letters))
        else:
            return Catches(read_question(fields | {"k": 1}), given, Detail.read(digits, exact))
    note_idle_words(fields, [question := read_question(fields)])
    if letters:
        for word in (word for word, value in {"digits": digits, "exact": exact, "worked": worked}.items() if value):
            ignored(word, "with letters")
        return LetteredDerivation(question, letters, given)
    return Derivation(question, Detail.read(digits, exact), truth(worked, "worked"), fields)
