"""Chooses the exact method for a hall, and says if it has none.

    a later place                                    hall/places.py, over the same hall's first win
    wild numbers                                     hall/wild.py, over plain halls
    finitely many cards that share several bands     hall/dealt.py
    one card, one band, or the shortcut              hall/independent.py
    infinitely many cards                            infinite/every_card.py
    a race with infinitely many numbers              infinite/infinite_bands.py

>>> from bingo_exact.reading.halls import read_hall
>>> [type(timeline_of(read_hall({"game": game, "cards": 10}))).__name__ for game in ("us75", "loteria")]
['Dealt', 'Independent']
"""

import math
from dataclasses import replace
from functools import lru_cache, partial

from ..errors import ImpossibleError, LimitError, option
from ..model.dealing import strip_size
from ..model.hall import Hall
from .hall.independent import Independent
from .hall.passes import Passes
from .infinite.infinite_bands import InfiniteBands
from .timeline import Timeline


def with_strips_as_cards(hall: Hall) -> Hall:
    """The hall to sum in place of a hall of strips, which is refused if it has no exact method."""
    if not hall.strips:
        return hall
    size = strip_size(hall.game)
    for word, count in (("cards", hall.cards), ("mine", hall.mine)):
        if count < math.inf and count % size:
            raise ImpossibleError(
                f"a strip has {size} tickets, so {option(word)} must be a multiple of {size}, not {count:,}"
            )
    if hall.model != "dealt":
        return hall.by_strips
    if hall.known or hall.place > 1:
        word = option("my_cards" if hall.known else "place")
        raise LimitError(f"{option('strips')} has no exact method with {word}, though single tickets have")
    is_full_house = hall.is_for_full_house and not hall.against
    if not is_full_house and (hall.cards > size or hall.called or hall.wild):
        where = "among several strips" if hall.cards > size else "on a strip with called or wild numbers"
        raise LimitError(
            f"{where}, only a full house has an exact method", f"for single tickets, leave out {option('strips')}"
        )
    return hall.by_strips


def timeline_of(hall: Hall, passes: Passes | None = None) -> Timeline:
    """A dealt hall's sums go through a plan's `passes`, beside the other sums of that plan."""
    if hall.place > 1:
        from .hall.places import LaterPlace, check_playing_on

        if hall.cards == math.inf:  # infinitely many cards finish with the first
            return timeline_of(replace(hall, place=1), passes)
        check_playing_on(hall)
        return LaterPlace(hall, timeline_of(replace(hall, place=1), passes))
    if hall.wild and hall.model == "dealt":
        from .hall.wild import WithWilds

        return WithWilds(hall, partial(timeline_of, passes=passes))
    is_banded = hall.banded or (hall.game.card_is_strip and hall.called)
    if is_banded and hall.cards < math.inf and not (hall.game.unlimited and hall.against):
        from .hall.dealt import Dealt

        return Dealt(hall, passes)
    return _without_strategies(hall)


@lru_cache(maxsize=2048)
def _without_strategies(hall: Hall) -> Timeline:
    """These methods have nothing to choose, so every plan can use one timeline, and what it has worked out."""
    if hall.game.unlimited and hall.cards < math.inf and hall.against:
        return InfiniteBands(hall)
    if not hall.banded:
        return Independent(hall)
    from .infinite.every_card import EveryCard

    return EveryCard(hall)
