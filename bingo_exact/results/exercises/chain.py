"""Exercises on the Markov chain of rows against columns, with every d×d card in play and s numbers for each column."""

import math
from collections.abc import Sequence
from fractions import Fraction

from ...arithmetic.value import Value
from ...symbolic.forms import closed
from .kinds import Exercise, Topic
from .settings import Chooser, every_card
from .working import Working

TOPIC = Topic("chain", is_hall=True)


def _balls_with(counts: Sequence[int], s: int) -> list[int]:
    """Some balls that give these counts by column."""
    return [column * s + ball + 1 for column, count in enumerate(counts) for ball in range(count)]


def _reaching_two_one(key: Working, s: int) -> Fraction:
    """On 3×3 cards: the chance of the counts 2, 1, 0, which are the only ones that outlast call 3."""
    N = 3 * s
    words = "The counts 2, 1, 0 come from 2, 0, 0 by a new column, or from 1, 1, 0 by an old one:"
    return key.step(words, f"({s - 1}/{N - 1}) * ({2 * s}/{N - 2}) + ({2 * s}/{N - 1}) * ({2 * s - 2}/{N - 2})")


def _row_from_two_one(key: Working, s: int) -> Fraction:
    left = 3 * s - 3
    words = "From 2, 1, 0 a row needs the empty column: either now, or after one call that makes 2, 2, 0."
    return key.step(words, f"{s}/{left} + ({s - 1}/{left}) * ({s}/{left - 1})")


@TOPIC.kind(1, "first")
def second_ball_decides(choose: Chooser) -> Exercise:
    s, key = choose.number(3, 15), Working()
    setting = every_card(2, s)
    key.step("The second ball ends the game. It makes a row if it is from the other column.", f"{s}/({2 * s} - 1)")
    asks = "What is the chance that a row comes before a column?"
    return Exercise(setting, asks, key, setting.question(quantity="first", pattern="row", against="column"))


@TOPIC.kind(1, "by")
def earliest_row(choose: Chooser) -> Exercise:
    d, key = choose.number(3, 5), Working()
    s = choose.number(d + 1, 15)
    setting, chances = every_card(d, s), (f"({(d - out) * s}/{d * s - out})" for out in range(1, d))
    key.step("Each call after the first must be from a column that has had none.", " * ".join(chances))
    return Exercise(
        setting, f"What is the chance of a row in only {d} calls?", key, setting.question(pattern="row", by=d)
    )


@TOPIC.kind(1, "by")
def earliest_column(choose: Chooser) -> Exercise:
    d, key = choose.number(3, 4), Working()
    s = choose.number(d + 1, 15)
    setting, chances = every_card(d, s), (f"({s - out}/{d * s - out})" for out in range(1, d))
    key.step("Each call after the first must be from the same column as the first.", " * ".join(chances))
    asks = f"What is the chance that the first {d} calls complete some card's column?"
    return Exercise(setting, asks, key, setting.question(pattern="column", by=d))


@TOPIC.kind(2, "on")
def one_step(choose: Chooser) -> Exercise:
    d, key = choose.number(4, 5), Working()
    s = choose.number(d + 2, 15)
    counts = [d - 1, *sorted((choose.number(1, d - 2) for _ in range(d - 2)), reverse=True), 0]
    setting, t = every_card(d, s), sum(counts)
    words = f"Any ball of the empty column makes a row, and any that is left of the column with {d - 1} makes a column."
    key.step(words, f"({s} + {s - d + 1})/({d * s} - {t})")
    asks = (
        f"The columns have had {', '.join(map(str, counts))} calls. What is the chance that the next call ends the "
        "game?"
    )
    return Exercise(setting, asks, key, setting.question(called=_balls_with(counts, s), on=t + 1))


@TOPIC.kind(2, "quantile")
def longest_game(choose: Chooser) -> Exercise:
    d, key = choose.number(3, 5), Working()
    setting = every_card(d, choose.number(d + 1, 15))
    words = (
        f"While nobody has won, some column has had no call, and each of the others at most {d - 1}. One more ends it."
    )
    key.step(words, f"{d - 1} * {d - 1} + 1")
    asks = "What is the greatest number of calls that a game can take?"
    return Exercise(setting, asks, key, setting.question(level=1))


