"""A question: a hall (game, pattern, cards, model) and the quantity asked of it."""

import math
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypedDict

from .errors import BingoError, ImpossibleError, LimitError, unknown
from .game import Game
from .gamefile import load_game
from .pattern import Pattern, read_pattern
from .reading import Path, is_infinite, text_of, truth, whole

MAX_CARDS = 10**12
MODELS = ("dealt", "independent")
LENGTH = ("mean", "sd", "median", "by", "on", "hazard")
WINNERS = ("winners", "exactly")
RACE = ("first", "second", "tie", "advantage", "ratio")
QUANTITIES = LENGTH + WINNERS + RACE
CHANCES = ("by", "on", "hazard", "exactly", "first", "second", "tie")
HALL_FIELDS = ("game", "size", "numbers", "deck", "no_free", "pattern", "against", "cards", "model")
ASKING = ("against", "quantity", "by", "on", "given_none", "k")
FIELDS = (*HALL_FIELDS, "quantity", "by", "on", "call", "given_none", "k")


class Fields(TypedDict, total=False):
    """The keyword arguments that describe a hall."""

    game: Path
    size: int
    numbers: int | float
    deck: int
    no_free: bool
    pattern: str
    cards: int | float
    model: str


def keywords(given: Mapping[str, Any], *others: str) -> dict[str, Any]:
    """Keyword arguments, refusing any that is neither a hall's nor among `others`."""
    known = (*Fields.__annotations__, *others)
    for word in given:
        if word not in known:
            raise BingoError(unknown("argument", word, known))
    return dict(given)


@dataclass(frozen=True)
class Hall:
    game: Game
    pattern: Pattern
    cards: int | float = 1  # a whole number or math.inf
    model: str = "dealt"
    against: Pattern | None = None

    @cached_property
    def _hash(self) -> int:
        game = self.game  # no text, whose hash would not survive the trip to another process
        return hash((game.bands, game.rows, game.free, self.pattern.shapes, self.cards, len(self.model)))

    def __hash__(self) -> int:
        return self._hash

    @property
    def patterns(self) -> list[Pattern]:
        return [self.pattern] if self.against is None else [self.pattern, self.against]

    @property
    def ending(self) -> Pattern:
        """The pattern that ends the game."""
        return self.pattern if self.against is None else self.pattern | self.against

    @property
    def banded(self) -> bool:
        """Whether the cards depend on one another through the band counts, so that the shortcut is wrong."""
        return self.cards > 1 and self.model == "dealt" and len(self.game.bands) > 1

    @property
    def is_paradox(self) -> bool:
        """Whether this is rows against columns on the plain square card."""
        game = self.game
        return game.name == "square" and (self.pattern, self.against) == tuple(
            read_pattern(p, game) for p in ("row", "column")
        )

    @property
    def title(self) -> str:
        count = "infinitely many" if self.cards == math.inf else f"{self.cards:,}"
        rival = f" against {self.against.text}" if self.against else ""
        model = ", by the independence shortcut" if self.model == "independent" else ""
        plural = "" if self.cards == 1 else "s"
        return f"{self.game.title}: {self.pattern.text}{rival}, {count} {self.game.card_word}{plural}{model}"

    @property
    def assumption(self) -> str | None:
        """What the exact model assumes here that printed cards may not satisfy."""
        if not self.game.per_row or self.cards in (1, math.inf) or self.model != "dealt":
            return None
        if all(p.shapes[0].bit_count() == len(self.game.cell_bands) for p in self.patterns):
            return "tickets are dealt singly, not in strips, with every layout equally likely"
        return "columns are unsorted and tickets are dealt singly; simulate --strips plays printed tickets"

    def fields(self) -> dict[str, Any]:
        """The words that ask for this hall."""
        fields = {"game": self.game.name, **dict(self.game.options), "pattern": self.pattern.text}
        if self.against:
            fields["against"] = self.against.text
        return {**fields, "cards": "inf" if self.cards == math.inf else self.cards, "model": self.model}

    def flags(self) -> str:
        """The same words for a command line."""
        words = []
        for name, value in self.fields().items():
            if (name, value) != ("model", "dealt"):
                words += ["--" + name.replace("_", "-")] + ([] if value is True else [str(value)])
        return shlex.join(words)


