"""A hall: a game, what wins it, the groups of cards in play, and what has been called."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from .cardset import CardSet
from .game import Game
from .pattern import Pattern
from .paytable import RULES, PayTable, as_number
from .wild import HeadStart, Wild

MAX_CARDS = 10**12
MAX_SAMPLED_CARDS, MAX_SAMPLED_BALLS = 10**7, 60_000
MAX_PRINTED_CARDS = 10**5  # in a hall that is sampled unasked
MODELS = ("dealt", "independent")
_UNSORTED_AND_SINGLE = "columns are unsorted and tickets are dealt singly"


@dataclass(frozen=True)
class Hall:
    game: Game
    pattern: Pattern
    cards: int | float = 1  # all that are in play: a whole number or math.inf
    model: str = "dealt"
    against: Pattern | None = None
    mine: int = 0  # so many of the cards are the player's, their numbers unknown
    known: CardSet | None = None  # or these printed cards are
    called: tuple[int, ...] = ()  # these balls are out, and nobody has won
    none_by: int = 0  # nobody has won by this call
    pays: PayTable | None = None  # one card plays for these prizes, and not for the pattern
    wild: Wild | None = None
    strips: bool = False  # the tickets come in strips that each hold every number once
    place: int = 1  # play goes on until so many cards have won

    @cached_property
    def _hash(self) -> int:
        game = self.game  # no text, whose hash would not survive the trip to another process
        sizes = self.cards, len(self.model), self.mine, self.start, self.place
        return hash((game.bands, game.rows, self.pattern.ways, sizes, self.wild and self.wild.numbers))

    def __hash__(self) -> int:
        return self._hash

    @property
    def patterns(self) -> list[Pattern]:
        return [self.pattern] if self.against is None else [self.pattern, self.against]

    @cached_property
    def ending(self) -> Pattern:
        """The pattern that ends the game."""
        return self.pattern if self.against is None else self.pattern | self.against

    @property
    def cells(self) -> int:
        """The cells that any of the patterns looks at."""
        return self.pattern.cells | self.patterns[-1].cells

    @property
    def unknown(self) -> int | float:
        """How many cards are dealt at random."""
        return self.cards - len(self.known.cards) if self.known else self.cards

    @property
    def players_cards(self) -> int:
        return len(self.known.cards) if self.known else self.mine

    @cached_property
    def start(self) -> int:
        """The last call by which nobody is known to have won."""
        return max(len(self.called), self.none_by)

    @property
    def earliest_call(self) -> int:
        """The first call on which a game can end: 1, or 0 if numbers are marked before any is drawn."""
        return self.wild.call if self.wild else 1

    @property
    def next_call(self) -> int:
        """The first call on which this game can end, given what has happened."""
        return self.start + 1 if self.start else self.earliest_call

    @cached_property
    def head_starts(self) -> list[HeadStart]:
        """Each way in which the game can stand. With no wild numbers there is just one: the called balls are out."""
        if self.wild:
            return self.wild.head_starts(self.game.balls, self.called)
        return [HeadStart(Fraction(1), self.called, len(self.called))]

    @cached_property
    def last_call(self) -> int:
        """The call by which every number is surely marked."""
        return self.game.balls - min(each.saved for each in self.head_starts)

    @property
    def final_call(self) -> int:
        """The last call that is made: the end of keno's draw, or else `last_call`."""
        return min(self.game.draws or self.last_call, self.last_call)

    @property
    def stops_early(self) -> bool:
        """Whether its draw, as in keno, stops with balls left, so that there may be no winner."""
        return self.game.draws is not None and self.game.draws < self.game.balls

    @property
    def by_strips(self) -> "Hall":
        """Until somebody wins, a hall of whole strips is a hall of large cards, as a ball is on one ticket of each.

        The shortcut takes no notice of strips, and infinitely many strips hold every ticket.
        """
        size = self.game.strip_size
        if not (self.strips and size and self.model == "dealt" and self.cards < math.inf):
            return replace(self, strips=False)
        game = replace(self.game, card_is_strip=True)
        return replace(self, game=game, strips=False, cards=int(self.cards) // size, mine=self.mine // size)

    @property
    def has_uneven_head_starts(self) -> bool:
        """Whether the first ball decides how many numbers are wild, which ties cards together even in one band."""
        return self.cards > 1 and len({each.saved for each in self.head_starts}) > 1

    @property
    def dealing(self) -> str:
        """What to call the model in which all cards hear the same balls. Real 90-ball tickets come in strips."""
        return "single tickets" if self.game.strip_size and not self.strips else "real game"

    @property
    def is_plain(self) -> bool:
        """Whether it is a fresh game to the first win, among cards dealt singly, with no wild numbers."""
        return not (self.start or self.known or self.wild or self.strips or self.place > 1)

    @property
    def is_for_full_house(self) -> bool:
        """Whether only a card with every number marked wins."""
        return all(pattern.ways == (self.game.numbered,) for pattern in self.patterns)

    @cached_property
    def called_counts(self) -> tuple[int, ...]:
        """How many balls are out from each band."""
        return self.game.band_counts(self.called)

    @property
    def banded(self) -> bool:
        """Whether the cards depend on one another through the band counts, so that the shortcut is wrong."""
        return self.cards > 1 and self.unknown > 0 and self.model == "dealt" and len(self.game.bands) > 1

    @property
    def has_small_fractions(self) -> bool:
        """Whether its answers are fractions that cost nothing more than their decimals."""
        return self.cards in (1, math.inf) or not self.unknown

    @property
    def is_paradox(self) -> bool:
        """Whether this is a fresh race of rows against columns on the plain square card."""
        game, lines = self.game, [pattern.ways for pattern in self.patterns]
        is_rows_against_columns = game.rows > 1 and lines == [game.row_masks, game.band_masks]
        return game.is_plain_square and is_rows_against_columns and self.is_plain

    @property
    def is_endless_paradox(self) -> bool:
        """Whether it is that race among infinitely many cards, which the Markov chain solves."""
        return self.is_paradox and self.cards == math.inf and self.model == "dealt"

    @property
    def title(self) -> str:
        if table := self.pays:
            rule = f", {RULES[table.rule].title}" if len(table.prizes) > 1 or table.is_by_shape else ""
            prizes = f"{len(table.prizes):,} prize{'s' * (len(table.prizes) != 1)}"
            return f"{table.title or self.game.title}: {prizes}{rule}{self.conditions}"
        count = "infinitely many" if self.cards == math.inf else f"{self.cards:,}"
        plural = "" if self.cards == 1 else "s"
        return self.title_with(f", {count} {self.game.card_word}{plural}{' in strips' * self.strips}")

    def title_with(self, cards: str) -> str:
        """Its title, with these words for the number of cards."""
        rival = f" against {self.against.spoken}" if self.against else ""
        model = ", by the independence shortcut" if self.model == "independent" else ""
        return f"{self.game.title}: {self.pattern.spoken}{rival}{cards}{model}{self.conditions}"

    @property
    def conditions(self) -> str:
        """How the game is played and what is known, in words that follow the number of cards."""
        words = [self.wild.spoken] if self.wild else []
        if self.place > 1:
            words.append(f"until {self.place:,} have won")
        if self.players_cards:
            words.append(f"{self.players_cards:,} mine" + (" with known numbers" if self.known else ""))
        if self.called:
            words.append(f"{len(self.called)} ball{'s' * (len(self.called) != 1)} called")
        if self.start:
            words.append(f"no win by call {self.start}")
        return "".join(f", {word}" for word in words)

    @cached_property
    def sorting_matters(self) -> bool:
        """Whether some numbers are known to be marked on dealt tickets whose rows count.

        A printed ticket's columns rise downwards, so low numbers then favour its top row, often several times over.
        """
        game = self.game
        if not (game.per_row and (self.called or self.wild) and self.unknown) or self.strips or game.card_is_strip:
            return False
        patterns = [prize.pattern for prize in self.pays.prizes if prize.pattern] if self.pays else self.patterns
        return not all(pattern.only_counts(game.numbered) for pattern in patterns)

    @property
    def has_sorted_columns(self) -> bool:
        """Whether its exact figures allow for that. They do for one ticket, and so for the shortcut."""
        return self.sorting_matters and (self.cards == 1 or self.model != "dealt")

    @property
    def is_unsorted(self) -> bool:
        """Whether it matters, and its exact figures are for unsorted columns all the same."""
        return self.sorting_matters and not self.has_sorted_columns

    @property
    def is_sampled_as_printed(self) -> bool:
        """Whether played games of printed tickets then stand beside them."""
        return self.is_unsorted and self.can_be_sampled and self.cards <= MAX_PRINTED_CARDS

    @property
    def assumption(self) -> str | None:
        """What the exact model assumes here that printed cards may not satisfy."""
        if self.is_unsorted and self.cards == math.inf:
            return "columns are unsorted, so that a marked number is as likely in one row as in another"
        if not self.game.per_row or self.has_small_fractions or self.model != "dealt" or self.strips:
            return None
        if self.is_for_full_house:
            return "tickets are dealt singly, not in strips, with every layout equally likely"
        return _UNSORTED_AND_SINGLE

    @property
    def assumption_with_advice(self) -> str | None:
        """For a record, which has no other place for the advice."""
        if self.assumption == _UNSORTED_AND_SINGLE:
            return f"{self.assumption}; simulate --strips plays printed tickets"
        return self.assumption

    def fields(self) -> dict[str, Any]:
        """The words that ask for this hall."""
        fields: dict[str, Any] = {"game": self.game.name, **dict(self.game.options), "pattern": self.pattern.text}
        as_played = {
            "wild": self.wild and self.wild.text,
            "strips": self.strips,
            "place": self.place > 1 and self.place,
        }
        as_played = {word: value for word, value in as_played.items() if value}
        if self.pays:
            return (
                fields
                | as_played
                | {
                    "pattern": None,
                    "cards": 1,
                    "model": "dealt",
                    "rule": self.pays.rule,
                    "bet": as_number(self.pays.bet),
                    "within": self.pays.deadlines[-1],
                }
            )
        if self.against:
            fields["against"] = self.against.text
        fields |= {"cards": "inf" if self.cards == math.inf else self.cards, "model": self.model}
        if self.players_cards or self.start:
            printed = self.known and (self.known.source or [list(card) for card in self.known.cards])
            known = {
                "mine": self.mine,
                "my_cards": printed,
                "called": self.game.listed(self.called),
                "none_by": self.none_by,
            }
            fields |= {word: value for word, value in known.items() if value}
        return fields | as_played

    @property
    def words(self) -> dict[str, Any]:
        """The fewest words that ask for this hall."""
        if self.pays:
            return dict(self.pays.words)
        return {word: value for word, value in self.fields().items() if (word, value) != ("model", "dealt")}

    @property
    def can_be_sampled(self) -> bool:
        is_in_range = self.cards <= MAX_SAMPLED_CARDS and not self.game.unlimited
        has_loose_tickets = self.strips and self.called and self.unknown % (self.game.strip_size or 1)
        return is_in_range and not has_loose_tickets and sum(self.game.bands) <= MAX_SAMPLED_BALLS