@TOPIC.kind(2, "by")
def reaching_a_state(choose: Chooser) -> Exercise:
    s, key = choose.number(3, 9), Working()
    setting = every_card(3, s)
    _reaching_two_one(key, s)
    asks = (
        "Write the columns' counts from the largest down. What is the chance that they are 2, 1, 0 after three calls?"
    )
    return Exercise(setting, asks, key, 1 - setting.value(by=3))


@TOPIC.kind(3, "first")
def from_a_state(choose: Chooser) -> Exercise:
    s, key = choose.number(3, 9), Working()
    setting = every_card(3, s)
    _row_from_two_one(key, s)
    asks = "The columns have had 2, 1 and 0 calls. What is now the chance that a row comes first?"
    question = setting.question(called=_balls_with([2, 1, 0], s), quantity="first", pattern="row", against="column")
    return Exercise(setting, asks, key, question)


@TOPIC.kind(3, "mean")
def coupon_collector(choose: Chooser) -> Exercise:
    d, key = choose.number(3, 6), Working()
    setting, waits = every_card(d, math.inf), (f"{d}/{empty}" for empty in range(d, 0, -1))
    words = f"While j columns are empty, a call finds one with chance j/{d}, which takes {d}/j calls on average."
    key.step(words, " + ".join(waits))
    asks = "Suppose that only a row wins. How many calls does that take, on average?"
    return Exercise(setting, asks, key, Value.of(closed.coupon_collector(d)))


@TOPIC.kind(4, "mean")
def mean_length(choose: Chooser) -> Exercise:
    s, key = choose.number(3, 9), Working()
    setting, past_three = every_card(3, s), _reaching_two_one(key, s)
    past_four = key.step("Only the counts 2, 2, 0 outlast call 4.", f"({past_three}) * ({s - 1}/{3 * s - 3})")
    key.step(
        "Every game takes three calls. Add the chances of a fourth and of a fifth.", f"3 + {past_three} + {past_four}"
    )
    asks = "A row or a column ends the game. How many calls does it take, on average?"
    return Exercise(setting, asks, key, setting.question(quantity="mean"))


@TOPIC.kind(4, "first")
def whole_chain(choose: Chooser) -> Exercise:
    s, key = choose.number(3, 9), Working()
    setting, N = every_card(3, s), 3 * s
    key.say(
        "The chain goes from 1, 0, 0 to 2, 0, 0 or 1, 1, 0; from either to 2, 1, 0; and then to 2, 2, 0. A call from "
        "the only empty column ends it with a row, and a third call from one column ends it with a column."
    )
    reached, onwards = _reaching_two_one(key, s), _row_from_two_one(key, s)
    words = "Add the row that comes on call 3, from three different columns."
    key.step(words, f"({reached}) * ({onwards}) + ({2 * s}/{N - 1}) * ({s}/{N - 2})")
    asks = (
        "Draw the chain of the columns' counts, sorted from the largest down. What is the chance that a row comes "
        "first?"
    )
    return Exercise(setting, asks, key, setting.question(quantity="first", pattern="row", against="column"))


@TOPIC.kind(4, "first")
def with_endless_numbers(choose: Chooser) -> Exercise:
    setting, key = every_card(3, math.inf), Working()
    at_once = key.step("A row on call 3 takes three different columns.", "(2/3) * (1/3)")
    reached = key.step(
        "The game outlasts call 3, with counts 2, 1, 0, unless it has a row or a column.", "1 - 2/9 - 1/9"
    )
    words = "From there a row needs the empty column: either now, or after one call that makes 2, 2, 0."
    key.step(words, f"{at_once} + ({reached}) * (1/3 + (1/3) * (1/3))")
    asks = "Show that a row is more likely to come first than a column, and find its chance."
    return Exercise(setting, asks, key, setting.question(quantity="first", pattern="row", against="column"))
