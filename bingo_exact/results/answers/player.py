"""`player`: one player's chances against the rest of the hall."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Unpack

from ...arithmetic.value import Value
from ...exact.plan import WorkPlan
from ...model.question import Question
from ...output.blocks import Block, Heading
from ...output.charts import Chart, Series
from ...output.gallery import marked_card
from ...output.numbers import Detail, count_of, percent
from ...reading.balls import ball_name
from ...reading.halls import read_hall
from ...reading.keywords import takes_keywords
from ...reading.questions import ask, question_words
from ...reading.words import Count, HallAndDigits, MyCards
from .base import Result

_QUANTITIES = ("win", "alone", "share")
_MOST_DRAWN = 24  # cards
_POINTS = 12


class Player(Result):
    """One player's chances against the rest of the hall."""

    _headline = _QUANTITIES

    @property
    def win(self) -> Value:
        """The chance that one of the player's cards is among the winners."""
        return self._shown(Question(self._hall, "win"))

    @property
    def alone(self) -> Value:
        """The chance that no other player's is."""
        return self._shown(Question(self._hall, "alone"))

    @property
    def share(self) -> Value:
        """The player's mean part of the prize, which is split equally among the winning cards."""
        return self._shown(Question(self._hall, "share"))

    @property
    def _out(self) -> tuple[int, ...]:
        """The numbers that are known to be marked."""
        first, *others = self._hall.head_starts
        return () if others else first.marked

    @property
    def waiting_for(self) -> dict[str, list[int]]:
        """For each printed card, by its serial: the balls that would complete it now."""
        hall = self._hall
        if hall.known is None:
            return {}
        cards = zip(hall.known.serials, hall.known.layouts, hall.known.marked(self._out))
        return {
            serial: sorted(
                ball
                for cell, ball in enumerate(layout)
                if ball and not hall.pattern.holds(marked) and hall.pattern.holds(marked | 1 << cell)
            )
            for serial, layout, marked in cards
        }

    def _questions(self) -> Sequence[Question]:
        return [Question(self._hall, quantity) for quantity in _QUANTITIES]

    def _cards(self) -> list[Block]:
        hall, game = self._hall, self._hall.game
        if hall.known is None:
            return []
        blocks: list[Block] = []
        cards = zip(hall.known.cards, hall.known.marked(self._out), self.waiting_for.items())
        for card, marked, (serial, balls) in islice(cards, _MOST_DRAWN):
            needs = f"It is {count_of(hall.pattern.given(marked).fewest, 'number')} away."
            if hall.pattern.holds(marked):
                needs = "The wild numbers complete it."
            if balls:
                needs = f"It is completed by {' or '.join(ball_name(ball, game) for ball in balls)}."
            blocks += [Heading(f"{game.card_word.capitalize()} {serial}"), marked_card(game, card, self._out), needs]
        more = [f"The first {_MOST_DRAWN} are drawn."] * (len(hall.known.cards) > _MOST_DRAWN)
        more += ["The file does not say which row a number is in, so the rows here mean nothing."] * (
            not hall.known.has_rows
        )
        return [*blocks, *more, Heading("Chances")]

    def _blocks(self) -> list[Block]:
        hall = self._hall
        table = self._table("", [(question.sentence, question) for question in self._questions()], rival=False)
        usual = percent(Value.of(Fraction(hall.players_cards, int(hall.cards)))).text
        claim = f"The usual claim is {hall.players_cards:,}/{hall.cards:,} = {usual}."
        if hall.known:
            claim += " That holds for the mean share of cards whose numbers are not known."
        else:
            claim += " That is the mean share; a win is likelier, as prizes are sometimes shared."
        return [*self._cards(), table, *[claim] * (hall.players_cards < hall.cards), *self._caveats()]

    def _charts(self) -> list[Chart]:
        """With printed cards, the three chances. Otherwise, how they grow with the cards held."""
        hall = self._hall
        if hall.known:
            questions = self._questions()
            bars = Series("", range(len(questions)), [float(self._value(each)) for each in questions], "bars")
            return [Chart(self._title, "Outcome", "Chance", [bars], ticks=[each.sentence for each in questions])]
        unit = (hall.strips and hall.game.strip_size) or 1
        most = min(int(hall.cards), max(unit * _POINTS, 2 * hall.mine)) // unit
        held = sorted({hall.mine, *(unit * max(1, most * point // _POINTS) for point in range(_POINTS + 1))})
        halls, series = [replace(hall, mine=mine) for mine in held], []
        plan = WorkPlan(Question(each, quantity) for each in halls for quantity in _QUANTITIES)
        for group, question in enumerate(self._questions()):
            chances = [float(plan.value(question._replace(hall=each))) for each in halls]
            series.append(Series(question.sentence, held, chances, group=group))
        return [Chart(replace(hall, mine=0).title, "My cards", "Chance", series)]


@takes_keywords
def player(
    *,
    mine: Count = None,
    my_cards: MyCards = None,
    **words: Unpack[HallAndDigits],
) -> Player:
    """A player's chances. Over a step, one of m cards wins with chance (A^m - D^m) A^(n-m).

    The player holds `mine` of the `cards`, one by default, or the printed cards `my_cards`.
    Other words are as in `odds`.

    >>> me = player(cards=200, mine=6)
    >>> me.win, me.alone, me.share
    (0.0376436, 0.0241471, 3/100 ≈ 0.03)
    """
    fields = question_words(locals(), words)
    hall, detail = read_hall(fields), Detail.read(words.get("digits"), words.get("exact"))
    if not hall.players_cards:
        hall = replace(hall, mine=(hall.strips and hall.game.strip_size) or 1)
    questions = [ask(hall, quantity) for quantity in _QUANTITIES]
    questions[0].check_has_answer()
    return Player(hall, detail)
