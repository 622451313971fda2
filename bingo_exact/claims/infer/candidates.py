"""The values that each part of a figure's question may take. What is fixed binds, and the rest comes from the page."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from math import inf
from textwrap import wrap
from typing import Any

from ...errors import BingoError
from ...model.hall import Hall
from ...reading.games import DRAW_GAMES, MOST_LOTTO_DRAWS, PRESET_FLAGS, beside, preset_name
from ...reading.halls import hall_of, read_cards
from ...reading.questions import CALL_FIELDS, quantity_of
from ...typed import read_level, truth
from ..claim import COUNTS_CARDS, Claim, Distance, NearNumber, Surroundings
from ..wording.fields import Fields, normal
from .states import AS_LABELLED, AT_NEXT_CALL, DISTINCT_KINDS, KINDS, OTHERS, RACE_KINDS, Asked, Kind, Setup, Size

MOST_SPOTS, MOST_BALLS = 20, 200
USUAL_PATTERNS = {
    "us75": ("line", "full", "two-lines", "corners", "letter-x", "letter-o", "stamp", "top-row"),
    "uk90": ("line", "full", "two-lines", "top-row"),
    "loteria": (None, "full", "corners"),
    "bingo80": ("line", "full", "corners"),
    "bingo30": ("full", "line"),
    "square": (None, "full"),
    "words": ("line", "full", "two-lines"),
}
_RARE_PATTERNS = (
    "three-lines", "hard-way", "2 of hard-way", "3 of hard-way", "row", "diagonal", "row or column", "line or corners",
    "block", "double-stamp", "six-pack", "nine-pack",
)  # fmt: skip
_POOLS = ((80, 20), (70, 20))  # keno's deck and draws
_RARE_POOLS = (
    (80, 22),
    (90, 20),
    (62, 20),
    (66, 22),
    (70, 22),
    (64, 20),
    (56, 16),
    (40, 10),
    (90, 5),
    (49, 6),
    (45, 6),
)
_MOST_FROM_PAGE = 6  # decks, pools or patterns
_MOST_EACH = 24  # cards that one player holds
_USUAL_HALLS = (10, 20, 25, 50, 100, 200, 500, 1000)  # for a figure that has no page
_USUAL_LEVELS = (90, 95, 99, 75, 25, 10)
_PLAYERS, _EACH = {"before players", "near players"}, {"before each", "near each", "after each"}
_RARE_KINDS = ("cards finished", "shapes complete", "so many winners", "sole winner on a call")
_SHAPING = (*PRESET_FLAGS, "no_free")


def fixed_fields(claim: Claim) -> Fields:
    return {name: value for name, value in claim.wording.fields.items() if name in claim.wording.fixed}


def _near(around: Surroundings, least: int, most: int, within: Distance = Distance.LATER_ON_PAGE) -> list[int]:
    values = (each.value for each in around.numbers if each.distance <= within)
    return list(dict.fromkeys(value for value in values if least <= value <= most))


def _named(around: Surroundings, field: str) -> list[Any]:
    return [value for name, value in around.cues if name == field]


def _family(game: object) -> str:
    """A preset's name, or "own". Lotto is keno under its own name."""
    name = preset_name(game) or "own"
    return "keno" if name in DRAW_GAMES else name


@cache
def given_shapes() -> list[str]:
    """A picture for each count of cells of a 75-ball card. On one card, all shapes of one count have the same odds."""
    around_the_centre = ("X" * cells + "." * (24 - cells) for cells in range(5, 24))
    return ["/".join(wrap(f"{cells[:12]}.{cells[12:]}", 5)) for cells in around_the_centre]


