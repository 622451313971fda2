"""The questions that a formula on a page may answer. Each leaves as many words open as the formula has letters."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from ...reading.expressions.tree import Node
from ...reading.games import PRESET_FLAGS, preset_name
from ..claim import Claim, Distance, Surroundings
from ..wording.fields import Fields
from .candidates import MOST_BALLS, MOST_SPOTS, Setups, fixed_fields, given_shapes
from .features import Features
from .states import KINDS, Kind, Setup
from .transitions import Part

OPEN = ...  # in place of a word's value, where a letter is to stand
ANY_POOL = "a formula for any one pool"  # the feature of a game that the page does not name
_MOST_NUMBERS = 6  # of a formula or its sentence, that are tried for one word
_MOST_CALLS, _LEAST_POOL = 4, 10
_NAMED = {kind.name: kind for kind in KINDS}
_AT_A_CALL = [_NAMED[name] for name in ("by", "not by", "on", "hazard")]
_OF_THE_LENGTH = [_NAMED["mean"], _NAMED["sd"], _NAMED["sd"]._replace(fields={"quantity": "variance"})]


class Template(NamedTuple):
    fields: Fields
    kind: Kind
    features: list[str]

    @property
    def open_words(self) -> list[str]:
        return [word for word, value in self.fields.items() if value is OPEN]


class _Game(NamedTuple):
    words: Fields
    features: list[str]
    has_marks: bool = False  # it stands for its game in questions that have no pattern


class Templates:
    def __init__(self, claim: Claim, formula: Node, setups: Setups) -> None:
        assert claim.surroundings
        self._claim, self._formula, self._setups = claim, formula, setups
        self._around: Surroundings = claim.surroundings
        self._fixed, self._features = fixed_fields(claim), Features(claim)
        self._constants = list(
            dict.fromkeys(int(n) for n in formula.numbers if 1 < n <= MOST_BALLS + 1 and n == int(n))
        )

    def _fixed_games(self) -> Iterator[_Game]:
        """The presets, with their usual patterns and those that the page names."""
        setups: list[Setup] = [each for each in self._setups.of(self._claim, self._around, False) if not each.is_keno]
        if "pattern" not in self._fixed and any(each.game == "us75" for each in setups):
            shapes = ({"game": "us75", "pattern": shape} for shape in given_shapes())
            setups = list(dict.fromkeys([*setups, *filter(None, map(self._setups.find, shapes))]))
        part: Part = self._features.setups(setups, None)
        return (_Game(setup.words, features, setup.is_usual) for setup, features in zip(setups, part.features))

    def _games(self) -> Iterator[_Game]:
        for game in self._fixed_games():
            yield game
            name = preset_name(game.words["game"])
            is_named = ("game", name) in self._around.cues or "game" in self._fixed
            is_named |= name == "square" and ("hint", "column") in self._around.cues
            words = [word for word in ("size", "numbers", "deck") if name in PRESET_FLAGS[word] and is_named]
            for chosen in (each for count in (1, 2) for each in combinations(words, count)):
                features = [*game.features, "a formula in a game's letters"]
                yield game._replace(words=game.words | dict.fromkeys(chosen, OPEN), features=features)
        for spots, deck in self._pools() if not self._fixed.keys() & {"game", "pattern"} else ():
            words_of_pool = {"game": "lotto", "spots": spots, "deck": deck, "pattern": "full"}
            yield _Game(words_of_pool, [ANY_POOL], has_marks=True)

    def _pools(self) -> Iterator[tuple[object, object]]:
        """So many numbers among so many. A formula may show the others in their place, as 51 stands for 24 of 75."""
        decks = [n for n in self._constants if n >= _LEAST_POOL][:_MOST_NUMBERS]
        yield from product([OPEN, *self._constants[:_MOST_NUMBERS]], [OPEN])
        for deck in decks:
            counts = (count for n in self._constants[:_MOST_NUMBERS] for count in (n, deck - n))
            yield from product([OPEN, *dict.fromkeys(n for n in counts if 0 < 2 * n <= deck)], [deck])

    def _cards(self) -> list[object]:
        """A hall's formula has a power, whose exponent is about its cards."""
        exponents = [node.parts[1] for node in self._formula.walk() if node.operation == "^"]
        given = [int(n) for exponent in exponents if not exponent.letters for n in exponent.numbers if 2 <= n <= 10**9]
        return [1, *dict.fromkeys(given[:2]), *[OPEN] * any(exponent.letters for exponent in exponents)]

    def _calls(self) -> list[object]:
        near = [each.value for each in self._around.numbers if each.distance <= Distance.LATER_IN_PARAGRAPH]
        calls = dict.fromkeys(n for n in (*near[:3], *self._constants, *near) if 3 <= n <= MOST_BALLS)
        return [OPEN, *list(calls)[:_MOST_CALLS]]

    def _of_bingo(self) -> Iterator[Template]:
        halls, calls = self._cards(), self._calls()
        for game, cards in product(self._games(), halls):
            words = game.words | {"cards": cards}
            features = game.features + ["a formula for many cards"] * (cards != 1)
            for kind, call in product(_AT_A_CALL, calls):
                yield Template(words | kind.fields | {kind.number: call}, kind, features)
            yield from (Template(words | kind.fields, kind, features) for kind in _OF_THE_LENGTH if cards == 1)
            if game.has_marks and cards == 1:
                no_pattern = {word: value for word, value in words.items() if word != "pattern"}
                of_game = [name for name in features if not name.startswith("pattern")]
                is_pool = words["game"] == "lotto"  # whose marks after a given number of calls are keno's catches
                marks = [OPEN] if is_pool else [OPEN, *self._constants[:_MOST_CALLS]]
                for k, call in product(marks, [OPEN, None] if is_pool else calls):
                    yield Template(no_pattern | {"quantity": "marks", "k": k, "by": call}, _NAMED["marks"], of_game)
            if words["game"] == "square" and words.get("numbers") is OPEN and "pattern" not in words and cards == 1:
                for kind in (_NAMED["row first"], _NAMED["column first"]):
                    yield Template(words | kind.fields | {"cards": "inf"}, kind, features)

    def _of_keno(self) -> Iterator[Template]:
        if "pattern" in self._fixed or preset_name(self._fixed.get("game", "keno")) != "keno":
            return
        is_named = {("game", "keno"), ("hint", "lottery")} & self._around.cues.keys()
        features = [] if is_named else [ANY_POOL]
        numbers = self._constants[:_MOST_NUMBERS]
        pools = [(deck, draws) for deck in numbers for draws in numbers if draws <= min(MOST_SPOTS, deck / 2)]
        on_page = [int(each.value) for each in self._around.numbers[:3] if each.distance <= Distance.AFTER]
        small = [OPEN, *(n for n in dict.fromkeys((*numbers, *on_page, 1)) if n <= MOST_SPOTS)]
        for spots in small:
            jackpot = {"game": "lotto", "spots": spots, "deck": OPEN, "quantity": "by"}
            yield Template(jackpot, _NAMED["all caught"], features)
        for (deck, draws), spots in product(dict.fromkeys([(80, 20), *pools, (OPEN, OPEN)]), small):
            words = {"game": "keno", "deck": deck, "draws": draws, "spots": spots}
            yield Template(words | {"quantity": "by"}, _NAMED["all caught"], features)
            for k in small:
                yield Template(words | {"quantity": "marks", "k": k}, _NAMED["catches"], features)

    def _of_its_numbers(self, fields: Fields) -> list[str]:
        """A question is likelier for each number that it shares with the words around the formula."""
        on_page = {each.value for each in self._around.numbers if each.distance <= Distance.EARLIER_IN_PARAGRAPH}
        shared = on_page & {fields.get(word) for word in ("deck", "spots", "k", "by", "on", "cards")} - {1}
        deck = fields.get("deck")
        is_outnumbered = isinstance(deck, int) and deck < max(self._constants, default=0)
        return ["a formula's number in its words"] * len(shared) + ["a formula that exceeds its deck"] * is_outnumbered

    def of_size(self, letters: int) -> Iterator[Template]:
        """Those with so many open words, that agree with what flags and corrections have fixed."""
        for template in (*self._of_bingo(), *self._of_keno()):
            fields = {word: value for word, value in template.fields.items() if value is not None} | self._fixed
            if list(fields.values()).count(OPEN) == letters and fields["quantity"] == template.fields["quantity"]:
                features = [*template.features, *self._features.hints_at(template.kind), *self._of_its_numbers(fields)]
                yield Template(fields, template.kind, features)
