"""The public names. Type checkers read this list, and `__init__.py` imports each name from it on first use."""

from . import formulas as formulas
from .arithmetic.value import Value as Value
from .claims.check import check as check
from .claims.identify import Identified as Identified, identify as identify
from .claims.judge.verdict import Verdict as Verdict
from .claims.verdicts import Verdicts as Verdicts
from .errors import (
    BingoError as BingoError,
    BingoWarning as BingoWarning,
    IgnoredWarning as IgnoredWarning,
    LimitError as LimitError,
)
from .evening.kit import Cards as Cards, cards as cards
from .evening.plan import Plan as Plan, plan as plan
from .exact.infinite.markov import Chain as Chain
from .output.grid import Grid as Grid
from .results.answers.contest import Contest as Contest
from .results.answers.odds import Odds as Odds, odds as odds
from .results.answers.pay import ParSheet as ParSheet, pay as pay
from .results.answers.player import Player as Player, player as player
from .results.answers.race import Race as Race, race as race
from .results.answers.solve import Solution as Solution, solve as solve
from .results.answers.winners import Winners as Winners, winners as winners
from .results.derivations.derivation import Derivation as Derivation
from .results.derivations.derive import derive as derive
from .results.exercises.sheet import Exercises as Exercises, exercises as exercises
from .results.observed.report import ObservedGames as ObservedGames
from .results.simulation.each import Games as Games
from .results.simulation.sampled_contest import SampledContest as SampledContest
from .results.simulation.simulate import Simulation as Simulation, simulate as simulate
from .results.tables.table import table as table
from .results.verification.verify import Verification as Verification, verify as verify
from .sampler.estimates import Estimate as Estimate

__version__: str
