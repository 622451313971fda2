"""From a listing to a set of checked cards, asking about what is left open only if the patterns depend on it."""

import re
from collections.abc import Sequence

from ...errors import BingoError, option, quoted, warn
from ...model.cardset import CardSet
from ...model.game import Game
from ...model.pattern import Pattern
from .cells import Entry, Listing, Order
from .order import balls_of, card_of, is_bare_ticket, likeliest_orders, order_matters, rows_matter, runs_in_rows


def _ticket_order(cards: Sequence[Sequence[int]], game: Game, patterns: Sequence[Pattern], name: str) -> Order | None:
    """None if the tickets' rows are unknown, and not needed."""
    if all(runs_in_rows(balls, game) for balls in cards):
        return "row"
    if needy := next((pattern for pattern in patterns if rows_matter(pattern, game)), None):
        raise BingoError(
            f"{name} lists each ticket's numbers, but its rows are unknown, and {quoted(needy.text)} needs them; "
            f"play {option('pattern', 'full')}, or give the rows with 0 for a blank"
        )
    return None


def card_set(listing: Listing, game: Game, patterns: Sequence[Pattern], name: str, remedy: str) -> tuple[CardSet, str]:
    """The checked cards, and how their cells were read."""
    entries = listing.entries
    balls = [balls_of(entry, game, listing.has_places) for entry in entries]
    likeliest = [listing.stated] if listing.stated else likeliest_orders(balls, game)
    order: Order | None = likeliest[0] if len(likeliest) == 1 else listing.shown or "row"
    is_bare = [is_bare_ticket(game, len(card)) for card in balls]
    if any(is_bare):
        order = (
            "row" if listing.shown else _ticket_order([c for c, b in zip(balls, is_bare) if b], game, patterns, name)
        )
    cards = tuple(card_of(entry, card, game, order) for entry, card in zip(entries, balls))
    is_guess = len(likeliest) > 1 and not listing.shown and not any(is_bare)
    if is_guess and any(order_matters(pattern, game, len(balls[0])) for pattern in patterns):
        question = f"{name}: do its cells run by row or by column? The numbers cannot tell; say so with {remedy}"
        if not listing.customary:
            raise BingoError(question)
        warn(f"{question}. They are read by row")
    return CardSet(game, _serials(entries), cards, has_rows=bool(order)), f"by {order}" if order else "rows unknown"


def _serials(entries: Sequence[Entry]) -> tuple[str, ...]:
    """A card without one has its place in the file. A spreadsheet's 1.0, 2.0 … are 1, 2 …"""
    labels = [entry.serial or str(count) for count, entry in enumerate(entries, 1)]
    if all(wholes := [re.fullmatch(r"(\d+)(?:[.,]0)?", label) for label in labels]):
        labels = [whole[1] for whole in wholes if whole]
    serials: dict[str, None] = {}
    for label, entry in zip(labels, entries):
        if label in serials:
            raise BingoError(f"{entry.place}: the serial {quoted(label)} is used twice")
        serials[label] = None
    return tuple(serials)