class Question(NamedTuple):
    hall: Hall
    quantity: str
    call: int | None = None
    k: int | None = None
    given_none: bool = False

    @property
    def label(self) -> str:
        """The quantity in a few words."""
        words = {"winners": "mean winners", "exactly": f"exactly {self.k}"}.get(self.quantity, self.quantity)
        if self.call is not None:
            words += f" on {self.call}" if self.quantity in WINNERS else f" {self.call}"
        return words + (" given none" if self.given_none else "")

    @property
    def sentence(self) -> str:
        """The quantity in plain words."""
        hall, call = self.hall, self.call
        when = "" if call is None else f" on call {call}" + ", given none before" * self.given_none
        return {
            "mean": "Mean calls",
            "sd": "Standard deviation",
            "median": "Median call",
            "by": f"First win by call {call}",
            "on": f"First win{when}",
            "hazard": f"A win on call {call}, given none before",
            "winners": f"Mean winners{when}" if self.given_none or not when else f"Mean winners if it ends{when}",
            "exactly": f"Exactly {self.k} winner{'s' * (self.k != 1)}{when}",
            "first": f"{hall.pattern.text} first",
            "second": f"{hall.against and hall.against.text} first",
            "tie": "both on one call",
            "advantage": "advantage (first - second)",
            "ratio": "ratio (first / second)",
        }[self.quantity]

    def fields(self) -> dict[str, Any]:
        given = {"given_none": True} if self.given_none else {}
        return {**self.hall.fields(), "quantity": self.quantity, "call": self.call, "k": self.k, **given}

    def check_finite(self) -> None:
        if self.quantity in WINNERS and self.hall.cards == math.inf:
            raise ImpossibleError("with infinitely many cards, infinitely many win together; give a number of cards")

    def shortcut(self) -> "Question":
        return self._replace(hall=replace(self.hall, model="independent"))


def choice(value: object, name: str, known: tuple[str, ...]) -> str:
    word = text_of(value, name).lower()
    if word not in known:
        raise BingoError(unknown(name, word, known))
    return word


def read_cards(cards: object) -> int | float:
    try:
        return math.inf if is_infinite(cards) else whole(cards, "cards", 1, MAX_CARDS)
    except LimitError as error:
        raise LimitError(f"{error}; use --cards inf for the limit") from None


def read_hall(fields: Mapping[str, Any], race: bool = False) -> Hall:
    """The hall that flags, keyword arguments or a file's row describe. None stands for a default."""
    get = fields.get
    game = load_game(get("game"), get("size"), get("numbers"), get("deck"), truth(get("no_free"), "no_free"))
    race = race or get("against") is not None

    def pattern(name: str, default: str) -> Pattern:
        return read_pattern(default if get(name) is None else text_of(get(name), name), game)

    return Hall(
        game,
        pattern("pattern", "row" if race else game.pattern),
        1 if get("cards") is None else read_cards(get("cards")),
        "dealt" if get("model") is None else choice(get("model"), "model", MODELS),
        pattern("against", "column") if race else None,
    )


def quantity_of(fields: Mapping[str, Any]) -> str | None:
    """The quantity that the fields name or imply."""
    given = truth(fields.get("given_none"), "given_none")
    if fields.get("quantity") is not None:
        quantity = choice(fields["quantity"], "quantity", QUANTITIES)
        return "hazard" if quantity == "on" and given else quantity
    for name, implied in (("k", "exactly"), ("by", "by"), ("on", "hazard" if given else "on"), ("against", "first")):
        if fields.get(name) is not None:
            return implied
    return None


def read_question(fields: Mapping[str, Any], hall: Hall | None = None) -> Question:
    """The single question that the fields ask."""
    quantity = quantity_of(fields)
    if quantity is None:
        raise BingoError("say which quantity is meant, with --quantity, --by, --on or --k")
    calls = [name for name in ("by", "on", "call") if fields.get(name) is not None]
    if len(calls) > 1:
        raise BingoError(f"give only one of --{calls[0]} and --{calls[1]}")
    if calls and calls[0] != "call" and (calls[0] == "by") != (quantity == "by"):
        raise BingoError(f"--{calls[0]} does not go with the quantity {quantity!r}")
    hall = hall or read_hall(fields, race=quantity in RACE)
    call = fields[calls[0]] if calls else None
    return ask(hall, quantity, call, fields.get("k"), truth(fields.get("given_none"), "given_none"))


def ask(hall: Hall, quantity: str, call: object = None, k: object = None, given_none: bool = False) -> Question:
    """A question whose parts are checked against one another."""
    timed = quantity in ("by", "on", "hazard")
    if call is None:
        if timed:
            raise BingoError(f"the quantity {quantity!r} needs a call: add --{'by' if quantity == 'by' else 'on'} T")
        if given_none:
            raise BingoError("--given-none needs --on T")
    else:
        if not timed and quantity not in WINNERS:
            raise BingoError(f"the quantity {quantity!r} does not depend on a call")
        call = whole(call, "the call", 0 if quantity == "by" else 1)
        if not hall.game.unlimited and call > hall.game.balls:
            raise ImpossibleError(f"call {call} is past the last ball: {hall.game.name} has {hall.game.balls}")
    if given_none and quantity == "by":
        raise BingoError("--given-none goes with --on, not with --by")
    if (k is None) == (quantity == "exactly"):
        raise BingoError("--k gives the number of winners, and goes with the quantity 'exactly'")
    if k is not None:
        k = whole(k, "k", 0)
        if k == 0 and not given_none:
            raise ImpossibleError("a game ends with at least one winner; k = 0 needs --on T --given-none")
    return Question(hall, quantity, call, k, given_none and quantity in WINNERS)
