"""Signs that a set of valid cards is still not what the exact model assumes."""

from collections import Counter
from math import comb, factorial, log

from ...model.cardset import CardSet

_UNLIKELY = log(1e-4)  # for cards dealt at random


def unused_numbers(printed: CardSet) -> str | None:
    """The top of a band that no card reaches, as when a deck of 30 is called as 54."""
    game = printed.game
    for before, size in zip(game.starts, game.bands):
        held = [[ball - before for ball in card if before < ball <= before + size] for card in printed.cards]
        top = max((max(numbers) for numbers in held if numbers), default=size)
        counts = Counter(map(len, held))
        log_chance = sum(cards * (log(comb(top, count)) - log(comb(size, count))) for count, cards in counts.items())
        if log_chance < _UNLIKELY:
            unused = f"{before + top + 1} to {before + size}" if top + 1 < size else before + size
            return f"no {game.card_word} holds {unused}, which {game.name} calls; is this the right game for them?"
    return None


def has_sorted_columns(printed: CardSet) -> bool:
    """Whether every column rises, beyond luck. Tickets are left out, as they are always printed so."""
    game = printed.game
    if game.per_row or not game.columns_are_bands:
        return False
    columns = ([card[cell] for cell in cells] for card in printed.cards for cells in game.band_cells)
    log_chance = -len(printed.cards) * sum(log(factorial(len(cells))) for cells in game.band_cells)
    return log_chance < _UNLIKELY and all(column == sorted(column) for column in columns)
