"""Wild numbers, strips and later places, against every deal and call order of tiny games, in all three routes."""

from fractions import Fraction
from math import inf

import pytest

import bingo_exact as bingo
from bingo_exact.errors import ImpossibleError
from bingo_exact.exact.plan import answer
from bingo_exact.reading.questions import read_question
from bingo_exact.results.played import Played
from bingo_exact.sampler.setup import Setup
from bingo_exact.symbolic.quantities.route import argue
from bingo_exact.tasks import Crew
from tests.brute import Tiny
from tests.brute_as_played import course, every_marking, halls, halls_of_strips, mean_of, numbered

BANDED, ONE_BAND = Tiny((3, 4), ((1, 2), (1, 2))), Tiny((5,), ((1, 1), (1, 1)))
STRIP = Tiny((3, 3, 2), ((1, 2, 3), (1, 2, 3)), 2)
ROWS, COLUMN = ("XX/..", "../XX"), ("X./X.",)
CARD = (((0, 0), 1), ((0, 1), 5), ((1, 0), 2), ((1, 1), 6))
OTHER_CARD = (((0, 0), 3), ((0, 1), 4), ((1, 0), 1), ((1, 1), 5))
WILDS = [(1, 5), "parity"]


def words_of(game, pattern, wild=(), called=(), **more):
    keys = {"bands": list(game.bands), "cells": [list(row) for row in game.cells]}
    keys |= {"per_row": game.per_row} if game.per_row else {}
    return {"game": keys, "pattern": " or ".join(pattern), "wild": wild or None, "called": called or None} | more


def first_win(hall):
    return min(card.call for card in hall)


def winners(cards, hall):
    return sum(card.call == first_win(hall) for card in cards)


def always(hall):
    return True


def of_the_length(call_of, calls):
    """Each question's words, what it measures in a game, and what it takes as given."""
    yield {"quantity": "mean"}, call_of, always
    for t in calls:
        yield {"by": t}, lambda hall, t=t: call_of(hall) <= t, always
        yield {"on": t}, lambda hall, t=t: call_of(hall) == t, always
        yield {"on": t, "given_none": True}, lambda hall, t=t: call_of(hall) == t, lambda hall, t=t: call_of(hall) >= t


def of_the_winners(calls):
    yield {"quantity": "winners"}, lambda hall: winners(hall, hall), always
    for k in (1, 2):
        yield {"k": k}, lambda hall, k=k: winners(hall, hall) == k, always
    for t in calls:
        yield {"quantity": "winners", "on": t}, lambda hall: winners(hall, hall), lambda hall, t=t: first_win(hall) == t
        yield (
            {"k": 1, "on": t, "given_none": True},
            lambda hall, t=t: first_win(hall) == t and winners(hall, hall) == 1,
            lambda hall, t=t: first_win(hall) >= t,
        )


def of_a_player(held, **words):
    yield {"quantity": "win", **words}, lambda hall: winners(hall[:held], hall) > 0, always
    yield {"quantity": "alone", **words}, lambda hall: not winners(hall[held:], hall), always
    yield {"quantity": "share", **words}, lambda hall: Fraction(winners(hall[:held], hall), winners(hall, hall)), always


def of_playing_on(calls):
    for t in calls:
        yield {"quantity": "finished", "by": t}, lambda hall, t=t: sum(card.call <= t for card in hall), always
        for k in (0, 2):
            yield (
                {"quantity": "finished", "by": t, "k": k},
                lambda hall, t=t, k=k: sum(c.call <= t for c in hall) == k,
                always,
            )


def of_a_race(rival):
    def other(hall):
        return min(card.rival for card in hall)

    words = {"against": " or ".join(rival)}
    yield {"quantity": "first", **words}, lambda hall: first_win(hall) < other(hall), always
    yield {"quantity": "tie", **words}, lambda hall: first_win(hall) == other(hall), always
    yield {"quantity": "advantage", **words}, lambda h: (first_win(h) < other(h)) - (first_win(h) > other(h)), always
    yield {"quantity": "holders", **words}, lambda hall: winners(hall, hall) * (first_win(hall) <= other(hall)), always


