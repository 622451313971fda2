"""One card's chances with wild numbers.

Wild numbers mark a card just as called ones do. A *head start* is one set of numbers that may turn out to be wild.
Each is a plain game in which those balls came first, with no condition that nobody has won. Its calls are renumbered
by `saved`, the count of numbers that were marked with no call of their own.

>>> from bingo_exact.reading.halls import read_hall
>>> card_of(read_hall({"game": "bingo30", "pattern": "column", "wild": "1,2,3"})).won(call=0)
Fraction(1, 120)
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from ...model.hall import Hall
from ...model.pattern import Pattern, Quota
from ...model.wild import HeadStart
from .. import hall_sums
from ..terms import DEALT, KNOWN
from .called import dealt_card
from .chances import CardChances
from .my_cards import completing, most_together, pooled_cards


def as_called(hall: Hall, head_start: HeadStart) -> Hall:
    """The plain hall in which a head start's numbers were called. Its calls are `head_start.saved` later."""
    none_by = hall.start + head_start.saved if hall.start else 0
    return replace(hall, wild=None, called=head_start.marked, none_by=none_by)


def printed_winners(hall: Hall) -> int:
    """How many of the player's printed cards the called balls have completed."""
    return sum(map(hall.ending.holds, hall.known.marked(hall.called))) if hall.known else 0


def most_at_once(hall: Hall) -> int:
    """The most printed cards that one call could complete."""
    plain_halls = (as_called(hall, each) for each in hall.head_starts)
    return max(printed_winners(plain) or most_together(plain) for plain in plain_halls)


def card_of(hall: Hall, group: str = DEALT) -> CardChances:
    """The chances of a card that is dealt at random, or of the printed ones taken together."""
    if hall.wild:
        return WildCard(hall, group)
    return dealt_card(hall) if group == DEALT else pooled_cards(hall)


def marks_by(hall: Hall, call: int, marks: int) -> Fraction:
    """The chance that a card has exactly so many marks after a call."""
    game, cells = hall.game, hall.game.numbered.bit_count()
    if not hall.wild:
        return hall_sums.marks(marks, call, cells, game.balls)

    def at_least(count: int) -> Fraction:
        if not 0 < count <= cells:
            return Fraction(count <= 0)
        return _card_needing(Hall(game, Pattern.of("", [Quota(count, game.numbered)]), wild=hall.wild)).won(call)

    return at_least(marks) - at_least(marks + 1)


_card_needing = lru_cache(maxsize=128)(card_of)  # a table of marks asks for the same cards at every call


def _has_won(hall: Hall) -> Fraction:
    return dealt_card(hall).won(len(hall.called))


class WildCard(CardChances):
    def __init__(self, hall: Hall, group: str) -> None:
        self._hall, self._group = hall, group
        self._plain = {each: as_called(hall, each) for each in hall.head_starts}
        # A head start that completes a printed card leaves nothing to come.
        going_on = (each for each, plain in self._plain.items() if group == DEALT or not printed_winners(plain))
        self._cards = {each: card_of(self._plain[each], group) for each in going_on}
        self.deals = hall.game.balls * max((card.deals for card in self._cards.values()), default=1)

    def won(self, call: int) -> Fraction:
        if call < self._hall.earliest_call:
            return Fraction(0)
        balls, won = self._hall.game.balls, Fraction(0)
        for each in self._plain:
            won += each.chance * (self._cards[each].won(min(call + each.saved, balls)) if each in self._cards else 1)
        return won

    def split(self, call: int) -> dict[str, Fraction]:
        parts: dict[str, Fraction] = dict.fromkeys(self._names(), Fraction(0))
        for each, plain in self._plain.items():
            if call == each.call:
                own = self._split_at_once(plain)
            elif each in self._cards and call + each.saved <= plain.game.balls:
                own = self._cards[each].split(call + each.saved)
            else:
                continue
            for name, part in own.items():
                parts[name] += each.chance * part
        return parts

    def _names(self) -> list[str]:
        if self._group == KNOWN:
            return [completing(count) for count in range(1, self._hall.players_cards + 1)]
        return ["first", "second", "both"]

    def _split_at_once(self, plain: Hall) -> dict[str, Fraction]:
        """What the wild numbers complete by themselves."""
        if self._group == KNOWN:
            return {completing(count): Fraction(1)} if (count := printed_winners(plain)) else {}
        first, second = (_has_won(replace(plain, pattern=pattern, against=None)) for pattern in plain.patterns)
        either = _has_won(plain)
        return {"first": either - second, "second": either - first, "both": first + second - either}
