"""What a reader of the Check view needs to settle each number: its suggestions, and every word to ask with."""

import json
from collections import defaultdict
from typing import Any

from bingo_exact.claims.claim import FORM_NAMES, Claim, Distance
from bingo_exact.claims.draft import entry_of_each
from bingo_exact.claims.judge.verdict import OpenFigure, Verdict
from bingo_exact.claims.marked import marked_page, marks_of
from bingo_exact.claims.verdicts import Verdicts
from bingo_exact.claims.wording.fields import Fields
from bingo_exact.model.pattern import spoken
from bingo_exact.model.quantity import QUANTITIES, Subject
from bingo_exact.output.blocks import Mark, MarkedTable, Pieces
from bingo_exact.reading.games import PRESET_FLAGS, PRESETS, load_game
from bingo_exact.reading.halls import PAY_FIELDS
from bingo_exact.reading.names import NAMES
from bingo_exact.reading.questions import DETAIL_FIELDS
from bingo_exact.reading.words import AnyQuestionWords, flag_of, names_of

_WHERE = ("line", "quote", "claimed", "formula")
_NO_FIGURE = Mark("", "", "", "", "")
_MOST_OFFERED = 500  # other cells of a column
_OF_SUBJECT = {Subject.RACE: ["against"], Subject.PLAYER: ["mine"]}
_GAME_TITLES = {"square": "Plain square card", "keno": "Keno", "lotto": "Lotto", "words": "Music or word bingo"}


def _as_json(keys: dict[str, Any]) -> Any:
    return json.loads(json.dumps(keys, default=str))


def _place(claim: Claim) -> dict[str, Any]:
    return {"line": claim.line, "quote": claim.quote, "claimed": str(claim.claimed)} | claim.as_claimed


def settled_keys(entry: Claim) -> Fields:
    """What a reader has said of a figure, as the keys that say it."""
    wording = entry.wording
    if wording.is_passed_over:
        return {"ignore": True}
    if not entry.is_confirmed:
        return {"confirmed": False}
    return wording.fields | ({"form": FORM_NAMES[wording.form]} if wording.form in FORM_NAMES else {})


def carried_down(words: Fields, cell: Claim, other: Claim) -> Fields | None:
    """One cell's question, for another of its column or list: a number from its row becomes that of the other's row."""
    own, theirs = (
        {each.position: each.value for each in claim.surroundings.numbers if each.distance <= Distance.AFTER}
        if claim.surroundings
        else {}
        for claim in (cell, other)
    )
    printed_at = {
        word: next((at for at, n in own.items() if str(n) == str(value)), None) for word, value in words.items()
    }
    positions = {word: at for word, at in printed_at.items() if at and not isinstance(words[word], bool)}
    if len(positions) > 1 and str(words.get("cards")) == "1":  # which is one card, whatever the row says
        positions.pop("cards", None)
    if not positions or not set(positions.values()) <= theirs.keys():
        return None
    return words | {word: theirs[at] for word, at in positions.items()}


class Settling:
    def __init__(self, verdicts: Verdicts) -> None:
        findings, outcome = verdicts._findings, verdicts._outcome
        self._page, self._marks = findings.page, dict(marks_of(outcome))
        self._claims = [claim for claim in findings.claims if claim.spot]
        self._entries = dict(entry_of_each(outcome))
        self._settled = {claim: entry for entry, claim in findings.confirmed.items()}
        results: list[Verdict | OpenFigure] = [*outcome.verdicts, *outcome.open]
        self._results = {each._claim: each for each in results}
        self._columns = defaultdict(list)
        for claim in self._claims:
            self._columns[claim.column or claim].append(claim)

    def page(self) -> list[dict[str, Any]]:
        """Its parts, in which each number is given by its place in `figures`."""
        marks = {claim: _NO_FIGURE._replace(key=key) for key, claim in enumerate(self._claims)}

        def keyed(pieces: Pieces) -> list[str | int]:
            return [piece if isinstance(piece, str) else piece.key for piece in pieces]

        return [
            {"caption": part.caption, "rows": [list(map(keyed, row)) for row in part.rows], "unshown": part.unshown}
            if isinstance(part, MarkedTable)
            else {"pieces": keyed(part.pieces), "isHeading": part.is_heading}
            for part in marked_page(self._page, marks).parts
        ]

    def figures(self) -> list[dict[str, Any]]:
        return list(map(self._figure, self._claims))

    def _figure(self, claim: Claim) -> dict[str, Any]:
        mark, result = self._marks.get(claim, _NO_FIGURE), self._results.get(claim)
        asked = self._entries[claim].keys if claim in self._entries else {}
        suggestions = [
            {"question": each.question, "true": each.true, "words": _as_json(each.words | each._figure_words)}
            for each in (result.suggestions if result else ())
        ]
        settled = _as_json(_place(claim) | settled_keys(self._settled[claim])) if claim in self._settled else None
        return {
            "place": _place(claim),
            "column": claim.column,
            "verdict": mark.verdict,
            "question": mark.question if isinstance(result, Verdict) else "",
            "true": mark.true,
            "why": mark.why,
            "suggestions": suggestions,
            "words": _as_json({name: value for name, value in asked.items() if name not in (*_WHERE, "confirmed")}),
            "settled": settled,
            "offer": self._offer(claim) if claim.is_confirmed and isinstance(result, Verdict) else [],
        }

    def _offer(self, cell: Claim) -> list[dict[str, Any]]:
        """Entries that put a confirmed cell's question to the rest of its column, where that would change anything."""
        words, offered = settled_keys(self._settled[cell]), []
        for other in self._columns[cell.column or cell][:_MOST_OFFERED]:
            own = carried_down(words, cell, other) if other is not cell and other in self._results else None
            if own and not (other in self._settled and str(settled_keys(self._settled[other])) == str(own)):
                offered.append(_as_json(_place(other) | own))
        return offered


def question_form() -> dict[str, Any]:
    """Every word of a question that can be typed, and which of them each quantity and each game takes."""
    words = [word for word in names_of(AnyQuestionWords) if flag_of(word).metavar != "FILE"]
    quantities = {name: each for name, each in QUANTITIES.items() if each.subject is not Subject.PAY}
    return {
        "words": [word for word in words if word not in (*PAY_FIELDS, "row")],
        "switches": [word for word in words if flag_of(word).metavar is None],
        "ofSomeQuantities": ["by", "on", *DETAIL_FIELDS, "against", "mine", "complement"],
        "ofQuantity": {
            name: [*each.words, *_OF_SUBJECT.get(each.subject, []), *["complement"] * each.is_chance]
            for name, each in quantities.items()
        },
        "ofGames": PRESET_FLAGS,
        "choices": {
            "game": [(name, _GAME_TITLES.get(name) or load_game(name).title) for name in PRESETS],
            "quantity": [(name, each.axis) for name, each in quantities.items()],
            "model": [("", "The real game"), ("independent", "The 1-(1-p)^n shortcut")],
            "form": [("", "Just what it says"), *((name, name) for name in FORM_NAMES.values())],
            "decimal": [("", "As it seems"), ("point", "point"), ("comma", "comma")],
        },
        "patterns": [(pattern, spoken(pattern)) for pattern in NAMES],
    }
