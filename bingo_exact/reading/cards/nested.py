"""Cards in JSON: lists of rows, of columns or of cells, alone or in objects."""

import json
from collections.abc import Iterator
from typing import Any

from ...errors import BingoError, LimitError
from ...model.game import Game
from ..files import key_of
from ..rows import tidy
from .cells import ORDERS, Entry, Listing, Order, cell_counts
from .headers import names_places, numbered_columns, placed_columns, serial_column

_HOLDERS = (
    "cards",
    "tickets",
    "boards",
    "strips",
    "grid",
    "rows",
    "columns",
    "cells",
    "numbers",
    "card",
    "ticket",
    "board",
)
_CELL_KEYS = ("number", "value", "num", "name", "text")


def parse_json(text: str, name: str) -> Any:
    """One JSON value, or a list of those that follow one another."""
    decoder, values, position = json.JSONDecoder(parse_int=str, parse_float=str), [], 0
    text = text.replace("\xa0", " ").rstrip()
    try:
        while position < len(text):
            value, position = decoder.raw_decode(text, json.decoder.WHITESPACE.match(text, position).end())  # type: ignore[attr-defined]
            values.append(value)
    except json.JSONDecodeError as error:
        hint = '; use straight quotes (")' if any(mark in text for mark in "“”'") else ""
        raise BingoError(f"{name}, line {error.lineno}: not valid JSON: {error.msg}{hint}") from None
    except RecursionError:
        raise LimitError(f"{name} is nested too deeply") from None
    return values[0] if len(values) == 1 else values


def field(document: Any, key: str) -> str:
    """A word at the top of the file, or in its first card."""
    top = document[0] if isinstance(document, list) and document else document
    return value if isinstance(top, dict) and isinstance(value := top.get(key), str) else ""


def _cell(node: Any) -> str | None:
    """The text of a cell, which may be an object such as {"number": 7, "marked": false}. None if it is no cell."""
    if isinstance(node, dict):
        is_small = len(node) <= 6 and not any(isinstance(value, list | dict) for value in node.values())
        return next((_cell(node[key]) for key in _CELL_KEYS if key in node and is_small), None)
    return None if isinstance(node, list) else "" if node is None else tidy(str(node))


def _cells(node: Any) -> list[str] | None:
    texts = [_cell(item) for item in node] if isinstance(node, list) and node else [None]
    return None if None in texts else [text or "" for text in texts]


def _lettered(node: dict[str, Any], game: Game) -> list[str] | None:
    """{"B": [...], "I": [...], ...}"""
    by_letter = {key.upper(): value for key, value in node.items()}
    columns = [_cells(by_letter.get(letter)) for letter in game.letters.upper()]
    return [cell for column in columns for cell in column or []] if columns and all(columns) else None


def _listings(node: Any, serial: str, game: Game, order: Order | None = None) -> Iterator[Listing]:
    """Each card as a listing of its own, with what its form says of the order."""
    longest_line = max(game.rows, game.columns)
    if cells := _cells(node):
        yield Listing([Entry("", serial, cells)], shown=order)
    elif isinstance(node, list):
        lines = [_cells(item) for item in node]
        if (
            lines
            and all(line and len(line) < min(cell_counts(game)) for line in lines)
            and len(lines) <= longest_line + 1
        ):
            yield Listing([Entry("", serial, [cell for line in lines for cell in line or []])], shown=order or "row")
        else:
            for item in node:
                yield from _listings(item, serial if len(node) == 1 else "", game)
    elif isinstance(node, dict):
        yield from _in_object(node, serial, game)


def _in_object(node: dict[str, Any], serial: str, game: Game) -> Iterator[Listing]:
    words = {key: _cell(value) or "" for key, value in node.items() if not isinstance(value, list | dict)}
    keys, texts = list(words), list(words.values())
    if (column := serial_column(keys)) is not None:
        serial = texts[column]
    if placed := placed_columns(keys, game):
        cells = [texts[placed[cell]] if cell in placed else "" for cell in range(len(game.cell_bands))]
        yield Listing([Entry("", serial, cells)], stated="row", has_places=names_places(keys))
    elif numbered := numbered_columns(keys, game):
        yield Listing([Entry("", serial, [texts[column] for column in numbered])])
    elif lettered := _lettered(node, game):
        yield Listing([Entry("", serial, lettered)], stated="column")
    elif inner := {key_of(key): value for key, value in node.items() if key not in words}:
        if holder := next((key for key in _HOLDERS if key in inner), None):
            yield from _listings(inner[holder], serial, game, next((o for o in ORDERS if holder == o + "s"), None))
        elif words and len(inner) == 1:
            yield from _listings(next(iter(inner.values())), serial, game)
        else:
            for key in (key for key in node if key not in words):
                yield from _listings(node[key], key, game)


def json_listing(document: Any, game: Game, name: str) -> Listing:
    found = list(_listings(document, "", game))
    entries = [each.entries[0]._replace(place=f"{name}, card {number}") for number, each in enumerate(found, 1)]
    return found[0]._replace(entries=entries) if found else Listing([])
