"""Every quantity that can be asked for, each as one record.

A quantity also has one function in each route: in `exact/`, `symbolic/` and `sampler/quantities.py`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from .noise import (
    Noise,
    Truth,
    chance_noise,
    finished_noise,
    return_noise,
    root,
    sd_noise,
    unknown_noise,
    variance_noise,
    winners_noise,
)
from .particulars import Particulars


class Subject(Enum):
    """What a quantity is about."""

    LENGTH = auto()
    WINNERS = auto()
    RACE = auto()
    PLAYER = auto()
    PAY = auto()  # a pay table
    CARD = auto()  # the marks on one card
    PLAYING_ON = auto()  # the whole hall after some call, if play goes on past every win
    GAME = auto()  # its cards, before any is dealt


class Kind(Enum):
    """What sort of number it is."""

    CHANCE = auto()
    CALL = auto()  # a whole number: the call by which some share of games has ended
    CALLS = auto()
    SQUARE_CALLS = auto()
    CARDS = auto()
    DIFFERENCE = auto()  # of two chances
    RATIO = auto()
    BETS = auto()  # money, in bets
    COUNT = auto()  # a whole number, of which every digit is shown


@dataclass(frozen=True)
class Quantity:
    name: str
    subject: Subject
    kind: Kind
    sentence: Callable[[Particulars], str]  # names one answer
    axis: str  # names a table or a plot of answers
    called: str = ""  # in published tables: phrases between commas
    needs: tuple[str, ...] = ()  # the words that must go with it
    takes: tuple[str, ...] = ()  # and those that may
    noise: Callable[[Truth], Noise] = chance_noise  # a CALL is judged by the chances around it instead
    label: Callable[[Particulars], str] | None = None  # a few words, if its name will not do
    counts_cards: bool = False  # so it needs a finite hall
    with_k: "Quantity | None" = None  # what it means when k is given, if that is another kind of number

    @property
    def words(self) -> tuple[str, ...]:
        return self.needs + self.takes

    @property
    def is_chance(self) -> bool:
        return self.kind is Kind.CHANCE

    @property
    def timings(self) -> tuple[str, ...]:
        """The words that can give its call, the usual one first."""
        return tuple(word for word in self.words if word in ("by", "on"))

    @property
    def needs_call(self) -> bool:
        return "by" in self.needs or "on" in self.needs


def _when(question: Particulars) -> str:
    if question.call is None:
        return ""
    return f" on call {question.call}" + (", given none before" if question.given_none else "")


def as_percentage(share: Fraction) -> str:
    return f"{float(100 * share):.12g}%"


def _marks(question: Particulars) -> str:
    game = question.hall.game
    if game.name == "lotto" and question.call == game.draws and not question.at_win:
        return f"Exactly {question.k} match{'' if question.k == 1 else 'es'}"
    marks = f"{question.k} mark{'' if question.k == 1 else 's'}"
    return (
        f"First win on call {question.call}, with {marks}"
        if question.at_win
        else f"Exactly {marks} after call {question.call}"
    )


def _prize(question: Particulars) -> str:
    prize = question.prize
    assert prize is not None
    return f"{prize.name} {'by' if prize.pattern else 'after'} call {prize.within}"


def _mean_winners(question: Particulars) -> str:
    ending = " if it ends" if question.call is not None and not question.given_none else ""
    return f"Mean winners{ending}{_when(question)}"


_ALL = (
    Quantity(
        "on", Subject.LENGTH, Kind.CHANCE,
        sentence=lambda q: f"First win on call {q.call}",
        axis="Chance of the first win on the call",
        called="pmf, density, on this call, on the call, on that call, on this exact call, at this call, "
        "on exactly, in exactly, exactly",
        needs=("on",),
        takes=("given_none",),  # which makes it the hazard
    ),
    Quantity(
        "by", Subject.LENGTH, Kind.CHANCE,
        sentence=lambda q: f"First win by call {q.call}",
        axis="Chance of a win by the call",
        called="cumulative, cumulated, cum, running total, so far, by then, kumuliert, cdf, within, or "
        "fewer, or less, or earlier, or sooner",
        needs=("by",),
    ),
    Quantity(
        "hazard", Subject.LENGTH, Kind.CHANCE,
        sentence=lambda q: f"A win on call {q.call}, given none before",
        axis="Chance of a win on the call, given none before",
        called="hazard, hazard rate, conditional",
        needs=("on",),
        takes=("given_none",),
    ),
    Quantity(
        "mean", Subject.LENGTH, Kind.CALLS,
        sentence=lambda q: "Mean calls",
        axis="Mean calls",
        called="mean, average, avg, expected, expect, expectation, on average, mittelwert, durchschnitt, "
        "moyenne, promedio",
        noise=lambda truth: Noise(truth.of("sd")),
    ),
    Quantity(
        "median", Subject.LENGTH, Kind.CALL,
        sentence=lambda q: "Median call",
        axis="Median call",
        called="median",
    ),
    Quantity(
        "sd", Subject.LENGTH, Kind.CALLS,
        sentence=lambda q: "Standard deviation",
        axis="Standard deviation of the calls",
        called="standard deviation, sd, std, stdev, stddev, std dev, st dev",
        noise=sd_noise,
    ),
    Quantity(
        "variance", Subject.LENGTH, Kind.SQUARE_CALLS,
        sentence=lambda q: "Variance",
        axis="Variance of the calls",
        called="variance",
        noise=variance_noise,
    ),
    Quantity(
        "quantile", Subject.LENGTH, Kind.CALL,
        sentence=lambda q: f"{as_percentage(q.share)} of games end by call",
        axis="Call by which that share of games has ended",
        called="quantile, percentile",
        needs=("level",),
        label=lambda q: f"{as_percentage(q.share)} quantile",
    ),
    Quantity(
        "between", Subject.LENGTH, Kind.CHANCE,
        sentence=lambda q: f"First win on calls {q.from_call} to {q.call}",
        axis="Chance of the first win between the calls",
        needs=("from_call", "by"),
        label=lambda q: f"between {q.from_call} and",
    ),
    Quantity(
        "marks", Subject.CARD, Kind.CHANCE,
        sentence=_marks,
        axis="Chance of exactly so many marks",
        needs=("by", "k"),
        takes=("on",),  # in place of `by`
        label=lambda q: f"{q.k} marks {'winning on' if q.at_win else 'after'}",
    ),
    Quantity(
        "finished", Subject.PLAYING_ON, Kind.CARDS,
        sentence=lambda q: f"Mean {q.hall.game.card_word}s finished by call {q.call}",
        axis="Mean cards that have finished, if play goes on",
        needs=("by",),
        takes=("k",),
        noise=finished_noise,
        label=lambda q: "finished by",
        counts_cards=True,
        with_k=Quantity(
            "finished", Subject.PLAYING_ON, Kind.CHANCE,
            sentence=lambda q: f"Exactly {q.k} finished by call {q.call}",
            axis="Chance that exactly so many cards have finished, if play goes on",
            needs=("by", "k"),
            label=lambda q: f"exactly {q.k} finished by",
            counts_cards=True,
        ),
    ),
    Quantity(
        "shapes", Subject.PLAYING_ON, Kind.CARDS,
        sentence=lambda q: f"Mean shapes complete by call {q.call}",
        axis="Mean complete shapes on all the cards, if play goes on",
        needs=("by",),
        noise=unknown_noise,
        label=lambda q: "shapes by",
        counts_cards=True,
    ),
    Quantity(
        "winners", Subject.WINNERS, Kind.CARDS,
        sentence=_mean_winners,
        axis="Mean winners",
        takes=("on", "given_none"),
        noise=winners_noise,
        label=lambda q: "mean winners",
        counts_cards=True,
    ),
    Quantity(
        "exactly", Subject.WINNERS, Kind.CHANCE,
        sentence=lambda q: f"Exactly {q.k} winner{'' if q.k == 1 else 's'}{_when(q)}",
        axis="Chance of exactly so many winners",
        needs=("k",),
        takes=("on", "given_none"),
        label=lambda q: f"exactly {q.k}",
        counts_cards=True,
    ),
    Quantity(
        "first", Subject.RACE, Kind.CHANCE,
        sentence=lambda q: f"{q.hall.pattern.text} first",
        axis="Chance that the first pattern comes first",
    ),
    Quantity(
        "second", Subject.RACE, Kind.CHANCE,
        sentence=lambda q: f"{q.hall.patterns[-1].text} first",
        axis="Chance that the second pattern comes first",
    ),
    Quantity(
        "tie", Subject.RACE, Kind.CHANCE,
        sentence=lambda q: "both on one call",
        axis="Chance of a tie",
        called="tie, ties",
    ),
    Quantity(
        "advantage", Subject.RACE, Kind.DIFFERENCE,
        sentence=lambda q: "advantage (first - second)",
        axis="Advantage of the first pattern",
        called="advantage",
        noise=lambda truth: Noise(root(1 - truth.of("tie") - truth.value**2)),
    ),
    Quantity(
        "ratio", Subject.RACE, Kind.RATIO,
        sentence=lambda q: "ratio (first / second)",
        axis="Ratio of first to second",
        called="ratio",
        noise=lambda truth: Noise(math.sqrt(truth.value) * (1 + truth.value), share=1 - truth.of("tie")),
    ),
    Quantity(
        "among", Subject.RACE, Kind.CHANCE,
        sentence=lambda q: f"{q.hall.pattern.text} among the winners",
        axis="Chance that the first pattern is among the winners",
        called="among",
    ),
    Quantity(
        "holders", Subject.RACE, Kind.CARDS,
        sentence=lambda q: f"Mean cards that win with {q.hall.pattern.text}",
        axis="Mean cards that win with the first pattern",
        called="holders",
        noise=lambda truth: Noise(root(truth.mean_square() - truth.value**2)),
        counts_cards=True,
    ),
    Quantity(
        "win", Subject.PLAYER, Kind.CHANCE,
        sentence=lambda q: "I am among the winners",
        axis="Chance to be among the winners",
        called="among the winners",
        counts_cards=True,
    ),
    Quantity(
        "alone", Subject.PLAYER, Kind.CHANCE,
        sentence=lambda q: "I win alone",
        axis="Chance to win alone",
        called="win alone, wins alone, winning alone",
        counts_cards=True,
    ),
    Quantity(  # it lies between 0 and 1, so a chance's noise is the most that it can have
        "share", Subject.PLAYER, Kind.CHANCE,
        sentence=lambda q: "My mean share of the prize",
        axis="Mean share of the prize",
        called="share of the prize, mean share, expected share",
        counts_cards=True,
    ),
    Quantity(
        "distinct", Subject.GAME, Kind.COUNT,
        sentence=lambda q: "Different sets of numbers" if q.unordered else f"Different {q.hall.game.card_word}s",
        axis="Different cards",
        called="different cards, distinct cards, unique cards, possible cards",
        takes=("unordered",),
        noise=unknown_noise,
        label=lambda q: "different sets" if q.unordered else "different cards",
    ),
    Quantity(
        "prize", Subject.PAY, Kind.CHANCE,
        sentence=lambda q: f"Chance of being paid for {_prize(q)}",
        axis="Chance of being paid the prize",
        needs=("row",),
        label=lambda q: f"{_prize(q)}, chance",
    ),
    Quantity(
        "return", Subject.PAY, Kind.BETS,
        sentence=lambda q: f"Return from {_prize(q)}" if q.row else "Return",
        axis="Return",
        takes=("row",),  # for that prize's part of it
        noise=return_noise,
        label=lambda q: f"{_prize(q)}, return" if q.row else "total return",
    ),
    Quantity(
        "hit", Subject.PAY, Kind.CHANCE,
        sentence=lambda q: "Chance of any prize",
        axis="Chance of any prize",
    ),
    Quantity(
        "pay_sd", Subject.PAY, Kind.BETS,
        sentence=lambda q: "Standard deviation, in bets",
        axis="Standard deviation of the payout, in bets",
        noise=sd_noise,
    ),
)  # fmt: skip
QUANTITIES = {quantity.name: quantity for quantity in _ALL}


def is_about(subject: Subject, quantity: str | None) -> bool:
    return quantity is not None and QUANTITIES[quantity].subject is subject
