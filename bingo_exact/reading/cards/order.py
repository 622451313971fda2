"""Puts listed cells in their places on the card. The bands settle whether they run by row or by column."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from ...errors import BingoError, quoted
from ...model.cardset import Card
from ...model.game import Game
from ...model.pattern import Pattern
from .cells import ORDERS, Entry, Order, ball_in, cell_counts, checked, fits

SAMPLE = 50  # cards enough to settle a file's layout; every card is checked afterwards
Item = TypeVar("Item")


@lru_cache(maxsize=64)
def places(game: Game, count: int, order: Order) -> tuple[int, ...]:
    """The cell of the grid that each of so many listed cells stands for."""
    size = len(game.cell_bands)
    cells = range(size) if order == "row" else sorted(range(size), key=lambda cell: cell % game.columns)
    return tuple(cell for cell in cells if count == size or not game.free >> cell & 1)


def is_bare_ticket(game: Game, count: int) -> bool:
    """Whether these are a ticket's numbers without its blanks."""
    return bool(game.per_row) and count < len(game.cell_bands)


def misfits(balls: Sequence[int], game: Game, order: Order) -> int:
    """How many things are wrong with a card that is read this way."""
    if is_bare_ticket(game, len(balls)):
        return sum(not 0 < ball <= game.balls for ball in balls)
    out_of_band = sum(not fits(ball, cell, game) for ball, cell in zip(balls, places(game, len(balls), order)))
    miscount = abs(sum(map(bool, balls)) - game.numbered.bit_count()) if game.per_row else 0
    return out_of_band + miscount


def likeliest_orders(cards: Sequence[Sequence[int]], game: Game) -> list[Order]:
    """Both, if the bands cannot tell."""
    faults = {order: sum(misfits(balls, game, order) for balls in cards[:SAMPLE]) for order in ORDERS}
    return [order for order in ORDERS if faults[order] == min(faults.values())]


def order_matters(pattern: Pattern, game: Game, count: int) -> bool:
    swapped = dict(zip(places(game, count, "row"), places(game, count, "column")))
    return set(pattern.moved(swapped).ways) != set(pattern.ways)


def balls_of(entry: Entry, game: Game, has_places: bool) -> list[int]:
    if len(entry.cells) not in cell_counts(game):
        expected = " or ".join(map(str, cell_counts(game)))
        raise BingoError(
            f"{entry.place}: a {game.card_word} of {game.name} has {expected} cells, not {len(entry.cells)}"
        )
    if game.names:
        return [ball_in(text, game, has_places) for text in entry.cells]
    return [int(text) if len(text) < 4 and text.isdecimal() else ball_in(text, game) for text in entry.cells]


def _on_grid(items: Iterable[Item], cells: Sequence[int], game: Game, blank: Item) -> list[Item]:
    by_cell = dict(zip(cells, items))
    return [by_cell.get(cell, blank) for cell in range(len(game.cell_bands))]


def card_of(entry: Entry, balls: Sequence[int], game: Game, order: Order | None) -> Card:
    """With no order, a bare ticket's numbers are spread over rows that mean nothing."""
    if is_bare_ticket(game, len(balls)):
        cells = _ticket_cells(entry, balls, game, in_rows=order == "row")
    else:
        cells = places(game, len(balls), order or "row")
    texts, cell_places = (_on_grid(each, cells, game, "") for each in (entry.cells, entry.cell_places))
    return checked(_on_grid(balls, cells, game, 0), texts, game, entry.place, cell_places)


def runs_in_rows(balls: Sequence[int], game: Game, is_grid: bool) -> bool:
    """Whether a bare ticket's numbers come a row at a time. In a plain list, each row must go from left to right."""
    rows = [balls[start : start + game.width] for start in range(0, len(balls), game.width)]
    columns = [[game.band_of(ball) for ball in row] for row in rows]
    return all((sorted(row) if is_grid else row) == sorted(set(row)) for row in columns)


def _ticket_cells(entry: Entry, balls: Sequence[int], game: Game, in_rows: bool) -> tuple[int, ...]:
    for ball, text in zip(balls, entry.cells):
        if not 0 < ball <= game.balls:
            raise BingoError(f"{entry.place}: {quoted(text)} is not a number from 1 to {game.balls}")
        if balls.count(ball) > 1:
            raise BingoError(f"{entry.place}: the ticket holds {ball} twice")
    ranks = sorted(balls)
    rows = [index // game.width if in_rows else ranks.index(ball) % game.rows for index, ball in enumerate(balls)]
    cells = tuple(row * game.columns + game.band_of(ball) for row, ball in zip(rows, balls))
    if len(set(cells)) < len(cells):
        raise BingoError(f"{entry.place}: the ticket has more numbers for one column than it can hold")
    return cells
