"""What a table calls itself, its axes and their values."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..model.pattern import spoken
from ..model.paytable import RULES
from ..model.question import Question
from ..reading.axes import Axes
from ..reading.games import PRESETS
from ..typed import NUMERIC
from .numbers import capitalised, count_of

NUMERIC_AXES = (*NUMERIC, "level")
_NAMES = {
    "by": "Call",
    "on": "Call",
    "cards": "Cards",
    "numbers": "Numbers a column",
    "deck": "Pictures in the deck",
    "k": "Winners",
    "size": "Side of the card",
    "spots": "Spots",
    "draws": "Numbers drawn",
    "mine": "My cards",
    "none_by": "No win by call",
    "place": "Cards that must win",
    "from_call": "From call",
    "within": "Within calls",
    "row": "Row",
    "level": "Share of games",
}
_GAMES = {
    "us75": "75-ball", "uk90": "90-ball", "bingo80": "80-ball", "bingo30": "30-ball", "loteria": "Lotería",
    "square": "square card", "words": "word bingo",
}  # fmt: skip
_QUANTITIES = {
    "by": "Won by then", "on": "Won just then", "hazard": "Won then, given none before", "sd": "Standard deviation",
    "winners": "Mean winners", "exactly": "Chance", "win": "Among the winners", "alone": "Win alone",
    "hit": "Any prize", "pay_sd": "Standard deviation", "marks": "Chance of so many marks",
    "finished": "Finished", "shapes": "Mean shapes", "distinct": "Count",
}  # fmt: skip
_PHRASES = {
    "size": "{0}×{0}", "numbers": "{} numbers a column", "deck": "deck of {}", "spots": "{} spots", "mine": "{} mine",
    "none_by": "no win by call {}", "draws": "{} drawn", "wild": "wild {}", "place": "until {} have won",
    "bet": "bet {}",
}  # fmt: skip


def _word(name: str, value: Any, game: object = None) -> str:
    """A value of an axis, as people say it."""
    if name == "game":
        return _GAMES.get(value, str(value))
    if name in ("pattern", "against"):
        return spoken(str(value), game)
    if name == "quantity":
        return _QUANTITIES.get(value, str(value).capitalize())
    return {"dealt": "real game", "independent": "shortcut", "inf": "∞"}.get(value, str(value))


def _label(name: str, value: Any, game: object = None) -> str:
    if name == "cards":
        return count_of(value, "card") if isinstance(value, int) else f"{_word(name, value)} cards"
    if name in ("by", "on"):
        return f"call {value}"
    if name == "no_free":
        return "no free cell" if value else "free cell"
    if (name, value) == ("wild", "none"):
        return "none wild"
    if name == "rule" and value in RULES:
        return RULES[value].title
    if name == "strips":
        return "in strips" if value else "single tickets"
    if isinstance(value, bool):
        return name.replace("_", " ") if value else f"not {name.replace('_', ' ')}"
    word = _word(name, value, game) if isinstance(value, str) else str(value)
    if name in _PHRASES:
        return _PHRASES[name].format(word)
    return f"{name.replace('_', ' ')} {word}" if name in (*NUMERIC_AXES, "against", "called", "my_cards") else word


def subject_of(fields: Mapping[str, Any], game: object = None) -> str:
    """Some words of a question, as a phrase. `game` is for words that do not name theirs."""
    game = fields.get("game", game)
    if fields.get("game") == "lotto" and fields.keys() >= {"spots", "deck"}:
        draw = fields.get("draws", fields["spots"])
        said = ("game", "spots", "deck", *["call"] * (fields.get("call") == draw))
        said += ("pattern", "cards") * (fields.get("quantity") == "marks")
        rest = subject_of({name: value for name, value in fields.items() if name not in said}, game)
        return f"lotto, {fields['spots']} from {fields['deck']}, {rest}".removesuffix(", ")
    words = (
        _label("on" if name == "call" else name, value, game)
        for name, value in fields.items()
        if name not in ("quantity", "by", "on") and value not in ("dealt", None)
    )
    return ", ".join(words).replace(", against ", " against ")


def _outcomes(shared: Mapping[str, Any]) -> dict[str, str]:
    """A race's outcomes by the names of its patterns, where the whole table has the same ones."""
    sides = {"first": shared.get("pattern"), "second": shared.get("against")}
    return {
        quantity: f"{spoken(pattern)} first" for quantity, pattern in sides.items() if pattern and "against" in shared
    }