class Setups:
    """The games and patterns for the figures of one page."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._by_words: dict[str, Setup | None] = {}
        self._by_hall: dict[Hall, Setup] = {}

    def find(self, words: Fields) -> Setup | None:
        """None if the game has no such pattern. Two names for one pattern give one setup."""
        if (key := repr(words)) not in self._by_words:
            self._by_words[key] = None
            with suppress(BingoError):
                game = _family(words["game"])
                one_card = words | {"game": beside(self._folder, words["game"]), "spots": 1 if game == "keno" else None}
                hall = hall_of(one_card)
                pattern = "" if game == "keno" else normal("pattern", hall.pattern.text)
                given = {name: value for name, value in words.items() if value is not None}
                self._by_words[key] = self._by_hall.setdefault(hall, Setup(given, hall, game, pattern))
        return self._by_words[key]

    def of(self, claim: Claim, around: Surroundings, is_precise: bool) -> list[Setup]:
        """Rare ones are tried only where the digits could tell them apart."""
        fixed = fixed_fields(claim)
        shaping = {name: fixed[name] for name in _SHAPING if name in fixed and name != "spots"}
        given = [fixed["pattern"]] if "pattern" in fixed else []
        found = (
            self.find(game | shaping | {"pattern": pattern})
            for game in _games(fixed, around, is_precise)
            for pattern in given or self._patterns(game, around, is_precise, bool(claim.column))
        )
        return list(dict.fromkeys(filter(None, found)))

    @staticmethod
    def _patterns(game: Fields, around: Surroundings, is_precise: bool, is_in_column: bool) -> list[str | None]:
        name = _family(game["game"])
        if name == "keno":
            return [None]
        usual = ("line", "full") if game.get("no_free") else USUAL_PATTERNS.get(name, (None,))
        is_common = name in ("us75", "uk90") and not game.get("no_free")
        is_in_page = name in ("own", *_named(around, "game"))
        patterns = [*usual, *_named(around, "pattern")[: _MOST_FROM_PAGE * (is_common or is_in_page)]]
        is_said = any(
            field == "pattern" and distance <= Distance.HEADING for (field, _), distance in around.cues.items()
        )
        if is_precise and is_common and (is_in_column or not is_said):
            patterns += [*_RARE_PATTERNS, *given_shapes()] if name == "us75" else ["early-five"]
        return patterns


def _games(fixed: Fields, around: Surroundings, is_precise: bool) -> list[Fields]:
    named = _named(around, "game")
    decks = _near(around, 24, MOST_BALLS)[: _MOST_FROM_PAGE * ("words" in named)]
    bingo: list[Fields] = [{"game": name} for name in USUAL_PATTERNS if name != "words" or name in named]
    bingo += [{"game": "us75", "no_free": True}, *({"game": "words", "deck": deck} for deck in decks)]
    if ("hint", "column") in around.cues and ("no_free", True) in around.cues:  # as on pages about the paradox
        columns = [*_near(around, 5, 50, Distance.AFTER), *["inf"] * around.says("cards", "inf", Distance.AFTER)]
        bingo += [{"game": "square", "numbers": numbers} for numbers in columns]
    keno: list[Fields] = [{"game": "keno", "deck": deck, "draws": draws} for deck, draws in _pools(around, is_precise)]
    if preset_name(fixed.get("game")) == "lotto":
        pools = [(49, 6), *(pool for pool in _pools(around, is_precise) if pool[1] <= MOST_LOTTO_DRAWS)]
        return [{"game": "lotto", "deck": deck, "draws": fixed.get("spots", draws)} for deck, draws in pools]
    if "game" in fixed:
        same = [game for game in (*bingo, *keno) if game["game"] == preset_name(fixed["game"])]
        return same or [{"game": fixed["game"]}]
    if "spots" in fixed or fixed.keys() & {"pattern", "cards"}:
        return keno if "spots" in fixed else bingo
    is_bingo, is_keno = _families(around, is_precise)
    return bingo * is_bingo + keno * is_keno


def _families(around: Surroundings, is_precise: bool) -> tuple[bool, bool]:
    """Whether to try bingo, and keno. If a page names both, the nearer counts, or both within a paragraph."""
    named: dict[bool, Distance] = {}  # by whether it is keno, the nearest first
    for (field, value), distance in around.cues.items():
        is_pattern = field == "pattern" and distance <= Distance.AFTER and ("hint", "bingo") in around.cues
        if field == "game" or (field, value) == ("hint", "bingo") or is_pattern:
            named.setdefault(value == "keno", distance)
    has_keno_signs = is_precise or bool(_named(around, "marks"))
    # Far from its figure, `lotería` may be the game, or just the Spanish for a lottery.
    if around.cues.get(("game", "loteria"), Distance.LABEL) > Distance.HEADING:
        return True, has_keno_signs or True in named or ("hint", "lottery") in around.cues
    if len(named) == 2 and max(named.values()) >= Distance.HEADING:
        return not next(iter(named)), next(iter(named))
    if True in named:
        return False in named, True
    return True, (has_keno_signs and not named) or ("hint", "lottery") in around.cues


def _pools(around: Surroundings, is_precise: bool) -> list[tuple[int, int]]:
    named = product(map(int, _named(around, "deck")), map(int, _named(around, "draws")))
    near = product(_near(around, 30, 100), _near(around, 5, 25))
    from_page = [(deck, draws) for deck, draws in (*named, *near) if 0 < 2 * draws <= deck <= MOST_BALLS]
    return [*_POOLS, *from_page[:_MOST_FROM_PAGE], *_RARE_POOLS * (is_precise or ("hint", "lottery") in around.cues)]


def implied_cards(around: Surroundings) -> dict[int, str]:
    """Numbers of cards that the page does not print, each with how it comes about."""
    players = [each.value for each in around.numbers if each.beside & _PLAYERS and each.value > 1]
    held = [each.value for each in around.numbers if each.beside & _EACH and 1 < each.value <= _MOST_EACH]
    implied = {n * each: "players times cards each" for n in players[:2] for each in held[:2] if each != n}
    if around.says("hint", "double", Distance.SINCE_LAST_FIGURE):
        crowds = [*implied, *(each.value for each in around.numbers if each.beside & COUNTS_CARDS)]
        implied |= {2 * n: "doubled" for n in crowds[:2]}
    return implied


def implied_calls(around: Surroundings) -> list[int]:
    """As in `ten more calls`."""
    more = [each.value for each in around.numbers if "before more" in each.beside and each.distance <= Distance.AFTER]
    return [each.value + step for step in more[:1] for each in around.numbers[:3] if "named as call" in each.beside]


def _may_count_cards(number: NearNumber) -> bool:
    """A large hall is a round number, unless the page says that it counts cards."""
    is_plausible = not number.is_games and (number.value < 1000 or number.value % 50 == 0)
    return 1 < number.value <= 10**9 and (is_plausible or bool(number.beside & COUNTS_CARDS))


def sizes_of(claim: Claim, around: Surroundings, setups: list[Setup]) -> list[Size]:
    fixed, sizes = fixed_fields(claim), []
    if any(not setup.is_keno for setup in setups):
        near = [each.value for each in around.numbers if _may_count_cards(each)] if claim.quote else _USUAL_HALLS
        counts = [1, *near, *implied_cards(around), *[inf] * (("cards", "inf") in around.cues)]
        sizes += [Size("cards", n) for n in ([read_cards(fixed["cards"])] if "cards" in fixed else counts)]
    if any(setup.is_keno for setup in setups):
        spots = [read_cards(fixed["spots"])] if "spots" in fixed else range(1, MOST_SPOTS + 1)
        if "spots" not in fixed and all(setup.hall.game.name == "lotto" for setup in setups):
            spots = [setup.hall.game.draws or 1 for setup in setups]
        sizes += [Size("spots", n) for n in spots]
    return list(dict.fromkeys(sizes))


def _given(fixed: Fields, field: str) -> int | None:
    """The whole number that is fixed for a call, a level or another such field."""
    words = CALL_FIELDS if field in CALL_FIELDS else (field,)
    value = next((fixed[word] for word in words if fixed.get(word) is not None), None)
    if value is not None and field == "level":
        return round(100 * read_level(value))
    return None if value is None else 0 if str(value) == "0" else int(min(read_cards(value), 10**12))


def _agrees(kind: Kind, fixed: Fields, is_complete: bool) -> bool:
    """Whether a kind of question is open to a figure with these fixed fields."""
    quantity = quantity_of(fixed) if fixed.keys() & {"quantity", "by", "on", "level", "against"} else None
    if quantity not in (None, kind.fields["quantity"]) or "from_call" in fixed:
        return False
    if fixed.keys() & set(CALL_FIELDS) and kind.number not in CALL_FIELDS and not kind.is_keno:
        return False
    if "k" in fixed and kind.number != "k" and kind.name != "marks" and str(kind.fields.get("k")) != str(fixed["k"]):
        return False
    switches = (name for name in ("complement", "at_least", "given_none", "unordered") if name in fixed or is_complete)
    return all(
        truth(fixed.get(name), name) == kind.fields.get(name, False)
        for name in switches
        if (name, quantity) != ("given_none", "hazard")
    )


def _numbers_for(kind: Kind, around: Surroundings, unprinted: list[int]) -> list[int]:
    if kind.number == "level":
        named = [each.value for each in around.numbers if "named as level" in each.beside]
        usual = _USUAL_LEVELS if ("hint", "quantile") in around.cues else ()
        return [level for level in (*(each.value for each in around.percentages), *named, *usual) if level != 50]
    if kind.number == "mine":
        return [1, *_near(around, 2, 1000, Distance.EARLIER_IN_PARAGRAPH)]
    if kind.number == "k":
        if not kind.is_keno:
            return _near(around, 2, 5, Distance.AFTER)
        return [*_near(around, 0, MOST_SPOTS), *([0, 1, 2] if not unprinted else range(MOST_SPOTS + 1))]
    calls = _near(around, 3, MOST_BALLS, Distance.HEADING) or _near(around, 3, MOST_BALLS, Distance.LATER_IN_PARAGRAPH)
    if kind.name in ("by", "on"):
        return calls + implied_calls(around) + unprinted
    if kind.name in AT_NEXT_CALL:
        return [call + step for call in calls[:3] for step in (0, 1)]
    return calls if kind.name == "not by" else calls[:4]


def is_named(kind: Kind, around: Surroundings) -> bool:
    return around.says("hint", kind.named_by, Distance.LATER_IN_SENTENCE)


def _kinds(around: Surroundings, setups: list[Setup], fixed: Fields, is_vast: bool) -> Iterator[Kind]:
    """The rarer ones are tried only where some word hints at them."""
    families = {setup.is_keno for setup in setups}
    for kind in (each for each in KINDS if each.is_keno in families):
        if kind.name in DISTINCT_KINDS and not (is_vast and is_named(kind, around)):
            continue
        is_hinted = ("hint", "column") in around.cues if kind.name in RACE_KINDS else is_named(kind, around)
        if kind.name not in (*RACE_KINDS, *_RARE_KINDS) or is_hinted or "quantity" in fixed:
            yield kind


def asked_of(
    claim: Claim, around: Surroundings, setups: list[Setup], unprinted: list[int], is_vast: bool
) -> list[Asked]:
    """`unprinted` has the calls that are tried though the page lacks them. A figure `is_vast` if it may count cards."""
    fixed, wording, asked = fixed_fields(claim), claim.wording, []
    for kind in (each for each in _kinds(around, setups, fixed, is_vast) if _agrees(each, fixed, wording.is_complete)):
        given = _given(fixed, kind.number) if kind.number else 0
        numbers = _numbers_for(kind, around, unprinted) if given is None else [given]
        marks = [0]
        if kind.name == "marks":
            k = _given(fixed, "k")
            marks = _near(around, 0, 25, Distance.LATER_IN_SENTENCE)[:3] if k is None else [k]
        asked += [Asked(kind, number, k) for number in numbers for k in marks if k != number or not k]
    if not asked and quantity_of(fixed):
        asked.append(Asked(AS_LABELLED))
    if not (wording.is_complete or wording.is_corrected):
        asked += [Asked(kind) for kind in OTHERS if any(setup.is_keno == kind.is_keno for setup in setups)]
    return list(dict.fromkeys(asked))
