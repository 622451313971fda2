"""The report on some observed games."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from ...arithmetic.value import Value
from ...errors import BingoError, option
from ...model.hall import Hall
from ...output.blocks import Block, Cell, Heading, Record, Rows, Table, assumptions, whole_cell
from ...output.charts import Chart, Series
from ...output.numbers import Detail, chance_in_words, count_of, figures_of, list_in_words, percent, two_digits_up
from ...output.report import Report
from ...reading.observed import OF_A_HALL, Observed, read_observed
from ...sampler.goodness import LEAST_P, Sample, bin_starts, least_shift_seen, most_extreme
from .fit import MISFIT_BELOW, MOST_WINNERS, Fit, Group, Test, fitting_instead

_POWER = 0.9  # the chance of catching a fault that is said not to be able to hide
_UNUSUAL = 0.05  # a p-value under which the least likely feature is named
_ROWS, _MOST_PANELS = 10, 4
_SHOWN_TAIL = 1e-4  # of the games: a call that should have fewer is plotted only if some game ended on it


def _shared_fields(halls: Sequence[Hall]) -> Record:
    first, *others = (hall.fields() for hall in halls)
    return {word: value if all(each.get(word) == value for each in others) else None for word, value in first.items()}


def _name(group: Group) -> str:
    first = group.halls[0]
    if len(group.halls) == 1:
        return first.title
    fewest, most = (extreme(hall.cards for hall in group.halls) for extreme in (min, max))
    cards = f"{fewest:,} to {most:,}" if fewest < most else f"{most:,}"
    return f"{first.game.title}: {first.pattern.spoken}, with {cards} {first.game.card_word}s"


def _observed_mean(group: Group) -> Value:
    return Value.of(Fraction(group.of_calls.total, group.games))


def _observed_sole_winners(sample: Sample) -> Value:
    return Value.of(Fraction(int(sample.counts[:, 1].sum()), int(sample.games.sum())))


def _by_calls(sample: Sample, games: int) -> Table:
    """Stretches of calls that should each have about a tenth of the games."""
    observed, expected = sample.counts.sum(axis=0), sample.expected
    starts = bin_starts(expected, max(games / _ROWS, min(games / 3, 5)) * 0.75)
    rows: Rows = []
    for start, stop in zip(starts, [*starts[1:], len(expected)]):
        calls = f"{start} to {stop - 1}" if stop - start > 1 else str(start)
        calls = f"up to {stop - 1}" if not start else f"{start} or more" if stop == len(expected) else calls
        should = float(expected[start:stop].sum())
        rows.append([calls, whole_cell(int(observed[start:stop].sum())), Cell(f"{should:,.1f}", should, "#,##0.0")])
    return Table(["Ended on call", "Games", "Expected"], rows)


class ObservedGames(Report):
    """Games set against the exact law. It is true if they fit, which is if `p` is at least 0.001."""

    def __init__(self, observed: Observed) -> None:
        self._observed, self._fit = observed, Fit(observed.games)
        source = observed.name.removeprefix("the observed games") or "the list"
        self._title = f"The games of {source}, and the exact law"
        if impossible := self._fit.impossible():
            hall, length = impossible.hall, self._fit.laws.plan.length(impossible.hall)
            calls = [call for call in range(length.last + 1) if self._fit.laws.can_end(hall, call)]
            raise BingoError(
                f"{observed.places[impossible]}: a game cannot end on call {impossible.call:,} ({hall.title}); "
                f"it takes from {calls[0]} to {calls[-1]} calls"
            )

    @property
    def p(self) -> float:
        """How often games that do follow the law would look as far off. It is approximate, and at least 1e-12."""
        return self._fit.p

    def __bool__(self) -> bool:
        return self.p >= MISFIT_BELOW

    @cached_property
    def fits_instead(self) -> list[str]:
        """If the games do not fit: the usual faults that would explain them, the best first."""
        return [] if self else fitting_instead(self._observed)

    def _hidden_shift(self, group: Group) -> float:
        return least_shift_seen(group.of_calls, MISFIT_BELOW / len(self._fit.tests), _POWER)

    def records(self) -> list[Record]:
        records = []
        for group in self._fit.groups:
            halls = _shared_fields(group.halls) | {"call": None}
            mean = {"quantity": "mean", "k": None, **figures_of(group.mean_call, Detail(), has_fraction=False)}
            mean |= {"observed": float(_observed_mean(group)), "games": group.games}
            records.append(halls | mean | {"could_hide": self._hidden_shift(group)})
            if winners := group.of_winners:
                one = {"quantity": "exactly", "k": 1, **figures_of(group.one_winner, Detail(), has_fraction=False)}
                one |= {"observed": float(_observed_sole_winners(winners)), "games": int(winners.games.sum())}
                records.append(halls | one)
        fit = {"quantity": "fit", "call": None, "k": None, "value": self.p, "method": "approximate"}
        fit |= {"games": self._observed.games.total(), "verdict": "ok" if self else "failed"}
        fit["cause"] = "; or ".join(self.fits_instead) or None
        return [*records, _shared_fields([hall for group in self._fit.groups for hall in group.halls]) | fit]

    def _summary(self, group: Group) -> Table:
        means = (_observed_mean(group), group.mean_call)
        rows: Rows = [["Mean call", *(Cell(f"{mean:,.2f}", float(mean), "0.00") for mean in means)]]
        if winners := group.of_winners:
            rows.append(["Just one winner", percent(_observed_sole_winners(winners), 3), percent(group.one_winner, 3)])
        return Table(["", "Observed", "Exact"], rows)

    def _least_likely(self, test: Test) -> str:
        group, sample = test.group, test.group.of_calls
        which = f" for {group.halls[0].pattern.quoted}" * (len(self._fit.groups) > 1)
        if test.subject == "mean":
            return f"the games{which} are too {'long' if sample.total > sample.mean_total else 'short'} on average"
        if test.subject == "extreme":
            hall, call = most_extreme(sample)
            places = (at for game, at in self._observed.places.items() if game[:2] == (group.halls[hall], call))
            return f"a game ended on call {call} ({next(places)})"
        if test.subject == "shape":
            return f"the games{which} are not spread over the calls as they should be"
        if test.subject == "sharing" and (winners := group.of_winners):
            return f"prizes{which} are shared too {'often' if winners.total > winners.mean_total else 'seldom'}"
        if test.subject == "most winners" and (game := group.most_shared):
            return f"a game had {game.winners:,} winners ({self._observed.places[game]})"
        return f"the numbers of winners{which} are not spread as they should be"

    def _verdict(self) -> Iterator[str]:
        p = f"p is under {LEAST_P:g}" if self.p <= LEAST_P else f"p ≈ {self.p:.2g}"
        if self and self.p < _UNUSUAL:
            yield "The games are unusual, but not enough to say that they do not fit the exact law."
        else:
            yield f"The games {'fit' if self else 'do not fit'} the exact law."
        yield f"Games that do follow it look at least this far off {chance_in_words(self.p)} ({p})."
        if self.p < _UNUSUAL:
            test = min(self._fit.tests, key=lambda test: max(test.p, LEAST_P))
            yield f"What stands out is that {self._least_likely(test)}."
        if self.fits_instead:
            yield f"They do fit {'. They also fit '.join(self.fits_instead)}."
        elif not self:
            yield (
                "Neither the shortcut, a call off by one nor the free cell explains that. "
                f"See that {option('cards')} and {option('pattern')} are those that were played."
            )
            if unread := self._observed.unread:
                yield f"Their columns must have those names, and nothing was read from {list_in_words(unread)}."

    def _shortcuts_shift(self, group: Group) -> float:
        """How far the shortcut moves the mean call; 0 if it does not, or is out of reach."""
        with suppress(BingoError):
            return abs(float(group.mean_by_shortcut() - group.mean_call))
        return 0

    def _what_could_hide(self, group: Group) -> list[str]:
        if not (hidden := self._hidden_shift(group)):
            return []
        words = (
            f"With {count_of(group.games, 'game')}, a fault that moves the mean by less than about "
            f"{two_digits_up(hidden)} calls could go unseen. A larger one is caught nine times in ten."
        )
        if 0.005 < (shift := self._shortcuts_shift(group)) < hidden:
            games = two_digits_up(max(group.games * (hidden / shift) ** 2, 10))
            words += f" The shortcut 1-(1-p)^n moves it by {shift:.2f}, which takes about {games} games to show."
        return [words]

    def _caveats(self) -> list[str]:
        groups = self._fit.groups
        untested = [f"The winners are not tested, as {each.why_no_winners}." for each in groups if each.why_no_winners]
        return [*dict.fromkeys(untested), *assumptions(hall for group in groups for hall in group.halls)]

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [" ".join(self._verdict())]
        for group in self._fit.groups:
            blocks += [Heading(f"{_name(group)} ({count_of(group.games, 'game')})"), self._summary(group)]
            blocks += [_by_calls(group.of_calls, group.games)] * (group.games >= _ROWS)
            blocks += self._what_could_hide(group)
        return [*blocks, *self._caveats()]

    def _charts(self) -> list[Chart]:
        largest = sorted(self._fit.groups, key=lambda group: -group.games)[:_MOST_PANELS]
        charts = [_chart(f"{_name(each)} ({count_of(each.games, 'game')})", "Call", each.of_calls) for each in largest]
        if len(largest) == 1 and (winners := largest[0].of_winners):
            ticks = [*map(str, range(1, MOST_WINNERS)), f"{MOST_WINNERS} or more"]
            from_one = Sample(winners.chances[:, 1:], winners.counts[:, 1:])
            charts.append(_chart("", "Winners", from_one)._replace(ticks=ticks))
        return charts


def _chart(title: str, axis: str, sample: Sample) -> Chart:
    observed, expected = sample.counts.sum(axis=0), sample.expected
    [shown] = np.nonzero((observed > 0) | (expected > _SHOWN_TAIL * expected.sum()))
    values = range(shown[0], shown[-1] + 1)
    bars = Series("observed", values, observed[values].tolist(), "bars", group=5)
    return Chart(title, axis, "Games", [bars, Series("exact law", values, expected[values].tolist(), group=6)])


def observed_games(given: Any, flags: Mapping[str, Any]) -> ObservedGames:
    if misplaced := next((word for word in flags if word not in OF_A_HALL), None):
        raise BingoError(
            f"{option('observed')} tests whole games, by their calls and winners; leave out {option(misplaced)}"
        )
    return ObservedGames(read_observed(given, flags))
