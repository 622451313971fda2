"""Players, games in progress and counted patterns in all three routes, against every deal and call order."""

import tomllib
from fractions import Fraction
from itertools import product
from math import inf

import pytest

from bingo_exact.exact.plan import WorkPlan, answer
from bingo_exact.exact.quantities import MEAN_SQUARE_HOLDERS
from bingo_exact.reading.halls import read_hall
from bingo_exact.reading.questions import read_question
from bingo_exact.results.played import Played
from bingo_exact.sampler.setup import Setup
from bingo_exact.symbolic.quantities.route import argue
from bingo_exact.tasks import Crew
from tests.brute import Tiny, balls_of, whole_games
from tests.exact.test_brute_force import agrees


def rows(card, marked):
    return [all(place in marked for place in card if place[0] == row) for row in sorted({r for r, _ in card})]


def corners(card, marked):
    lines = [sorted(place for place in card if place[0] == row) for row in (0, 1)]
    return all(line[end] in marked for line in lines for end in (0, -1))


WINS = {
    "row": lambda card, marked: any(rows(card, marked)),
    "top-row": lambda card, marked: rows(card, marked)[0],
    "bottom-line": lambda card, marked: rows(card, marked)[1],
    "full": lambda card, marked: len(marked) == len(card),
    "3 marks": lambda card, marked: len(marked) >= 3,
    "1 away from full": lambda card, marked: len(marked) >= len(card) - 1,
    "1 away from row": lambda card, marked: any(any(rows(card, marked | {place})) for place in card),
    "top-row and 3 marks": lambda card, marked: rows(card, marked)[0] and len(marked) >= 3,
    "corners": corners,
}
GAMES = {
    "2x2": Tiny((3, 3), ((1, 2), (1, 2))),
    "one band": Tiny((5,), ((1, 1), (1, 1))),
    "free": Tiny((2, 2, 2), ((1, 0, 3), (1, 2, 3))),
    "ticket": Tiny((2, 2, 2), ((1, 2, 3), (1, 2, 3)), 2),
}
KNOWLEDGE = {"fresh": ((), 0), "none by 2": ((), 2), "one out": (((0, 1),), 0), "out and none by": (((0, 0),), 2)}
PLAYED = [
    *((game, "row") for game in GAMES),
    ("2x2", "3 marks"),
    ("2x2", "top-row and 3 marks"),
    ("free", "1 away from full"),
    ("ticket", "3 marks"),
    ("ticket", "corners"),
]


def fields(name, pattern, knowledge="fresh", known=()):
    game, (called, none_by) = GAMES[name], KNOWLEDGE[knowledge]
    number = {ball: n for n, ball in enumerate(balls_of(game), 1)}
    grids = [
        [[number.get(card.get((r, c))) for c in range(len(row))] for r, row in enumerate(game.cells)] for card in known
    ]
    words = {"game": tomllib.loads(game.toml()), "pattern": pattern, "none_by": none_by}
    return words | {"called": [number[ball] for ball in called], "my_cards": grids or None}


def hold(words, expected, derivable=True):
    """Each (question, fraction) holds in the exact route, in the derivation, and within the sampler's interval."""
    played = Played(Setup(read_hall(words)), 4000, 1, Crew(1))
    for asked, fraction in expected:
        question = read_question(words | asked)
        agrees(answer(question), fraction)
        sample = played.estimate(question, 1e-7)
        assert sample.low <= fraction <= sample.high, asked
        if derivable:
            assert argue(question).number() == fraction, asked


def mean_of(law):
    return lambda function: sum((function(cards) * chance for cards, chance in law.items()), Fraction(0))


def end(cards):
    return min(map(min, cards))


def winners(cards):
    return sum(card[0] == end(cards) for card in cards)


def length_figures(mean):
    average = mean(end)
    level = next(t for t in range(9) if mean(lambda cards, t=t: end(cards) <= t) >= Fraction(4, 5))
    return [
        ({"quantity": "mean"}, average),
        ({"quantity": "variance"}, mean(lambda cards: (end(cards) - average) ** 2)),
        ({"level": "80%"}, level),
        ({"from_call": 2, "by": 3}, mean(lambda cards: 2 <= end(cards) <= 3)),
        *(({"by": t}, mean(lambda cards, t=t: end(cards) <= t)) for t in (1, 4)),
        ({"on": 4}, mean(lambda cards: end(cards) == 4)),
        ({"on": 3, "given_none": True}, mean(lambda cards: end(cards) == 3) / mean(lambda cards: end(cards) >= 3)),
    ]


def player_figures(mean, held):
    def mine(cards):
        return sum(card[0] == end(cards) for card in cards[:held])

    return [
        ({"quantity": "win"}, mean(lambda cards: mine(cards) > 0)),
        ({"quantity": "alone"}, mean(lambda cards: mine(cards) == winners(cards))),
        ({"quantity": "share"}, mean(lambda cards: Fraction(mine(cards), winners(cards)))),
    ]


