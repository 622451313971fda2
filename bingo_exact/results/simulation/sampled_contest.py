"""`simulate --among`: a race of several patterns, from played games."""

from collections.abc import Sequence

from ...model.question import Question
from ...output.blocks import Block, Cell, Record
from ...sampler.estimates import Estimate
from ..answers.several_patterns import SeveralPatterns
from ..played import Played, sampled_cells


class SampledContest(SeveralPatterns[Estimate]):
    """Several patterns, each raced against all the rest. Each attribute is a dictionary of `Estimate`s by pattern."""

    def __init__(self, races: Sequence[Played]) -> None:
        self._races = {race.setup.hall: race for race in races}
        super().__init__(list(self._races))
        self.games, self.seed = races[0].games, races[0].seed
        self._estimates = {question: self._races[question.hall].estimate(question) for question in self._questions}
        for race in races:
            race.work_here()

    def _answer(self, question: Question) -> Estimate:
        return self._estimates[question]

    def records(self) -> list[Record]:
        return [self._races[question.hall].record(question, sample) for question, sample in self._estimates.items()]

    def _caveats(self) -> list[str]:
        return [f"Sampled, not exact: {self.games:,} games with seed {self.seed}. The 95% intervals are in brackets."]

    def _blocks(self) -> list[Block]:
        def cell(question: Question) -> Cell:
            value, interval = sampled_cells(self._estimates[question], question.meaning.is_chance)
            return Cell(f"{value.text} ({interval.text})")

        return [self._table("Pattern", cell, self._halls), *self._caveats()]
