"""A fixed set of cards, and its CSV form: a serial, the game, then each cell row by row."""

from typing import Any, NamedTuple

from .game import Game


def cell_names(game: Game) -> list[str]:
    return [f"r{row + 1}c{column + 1}" for row in range(game.rows) for column in range(game.columns)]


class CardSet(NamedTuple):
    game: Game
    serials: list[str]
    cards: list[list[int]]  # 0 in a free or blank cell

    def rows(self) -> list[list[Any]]:
        game = self.game
        places = cell_names(game)
        return [["serial", "game", *places]] + [
            [serial, game.name, *(n or ("FREE" if game.free >> cell & 1 else "") for cell, n in enumerate(card))]
            for serial, card in zip(self.serials, self.cards)
        ]