def has_derivation(name, pattern):
    return name != "ticket" or pattern == "row"


@pytest.mark.parametrize(("cards", "model"), [(1, "dealt"), (3, "dealt"), (3, "independent")])
@pytest.mark.parametrize("knowledge", KNOWLEDGE)
@pytest.mark.parametrize(("name", "pattern"), PLAYED)
def test_unknown_cards(name, pattern, knowledge, cards, model):
    mean = mean_of(whole_games(GAMES[name], [WINS[pattern]], cards, (), *KNOWLEDGE[knowledge], model == "dealt"))
    held = min(2, cards)
    expected = [
        *length_figures(mean),
        *player_figures(mean, held),
        ({"quantity": "winners"}, mean(winners)),
        ({"k": 1}, mean(lambda hall: winners(hall) == 1)),
        ({"k": 1, "on": 3}, mean(lambda hall: (winners(hall), end(hall)) == (1, 3))),
    ]
    words = fields(name, pattern, knowledge) | {"cards": cards, "model": model, "mine": held}
    hold(words, expected, has_derivation(name, pattern))


@pytest.mark.parametrize(("held", "others"), [(1, 0), (1, 2), (2, 0), (2, 1), (3, 2)])
@pytest.mark.parametrize("knowledge", ["fresh", "out and none by"])
@pytest.mark.parametrize(("name", "pattern"), [*PLAYED[:5], ("free", "full"), ("ticket", "corners")])
def test_printed_cards(name, pattern, knowledge, held, others):
    known = [GAMES[name].cards()[index] for index in (0, 1, 5)[:held]]
    mean = mean_of(whole_games(GAMES[name], [WINS[pattern]], others, known, *KNOWLEDGE[knowledge]))
    words = fields(name, pattern, knowledge, known) | {"cards": held + others}
    hold(words, length_figures(mean) + player_figures(mean, held), has_derivation(name, pattern) or not others)


@pytest.mark.parametrize("cards", [1, 3])
@pytest.mark.parametrize("knowledge", KNOWLEDGE)
@pytest.mark.parametrize(
    ("name", "pattern", "against"),
    [
        *((game, "top-row", "bottom-line") for game in GAMES),
        ("2x2", "top-row", "3 marks"),
        ("ticket", "3 marks", "top-row"),
    ],
)
def test_races(name, pattern, against, knowledge, cards):
    game = GAMES[name]._replace(is_sorted=cards == 1)
    mean = mean_of(whole_games(game, [WINS[pattern], WINS[against]], cards, (), *KNOWLEDGE[knowledge]))
    expected = [
        ({"quantity": "first"}, mean(lambda hall: min(b for _, b in hall) > end(hall))),
        ({"quantity": "second"}, mean(lambda hall: not winners(hall))),
        ({"quantity": "among"}, mean(lambda hall: winners(hall) > 0)),
        ({"quantity": "holders"}, mean(winners)),
    ]
    words = fields(name, pattern, knowledge) | {"against": against, "cards": cards}
    hold(words, expected, derivable=name != "ticket")
    agrees(
        WorkPlan([]).value_by(MEAN_SQUARE_HOLDERS, read_question(words | {"quantity": "holders"})),
        mean(lambda hall: winners(hall) ** 2),
    )


@pytest.mark.parametrize("knowledge", ["fresh", "one out"])
@pytest.mark.parametrize(("name", "pattern"), PLAYED)
def test_infinitely_many_cards_are_all_the_cards(name, pattern, knowledge):
    game = GAMES[name]
    mean = mean_of(whole_games(game, [WINS[pattern]], 0, game.cards(), *KNOWLEDGE[knowledge]))
    hold(
        fields(name, pattern, knowledge) | {"cards": inf},
        [({"quantity": "mean"}, mean(end))],
        has_derivation(name, pattern),
    )


@pytest.mark.parametrize(("name", "pattern"), [*PLAYED, ("ticket", "1 away from row"), ("free", "top-row")])
def test_marks(name, pattern):
    game, expected = GAMES[name], []
    cells = len(game.cards()[0])
    reaching = [lambda card, marked, k=k: len(marked) >= k for k in range(1, cells + 1)]
    mean = mean_of(whole_games(game, [WINS[pattern], *reaching], 1))
    for call, k in product((2, 3, 4), range(cells + 2)):

        def has(hall, call=call, k=k):
            return sum(time <= call for time in hall[0][1:]) == k

        expected.append(({"quantity": "marks", "by": call, "k": k}, mean(has)))
        expected.append(({"quantity": "marks", "on": call, "k": k}, mean(lambda h, c=call: h[0][0] == c and has(h))))
    hold(fields(name, pattern), expected)
