"""The question that a figure's labels ask, with the user's flags for what they leave out."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...errors import BingoError, option, quoted
from ...model.quantity import QUANTITIES, Kind, Subject
from ...reading.games import PRESET_FLAGS, load_game, preset_name
from ...reading.questions import CALL_FIELDS, quantity_of
from ..sources import Doubt, merged, normal
from .labels import Label, Role
from .statements import VERBATIM, Statement, Statements, Unclear, flag_for, is_common
from .vocabulary import Vocabulary, means_flag

_HALL = ("game", "no_free", "pattern", "cards", "deck", "size", "numbers", "spots", "mine", "none_by", "samples")
_DETAILS = ("call", "k", "from_call", "level", "given_none")
# What a question is when nothing is said, for the fields that other text can cast doubt on.
USUAL = {"game": "us75", "no_free": False, "pattern": "line", "cards": 1, "model": "dealt", "simulated": False}
_NAMING = {"pattern", "cards", "k"}  # given for a column, these stand for the unknown words of its header
_OF_THE_GAME = ("game", "no_free")
_CALL_KINDS = (Kind.CALL, Kind.CALLS, Kind.SQUARE_CALLS)


class Asked(NamedTuple):
    fields: dict[str, Any]
    form: str  # of a bare number
    doubts: tuple[Doubt, ...]
    overruled: dict[str, str]  # the flags that the labels contradict, and the words that do


class Aside(Exception):
    """The labels are understood, and name something that is no figure of ours."""


class _Reader:
    def __init__(self, heard: Statements, flags: Mapping[str, Any]) -> None:
        self.heard, self.flags = heard, flags
        self.own: dict[str, Any] = {}
        self.words: dict[str, str] = {}  # that gave each field

    def take(self, field: str, statement: Statement | None, value: object = None) -> None:
        if statement:
            self.own[field] = statement.term.value if value is None else value
            self.words[field] = statement.term.words

    def _get(self, field: str) -> Any:
        return self.own.get(field, self.flags.get(field))

    def _place_numbers(self) -> None:
        """A number counts what its column is named for, or else the first thing that the question lacks."""
        numbers = self.heard.stated.get("number", [])
        unnamed = [each for each in numbers if each.label.gives in ("", "any", "name")]
        for number in numbers:
            if number not in unnamed:
                self._place(number, number.label.gives)
        for number in unnamed:
            self._place(number, self._lacking())
        if len(unnamed) > 1:
            self.heard.doubt(unnamed[-1].label, f"nothing says what the numbers count; settle it with {option('key')}")

    def _place(self, number: Statement, field: str) -> None:
        if field == "numbers" and not self._is_square():
            field = "call"
        if field == "marks":
            field = "k"
            self._state("quantity", number, "marks")
        is_timed = any(timing.label == number.label for timing in self.heard.stated.get("timing", ()))
        if is_timed and field != "call":  # "20 or fewer" cards
            raise self.heard.not_understood(number.term.words, number.label)
        for name in field.split():
            self._state(name, number, number.term.value)

    def _state(self, field: str, statement: Statement, value: object) -> None:
        stated = self.heard.stated[field]
        stated.append(statement._replace(term=statement.term._replace(field=field, value=value)))
        stated.sort(key=lambda each: each.label.role)

    def _is_square(self) -> bool:
        game = self.heard.pick("game")
        return preset_name(game.term.value if game else self.flags.get("game")) == "square"

    def _lacking(self) -> str:
        def is_given(*fields: str) -> bool:
            return any(self.heard.stated.get(field) or field in self.flags for field in fields)

        meaning = QUANTITIES[self._quantity() or "by"]
        if "k" in meaning.needs and not is_given("k"):
            return "k"
        return "call" if meaning.needs_call and not is_given(*CALL_FIELDS) else "cards"

    def read_hall(self) -> None:
        self._place_numbers()
        for field in (*_HALL, *VERBATIM):
            self.take(field, self.heard.pick(field))
        if self.heard.names and "pattern" in self.own:
            raise self.heard.not_understood(*self.heard.names[0])
        for words, label in self.heard.names:
            if words != label.text:
                self.heard.doubt(label, f"{quoted(words)} may change the question; if not, add {means_flag(words, '')}")
        self._read_grid()
        self._read_simulation()
        self._weigh_mentions()

    def _read_grid(self) -> None:
        if not (grid := self.heard.pick("grid")):
            return
        rows, columns = grid.term.value
        if rows == columns and preset_name(self._get("game")) in PRESET_FLAGS["size"]:
            return self.take("size", grid, rows)
        with suppress(BingoError):  # an unknown game is refused with the rest of its question
            game = load_game(self._get("game"))
            if {rows, columns} == {game.rows, game.columns}:
                return
        raise Unclear(f"{quoted(grid.term.words)} is not this game's card; settle it with {option('game')}", grid.label)

    def _read_simulation(self) -> None:
        simulated = self.heard.pick("simulated")
        if simulated and simulated.term.value and self._get("samples") is None:
            words = quoted(simulated.term.words)
            raise Unclear(f"{words} does not say how many games; add {option('samples', 'N')}", simulated.label)
        if simulated and not simulated.term.value and simulated.label.role.is_strict:
            self.own["samples"] = None

    def _weigh_mentions(self) -> None:
        """Other text decides nothing. Where it speaks of another hall than the usual one, that is not assumed."""
        for field, usual in USUAL.items():
            if self._get("samples" if field == "simulated" else field) is not None:
                continue
            mentions = [each for each in self.heard.mentioned if each.term.field == field]
            others = [each for each in mentions if normal(field, each.term.value) != normal(field, usual)]
            if others:
                term, label = others[0]
                reason = f"the text speaks of {quoted(term.words)}; settle it with {flag_for(field)}"
                is_near = Role.NOTE <= label.role <= Role.NEAR or (field in _OF_THE_GAME and label.role is Role.TEXT)
                if is_near and others == mentions and not is_common(term):
                    raise Unclear(reason, label)
                self.heard.doubt(label, reason)

    def _named_quantity(self, strictly: bool) -> str | None:
        """The quantity that the labels name: those that must be understood if `strictly`, or else any."""
        statistic, timing = (self.heard.pick(field, strictly) for field in ("quantity", "timing"))
        is_chance, flagged = bool(self.heard.pick("chance", strictly=True)), quantity_of(self.flags)
        if statistic and statistic.term.value == "mean" and not is_chance:  # of the calls, or of the winners?
            nouns = self._nouns(strictly=True) or self._nouns(strictly=False)
            return "winners" if nouns == ["k"] or (not nouns and flagged == "winners") else "mean"
        if statistic:  # but a title's "Average calls" yields to a header's "Probability"
            return None if is_chance and not statistic.label.role.is_strict else str(statistic.term.value)
        if self.heard.stated.get("k"):
            return "marks" if flagged == "marks" else "exactly"
        if self._nouns(strictly) == ["k"] and not is_chance:
            return "winners"
        if self.heard.stated.get("level"):
            return "quantile"
        if timing and flagged and flagged != "between" and timing.term.value in QUANTITIES[flagged].timings:
            return flagged  # "on this call", of the winners that a flag asks for
        return str(timing.term.value) if timing else None

    def _nouns(self, strictly: bool) -> list[str]:
        """What the figures are said to count."""
        stated = (each for each in self.heard.stated.get("noun", ()) if each.label.role.is_strict or not strictly)
        return sorted({each.term.value for each in stated} & {"call", "k"})

    def _quantity(self) -> str | None:
        return self._named_quantity(strictly=True) or quantity_of(self.flags) or self._named_quantity(strictly=False)

    def read_quantity(self) -> None:
        header = next((label for label in self.heard.labels if label.role is Role.OWN and label.place), None)
        if (name := self._quantity()) is None:
            holds = quoted(header.text) if header else "the column"
            raise Unclear(f"say what {holds} holds, with {option('quantity')}: by, on, mean or another", header)
        if name == "on" and self.heard.pick("given_none"):
            name = "hazard"
        self.own["quantity"] = name
        for field in ("timing", "noun", "quantity"):
            if heard := [each for each in self.heard.stated.get(field, ()) if each.label.role.is_strict]:
                self.words["quantity"] = heard[0].term.words
        self._read_details(name)
        self._check_words(name)

    def _read_details(self, name: str) -> None:
        meaning = QUANTITIES[name]
        for field in _DETAILS:
            statement = self.heard.pick(field)
            is_taken = bool(meaning.timings) if field == "call" else field in meaning.words
            if not statement or is_taken:
                self.take(field, statement)
                continue
            reason = f"{quoted(statement.term.words)} is read as the {field}, which the quantity {name!r} does not take"
            if statement.label.role.is_strict:
                raise Unclear(f"{reason}; settle it with {option('key')} or {option('quantity')}", statement.label)
            self.heard.doubt(statement.label, f"{reason}; settle it with {means_flag(statement.term.words, '')}")
        if len(meaning.timings) > 1 and "call" in self.own:
            timing = self.heard.pick("timing")
            self.own[timing.term.value if timing else meaning.timings[0]] = self.own.pop("call")

    def _check_words(self, name: str) -> None:
        """Every word that bears on the quantity must suit the one that was chosen."""
        meaning = QUANTITIES[name]
        for field in ("chance", "timing", "noun", "personal", "quantity"):
            for term, label in self.heard.stated.get(field, ()):
                if self._suits(field, term.value, name):
                    continue
                reason = f"{quoted(term.words)} does not go with the quantity {name!r}"
                if label.role in (Role.OWN, Role.SECTION):
                    raise Unclear(f"{reason}; settle it with {option('quantity')} or {option('means')}", label)
                if field in ("timing", "quantity"):
                    self.heard.doubt(label, f"{reason}; settle it with {means_flag(term.words, '')}")
        is_race = self._get("against") is not None or self._is_square() or "quantity" in self.flags
        if meaning.subject is Subject.RACE and not is_race:
            words = quoted(self.words.get("quantity", name))
            raise Unclear(
                f"{words} is read as about a race of two patterns; if so, name the rival with {option('against')}"
            )

    def _suits(self, field: str, value: Any, name: str) -> bool:
        meaning = QUANTITIES[name]
        if field == "chance":
            return meaning.is_chance or meaning.kind in (Kind.RATIO, Kind.DIFFERENCE)
        if field == "timing":
            return value == name or (value in meaning.timings and name != "between")
        if field == "quantity":
            return value == name or (value, name) in (("mean", "winners"), ("on", "hazard"), ("mean", "holders"))
        if field == "personal" or (value == "cards" and meaning.is_chance):
            return meaning.subject is Subject.PLAYER or normal("cards", self._get("cards") or 1) == "1"
        if value in ("call", "numbers"):
            return meaning.kind in _CALL_KINDS or "call" in self.own or bool(self.heard.stated.get("chance"))
        return meaning.counts_cards if value == "k" else value in ("name", "any")

    def form(self) -> str:
        forms = {each.term.value for each in self.heard.stated.get("form", ()) if each.label.role.is_strict}
        if forms == {"in", "to"}:  # as in "Odds against (1 in N)"
            return "in"
        is_chance = "quantity" in self.own and QUANTITIES[self.own["quantity"]].is_chance
        form = self.heard.pick("form", strictly=not is_chance)
        return str(form.term.value) if form else "plain"

    def asked(self, named: Mapping[str, Any]) -> Asked:
        form, flags = self.form(), dict(self.flags)
        flags["call"] = next((flags[word] for word in CALL_FIELDS if word in flags), None)
        overruled = {
            field: words
            for field, words in self.words.items()
            if flags.get(field) is not None and normal(field, flags[field]) != normal(field, self.own.get(field))
        }
        own = {field: value for field, value in self.own.items() if (field, value) != ("no_free", False)}
        fields = merged({field: value for field, value in self.flags.items() if field not in self.own}, own) | {**named}
        return Asked(fields, form, tuple(dict.fromkeys(self.heard.doubts)), overruled)


def ask(
    labels: Sequence[Label], vocabulary: Vocabulary, flags: Mapping[str, Any], named: Mapping[str, Any] | None = None
) -> Asked:
    """The whole question. `named` is what the user says of this figure's column, whatever its header does.

    >>> labels = [Label("20", Role.OWN, gives="call"), Label("Corners, cumulative %", Role.OWN, "line 1")]
    >>> ask(labels, Vocabulary(), {"cards": 5})[:2]
    ({'cards': 5, 'pattern': 'corners', 'quantity': 'by', 'call': '20'}, 'percent')
    """
    named = named or {}
    flags = {**flags, **named}
    reader = _Reader(Statements(labels, vocabulary, flags, is_named=bool(named.keys() & _NAMING)), flags)
    if "quantity" in named:
        reader.heard.forget(("quantity", "timing", "given_none", "noun", "chance", "aside"))
    if aside := reader.heard.pick("aside", strictly=True):
        raise Aside(aside.label.text)
    reader.read_hall()
    reader.read_quantity()
    return reader.asked(named)


def ask_hall(
    labels: Sequence[Label], vocabulary: Vocabulary, flags: Mapping[str, Any], prizes: Collection[str] | None = None
) -> Asked:
    """Only the hall, for figures whose quantity is known.

    For a pay table, `prizes` has the fields that each prize gives for itself, and a call is the deadline.
    """
    heard = Statements(labels, vocabulary, flags)
    if prizes is not None:
        heard.forget({"cards", *prizes})
    reader = _Reader(heard, flags)
    reader.read_hall()
    if prizes is not None and "within" not in (*flags, *prizes):
        reader.take("within", heard.pick("call"))
    return reader.asked({})
