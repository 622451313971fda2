"""Whether the words around a formula tell against a question that its values fit.

A slip often turns one question's formula into another's. So a firm verdict needs every word to agree.
"""

import re

from ...model.hall import Hall
from ..claim import Claim, Distance
from .features import CONTRADICTED
from .templates import Template

_NAME = re.compile(r"[(\[]\s*\w\s*(≤|<=|=|>)\s*\w\s*[)\]]\s*=")  # as in P(X ≤ D) =
_KINDS_NAMED = {"≤": "by", "<=": "by", "=": "on", ">": "not by"}
_ARITHMETIC = r"(?:minus|plus|times|twice|half(?: of)?|over|(?:divided|multiplied) by|squared|cubed)"
_OF_ONE_COUNT = ("marks", "catches")


def named_kind(claim: Claim) -> str | None:
    """The kind of question that the name before its equals sign gives."""
    names = _NAME.findall(claim.quote.partition(claim.claimed)[0])
    return _KINDS_NAMED[names[-1]] if names else None


def _is_part_of_a_sum_in_words(claim: Claim) -> bool:
    before, _, after = claim.quote.partition(claim.claimed)
    return bool(re.search(rf"\b{_ARITHMETIC}\W*\Z", before) or re.match(rf"\W*{_ARITHMETIC}\b", after))


def _numbers_of(template: Template, hall: Hall) -> set[object]:
    """Those that its sentence could well print."""
    game = hall.game
    cells = game.numbered.bit_count()
    of_game = {game.balls, game.rows, game.columns, game.rows * game.columns, cells, game.balls - cells, game.draws}
    given = [value for value in template.fields.values() if isinstance(value, int)]
    if template.kind.name == "hazard" and isinstance(call := template.fields["on"], int):
        given.append(call - 1)  # by which nobody has won
    return {0, 1, *of_game, *game.bands, hall.pattern.fewest, *given}


def is_contradicted(claim: Claim, template: Template, hall: Hall) -> bool:
    """`hall` is the question's, with any values for its letters."""
    assert claim.surroundings
    around, kind = claim.surroundings, template.kind.name
    is_timed = bool({"by", "on"} & set(template.open_words))
    denies = around.says("hint", "not", Distance.EARLIER_IN_SENTENCE)
    on_page = {each.value for each in around.numbers if each.distance <= Distance.BEFORE}
    return any(
        (
            any(name.endswith(CONTRADICTED) for name in template.features),
            is_timed and named_kind(claim) not in (None, kind),
            kind == "by" and denies and not around.says("no_free", True, Distance.LATER_IN_SENTENCE),
            kind == "not by" and not denies and named_kind(claim) != kind,
            kind in _OF_ONE_COUNT and around.says("hint", "or_more", Distance.LATER_IN_SENTENCE),
            not on_page <= _numbers_of(template, hall),
            _is_part_of_a_sum_in_words(claim),
        )
    )
