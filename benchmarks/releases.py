"""The sampler beside that of another release: python -m benchmarks.releases PYTHON

PYTHON is an interpreter with that release installed. The targets are against 4a21549, whose sampler was compiled.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from tabulate import tabulate

# What to play, the games, and the most that it may take as a share of the other release's time.
_HALLS: list[tuple[dict[str, Any], int, float]] = [
    ({"cards": 100}, 200_000, 2.5),
    ({"cards": 1}, 3_000_000, 2.5),
    ({"cards": 10_000}, 2048, 2.5),
    ({"cards": 100, "pattern": "full"}, 200_000, 2.5),
    ({"cards": 100, "model": "independent"}, 30_000, 2.5),
    ({"cards": "inf"}, 3_000_000, 2.5),
    ({"game": "square", "cards": 100, "against": "column"}, 200_000, 2.5),
    ({"game": "loteria", "cards": 100}, 200_000, 2.5),
    ({"game": "bingo30", "cards": 10}, 3_000_000, 2.5),
    ({"game": "uk90", "cards": 48}, 100_000, 2.5),
    ({"cards": 100, "sorted": True}, 100_000, 1 / 3),
    ({"game": "uk90", "cards": 48, "sorted": True}, 100_000, 1 / 3),
    ({"set": "us75.csv"}, 300_000, 1 / 3),
    ({"set": "uk90.csv"}, 300_000, 1 / 3),
    ({"game": "uk90", "cards": 48, "strips": True}, 50_000, 2),
]
_TIMER = """import json, sys, time, bingo_exact as bingo
hall, games = json.loads(sys.argv[1]), int(sys.argv[2])
bingo.simulate(**hall, games=10)
def timed():
    start = time.perf_counter()
    mean = bingo.simulate(**hall, games=games, seed=1).estimate("mean")
    return time.perf_counter() - start, mean.value, mean.error
print(json.dumps(min(timed() for _ in range(3))))"""


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for game in ("us75", "uk90"):
            words = f"-m bingo_exact cards --game {game} --cards 120 --seed 1 --format csv"
            Path(folder, f"{game}.csv").write_bytes(subprocess.check_output([sys.executable, *words.split()]))
        for hall, games, most in _HALLS:
            (ours, mean, error), (theirs, their_mean, _) = (
                json.loads(subprocess.check_output([python, "-c", _TIMER, json.dumps(hall), str(games)], cwd=folder))
                for python in (sys.executable, os.path.abspath(sys.argv[1]))
            )
            if abs(mean - their_mean) > 3 * error:
                raise SystemExit(f"the two sides disagree: {hall}")
            words = " ".join(f"{word}={value}" for word, value in hall.items())
            rows.append([words, ours, theirs, ours / theirs, most, "met" if ours / theirs <= most else "MISSED"])
    print(tabulate(rows, ["Hall", "Ours, s", "Theirs, s", "Ratio", "At most", ""], "github", ".2f"))


if __name__ == "__main__":
    main()
