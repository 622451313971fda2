"""The sentence that an answer leads with.

Each `_in_words` takes its numbers as text, so that an early answer can leave gaps for the page to fill in.
"""

import math

from bingo_exact.arithmetic.value import Value
from bingo_exact.model.hall import Hall
from bingo_exact.model.question import ordinal
from bingo_exact.output.numbers import capitalised, count_of, list_in_words, one_in, percent
from bingo_exact.reading.balls import ball_name
from bingo_exact.reading.wild import RULES

_NOUNS = ("line", "row", "column", "diagonal", "full house")  # patterns that can follow "the first"
_MANY_TIES = 0.05
_MOST_NAMED = 10  # wild numbers


def _count(hall: Hall) -> str:
    return "endlessly many" if hall.cards == math.inf else f"{hall.cards:,}"


def cards_in_words(hall: Hall, count: str, word: str = "") -> str:
    return f"{count} {word or hall.game.card_word}{'s' * (hall.cards != 1)}"


def _wild(hall: Hall) -> str:
    """Which numbers are wild, in words that follow "with"."""
    if not (wild := hall.wild):
        return ""
    if wild.text in RULES:
        return wild.spoken
    if len(wild.numbers) > _MOST_NAMED:
        return f"{len(wild.numbers):,} numbers wild"
    return f"{list_in_words(ball_name(ball, hall.game) for ball in wild.numbers)} wild"


def how_often(chance: Value | float) -> str:
    """A float is a sample's share, which is good for fewer digits.

    >>> how_often(Value.of(5) / 99), how_often(Value.of(3) / 10), how_often(Value.of(2) / 3), how_often(0.0504)
    ('1 game in 20', '1 game in 3.3', '66.7% of games', 'about 5% of the sampled games')
    """
    if isinstance(chance, float):
        share = "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"
        return f"{share} of the sampled games"
    if not chance.enclosure().high:
        return "no game at all"
    if float(chance) > 0.5:
        return f"{percent(chance, 3).text} of games"
    if float(chance) < 1e-9:
        return one_in(chance, 3).text.replace("1 in", "1 game in") or "next to no games"
    return f"1 game in {1 / chance:,.0f}" if float(chance) < 0.1 else f"1 game in {(1 / chance).digits(2)}"


def which_win(hall: Hall, event: str = "win") -> str:
    return f"the first {event}" if hall.place == 1 else f"the {ordinal(hall.place)} win"


def _opening(hall: Hall, count: str) -> str:
    return f"With {cards_in_words(hall, count)}" + f", and {_wild(hall)}" * bool(hall.wild)


def _event(hall: Hall) -> str:
    return which_win(hall, hall.pattern.spoken if hall.pattern.spoken in _NOUNS else "win")


def length_in_words(hall: Hall, count: str, calls: str) -> str:
    return f"{_opening(hall, count)}, {_event(hall)} comes after about {calls}{' in all' * bool(hall.start)}."


def length(hall: Hall, mean: Value | float) -> str:
    if (calls := f"{mean:,.0f}") == "0":
        return f"{_opening(hall, _count(hall))}, {_event(hall)} usually comes before any call."
    return length_in_words(hall, _count(hall), f"{calls} call{'s' * (calls != '1')}")


def draw_in_words(hall: Hall, count: str, often: str) -> str:
    """For keno, whose pattern must be made within a draw of fixed length."""
    spots, (way, *others) = hall.game.numbered.bit_count(), hall.pattern.ways
    if way == hall.game.numbered:
        catch = "its one spot" if spots == 1 else f"all {spots} spots"
    elif not isinstance(way, int) and not others and not way.shape and way.pool == hall.game.numbered:
        catch = f"{way.need} or more of {spots} spots"
    else:
        catch = hall.pattern.quoted
    who = "one ticket catches"
    if hall.cards > 1:
        tickets = cards_in_words(hall, count, "ticket")
        who = f"of {tickets}, at least {hall.place:,} {'catches' if hall.place == 1 else 'catch'}"
    event = f"{who} {catch}"
    if hall.game.name == "lotto":
        event = event.replace("catch", "match", 1).replace(" spot", " number", 1)
    return capitalised(f"with {_wild(hall)}, " * bool(hall.wild) + f"{event} in {often}.")


def draw(hall: Hall, chance: Value) -> str:
    return draw_in_words(hall, _count(hall), how_often(chance))


def mine_in_words(hall: Hall, often: str) -> str:
    word = hall.game.card_word
    whose = f"Your {word} wins" if hall.mine == 1 else f"Your {count_of(hall.mine, word)} win"
    return f"{whose} {often}."


def mine(hall: Hall, win: Value | float) -> str:
    return mine_in_words(hall, how_often(win))


def race(hall: Hall, row: Value, column: Value, tie: Value) -> str:
    row_text, column_text = (percent(chance, 3).text for chance in (row, column))
    ties = f" In {percent(tie, 3).text} they come together." if float(tie) > _MANY_TIES else ""
    opening = _opening(hall, _count(hall))
    return f"{opening}, a row comes first in {row_text} of games, and a column in {column_text}.{ties}"
