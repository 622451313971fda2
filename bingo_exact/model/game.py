"""A game: a pool of balls split into bands, and a card whose cells each draw from one band."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from ..errors import ImpossibleError


def cells_of(mask: int) -> list[int]:
    """The cells in a mask. Cell `row * columns + column` is the bit of that number.

    >>> cells_of(0b10110)
    [1, 2, 4]
    """
    return [cell for cell in range(mask.bit_length()) if mask >> cell & 1]


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    bands: tuple[int, ...]
    rows: int
    columns: int
    cell_bands: tuple[int, ...]
    free: int = 0
    pattern: str = "line"
    per_row: int | None = None  # a ticket: so many numbers in each row, and blanks between them
    letters: str = ""
    names: tuple[str, ...] = ()
    unlimited: bool = False  # equal bands of infinitely many numbers; `bands` then only counts them
    options: tuple[tuple[str, int | str], ...] = ()  # the flags that shaped a preset

    def __hash__(self) -> int:
        return hash((self.name, self.bands, self.rows, self.columns, self.free))

    @cached_property
    def balls(self) -> int:
        if self.unlimited:
            raise ImpossibleError(
                "with infinitely many numbers this has no finite answer; ask for a race, or for "
                "a pattern that includes the columns with --cards inf"
            )
        return sum(self.bands)

    @cached_property
    def starts(self) -> tuple[int, ...]:
        """How many balls lie before each band."""
        return (0, *accumulate(self.bands))[:-1]

    @cached_property
    def band_cells(self) -> tuple[tuple[int, ...], ...]:
        """The cells that draw from each band, column by column."""
        cells: list[list[int]] = [[] for _ in self.bands]
        for column in range(self.columns):
            for cell in range(column, self.rows * self.columns, self.columns):
                if not self.free >> cell & 1:
                    cells[self.cell_bands[cell]].append(cell)
        return tuple(map(tuple, cells))

    @cached_property
    def band_masks(self) -> tuple[int, ...]:
        return tuple(sum(1 << cell for cell in cells) for cells in self.band_cells)

    @property
    def columns_are_bands(self) -> bool:
        return self.cell_bands == tuple(range(self.columns)) * self.rows

    @cached_property
    def row_masks(self) -> tuple[int, ...]:
        return tuple(((1 << self.columns) - 1) << row * self.columns for row in range(self.rows))

    @property
    def card_word(self) -> str:
        """What players call a card."""
        return "ticket" if self.per_row else "board" if self.name == "loteria" else "card"

    def numbers_in(self, shape: int) -> int:
        """How many numbers a shape takes: on a ticket, its blanks do not count."""
        return len(self.rows_in(shape)) * self.per_row if self.per_row else shape.bit_count()

    def rows_in(self, shape: int) -> list[int]:
        return [row for row, mask in enumerate(self.row_masks) if shape & mask]
