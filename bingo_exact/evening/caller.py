"""`caller`: the data that the calling page needs, and the page with it inside."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import BingoError, LimitError, option
from ..exact.methods import afford
from ..exact.quantities import answer
from ..model.cardset import CardSet
from ..model.game import Game, cells_of
from ..model.hall import Hall
from ..model.pattern import Quota
from ..model.question import Question
from ..output.gallery import picture
from ..output.numbers import count_of, percent
from ..reading.cards import CardFile
from ..reading.files import Path
from ..reading.questions import read_hall
from ..typed import read_seed, whole
from .cards import MAX_CARDS, deal, letters_of
from .pages import page

MAX_BALLS = 1000
_BY_BALLS = {75: "us75", 90: "uk90", 80: "bingo80", 30: "bingo30"}
_SHAPES_SHOWN = 18
_TICKET_STAGES = ("line", "two-lines", "full")


def _stage(hall: Hall) -> dict[str, Any]:
    quotas = [Quota(0, 0, way) if isinstance(way, int) else way for way in hall.pattern.ways]
    ways = [{"shape": cells_of(shape), "pool": cells_of(pool), "need": need} for need, pool, shape in quotas]
    pictures = [picture(hall.game, way) for way in hall.pattern.ways[:_SHAPES_SHOWN]]
    stage = {"name": hall.pattern.text, "ways": ways, "pictures": pictures, "chances": None}
    try:
        afford([Question(hall, "mean")])
    except LimitError:
        return stage | {"basis": "This hall is too large for exact odds."}
    chances = [percent(answer(Question(hall, "by", call)), 3).text for call in range(hall.game.balls + 1)]
    cards = "infinitely many cards" if isinstance(hall.cards, float) else count_of(hall.cards, hall.game.card_word)
    unsorted = ", singly and with unsorted columns" * bool(hall.assumption)
    return stage | {"chances": chances, "basis": f"For {cards} dealt at random{unsorted}."}


def _card(game: Game, printed: CardSet | None) -> dict[str, Any]:
    return {
        "columns": game.columns,
        "blanks": bool(game.per_row),
        "free": cells_of(game.free),
        "word": game.card_word,
        "printed": printed and list(zip(printed.serials, printed.cards)),
    }


def caller_page(
    fields: Mapping[str, Any],
    patterns: Sequence[str],
    balls: object,
    card_file: Path | None,
    seed: object,
    title: str | None,
) -> str:
    """The page for a game and its stages, or for a bare number of balls, which has no card and so no odds."""
    fields = dict(fields)
    count = None if balls is None else whole(balls, "balls", 1, MAX_BALLS)
    if card_file is not None and seed is not None:
        raise BingoError(f"give the printed cards by {option('set', 'FILE')} or by {option('seed')}, not both")
    file = None if card_file is None else CardFile(card_file)
    fields["game"] = (
        fields.get("game") or (fields.get("names") and "words") or (file and file.game) or _BY_BALLS.get(count or 75)
    )
    data: dict[str, Any] = {"game": "balls", "balls": count, "names": [], "bands": [], "card": None, "stages": []}
    data["language"] = ""
    if fields["game"] is None:
        if patterns or file or seed is not None or any(fields.values()):
            raise BingoError(
                f"patterns, cards and odds need a card: describe the {count}-ball game in a file for {option('game')}"
            )
        return page("caller.html", title=title or f"{count}-ball bingo", data=data)
    game = read_hall(fields).game
    if count not in (None, game.balls):
        raise BingoError(f"{option('balls')} is {count}, but {game.name} has {game.balls}")
    whole(game.balls, "the number of balls to call", 1, MAX_BALLS)
    printed = file.read(game) if file else None
    if seed is not None:
        if fields.get("cards") is None:
            raise BingoError(f"{option('seed')} needs {option('cards')}, the number that was printed")
        printed = deal(game, whole(fields["cards"], "cards", 1, MAX_CARDS), read_seed(seed))
    if printed and fields.get("cards") is None:
        fields["cards"] = len(printed.cards)
    stages = patterns or (_TICKET_STAGES if game.name == "uk90" else [game.pattern])
    data.update(game=game.title, balls=game.balls, names=game.names, card=_card(game, printed))
    data["language"] = "es-MX" if game.name == "loteria" and game.names else ""
    data["bands"] = list(zip(letters_of(game), game.bands))
    data["stages"] = [_stage(read_hall(fields | {"pattern": pattern})) for pattern in stages]
    return page("caller.html", title=title or game.title, data=data)
