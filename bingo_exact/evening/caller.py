"""`caller`: the data that the calling page needs, and the page with it inside."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..errors import BingoError, note, option, warn
from ..model.cardset import CardSet
from ..model.game import cells_of
from ..model.hall import Hall
from ..model.pattern import Pattern, Quota, spoken, with_article
from ..output.gallery import picture
from ..reading.files import Path
from ..reading.halls import open_cards, read_hall
from ..reading.names import canonical
from ..reading.patterns import read_pattern
from ..typed import read_seed, whole
from .cards import MAX_CARDS, deal, letters_of
from .chances import chances_for
from .pages import page
from .sheet import extent_of

MAX_BALLS = 1000
_BY_BALLS = {75: "us75", 90: "uk90", 80: "bingo80", 30: "bingo30"}
_SHAPES_SHOWN = 18
_TICKET_STAGES = ("line", "two-lines", "full")


def _as_called(pattern: Pattern) -> str:
    """What a caller says that a card has made."""
    if "/" in pattern.text:
        return "the pattern shown"
    name = canonical(pattern.text) or pattern.text
    return "the four corners" if name == "corners" else with_article(spoken(name, pattern.game))


def _ways(pattern: Pattern) -> list[dict[str, Any]]:
    quotas = [Quota(0, 0, way) if isinstance(way, int) else way for way in pattern.ways]
    return [{"shape": cells_of(shape), "pool": cells_of(pool), "need": need} for need, pool, shape in quotas]


def _alternatives(hall: Hall) -> list[dict[str, Any]]:
    """The patterns that `or` joins, if nothing is in brackets; or else the one pattern, whose ways are its stage's."""
    parts = re.split("(?i) or ", hall.pattern.text)
    if len(parts) == 1 or "(" in hall.pattern.text:
        return [{"name": _as_called(hall.pattern)}]
    patterns = [read_pattern(part, hall.game) for part in parts]
    return [{"name": _as_called(pattern), "ways": _ways(pattern)} for pattern in patterns]


def _stage(hall: Hall, printed: CardSet | None) -> dict[str, Any]:
    pictures = [picture(hall.game, way) for way in hall.pattern.ways[:_SHAPES_SHOWN]]
    return {
        "text": hall.pattern.text,
        "name": hall.pattern.spoken,
        "ways": _ways(hall.pattern),
        "alternatives": _alternatives(hall),
        "pictures": pictures,
        "chances": chances_for(hall, len(printed.cards) if printed else 0),
    }


def _set(printed: CardSet, in_play: int | float) -> dict[str, Any]:
    game = printed.game
    return {
        "mark": printed.mark,
        "word": game.card_word,
        "columns": game.columns,
        "free": cells_of(game.free),
        "blanks": bool(game.per_row),
        "hasRows": printed.has_rows,
        "cards": list(zip(printed.serials, printed.cards)),
        "sold": min(in_play, len(printed.cards)),
    }


def _page(title: str, **data: Any) -> str:
    bare = {
        "game": "balls",
        "names": [],
        "extents": [],
        "numbered": True,
        "language": "",
        "bands": [],
        "set": None,
        "stages": [],
        "wild": None,
        "draws": None,
    }
    return page("caller/page.html", title=title, data=bare | data)


def read_stages(fields: Mapping[str, Any], patterns: Sequence[str]) -> list[Hall]:
    """A hall for each of these patterns, or for each of the game's usual stages."""
    game = read_hall(fields).game
    whole(game.balls, "the number of balls to call", 1, MAX_BALLS)
    texts = patterns or (_TICKET_STAGES if game.name == "uk90" else [game.pattern])
    return [read_hall({**fields, "pattern": text}) for text in texts]


def game_page(stages: Sequence[Hall], printed: CardSet | None, title: str | None) -> str:
    """The first of the printed cards, as many as the stages have, count as sold."""
    game, wild = stages[0].game, stages[0].wild
    return _page(
        title or game.title,
        game=f"{game.title}, {wild.spoken}" if wild else game.title,  # so that a saved game keeps to its rule
        wild=wild and {"numbers": wild.numbers, "modulus": wild.modulus, "rule": wild.spoken},
        balls=game.balls,
        draws=game.draws,
        names=game.names,
        extents=[extent_of(name) for name in game.names],
        numbered=not game.is_worded,
        language="es-MX" if game.name == "loteria" and game.names else "",
        bands=list(zip(letters_of(game), game.bands)),
        set=printed and _set(printed, stages[0].cards),
        stages=[_stage(hall, printed) for hall in stages],
    )


def caller_page(
    fields: Mapping[str, Any],
    patterns: Sequence[str],
    balls: object,
    card_file: Path | None,
    seed: object,
    title: str | None,
) -> str:
    """The page for a game and its stages, or for a bare number of balls, which has no card and so no odds."""
    count = None if balls is None else whole(balls, "balls", 1, MAX_BALLS)
    if card_file is not None and seed is not None:
        raise BingoError(f"give the printed cards by {option('set', 'FILE')} or by {option('seed')}, not both")
    file = None if card_file is None else open_cards(card_file)
    fields = file.settling(fields) if file else dict(fields)
    fields["game"] = fields.get("game") or (fields.get("names") and "words") or _BY_BALLS.get(count or 75)
    if fields["game"] is None:
        if patterns or file or seed is not None or any(fields.values()):
            raise BingoError(
                f"patterns, cards, wild numbers and odds need a game with a card: describe the {count}-ball game in a "
                f"file for {option('game')}"
            )
        return _page(title or f"{count}-ball bingo", balls=count)
    stages = read_stages(fields, patterns)
    game = stages[0].game
    if count not in (None, game.balls):
        raise BingoError(f"{option('balls')} is {count}, but {game.title} has {game.balls}")
    printed = file.read(game, [hall.pattern for hall in stages]) if file else None
    if seed is not None:
        if fields.get("cards") is None:
            raise BingoError(f"{option('seed')} needs {option('cards')}, the number that was printed")
        printed = deal(game, whole(fields["cards"], "cards", 1, MAX_CARDS), read_seed(seed))
    if printed:
        note(f"This caller is for set {printed.mark}.")
        if fields.get("cards") is None:
            stages = [replace(hall, cards=len(printed.cards)) for hall in stages]
        elif stages[0].cards > len(printed.cards):
            warn(
                f"{option('cards')} is more than the set's {len(printed.cards):,}; claims are judged among those alone"
            )
    return game_page(stages, printed, title)
