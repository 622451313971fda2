"""Observed games: on which call each one ended, with how many winners, and in which hall."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

from ..errors import BingoError, LimitError, at_place, note, option, quoted, warn
from ..model.hall import Hall
from ..model.question import Question
from ..typed import truth, whole
from .files import key_of
from .games import load_game
from .halls import GAME_FIELDS, read_hall
from .logs import MOST_TITLES, Log, NumberedRow, open_log
from .names import canonical
from .patterns import read_pattern

MAX_HALLS, MAX_GAMES = 2000, 10**10
_MOST_KINDS = 500_000  # of row
_MOST_TRIED = 20  # values of a column, to see whether it holds remarks
OF_A_HALL = (*GAME_FIELDS, "pattern", "cards", "model", "called", "none_by", "wild", "strips", "place")
_EVERYDAY_WORDS = ("game", "place", "wild", "size", "numbers", "called", "draws", "deck", "model", "names")
# The headers that each column may have, the likeliest first.
_HEADERS = {
    "call": (
        "call", "calls", "winning_call", "last_call", "calls_to_win", "number_of_calls", "num_calls", "n_calls",
        "balls_called", "numbers_called", "balls_drawn", "balls", "length", "turns", "turn", "draws", "draw", "called",
    ),
    "winners": ("winners", "number_of_winners", "num_winners", "n_winners"),
    "count": ("count", "counts", "frequency", "freq", "games", "occurrences", "times", "wins"),
    "cards": (
        "cards", "cards_sold", "cards_in_play", "number_of_cards", "num_cards", "n_cards", "tickets",
        "tickets_sold", "sold",
    ),
}  # fmt: skip
_OF_OUR_RECORDS = re.compile(r"number|seed|method|mine|sorted|.*_serials")
# A total, or a comment; but not a game's number, as in #12, nor a spreadsheet's error, as in #N/A.
_NO_GAME = re.compile(r"(?i:(grand )?(total|sum|mean|average)s?:?)|#(?![\dA-Z]).*")
_NEVER_GUESSED = ("game", "pattern", "cards")  # in a blank cell of their column


class Outcome(NamedTuple):
    hall: Hall
    call: int
    winners: int | None


class Observed(NamedTuple):
    name: str
    games: Counter[Outcome]
    places: dict[Outcome, str]  # where each first stands
    unread: list[str]  # the titles of the other columns


class _Prize(NamedTuple):
    """The columns of one call and its winners. `simulate --each` has such a pair for each pattern."""

    call: str
    winners: str
    pattern: str | None


def _named_columns(header: Sequence[str]) -> dict[str, int]:
    """The columns that we read, by our names for them."""
    keys = [key_of(re.sub(r"\(.*\)|^#|[:.]", "", title)) for title in header]
    columns = {title: at for at, title in enumerate(header) if re.fullmatch(".+_(call|winners)", title)}
    for name, titles in _HEADERS.items():
        if (title := next((each for each in titles if each in keys), None)) is None:
            continue
        if name == "call" and title in OF_A_HALL and columns:  # such as keno's `draws`, beside `full_call`
            continue
        if keys.count(title) > 1:
            raise BingoError(f"the column {quoted(title)} is there twice")
        columns = {other: at for other, at in columns.items() if at != keys.index(title)} | {name: keys.index(title)}
    if not _calls_among(columns):  # as in a hall's own sheet, which is headed "Line", "Two lines" and "Full house"
        columns |= {f"{pattern}_call": at for at, title in enumerate(header) if (pattern := canonical(title))}
    return {key: at for at, key in enumerate(keys) if key in OF_A_HALL and at not in columns.values()} | columns


def _calls_among(columns: Iterable[str]) -> list[str]:
    return [name for name in columns if name == "call" or name.endswith("_call")]


def _is_header(cells: Sequence[str]) -> bool:
    return bool(_calls_among(_named_columns(cells)))


def _header(log: Log) -> tuple[Sequence[str], dict[str, int], Iterator[NumberedRow]]:
    """The header, its columns, and the rows beneath. A single column of numbers needs none."""
    rows = (row for row in log.rows if any(row[1]))
    if (first := next(rows, None)) is None:
        raise BingoError(f"{log.name} has no games")
    for number, cells in chain([first], islice(rows, MOST_TITLES)):
        if len(cells) == 1 and cells[0].isdecimal():
            return ["call"], {"call": 0}, chain([(number, cells)], log.rows)
        if all(cell.isdecimal() for cell in cells):
            break
        with at_place(f"{log.name}, {log.unit} {number}"):
            if _is_header(cells):
                return cells, _named_columns(cells), log.rows
    raise BingoError(
        f"{log.name} needs a header with `call`, over the call on which each game ended, and perhaps `winners`; "
        "or, for a histogram, with `call` and `count`"
    )


def _kinds_of_row(
    log: Log, rows: Iterable[NumberedRow], columns: Mapping[str, int]
) -> dict[tuple[str, ...], list[int]]:
    """For each different row, as far as we read it: where it first stands, and how often."""
    pick = itemgetter(*columns.values(), 0)  # which gives a tuple only if it has two places or more
    width = max(columns.values()) + 1
    kinds: dict[tuple[str, ...], list[int]] = {}
    for number, cells in rows:
        if len(cells) < width:
            cells = [*cells, *[""] * width]
        if not cells[0].isdecimal() and _NO_GAME.fullmatch(cells[0].strip()):
            continue
        if (kind := pick(cells)[:-1]) in kinds:
            kinds[kind][1] += 1
        elif any(kind):
            kinds[kind] = [number, 1]
            if len(kinds) > _MOST_KINDS:
                raise LimitError(f"{log.name} is past the limit of {_MOST_KINDS:,} different rows; split it")
    return kinds


def _holds_remarks(word: str, cells: Iterable[str], flags: Mapping[str, Any]) -> bool:
    """Whether a column such as `game` or `place` has no value of that word, but a game's number or a town."""
    if word not in _EVERYDAY_WORDS:
        return False
    for cell in islice(cells, _MOST_TRIED):
        with suppress(BingoError):
            load_game(cell) if word == "game" else read_hall({**flags, "cards": 10**6, "strips": None, word: cell})
            return False
    return True


