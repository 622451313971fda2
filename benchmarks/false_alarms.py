"""How often `verify --observed` fails games that do follow the law, and how often it catches the shortcut.

Run `python -m benchmarks.false_alarms`. Every game is played by the sampler, which shares no code with the exact law.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click
import numpy as np

from bingo_exact.reading.halls import read_hall
from bingo_exact.reading.observed import Outcome
from bingo_exact.results.observed.fit import MISFIT_BELOW, Fit, Laws
from bingo_exact.results.played import Played
from bingo_exact.sampler.setup import Setup
from bingo_exact.tasks import Crew, all_cores

Words = Mapping[str, Any]

_HUNDRED = [{"cards": 100}]
_A_SEASON = [{"pattern": pattern, "cards": cards} for pattern in ("line", "full") for cards in (20, 40, 60, 80, 120)]
_POOL_TO_LOG = 2000  # so that the pool's own error is too small for any one log to show


def p_values(halls: Sequence[Words], games: int, logs: int, pool: int, **played_as: Any) -> Iterator[float]:
    """Of logs that have so many `games` in each hall, drawn from a `pool` of played games."""
    random, pools = np.random.default_rng(1), {}
    for seed, words in enumerate(halls):
        endings = Played(Setup(read_hall({**words, **played_as})), pool, seed, Crew(all_cores())).endings()
        hall = read_hall(words)
        pools[hall] = [Outcome(hall, each.call, each.winners) for each in endings], np.array(list(endings.values()))
    laws = Laws(list(pools))
    for _ in range(logs):
        log = Counter[Outcome]()
        for outcomes, counts in pools.values():
            log.update(
                {outcome: n for outcome, n in zip(outcomes, random.multinomial(games, counts / pool).tolist()) if n}
            )
        yield Fit(log, laws).p


@click.command()
@click.option("--logs", default=30_000, help="For each row of false alarms.")
def main(logs: int) -> None:
    rows: dict[str, tuple[Sequence[Words], int, int, Words]] = {
        "10 games of 100 cards": (_HUNDRED, 10, logs, {}),
        "200 games of 100 cards": (_HUNDRED, 200, logs, {}),
        "10,000 games of 100 cards": (_HUNDRED, 10_000, logs, {}),
        "200 games in 10 halls": (_A_SEASON, 20, logs, {}),
        "3,000 games by the shortcut": (_HUNDRED, 3000, 1000, {"model": "independent"}),
        "100,000 games by the shortcut": (_HUNDRED, 100_000, 1000, {"model": "independent"}),
    }
    for name, (halls, games, count, played_as) in rows.items():
        pool = 10**6 if played_as else max(10**6, games * _POOL_TO_LOG)
        found = np.array(list(p_values(halls, games, count, pool, **played_as)))
        shares = ", ".join(f"p < {level}: {(found < level).mean():.3%}" for level in (MISFIT_BELOW, 0.01, 0.05))
        click.echo(f"{name} ({count:,} logs): {shares}")


if __name__ == "__main__":
    main()
