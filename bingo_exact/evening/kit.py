"""`cards`: a set's printed sheet, its CSV and its caller, made together so that they agree."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from ..errors import BingoError, note, option
from ..model.cardset import NAME_OF
from ..output.blocks import Block, Drawing, Heading, Record, plain
from ..output.files import SET_FILES, would_lose, write_together
from ..output.numbers import count_of
from ..output.records import csv_text
from ..output.report import Report
from ..reading.files import Path, decode, read_bytes
from ..reading.halls import read_hall
from ..reading.keywords import takes_keywords
from ..reading.words import Called, Count, GameWords, One, OneOrMore
from ..typed import choice, read_seed, whole
from .cards import MAX_CARDS, deal, letters_of, strip_of
from .pages import page
from .sheet import PER_PAGE, extent_of, lay_out

PAPERS = ("a4", "letter")
_LIST, _SHEET, _CALLER = SET_FILES


def _lists_the_same(path: Path, text: str) -> bool:
    """Whether a file has the cards of this CSV. It may lack the last columns, which give a word set's names."""
    stored, fresh = (each.strip().splitlines() for each in (decode(read_bytes(path, 20), str(path)), text))
    lacks_only_names = len(stored) == len(fresh) and fresh[0].startswith(f"{stored[0]},{NAME_OF}")
    return stored == fresh or (lacks_only_names and all(new.startswith(f"{old},") for old, new in zip(stored, fresh)))


def check_same_set(path: Path, content: str | bytes) -> None:
    """One of a printed set's three files may be replaced only by the same file for the same cards."""
    folder, name = os.path.split(os.path.realpath(path))
    if not all(os.path.isfile(os.path.join(folder, each)) for each in SET_FILES) or not would_lose(path, content):
        return
    sheet = os.path.join(folder, _SHEET)
    mark = re.search(r"seed \d+, set (\w+)", decode(read_bytes(sheet, 200), sheet))
    if mark and not (_lists_the_same(path, str(content)) if name.lower() == _LIST else mark[1] in str(content)):
        raise BingoError(
            f"{path} is one of the three files of the printed set {mark[1]}, and replacing it would split that set; "
            "choose another name"
        )


class Cards(Report):
    """A set of cards, with its `seed` and the `mark` that is printed on each. As `html` it is the sheet to print."""

    def __init__(
        self,
        fields: Mapping[str, Any],
        seed: int,
        patterns: Sequence[str],
        title: str | None,
        paper: str | None,
        per_page: int | None,
    ) -> None:
        game = read_hall({**fields, "cards": None}).game
        self._set = deal(game, asked := whole(fields["cards"], "cards", 1, MAX_CARDS), seed)
        if len(self._set.cards) > asked:
            note(
                f"{count_of(asked, game.card_word)} is rounded up to {len(self._set.cards):,}, to make whole strips: "
                f"each strip of {strip_of(game)} holds every number once."
            )
        self._fields, self._patterns, self._paper, self._per_page = fields, patterns, paper, per_page
        self._title, self.seed, self.mark = title or game.title, seed, self._set.mark
        self._summary = (
            f"{count_of(len(self._set.cards), game.card_word)} of {game.title}, seed {seed}, set {self.mark}"
        )

    def files(self) -> dict[str, str]:
        """The text of cards.csv, cards.html and caller.html, by their names."""
        from .caller import game_page, read_stages

        stages = read_stages({**self._fields, "cards": len(self._set.cards)}, self._patterns)
        return {_LIST: self.render("csv"), _SHEET: self._sheet(), _CALLER: game_page(stages, self._set, self._title)}

    def save(self, folder: Path) -> None:
        """Write the three files. The cards in a folder may have been printed, so only the same set replaces them."""
        files, listed = self.files(), os.path.join(folder, _LIST)
        is_same = os.path.isfile(listed) and _lists_the_same(listed, files[_LIST])
        if not is_same and any(os.path.lexists(os.path.join(folder, name)) for name in files):
            raise BingoError(
                f"{folder} holds another set, which may have been printed; choose a new folder, or repeat that "
                f"set's {option('cards')} and {option('seed')}, which its sheet gives at the foot of each page"
            )
        write_together(folder, files)

    def records(self) -> list[Record]:
        header, *rows = self._set.rows()
        return [{key: cell or None for key, cell in zip(header, row)} for row in rows]

    def _blocks(self) -> list[Block]:
        game, mark, blocks = self._set.game, self.mark, list[Block]([self._summary + "."])
        for serial, _, *cells in self._set.rows()[1:]:
            if game.is_worded:
                cells = [plain(word) for word in cells[len(game.cell_bands) :]]
            lines = [letters_of(game), *(cells[r * game.columns : (r + 1) * game.columns] for r in range(game.rows))]
            width = max(5, *(len(cell) + 2 for cell in map(str, cells) if cell != "FREE"))
            text = "\n".join("".join(f"{cell or '.':>{width}}" for cell in line) for line in lines if line)
            blocks += [Heading(f"No. {serial}, set {mark}"), Drawing(text)]
        return blocks

    def render(self, format: str = "text", **words: str | None) -> str:
        if format == "html":
            return self._sheet()
        return csv_text(self._set.rows()) if format == "csv" else super().render(format, **words)

    def _sheet(self) -> str:
        game, letters = self._set.game, letters_of(self._set.game)
        layout = lay_out(game, game.rows + bool(letters), strip_of(game), self._title, self._per_page)
        cards, count = list(zip(self._set.serials, self._set.cards)), layout.across * layout.down
        return page(
            "cards.html",
            title=self._title,
            summary=self._summary,
            mark=self.mark,
            paper=self._paper,
            game=game,
            letters=letters,
            extents=[extent_of(name) for name in game.names],
            layout=layout,
            pages=[cards[start : start + count] for start in range(0, len(cards), count)],
        )


@takes_keywords
def cards(
    *,
    cards: Count = 6,
    seed: Count = None,
    title: str | None = None,
    paper: str | None = None,
    per_page: Count = None,
    pattern: OneOrMore[str] | None = None,
    wild: Called = None,
    **words: Unpack[GameWords[One]],
) -> Cards:
    """Deal distinct cards to print. `pattern` gives the stages of their caller, and `wild` its wild numbers.

    >>> hall = cards(game="uk90", cards=10, seed=7)
    >>> len(hall.records()), list(hall.files())
    (12, ['cards.csv', 'cards.html', 'caller.html'])
    """
    fields = {**words, "cards": cards, "wild": wild}
    return Cards(
        fields,
        read_seed(seed),
        [pattern] if isinstance(pattern, str) else list(pattern or ()),
        title,
        None if paper is None else choice(paper, "paper", PAPERS),
        None if per_page is None else int(choice(str(per_page), "number of cards to a page", PER_PAGE)),
    )
