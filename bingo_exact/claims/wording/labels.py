"""A piece of text that bears on a figure."""

from enum import IntEnum, auto
from typing import NamedTuple


class Role(IntEnum):
    """Where a label stands. The further from its figure, the less it must be understood, and the less it decides."""

    OWN = auto()  # the figure's header, its row's label, or its sentence
    KEY = auto()  # the header of the column that holds the rows' labels
    SECTION = auto()  # a line inside the table
    TITLE = auto()  # a title, a caption, a sheet's name or an article's heading
    NOTE = auto()  # a footnote, or a cell of a column of remarks
    BESIDE = auto()  # a sentence that leads in to the table
    NEAR = auto()  # a sentence just after the table, or before a claim in its paragraph
    TEXT = auto()  # words from the rest of an article's prose
    ELSEWHERE = auto()  # words that belong to another claim or table

    @property
    def is_strict(self) -> bool:
        """Whether every word must be understood."""
        return self < Role.TITLE


class Label(NamedTuple):
    text: str
    role: Role
    place: str = ""  # empty if it is in the figure's own row
    gives: str = ""  # the field that its column, or its row of headers, is named for
    doubt: str = ""  # why it may not belong to this figure
    fault: str = ""  # why the figure cannot be judged, whatever it says
