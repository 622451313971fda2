"""`cards`: a set of distinct cards from a seed, to print or to keep as CSV."""

import math
import random
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ..errors import BingoError, ImpossibleError, LimitError
from ..model.cardset import CardSet
from ..model.dealing import Rules, deal_card, deal_strip, sort_columns, strip_size
from ..model.game import Game
from ..output.blocks import Block, Drawing, Heading, Record, plain
from ..output.numbers import count_of
from ..output.records import csv_text
from ..output.report import Report
from .pages import page
from .sheet import lay_out

MAX_CARDS = 20_000
MAX_BALLS = 10_000
PAPERS = ("a4", "letter")


def _strip(game: Game) -> int:
    with suppress(ImpossibleError):
        return strip_size(game)
    return 1


def _batches(game: Game, seed: int) -> Iterator[list[list[int]]]:
    """Cards one at a time, or a strip at a time. Python keeps `random()` for a seed the same in every version."""
    source, rules = random.Random(seed), Rules.of(game)
    pool, used = np.arange(1, game.balls + 1), np.zeros(len(game.bands), int)
    cards = np.zeros((_strip(game), len(game.cell_bands)), int)
    while True:
        if len(cards) > 1:
            deal_strip(source, rules, pool, used, cards)
        else:
            deal_card(source, rules, pool, used, cards[0])
        for card in cards if game.per_row else ():
            sort_columns(rules, card)
        yield cards.tolist()


def deal(game: Game, count: int, seed: int) -> CardSet:
    """Distinct cards, rounded up to whole strips. A larger set from the same seed starts with these."""
    if game.balls > MAX_BALLS:
        raise LimitError(f"cards can be printed for at most {MAX_BALLS:,} balls")
    possible = math.prod(math.perm(size, len(cells)) for size, cells in zip(game.bands, game.band_cells))
    if not game.per_row and count > possible:
        raise BingoError(
            f"{game.name} has only {count_of(possible, 'different card')}, fewer than the {count:,} asked for"
        )
    cards: dict[tuple[int, ...], None] = {}
    misses = 0
    for batch in _batches(game, seed):
        if any(tuple(card) in cards for card in batch):
            if (misses := misses + 1) > 20 * len(cards) + 1000:
                raise BingoError(f"{game.name} ran out of different cards after {len(cards):,}; ask for fewer")
            continue
        cards.update(dict.fromkeys(map(tuple, batch)))
        if len(cards) >= count:
            break
    return CardSet(game, tuple(str(serial) for serial in range(1, len(cards) + 1)), tuple(cards))


def letters_of(game: Game) -> list[str]:
    """The letter above each column, if the columns are lettered bands."""
    return list(game.letters) if game.columns_are_bands else []


class Cards(Report):
    def __init__(self, printed: CardSet, seed: int, title: str | None, paper: str | None, per_page: int | None) -> None:
        self.printed, self._paper, self._per_page = printed, paper, per_page
        game = printed.game
        self._title = title or game.title
        self.summary = f"{count_of(len(printed.cards), game.card_word)} of {game.name}, seed {seed}, set {printed.mark}"

    def records(self) -> list[Record]:
        header, *rows = self.printed.rows()
        return [{key: cell or None for key, cell in zip(header, row)} for row in rows]

    def _blocks(self) -> list[Block]:
        game, mark, blocks = self.printed.game, self.printed.mark, list[Block]([self.summary + "."])
        for serial, _, *cells in self.printed.rows()[1:]:
            if game.is_worded:
                cells = [plain(game.names[cell - 1]) if isinstance(cell, int) else cell for cell in cells]
            lines = [letters_of(game), *(cells[r * game.columns : (r + 1) * game.columns] for r in range(game.rows))]
            width = max(5, *(len(cell) + 2 for cell in map(str, cells) if cell != "FREE"))
            text = "\n".join("".join(f"{cell or '.':>{width}}" for cell in line) for line in lines if line)
            blocks += [Heading(f"No. {serial}, set {mark}"), Drawing(text)]
        return blocks

    def render(self, format: str = "text", **words: str | None) -> str:
        if format == "html":
            return self._sheet()
        return csv_text(self.printed.rows()) if format == "csv" else super().render(format, **words)

    def _sheet(self) -> str:
        game, letters = self.printed.game, letters_of(self.printed.game)
        layout = lay_out(game, game.rows + bool(letters), _strip(game), self._title, self._per_page)
        cards, count = list(zip(self.printed.serials, self.printed.cards)), layout.across * layout.down
        return page(
            "cards.html",
            title=self._title,
            summary=self.summary,
            mark=self.printed.mark,
            paper=self._paper,
            game=game,
            letters=letters,
            layout=layout,
            pages=[cards[start : start + count] for start in range(0, len(cards), count)],
        )
