"""Deals many cards at once. Each function gives [cell of the layout, card]: its ball from 1, or 0 in a free cell."""

from itertools import combinations, product

import numpy as np

from ..model.dealing import strip_size
from ..model.game import Game
from .draws import Array, Random, arrangements, below, kind_for
from .layouts import layouts_of


def single_cards(random: Random, game: Game, count: int, ordered: bool, cells: int) -> Array:
    """Cards dealt one by one. Unless columns are to be sorted, only the given cells get a number."""
    grid = np.zeros((game.rows * game.columns, count), kind_for(game.balls))
    for size, start, own in zip(game.bands, game.starts, game.band_cells):
        dealt = [cell for cell in own if ordered or game.per_row or cells >> cell & 1]
        for cell, picks in zip(dealt, arrangements(random, size, len(dealt), count, grid.dtype)):
            np.add(picks, start + 1, out=grid[cell])
    if game.per_row:
        layouts = layouts_of(game)
        grid *= layouts.filled(below(random, len(layouts), count)).reshape(grid.shape)
    if ordered:
        _sort_columns(game, grid)
    return _without_blanks(game, grid) if game.per_row else grid


def strips(random: Random, game: Game, count: int) -> Array:
    """[cell, ticket, strip]: tickets that hold every number once, by the rule of `model.dealing.deal_strip`."""
    tickets, layouts = strip_size(game), layouts_of(game)
    heights = _strip_heights(random, game, tickets, count)
    filled = layouts.filled(layouts.with_heights(random, heights.reshape(game.columns, -1)))
    grid = filled.reshape(game.rows, game.columns, tickets, count).astype(kind_for(game.balls))
    for column, (size, start) in enumerate(zip(game.bands, game.starts)):
        pool = arrangements(random, size, size, count, grid.dtype) + (start + 1)
        place = np.arange(count)  # where in the pool each strip's next number is
        for row, ticket in product(range(game.rows), range(tickets)):
            cell = grid[row, column, ticket]
            used = cell * np.intp(count)
            cell *= pool.take(place, mode="clip")
            place += used
    grid = grid.reshape(game.rows * game.columns, -1)
    _sort_columns(game, grid)
    return _without_blanks(game, grid).reshape(-1, tickets, count)


def _strip_heights(random: Random, game: Game, tickets: int, count: int) -> Array:
    """[column, ticket, strip]: one number each, and the rest shared out at random until no column overflows."""
    spare = [size - tickets for size in game.bands]
    found, missing = [], count
    while missing > 0:
        tries = max(count, 4096)
        owners = arrangements(random, sum(spare), sum(spare), tries) // max(1, sum(spare) // tickets)
        heights = np.ones((game.columns, tickets, tries), np.uint8)
        for column, owner in zip(np.repeat(range(game.columns), spare), owners):
            heights[column] += (owner == np.arange(tickets, dtype=owner.dtype)[:, None]).view(np.uint8)
        fitting = (heights.max(axis=(0, 1)) <= game.rows).nonzero()[0]
        found.append(heights.take(fitting[:missing], axis=2))
        missing -= len(fitting)
    return np.concatenate(found, axis=2)


def _sort_columns(game: Game, grid: Array) -> None:
    """Put each column's numbers of one band in rising order, around any blanks."""
    for own in game.band_cells:
        for upper, lower in combinations(own, 2):
            if (lower - upper) % game.columns == 0:
                excess = np.maximum(grid[upper], grid[lower]) - grid[lower]
                if game.per_row:
                    excess *= (grid[lower] > 0).view(np.uint8)
                grid[upper] -= excess
                grid[lower] += excess


def _without_blanks(game: Game, grid: Array) -> Array:
    layout = np.zeros((game.rows, game.width, grid.shape[1]), grid.dtype)
    places = np.arange(game.width, dtype=np.uint8)[:, None]
    for numbers, row in zip(layout, grid.reshape(game.rows, game.columns, -1)):
        placed = np.zeros(grid.shape[1], np.uint8)
        for cell in row:
            numbers += (placed == places).view(np.uint8) * cell
            placed += (cell > 0).view(np.uint8)
    return layout.reshape(game.rows * game.width, -1)