def holds_in_every_route(words, weights, questions, exact=True, derived=True):
    start, played = max(words.get("none_by") or 0, len(words["called"] or ())), {}
    for own, measure, given in questions:

        def condition(hall, given=given, is_race="against" in own):
            end = min(first_win(hall), *(card.rival for card in hall)) if is_race else first_win(hall)
            return given(hall) and (not start or end > start)

        if (true := mean_of(weights, measure, condition)) is None:
            with pytest.raises(ImpossibleError):
                answer(read_question(words | own))
            continue
        question = read_question(words | own)
        if exact:
            value = answer(question)
            assert value.enclosure().holds(true) and value.enclosure(30).holds(true) and value.exact == true, own
            assert value.enclosure().sharp(8) or not true or "advantage" in own.values(), own
        else:
            with pytest.raises(bingo.LimitError, match="estimate it with: simulate"):
                answer(question)
        if exact and derived:
            assert argue(question).number() == true, own
        games = played.setdefault(question.hall, Played(Setup(question.hall), 20_000, 1, Crew(1)))
        sample = games.estimate(question, alpha=1e-6)
        assert sample.low <= true <= sample.high, own


@pytest.mark.parametrize(("cards", "model"), [(1, "dealt"), (2, "dealt"), (2, "independent")])
@pytest.mark.parametrize("wild", WILDS)
@pytest.mark.parametrize("game", [BANDED, ONE_BAND], ids=["banded", "one band"])
def test_wild_numbers(game, wild, cards, model):
    weights, calls = halls(game, ROWS, COLUMN, cards, wild, shared_order=model == "dealt"), range(wild == "parity", 4)
    words = words_of(game, ROWS, wild, cards=cards, model=model)
    questions = [
        *of_the_length(first_win, calls),
        *of_the_winners(calls),
        *of_a_player(1, mine=1),
        *of_playing_on(range(5)),
    ]
    holds_in_every_route(words, weights, questions)
    holds_in_every_route(words, weights, of_a_race(COLUMN), derived=model == "dealt")


@pytest.mark.parametrize("known", [{"called": (4,)}, {"called": (2, 7)}, {"none_by": 1}])
@pytest.mark.parametrize("wild", WILDS)
def test_wild_numbers_in_a_game_in_progress(wild, known):
    weights, calls = halls(BANDED, ROWS, COLUMN, 2, wild, known.get("called", ())), range(3, 5)
    questions = [*of_the_length(first_win, calls), *of_the_winners(calls), *of_a_player(1, mine=1), *of_a_race(COLUMN)]
    holds_in_every_route(words_of(BANDED, ROWS, wild, cards=2, **known), weights, questions)


@pytest.mark.parametrize("dealt", [0, 2])
@pytest.mark.parametrize("printed", [(CARD,), (CARD, OTHER_CARD)], ids=["one", "two"])
@pytest.mark.parametrize("wild", [(1, 5), (2, 4), "parity"])
def test_wild_numbers_with_printed_cards(wild, printed, dealt):
    rows = [[[ball for (row, _), ball in card if row == own] for own in (0, 1)] for card in printed]
    words = words_of(BANDED, ROWS, wild, cards=len(printed) + dealt, my_cards=rows)
    questions = [*of_the_length(first_win, range(1, 4)), *of_a_player(len(printed))]
    holds_in_every_route(words, halls(BANDED, ROWS, COLUMN, dealt, wild, known=printed), questions, derived=False)


