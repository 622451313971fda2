import tracemalloc
from collections import Counter

import pytest
from scipy.stats import binom, chisquare

import bingo_exact as bingo
from bingo_exact.model.question import Question
from bingo_exact.reading.halls import read_hall
from bingo_exact.sampler.estimates import proportion
from bingo_exact.sampler.play import Ending, play_block
from bingo_exact.sampler.quantities import estimate
from bingo_exact.sampler.setup import Setup
from tests.brute import Tiny, endings, finishing_calls


def follows(counts, law):
    assert set(counts) <= set(law)
    assert chisquare([counts[key] for key in law], [float(p) * counts.total() for p in law.values()]).pvalue > 1e-4


@pytest.mark.parametrize("model", ["dealt", "independent"])
@pytest.mark.parametrize("game", [Tiny((3, 4), ((1, 2), (1, 2))), Tiny((2, 2, 3), ((1, 2, 3), (1, 2, 3)), 2)])
def test_played_games_follow_the_enumerated_law(game, model, write):
    first, second = (
        ("X" * len(game.bands) + "/" + "." * len(game.bands),),
        ("." * len(game.bands) + "/" + "X" * len(game.bands),),
    )
    law = endings(finishing_calls(game, first, second), 3, model)
    fields = {"game": write("tiny.toml", game.toml()), "pattern": first[0], "cards": 3, "model": model}
    shared, raced = Counter(), Counter()
    for (call, winners, rival), chance in law.items():
        shared[Ending(call, winners, "first")] += chance
        raced[
            Ending(
                min(call, rival),
                winners * (call <= rival),
                "first" if call < rival else "second" if rival < call else "tie",
            )
        ] += chance
    follows(play_block(Setup(read_hall(fields)), 1, 0, 50_000), shared)
    follows(play_block(Setup(read_hall(fields | {"against": second[0]})), 1, 0, 50_000), raced)


def test_sorted_columns_make_cards_alike(write):
    # With two numbers a column, every sorted card is the same card.
    hall = {"game": write("two.toml", "bands = [2, 2]\nrows = 2"), "pattern": "top-row", "cards": 5, "games": 500}
    assert bingo.simulate(**hall, sorted=True).estimate("winners").value == 5
    assert bingo.simulate(**hall, seed=1).estimate("winners").value < 3


def test_the_tickets_of_one_strip_never_share_a_win():
    assert bingo.simulate(game="uk90", cards=6, strips=True, games=2000).estimate(k=1).value == 1


def test_a_fixed_set_gives_the_odds_of_those_very_cards(write, cli):
    game = write("row.toml", "bands = [3, 3]\nrows = 1")
    # Cards (1, 4) and (1, 5): two calls win when they are one of those two pairs of the fifteen.
    cards = write("cards.csv", "My cards\n\nSerial;R1C1;R1C2\n#1;1.0;4\nB;1;5\n;;\nPrinted in May\n")
    [record] = cli("simulate --by 2 --games 40000 --seed 1 --format json --game", game, "--set", cards).records
    assert (record["cards"], record["method"], record["digits"]) == (2, "sampled", None)
    assert abs(record["value"] - 2 / 15) < 2 * record["error"] < 0.01


def test_simulate_reads_the_set_that_cards_wrote(cli, tmp_path):
    cli("cards --game uk90 --cards 6 --seed 3 --output", path := tmp_path / "set.csv")
    [record] = cli("simulate --k 1 --games 500 --format json --set", path).records
    assert (record["game"], record["cards"], record["value"]) == ("uk90", 6, 1)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,4\n1,1", "line 2: row 1, column 2 holds '1'"),
        ("a,1,4\na,2,5", "used twice"),
        ("1,4,2,5", "cannot tell which"),
        ("", "no cards"),
    ],
)
def test_a_bad_set_of_cards_is_explained(rows, message, write, cli):
    cli("simulate --game", write("row.toml", "bands = [3, 3]\nrows = 1"), "--set", write("c.csv", rows)).refused(
        message
    )


def test_a_seed_gives_one_result_for_any_number_of_workers():
    results = [bingo.simulate(cards=3, games=200_000, seed=5, workers=n).records() for n in (1, 2, 5)]
    assert results[0] == results[1] == results[2] != bingo.simulate(cards=3, games=200_000, seed=6).records()


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        bingo.simulate(game="bingo30", games=games, workers=1)
        return (tracemalloc.get_traced_memory()[1], tracemalloc.stop())[0]

    peak(10)
    assert peak(3_000_000) < 1.5 * peak(200_000)


@pytest.mark.parametrize("chance", [0.001, 0.02, 0.5])
def test_a_chances_interval_covers_even_a_rare_event(chance):
    covered = [hits for hits in range(201) if (i := proportion(hits, 200, 0.05)).low <= chance <= i.high]
    assert binom.pmf(covered, 200, chance).sum() >= 0.95


def test_an_event_never_seen_still_has_an_error():
    never = bingo.simulate(pattern="full", games=1000).estimate(by=30)
    assert (never.value, never.error) == (0, pytest.approx(1 - 0.025 ** (1 / 1000)))


def test_intervals_for_means_cover_about_95_percent():
    hall = read_hall({"pattern": "corners"})
    means = [estimate(play_block(Setup(hall), seed, 0, 2048), Question(hall, "mean")) for seed in range(300)]
    assert 0.93 < sum(mean.low <= 4 * 76 / 5 <= mean.high for mean in means) / 300 < 0.995


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate --games 0", "at least 1"),
        ("simulate --games 1e17", "fewer --games"),
        ("simulate --cards 1e9", "--cards inf"),
        ("simulate --strips", "no strips"),
        ("simulate --seed x", "whole number"),
        ("simulate --against row --quantity winners", "without --against"),
        ("verify --by 99", "past the last ball"),
    ],
)
def test_bad_input(cli, words, message):
    cli(words).refused(message)
