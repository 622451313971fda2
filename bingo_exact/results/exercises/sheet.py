"""`exercises`: a sheet of practice questions, and its key."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Unpack

from ...arithmetic.value import Value
from ...errors import BingoError, ImpossibleError, LimitError, as_given, ignored, option, warn
from ...exact.plan import answer
from ...model.quantity import QUANTITIES
from ...model.question import Question
from ...output.blocks import Block, Code, Heading, Record
from ...output.numbers import Detail, count_of, figures_of, list_in_words
from ...output.report import Report
from ...reading.axes import values_of
from ...reading.halls import read_cards, read_hall
from ...reading.keywords import takes_keywords
from ...reading.questions import question_words
from ...reading.words import CardWords, Count, One, OneOrMore, PatternWord
from ...symbolic.writing.code import PRELUDE
from ...typed import choice, read_seed, whole
from . import chain, dependence, errors, marks, mean, unions
from .kinds import Exercise, Kind, Takes
from .settings import Chooser, Fields, UnsuitedError

MAX_EXERCISES = 40
TOPICS = {each.TOPIC.name: each.TOPIC for each in (marks, mean, unions, dependence, chain, errors)}
_TRIES = 10  # for random numbers that suit a kind of exercise
_RULES = "Cards are dealt at random, each on its own. Calls come in a random order, and none is repeated."


class Item(NamedTuple):
    """An exercise, as it stands on a sheet."""

    title: str
    description: str
    rule: str
    shown: Sequence[Block]
    asks: str
    key: Sequence[Block]
    answer: Fraction
    fields: Record


def _check(exercise: Exercise) -> None:
    """The key's arithmetic and the engine share no code, and must agree."""
    check, ours = exercise.check, exercise.key.answer
    theirs = answer(check) if isinstance(check, Question) else check
    if theirs is not None and not (theirs - ours).enclosure().holds(0):
        raise BingoError(
            f"a key gives {Value.of(ours).digits()} but the engine {theirs.digits()}; this is a fault in bingo-exact, "
            "so please report the command"
        )


def item_of(kind: Kind, choose: Chooser) -> Item | None:
    """None if the kind does not suit the user's game or pattern."""
    for _ in range(_TRIES):
        with suppress(UnsuitedError, ImpossibleError, LimitError):
            _check(exercise := kind.make(choose))
            setting, asks, key, check, shown = exercise
            # An answer that is none of our quantities, such as the variance of the marks, has only its game's words.
            fields = check.fields() if isinstance(check, Question) else setting.hall.fields() | {"pattern": None}
            fields |= {"topic": kind.topic, "kind": kind.make.__name__.replace("_", " "), "difficulty": kind.level}
            return Item(setting.title, setting.description, setting.rule, shown, asks, key.blocks, key.answer, fields)
    return None


def _shuffled(kinds: Sequence[Kind], rng: random.Random) -> list[Kind]:
    """A random order, in which the topics take turns and each begins with what is essential to it."""
    turns, taken = {}, Counter[str]()
    for kind in sorted(rng.sample(kinds, len(kinds)), key=lambda kind: not kind.is_essential):
        turns[kind] = taken[kind.topic], rng.random()
        taken[kind.topic] += 1
    return sorted(kinds, key=turns.__getitem__)


def _choose_items(kinds: Sequence[Kind], count: int, choose: Chooser) -> list[Item]:
    """Of different kinds, from the easiest."""
    items: dict[Kind, Item] = {}
    for kind in _shuffled(kinds, choose.rng):
        if len(items) < count and (item := item_of(kind, choose)):
            items[kind] = item
    return [items[kind] for kind in sorted(kinds, key=lambda kind: kind.level) if kind in items]