def _shared_fields(asked: Sequence[Question]) -> dict[str, Any]:
    """The words that all these questions have in common, and that bear on their answers."""
    fields = [question.fields() for question in asked]
    shared = {name: v for name, v in fields[0].items() if v is not None and all(f.get(name) == v for f in fields)}
    if len(calls := {question.call for question in asked} - {None}) == 1:  # some quantities may have no call
        shared["call"] = calls.pop()
    idle = [] if any(question.has_pattern for question in asked) else ["pattern"]
    if all(question.quantity == "distinct" for question in asked):
        idle += ["cards", "unordered"]
    return {name: value for name, value in shared.items() if name not in idle}


def _titles_of_files(asked: Sequence[Question]) -> dict[str, str]:
    """The titles of the users' own games, by their names; unless two have the same title."""
    titles = {each.hall.game.name: each.hall.game.title for each in asked if each.hall.game.name not in PRESETS}
    return titles if len(set(titles.values())) == len(titles) else {}


class Labels:
    """`measure` says what a table's figures are, and `subject` what all its questions have in common."""

    def __init__(self, axes: Axes, asked: Sequence[Question]) -> None:
        self._axes, self.shared = axes, _shared_fields(asked)
        self._is_lotto = axes.get("game") == ["lotto"]
        self._has_single_tickets = any(question.hall.dealing == "single tickets" for question in asked)
        self._outcomes, self._titles = _outcomes(self.shared), _titles_of_files(asked)
        if self.shared.get("game") in self._titles:
            self.shared["game"] = self._titles[self.shared["game"]]
        self.subject, self.measure = subject_of(self.shared), self._measure_of(asked)

    def _measure_of(self, asked: Sequence[Question]) -> str:
        first = asked[0]
        if any(question.quantity != first.quantity for question in asked):
            return "Chance" if all(question.meaning.is_chance for question in asked) else "Value"
        if first.at_win:
            return "Chance of the first win on the call, with so many marks"
        if first.quantity == "marks" and self._is_lotto:
            return "Chance of exactly so many matches"
        if first.quantity == "advantage" and self.shared.keys() >= {"pattern", "against"}:
            return f"Advantage of {spoken(self.shared['pattern'])} over {spoken(self.shared['against'])}"
        if first.quantity == "distinct" and len({question.sentence for question in asked}) == 1:
            return first.sentence
        if first.quantity == "mean" and first.hall.place == 1 and "place" not in self._axes:
            return "Mean calls to a win"
        return f"Chance of {self._outcomes[first.quantity]}" if first.quantity in self._outcomes else first.meaning.axis

    def of_axis(self, axis: str) -> str:
        games, quantities = self._axes.get("game"), self._axes["quantity"]
        if axis == "k" and quantities == ["marks"] and self._is_lotto:
            return "Matches"
        if axis == "k" and "marks" in quantities:
            return "Marks" if "exactly" not in quantities else "Marks or winners"
        if axis == "k" and quantities == ["finished"]:
            return "Cards finished"
        if axis == "deck" and games in (["keno"], ["lotto"]):
            return "Numbers in the pool"
        if axis == "deck" and games == ["words"]:
            return "Words in the pool"
        return _NAMES.get(axis, axis.capitalize())

    def of_value(self, axis: str, value: Any) -> str:
        """Beside its axis's name, as in a row or under a plot."""
        return self._worded(axis, str(value), _word)

    def heading(self, axis: str, value: Any) -> str:
        """On its own, as over a column or in a legend."""
        if axis == "k":
            return f"{self.of_axis(axis).lower()}: {value}"
        return self._worded(axis, value, _label)

    def _worded(self, axis: str, value: Any, worded: Callable[[str, Any, object], str]) -> str:
        if axis == "game" and str(value) in self._titles:
            return self._titles[str(value)]
        if axis == "quantity" and value in self._outcomes:
            return capitalised(self._outcomes[value])
        if axis == "quantity" and self._axes["quantity"] == ["marks"]:
            return "Chance"
        word = worded(axis, value, self.shared.get("game"))
        # Real 90-ball tickets come in strips, so a table with single ones does not call them the real game.
        return "same balls" if word == "real game" and self._has_single_tickets else word
