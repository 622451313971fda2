"""Our own closed form for a question, in someone else's letters."""

from collections.abc import Mapping
from contextlib import suppress

import sympy

from ....errors import BingoError
from ....model.question import Question
from ....reading.letters import MAY_BE_LETTERS, standing_in
from ....results.tables.closed_form import ClosedForm, in_letters, in_numbers
from ....symbolic.forms import closed
from ....symbolic.language.notation import OverCounts
from ....symbolic.writing.typesetting import as_text
from ..answers import Answers
from .points import LetteredQuestion, Point

_LONGEST_WRITTEN_OUT = 700  # characters


def _of_loterias_side(question: Question, letters: Mapping[str, str]) -> str | None:
    """The chance on the fifth draw, which has a form for boards of every side. None for another question."""
    hall, game = question.hall, question.hall.game
    is_usual = game.name == "loteria" and hall.pattern.text == game.pattern and hall.cards == 1 and hall.is_plain
    if not is_usual or (question.quantity, question.call) != ("hazard", 5) or letters.keys() - {"size", "deck"}:
        return None
    side, deck = letters["size"], sympy.Symbol(letters["deck"]) if "deck" in letters else game.balls
    *small, (large, _) = closed.loteria_fifth_draw(deck, sympy.Symbol(side)).args
    cases = [f"{as_text(law)} for {side} = {when.rhs}" for law, when in small]
    return "; ".join([*cases, f"{as_text(large)} for any greater {side}"])


def _as_text(form: ClosedForm) -> str:
    formula, where, tables = form.short
    can_be_written_out = (where or tables) and not form.shows(OverCounts)
    if can_be_written_out and len(whole := as_text(form.expression)) < _LONGEST_WRITTEN_OUT:
        return whole
    names = " and ".join(" ".join(as_text(each).split()) for each in where)
    return as_text(formula) + f", where {names}" * bool(names)


def _derived(asked: LetteredQuestion, point: Point, kept: Mapping[str, str], answers: Answers) -> str:
    """The letters that are not `kept` have their values at the point."""
    at_point = {word: point.letters[letter] for word, letter in asked.letters.items()}
    numbers = {word: value for word, value in at_point.items() if asked.letters[word] not in kept.values()}
    fields = {word: value for word, value in asked.fields.items() if word not in asked.letters}
    fields, letters = standing_in(fields | numbers, dict(kept))
    question = answers.question(fields)
    text = _as_text(in_letters(question, letters) if kept else in_numbers(question))
    given = ", ".join(
        f"{letter} = {at_point[word]}" for word, letter in asked.letters.items() if letter not in kept.values()
    )
    return (f"1 - ({text})" if asked.is_complement else text) + f", for {given}" * bool(given)


def closed_form(asked: LetteredQuestion, point: Point, answers: Answers) -> str | None:
    """In as many of the letters as we have a form in. None if the question has no derivation."""
    is_in_a_side = "size" in asked.letters and not asked.is_complement
    if is_in_a_side and (law := _of_loterias_side(point.question, asked.letters)):
        return law
    timing = "on" if point.question.at_win else next(iter(point.question.meaning.timings), "by")
    letters = asked.with_call_as(timing)
    # A form in a card's side may hold only for large cards, so the side is that of the point.
    most = {word: letter for word, letter in letters.items() if word in MAY_BE_LETTERS and word != "size"}
    if asked.call_letter:  # on which the formula then depends, and not on the end of the draw
        most.pop("draws", None)
    for kept in (most, {word: letter for word, letter in most.items() if word in ("by", "on")}, {}):
        with suppress(BingoError):
            return _derived(asked, point, kept, answers)
    return None
