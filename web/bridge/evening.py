"""The Evening view."""

import io
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import bingo_exact as bingo
from bingo_exact.evening.caller import read_stages
from bingo_exact.evening.sheet import PER_PAGE
from bingo_exact.typed import choice, read_seed

from .words import GAME, FieldError, Words, blaming, checked_hall, download, keywords, recipe

_NAMES = "the list"  # a file of this name holds it, so that messages call it that


@contextmanager
def _dealing(words: Words) -> Iterator[tuple[bingo.Cards, dict[str, Any]]]:
    """The cards and the words that deal them, for as long as their file of names is needed."""
    with TemporaryDirectory() as folder, chdir(folder):
        game = keywords(words, GAME)
        if names := words.get("names", "").strip():
            Path(_NAMES).write_bytes(names.encode(errors="replace"))
            game["names"] = _NAMES
        if checked_hall(game).game.unlimited:
            raise FieldError("cards can be printed only from finitely many numbers", "numbers")
        stages = [stage.strip() for stage in words.get("stages", "").split(",") if stage.strip()]
        with blaming(next((word for word in ("names", "deck", "numbers") if word in words), "game")):
            read_stages(game, [])  # which refuses too many balls
        with blaming("stages"):
            read_stages(game, stages)
        with blaming("seed"):
            seed = read_seed(words.get("seed", ""))
        with blaming("per_page"):
            choice(words.get("per_page") or PER_PAGE[0], "number of cards to a page", PER_PAGE)
        given: dict[str, Any] = (
            game
            | keywords(words, ("cards", "title", "per_page"))
            | {"seed": seed}
            | ({"pattern": stages} if stages else {})
        )
        with blaming("cards"):
            cards = bingo.cards(**given)
        yield cards, given


def deal(words: Words) -> dict[str, Any]:
    with _dealing(words) as (cards, given):
        first_page, *others = cards.render("html").split("</section>")  # each page is one
        return {
            "mark": cards.mark,
            "count": len(cards.records()),
            "pages": len(others),
            "preview": first_page,
            **recipe("cards", given | ({"names": "names.txt"} if "names" in given else {}), folder="evening"),
        }


def printed(words: Words) -> dict[str, Any]:
    """One of the set's files, or all three in a zip. Each is named by the set's mark."""
    with _dealing(words) as (cards, _):
        name = words["format"]
        if name in ("html", "csv"):
            return download(f"cards-{cards.mark}.{name}", cards.render(name))
        files = cards.files()
    if name == "caller":
        return download(f"caller-{cards.mark}.html", files["caller.html"])
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for file, text in files.items():
            archive.writestr(file, text.encode(errors="replace"))
    return download(f"bingo-{cards.mark}.zip", content.getvalue())