def _unread(header: Sequence[str], columns: Mapping[str, int]) -> list[str]:
    titles = (title for at, title in enumerate(header) if title and at not in columns.values())
    return [quoted(title) for title in titles if not _OF_OUR_RECORDS.fullmatch(title)]


def _say_how_read(file: str, header: Sequence[str], columns: Mapping[str, int], unread: Sequence[str]) -> None:
    titles = {name: header[columns[name]] for name in (*_HEADERS, "pattern") if name in columns}
    for name, title in titles.items():
        if key_of(title) not in (name, f"{name}s"):
            note(f"{file}: {quoted(title)} is read as `{name}`.")
    if unread:
        note(f"{file}: nothing is read from {', '.join(unread)}.")


class _Reader:
    def __init__(self, log: Log, flags: Mapping[str, Any]) -> None:
        self._log, self._flags, self._halls = log, flags, dict[tuple[Any, ...], Hall]()
        header, columns, rows = _header(log)
        columns |= {"sorted": header.index("sorted")} if "sorted" in header else {}
        kinds = _kinds_of_row(log, rows, columns)
        self._rows = [
            (dict(zip(columns, map(str.strip, kind))), first, repeats) for kind, (first, repeats) in kinds.items()
        ]
        if not self._rows:
            raise BingoError(f"{log.name} has no games")
        self._reread_misnamed(header, columns)
        self._words: list[str] = []  # those of a hall that its columns give
        for word in (word for word in OF_A_HALL if word in columns):
            first_row = {each: self._rows[0][0][each] for each in self._words if self._rows[0][0][each]}
            if _holds_remarks(word, self._values(word), {**flags, **first_row}):
                del columns[word]
            elif not self._yields_to_its_flag(word):
                self._words.append(word)
        self._unread = _unread(header, columns)
        self._prizes = self._chosen(_calls_among(columns))
        _say_how_read(log.name, header, columns, self._unread)
        if any(truth(row.get("sorted"), "sorted") for row, *_ in self._rows):
            warn(f"{log.name} is of cards with sorted columns, which the exact law may not allow for")

    def _values(self, name: str) -> list[str]:
        """The different ones of a column, in order."""
        return list(dict.fromkeys(row[name] for row, *_ in self._rows if row[name]))

    def _reread_misnamed(self, header: Sequence[str], columns: dict[str, int]) -> None:
        """A column `games` may number the games, and not count them. A column `game` may name their patterns."""
        if "count" in columns and key_of(header[columns["count"]]) == "games":
            numbers = [row["count"] for row, *_ in self._rows]
            if numbers[2:] and numbers == [str(n + int(numbers[0] == "1")) for n in range(len(numbers))]:
                del columns["count"]
                for row, *_ in self._rows:
                    del row["count"]
        if "game" in columns and "pattern" not in columns and all(map(canonical, self._values("game") or [""])):
            columns["pattern"] = columns.pop("game")
            for row, *_ in self._rows:
                row["pattern"] = row.pop("game")

    def _yields_to_its_flag(self, word: str) -> bool:
        """A flag overrules a column that has one value throughout. In any other it only fills the blanks."""
        if word not in self._flags or not all(row[word] for row, *_ in self._rows):
            return False
        own, *others = self._values(word)
        if others:
            warn(f"{option(word)} is ignored, as every row of {self._log.name} has its own")
        elif own.lower() != str(self._flags[word]).lower():
            warn(f"{option(word)} is followed, though {self._log.name} has {quoted(own)} for `{word}`")
        return not others

    def _chosen(self, calls: Sequence[str]) -> list[_Prize]:
        """A flag picks one of the patterns that head columns."""
        if "call" in calls:
            return [_Prize("call", "winners", None)]
        names = [name.removesuffix("_call") for name in calls]
        prizes = [_Prize(f"{name}_call", f"{name}_winners", name) for name in names]
        if "pattern" not in self._flags:
            return prizes
        wanted = self._hall(self._rows[0][0], None)
        for prize in prizes:
            with suppress(BingoError):
                if read_pattern(prize.pattern or "", wanted.game) == wanted.pattern:
                    return [prize]
        if len(prizes) > 1:
            raise BingoError(f"{self._log.name} has {', '.join(map(quoted, names))}; choose one as {option('pattern')}")
        warn(f"{option('pattern')} is followed, though {self._log.name} has the column {quoted(calls[0])}")
        return [prizes[0]._replace(pattern=None)]

    def _hall(self, row: Mapping[str, str], pattern: str | None) -> Hall:
        if (key := (pattern, *map(row.get, self._words))) not in self._halls:
            own = {word: row[word] for word in self._words if row[word]} | ({"pattern": pattern} if pattern else {})
            unknown = [word for word in self._words if word not in own and word not in self._flags]
            if blank := next((word for word in unknown if word in _NEVER_GUESSED), None):
                raise BingoError(f"`{blank}` is blank; fill it in, or give {option(blank)} for the blank cells")
            if len(self._halls) == MAX_HALLS:
                raise LimitError(f"this is past the limit of {MAX_HALLS:,} different halls; split the games")
            hall = self._halls[key] = read_hall({**self._flags, **own})
            Question(hall, "mean").check_within_draw()
        return self._halls[key]

    def _outcome(self, row: Mapping[str, str], prize: _Prize) -> Outcome:
        hall, winners = self._hall(row, prize.pattern), row.get(prize.winners)
        if not row[prize.call]:
            raise BingoError("the call is missing")
        call = whole(row[prize.call], "the call", 0)
        outcome = Outcome(hall, call, whole(winners, "the number of winners", 1) if winners else None)
        if (outcome.winners or 0) > hall.cards:
            raise BingoError(
                f"{outcome.winners:,} winners are more than the {hall.cards:,} in play; "
                f"give the cards in a column `cards`, or with {option('cards')}"
            )
        return outcome

    def read(self) -> Observed:
        observed = Observed(self._log.name, Counter(), {}, self._unread)
        for row, number, repeats in self._rows:
            with at_place(place := f"{self._log.name}, {self._log.unit} {number}"):
                games = repeats * (whole(row["count"], "the count", 0, MAX_GAMES) if "count" in row else 1)
                for outcome in (self._outcome(row, prize) for prize in self._prizes if games):
                    observed.games[outcome] += games
                    observed.places.setdefault(outcome, place)
        if not observed.games:
            raise BingoError(f"{self._log.name} has no games, as every count is 0")
        return observed


def read_observed(given: Any, flags: Mapping[str, Any]) -> Observed:
    """`flags` give the words of a hall that the file leaves out."""
    return _Reader(open_log(given, _is_header), flags).read()