@pytest.mark.parametrize("wild", [(1,), "parity"])
def test_wild_numbers_among_infinitely_many_cards(wild):
    deals, pattern = [numbered(BANDED, card) for card in BANDED.cards()], ("XX/X.",)
    weights = {}
    for calls, orders in every_marking(7, wild).items():
        hall = frozenset(course(card, calls, pattern, (".X/XX",)) for card in deals)
        weights[hall] = weights.get(hall, 0) + orders
    questions = [*of_the_length(first_win, range(1, 4)), *list(of_a_race((".X/XX",)))[:3]]
    holds_in_every_route(words_of(BANDED, pattern, wild, cards=inf), weights, questions)


def place_of(place):
    return lambda hall: sorted(card.call for card in hall)[place - 1]


@pytest.mark.parametrize("place", [2, 3])
@pytest.mark.parametrize(
    ("game", "more", "exact"),
    [
        *((game, {}, True) for game in (BANDED, ONE_BAND)),
        *((BANDED, {"wild": wild}, True) for wild in WILDS),
        *((game, {"called": (1, 4)}, True) for game in (BANDED, ONE_BAND)),
        (BANDED, {"called": (2,), "wild": (5,)}, True),
        (BANDED, {"model": "independent"}, True),
        (BANDED, {"model": "independent", "none_by": 2}, True),
        (ONE_BAND, {"none_by": 2}, True),
        (BANDED, {"none_by": 2}, False),
    ],
)
def test_play_past_the_first_winner(game, more, exact, place):
    weights = halls(game, ROWS, (), 3, more.get("wild", ()), more.get("called", ()), (), "model" not in more)
    words = words_of(game, ROWS, cards=3, **more)
    holds_in_every_route(words | {"place": place}, weights, of_the_length(place_of(place), range(3, 6)), exact)
    holds_in_every_route(words, weights, of_playing_on([1, 1 + place]), exact)


@pytest.mark.parametrize(
    ("more", "exact"),
    [({}, True), *(({"wild": w}, True) for w in WILDS), ({"called": (1,)}, True), ({"called": (1, 4)}, False)],
)
def test_complete_shapes(more, exact):
    weights = halls(BANDED, ROWS, (), 2, more.get("wild", ()), more.get("called", ()), by_shape=True)
    questions = [
        (
            {"quantity": "shapes", "by": t},
            lambda hall, t=t: sum(call <= t for card in hall for call in card.shapes),
            always,
        )
        for t in (0, 3, 7)
    ]
    holds_in_every_route(words_of(BANDED, ROWS, cards=2, **more), weights, questions, exact)


FULL, LINE, TOP = ("XXX/XXX",), ("XXX/...", ".../XXX"), ("XXX/...",)


@pytest.mark.parametrize("more", [{}, {"called": (1, 7)}, {"none_by": 4}, {"wild": (2, 4)}])
@pytest.mark.parametrize("strips", [1, 3])
def test_a_full_house_among_strips(strips, more):
    weights = halls_of_strips(STRIP, FULL, (), strips, more.get("wild", ()), more.get("called", ()))
    questions = [*of_the_length(first_win, range(5, 8)), *of_the_winners([5]), *of_a_player(2, mine=2)]
    words = words_of(STRIP, FULL, cards=2 * strips, strips=True, **more)
    holds_in_every_route(words, weights, questions, derived=not more)


def test_lines_in_one_strip_are_exact_and_in_two_are_sampled():
    words = words_of(STRIP, LINE, cards=2, strips=True)
    questions = [*of_the_length(first_win, range(2, 6)), *of_the_winners([3])]
    holds_in_every_route(words, halls_of_strips(STRIP, LINE, TOP, 1), questions)
    holds_in_every_route(words, halls_of_strips(STRIP, LINE, TOP, 1), of_a_race(TOP), derived=False)
    two = halls_of_strips(STRIP, LINE, (), 2)
    holds_in_every_route(words | {"cards": 4}, two, of_the_length(first_win, [3]), exact=False)
    holds_in_every_route(words | {"cards": 4}, two, list(of_playing_on([4]))[:1])