class Exercises(Report):
    """The questions. `key` has their worked answers, and `seed` sets the same ones again."""

    _document, _italic_letters = True, "ijktNTX"

    def __init__(self, items: Sequence[Item], seed: int, topics: Sequence[str], is_key: bool = False) -> None:
        self._items, self.seed, self._topics, self._is_key = items, seed, topics, is_key
        subject = f" on {list_in_words(topics)}" * bool(topics)
        self._title = f"{'Answers to the' if is_key else 'Bingo odds:'} exercises{subject}, set {seed}"

    @cached_property
    def key(self) -> "Exercises":
        return Exercises(self._items, self.seed, self._topics, is_key=True)

    def _parts(self) -> Iterator[Block]:
        for number, item in enumerate(self._items, 1):
            yield Heading(f"{number}. {item.title}", keeps_together=True)
            if self._is_key:
                yield from (item.asks, f"Answer. {item.key[0]}", *item.key[1:])
            elif item.fields["topic"] == errors.TOPIC.name:  # its argument comes before its question
                yield from (item.description, *item.shown, item.asks)
            else:
                yield from (f"{item.description} {item.asks}", *item.shown)

    def _blocks(self) -> list[Block]:
        rules = dict.fromkeys([_RULES, *(item.rule for item in self._items if item.rule)])
        return [*(() if self._is_key else rules), *self._parts()]

    def _cells(self) -> list[Block]:
        return [*self._published(), "Work in exact fractions here.", Code(PRELUDE)]

    def records(self) -> list[Record]:
        """A record for each question, which has its answer only in the key."""
        records = []
        for number, item in enumerate(self._items, 1):
            figures = figures_of(Value.of(item.answer), Detail(), has_fraction=True)
            answered = figures if self._is_key else dict.fromkeys(figures)
            records.append(item.fields | answered | {"exercise": number, "sentence": item.asks})
        return records


def _narrowed(topics: Sequence[str], game: Fields, pattern: Any, quantity: str | None, cards: Count) -> list[Kind]:
    """The kinds that each of the user's words allows."""
    kinds = [kind for name in topics or TOPICS for kind in TOPICS[name].kinds]
    if quantity is not None:
        kinds = [kind for kind in kinds if kind.quantity == choice(quantity, "quantity", QUANTITIES)]
    if cards is not None:
        kinds = [kind for kind in kinds if kind.is_hall == (read_cards(cards) > 1)]
    if not kinds:
        offered = dict.fromkeys(kind.quantity for name in topics or TOPICS for kind in TOPICS[name].kinds)
        raise BingoError(
            f"there are no such exercises; the quantities here are {', '.join(offered)}, and the topics dependence and "
            "chain are about halls"
        )
    if (game or pattern) and not (kinds := [kind for kind in kinds if kind.takes is not Takes.NOTHING]):
        own_word = as_given("pattern" if pattern else next(iter(game)))
        raise BingoError(f"these exercises choose their own games and patterns; leave out {own_word}")
    if pattern and quantity == "marks":
        ignored("pattern", "as a card's marks do not depend on it")
        return [kind for kind in kinds if kind.takes is Takes.GAME]
    return [kind for kind in kinds if kind.takes is Takes.PATTERN] if pattern else kinds


@takes_keywords
def exercises(
    count: Count = 8,
    *,
    topic: OneOrMore[str] | None = None,
    seed: Count = None,
    quantity: str | None = None,
    cards: Count = None,
    pattern: PatternWord = None,
    **words: Unpack[CardWords[One]],
) -> Exercises:
    """Up to so many practice questions, each of another kind, from the easiest.

    `topic` is "marks", "mean", "unions", "dependence", "chain" or "errors", or several of those. `quantity` keeps to
    one, and `cards` to one card or to halls. A game or a pattern is for one card, as halls that can be worked by hand
    are tiny.

    >>> sheet = exercises(2, topic="mean", seed=1)
    >>> [record["value"] for record in sheet.records()], len(sheet.key.records())
    ([None, None], 2)
    """
    game, wanted = question_words(words), whole(count, "exercises", 1, MAX_EXERCISES)
    topics = [] if topic is None else list(dict.fromkeys(choice(t, "topic", TOPICS) for t in values_of("topic", topic)))
    hall = read_hall(game | {"pattern": pattern})
    if hall.game.unlimited:
        raise BingoError(f"exercises on one card need a number of balls; leave out {option('numbers', 'inf')}")
    kinds, number = _narrowed(topics, game, pattern, quantity, cards), read_seed(seed)
    items = _choose_items(kinds, wanted, Chooser(random.Random(number), game, pattern))
    if not items:
        raise BingoError(
            f"none of these exercises can be worked by hand for {hall.title}; try another topic or pattern"
        )
    if len(items) < wanted:
        warn(f"the sheet has {count_of(len(items), 'exercise')}, as no more kinds of question suit these words")
    return Exercises(items, number, topics)
