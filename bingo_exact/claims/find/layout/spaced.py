"""Parts a line of headers that has single spaces both between its cells and inside them."""

from collections.abc import Iterator
from itertools import islice

from ....errors import quoted
from ....reading.rows import Row
from ...wording.fields import normal
from ...wording.vocabulary import Vocabulary
from .cells import keys_named, line_of

_MOST_WORDS, _MOST_WAYS = 40, 500
_SAYS_NOTHING_ALONE = ("noun", "chance")

Meaning = frozenset[tuple[str, str]]


def _meaning(header: str, vocabulary: Vocabulary) -> Meaning | None:
    """What one header would say, if these words could be one."""
    said = vocabulary.read(header)
    terms = {(term.field, normal(term.field, term.value)) for term in said.terms}
    fields = [field for field, _ in terms if field != "noun"]
    is_whole = header.count("(") == header.count(")") and not header.startswith("(")
    if said.unknown or not is_whole or len(set(fields)) < len(fields) or len(said.counted) > 1:
        return None
    return frozenset(terms) if terms or header.lower() == "bingo" else None


def _ways(words: list[str], count: int, vocabulary: Vocabulary, dead: set[tuple[int, int]]) -> Iterator[list[str]]:
    """The ways to part the words into so many headers. `dead` remembers the ends that have none."""
    if not count or (len(words), count) in dead:
        yield from [[]] * (not words and not count)
        return
    found = False
    for stop in range(1, len(words) - count + 2):
        if _meaning(header := " ".join(words[:stop]), vocabulary) is not None:
            for rest in _ways(words[stop:], count - 1, vocabulary, dead):
                found = True
                yield [header, *rest]
    if not found:
        dead.add((len(words), count))


def _is_key(header: str, vocabulary: Vocabulary) -> bool:
    return bool(keys_named(header, vocabulary)) and not vocabulary.read(header).values("pattern")


def _parted(line: str, width: int, vocabulary: Vocabulary) -> list[str] | None:
    """
    >>> _parted("Calls Double Bingo Coverall Four Corners", 4, Vocabulary())
    ['Calls', 'Double Bingo', 'Coverall', 'Four Corners']
    """
    if len(words := line.split()) == width or len(words) > _MOST_WORDS:
        return words if len(words) == width else None
    ways = [way for way in islice(_ways(words, width, vocabulary, set()), _MOST_WAYS) if _is_key(way[0], vocabulary)]

    def meanings_of(way: list[str]) -> tuple[Meaning, ...]:
        meanings = (_meaning(header, vocabulary) or () for header in way)
        return tuple(frozenset(term for term in each if term[0] not in _SAYS_NOTHING_ALONE) for each in meanings)

    return ways[-1] if ways and len(set(map(meanings_of, ways))) == 1 else None


def spaced_header(rows: list[Row], width: int, vocabulary: Vocabulary) -> tuple[list[Row], str]:
    """The rows above a table's figures, with the header among them parted into cells; or without it, and why."""
    for index in reversed(range(len(rows))):
        line = line_of(rows[index])
        if len(rows[index].cells) == width:
            break
        starts = (" ".join(line.split()[:stop]) for stop in (1, 2, 3))
        if len(line.split()) < width or not any(keys_named(start, vocabulary) for start in starts):
            continue
        if cells := _parted(line, width, vocabulary):
            return [*rows[:index], rows[index]._replace(cells=cells), *rows[index + 1 :]], ""
        unknown = vocabulary.read(line).unknown
        why = f"{quoted(unknown[0])} is not understood, so " if unknown else ""
        return (
            [*rows[:index], *rows[index + 1 :]],
            f"{why}it is not clear how {quoted(line)} parts into {width} headers; put tabs or commas between them",
        )
    return rows, ""