@pytest.mark.parametrize("rule", ["highest", "all"])
@pytest.mark.parametrize("wild", WILDS)
def test_a_pay_table_with_wild_numbers(wild, rule):
    prizes = [{"pattern": " or ".join(ROWS), "within": 2, "pays": 3}, {"pattern": COLUMN[0], "within": 3, "pays": 5}]
    weights = halls(BANDED, ROWS, COLUMN, 1, wild)

    def payout(hall):
        made = [3 * (hall[0].call <= 2), 5 * (hall[0].rival <= 3)]
        return sum(made) if rule == "all" else max(made)

    words = words_of(BANDED, ROWS, wild, pay=prizes, rule=rule) | {"pattern": None}
    questions = [({"quantity": "return"}, payout, always), ({"quantity": "hit"}, lambda hall: payout(hall) > 0, always)]
    holds_in_every_route(words, weights, questions, derived=False)
    variance = mean_of(weights, lambda hall: payout(hall) ** 2) - mean_of(weights, payout) ** 2
    assert answer(read_question(words | {"quantity": "pay_sd"})) ** 2 == variance


@pytest.mark.parametrize("wild", WILDS)
def test_marks_with_wild_numbers(wild):
    cells = ("X./..", ".X/..", "../X.", "../.X")
    questions = [
        (
            {"quantity": "marks", "by": 2, "k": k},
            lambda hall, k=k: sum(call <= 2 for call in hall[0].shapes) == k,
            always,
        )
        for k in range(5)
    ]
    holds_in_every_route(
        words_of(BANDED, ROWS, wild), halls(BANDED, cells, (), 1, wild, by_shape=True), questions, derived=False
    )


def test_a_tiny_chance_of_a_late_place_keeps_its_digits():
    one = bingo.odds(game="loteria", pattern="full", by=16).exact  # 1 in C(54, 16), and the boards are independent
    late = bingo.odds(game="loteria", pattern="full", cards=40, place=39, by=16)
    assert late.enclosure().holds(one**40 + 40 * one**39 * (1 - one)) and late.enclosure().sharp(10)
    assert bingo.odds(pattern="full", cards=10**6, place=30, by=24).enclosure().sharp(8)


@pytest.mark.parametrize(
    ("words", "figure"),
    [
        ({"wild": "last-digit"}, "9.58421430947"),
        ({"wild": "last-digit", "by": 1}, "0.0265779326315"),
        ({"wild": "7,17,27,37,47,57,67"}, "8.93105473536"),
        ({"wild": "7,17,27,37,47,57,67", "by": 0}, "0.0254836975392"),
        ({"wild": "parity", "pattern": "full"}, "26.8470845824"),
        ({"wild": "even", "cards": 1}, "7.02099431324"),
        ({"wild": "even", "cards": 1, "by": 0}, "0.307813200550"),
        ({"place": 2}, "19.2671447054"),
        ({"place": 3}, "21.2174649728"),
        ({"quantity": "finished", "by": 20}, "2.28744533459"),
        ({"quantity": "finished", "by": 20, "k": 2}, "0.250768734188"),
        ({"quantity": "shapes", "by": 20}, "2.31310608312"),
        ({"game": "uk90", "strips": True, "cards": 6, "pattern": "line"}, "46.5641060451"),
        ({"game": "uk90", "strips": True, "cards": 6, "pattern": "two-lines"}, "65.3828152987"),
        ({"game": "uk90", "strips": True, "cards": 6, "pattern": "full"}, "77.5348793272"),
        ({"game": "uk90", "strips": True, "cards": 48, "pattern": "full"}, "69.3153359210"),
        ({"game": "uk90", "strips": True, "cards": 600, "pattern": "full"}, "59.9436583984"),
    ],
)
def test_real_games_match_an_enumeration_of_every_marking(words, figure):
    """The figures come from a separate program, which goes through every marking of a card."""
    question = read_question({"cards": 100, "quantity": "by" if "by" in words else "mean"} | words)
    assert answer(question).digits(12) == figure
