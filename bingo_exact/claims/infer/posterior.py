"""Each figure's questions, ranked by their posterior probability.

A figure follows one earlier figure: the cell above it, or the last one of its list or its text. So the figures form a
tree, on which forward-backward works as it does on a chain.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ...errors import BingoError
from ..claim import Claim, Ranking
from ..figures import read_figure
from ..wording.fields import Fields
from .lattice import PRECISE_DIGITS, Cell, Lattice, Page
from .transitions import Floats, Part, transitions

# Given a question and its probability: its answer, or NaN if it has none, or None if it is not worth the time.
Engine = Callable[[Fields, float], float | None]

_MOST_CELLS = 1_000_000  # of all the figures that are held at once. Evidence flows only forward from one such batch
_ROUNDS = 5  # of asking the engine
_WORTH_ASKING = 0.03  # the least probability of a question whose rough value is replaced by the engine's
_DIGITS_MAY_ADD = 100  # times to the odds that a column or a list of whole numbers holds figures
_CERTAIN = 0.99999  # the probability of a question beside which no other is worth ranking
_BY_WORDS = 2  # the question that is likeliest without the digits comes after at most so many others
_FEWEST_MARKS = 2  # figures that show a page's decimal mark


class _Past(NamedTuple):
    """All that is kept of a figure of an earlier batch."""

    parts: Sequence[Part]
    posterior: Floats


def _usual_mark(claims: Sequence[Claim]) -> str | None:
    """The decimal mark of a page that shows one several times, and never the other."""
    marks = Counter[str]()
    for claim in claims:
        with suppress(BingoError):
            if not claim.may_be_no_figure and (claimed := read_figure(claim.claimed)).shows_mark:
                marks[claimed.readings[0].mark] += 1
    return next(iter(marks)) if len(marks) == 1 and marks.total() >= _FEWEST_MARKS else None


def _precise(claims: Sequence[Claim]) -> set[object]:
    """The figures with many digits, and the columns and lists that have one."""
    precise = set[object]()
    for claim in claims:
        with suppress(BingoError):
            if read_figure(claim.claimed).readings[0].digits >= PRECISE_DIGITS or not claim.is_prose:
                precise.add(claim.column or (None if claim.may_be_no_figure else claim))
    return precise


def lattices(claims: Sequence[Claim], folder: str, mark: str | None) -> Iterator[Lattice]:
    """Of those figures that have any candidates."""
    page, precise = Page(folder, mark or _usual_mark(claims)), _precise(claims)
    for claim in claims:
        with suppress(BingoError):
            if not (lattice := Lattice(claim, page, (claim.column or claim) in precise)).is_empty:
                yield lattice


def _through(weights: Floats, matrices: Sequence[Floats]) -> Floats:
    """Σ weights[i, j, k] · A[i, l] · B[j, m] · C[k, n], scaled so that it adds up to 1."""
    for matrix in matrices:
        weights = np.tensordot(weights, matrix, (0, 0))
    scaled: Floats = weights / weights.sum()
    return scaled


class Batch:
    """Figures that are weighed together. `past` has the earlier ones that they may follow."""

    def __init__(self, past: dict[Claim, _Past]) -> None:
        self._past, self.cells = past, 0
        self.lattices: dict[Claim, Lattice] = {}
        self._follows: dict[Claim, Claim | None] = {}
        self._transitions: dict[Claim, list[Floats]] = {}

    def add(self, lattice: Lattice) -> None:
        claim, follows = lattice.claim, lattice.claim.follows
        earlier = self.lattices.get(follows) or self._past.get(follows) if follows else None
        self._follows[claim] = follows if earlier else None
        previous = earlier.parts if earlier else [None] * len(lattice.parts)
        self._transitions[claim] = [transitions(*pair, claim) for pair in zip(lattice.parts, previous)]
        lattice.weigh()
        self.lattices[claim] = lattice
        self.cells += lattice.values.size

    def posteriors(self) -> dict[Claim, Floats]:
        # Backward: the likelihood of each figure's digits, and of those of all that follow it, given its state.
        onwards = {claim: lattice.likelihoods for claim, lattice in self.lattices.items()}
        given_previous = {}
        for claim in reversed(self.lattices):
            if (previous := self._follows[claim]) in onwards:
                given_previous[claim] = _through(onwards[claim], [each.T for each in self._transitions[claim]]) + 1e-200
                onwards[previous] = (product := onwards[previous] * given_previous[claim]) / product.max()
        # Forward: what all the other figures say of the previous state, carried through the transition.
        posteriors: dict[Claim, Floats] = {}
        for claim, previous in self._follows.items():
            if previous in posteriors:
                elsewhere = posteriors[previous] / given_previous[claim]
            else:
                elsewhere = self._past[previous].posterior if previous else np.ones((1, 1, 1))
            joint = _through(elsewhere, self._transitions[claim]) * onwards[claim] + 1e-300
            posteriors[claim] = joint / joint.sum()
        return posteriors


def _likeliest(lattice: Lattice, posterior: Floats, count: int) -> Iterator[tuple[Cell, float]]:
    """Questions with one answer add up. On a page the likeliest of them stands for all. Whole calls agree by luck."""
    of_questions = posterior * ~lattice.is_other * ~np.isnan(lattice.values)
    left = of_questions.copy()
    for _ in range(count):
        setup, size, asked = map(int, np.unravel_index(np.argmax(left), left.shape))
        cell = setup, size, asked
        if not left[cell]:
            return
        value, is_same = lattice.values[cell], np.zeros(left.shape, bool)
        is_call = lattice.state(cell).asked.kind.name in ("median", "quantile")
        if not (lattice.is_rough[cell] or is_call):
            is_same = np.isclose(lattice.values, value, rtol=1e-9, atol=0) & ~lattice.is_rough
        is_same[cell] = True
        yield cell, float(of_questions[is_same].sum())
        left[is_same if lattice.claim.quote else cell] = 0


def _ranked(batch: Batch, engine: Engine, count: int) -> Iterator[tuple[Lattice, Floats, Ranking]]:
    """Rough values are replaced by the engine's where they matter, until the ranking rests on none."""
    for rounds_left in reversed(range(_ROUNDS + 1)):
        posteriors, has_changed = batch.posteriors(), False
        best = {claim: list(_likeliest(each, posteriors[claim], count)) for claim, each in batch.lattices.items()}
        for claim, lattice in batch.lattices.items() if rounds_left else ():
            for cell, probability in best[claim]:
                is_wanted = lattice.is_rough[cell] and probability >= _WORTH_ASKING
                if is_wanted and (value := engine(lattice.fields(cell), probability)) is not None:
                    lattice.correct(cell, value)
                    has_changed = True
        if not has_changed:
            break
    for claim, lattice in batch.lattices.items():
        is_certain = bool(claim.quote) and any(probability > _CERTAIN for _, probability in best[claim])
        cells = best[claim][: 1 if is_certain else None]
        by_words = lattice.without_digits(posteriors[claim])
        for cell, _ in _likeliest(lattice, by_words, 1) if count > _BY_WORDS and not is_certain else ():
            if cell not in dict(cells[:_BY_WORDS]):
                cells = [*cells[:_BY_WORDS], (cell, float(posteriors[claim][cell])), *cells[_BY_WORDS:]]
        readings = [lattice.reading(cell, probability, by_words[cell]) for cell, probability in dict(cells).items()]
        with_digits = float(posteriors[claim][..., ~lattice.is_other].sum())
        yield lattice, posteriors[claim], Ranking(readings, max(with_digits, lattice.figure_probability))


def rank(
    claims: Sequence[Claim], engine: Engine, folder: str = "", mark: str | None = None, count: int = 4, least: float = 0
) -> dict[Claim, Ranking]:
    """The `count` likeliest questions of each figure that has any. `mark` is the decimal mark, if that is known.

    A whole number is left out if by its words it is a figure with less than the `least` probability.
    """
    followers = Counter(claim.follows for claim in claims)
    past: dict[Claim, _Past] = {}
    rankings: dict[Claim, Ranking] = {}

    def close(batch: Batch) -> Batch:
        for lattice, posterior, ranking in _ranked(batch, engine, count):
            rankings[claim := lattice.claim] = ranking
            past[claim] = _Past(lattice.parts, posterior)
            followers[claim.follows] -= 1
        for claim in [claim for claim in past if followers[claim] <= 0]:
            del past[claim]
        return Batch(past)

    batch = Batch(past)
    for lattice in lattices(claims, folder, mark):
        claim = lattice.claim
        if claim.may_be_no_figure and lattice.figure_probability < least / (_DIGITS_MAY_ADD if claim.column else 1):
            followers[claim.follows] -= 1
            continue
        batch.add(lattice)
        batch = close(batch) if batch.cells > _MOST_CELLS else batch
    close(batch)
    return rankings
