"""The words around a figure, by which a draft or a correction finds it again when its page has been edited."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from ..claim import Claim
from ..wording.cues import cues_in
from ..wording.vocabulary import Vocabulary, is_year
from .numbers import numbers_in

_REACH = 140  # characters on each side
_LEAST_LIKENESS = 0.6
_MOST_COMPARED = 40  # figures on the nearest lines, for each claim
_OF_A_QUESTION = ("game", "pattern", "no_free", "quantity")


def _occurrences(claimed: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<![\d])(?<!\d[.,]){re.escape(claimed)}(?![.,]?\d)", text))


def quote_around(sentence: str, start: int, claimed: str) -> str:
    """Whole words of the sentence, among which the figure stands only once.

    >>> quote_around("A line is a 2.3% chance, and corners are 2.3% too.", 41, "2.3%")
    'chance, and corners are 2.3% too.'
    """
    end = start + len(claimed)
    before, after = sentence[max(start - _REACH, 0) : start], sentence[end : end + _REACH]
    if start > _REACH:
        before = before.partition(" ")[2] or before
    if end + _REACH < len(sentence):
        after = after.rpartition(" ")[0] or after
    before = before[max((each.end() for each in _occurrences(claimed, before)), default=0) :]
    after = after[: min((each.start() for each in _occurrences(claimed, after)), default=len(after))]
    return " ".join((before + claimed + after).split())


def _sides(claim: Claim) -> tuple[str, str]:
    """The words of its quote before the figure, and those after it."""
    figure = next(iter(_occurrences(claim.claimed, claim.quote)), None)
    return (claim.quote[: figure.start()], claim.quote[figure.end() :]) if figure else (claim.quote, "")


def _likeness(claim: Claim, figure: Claim) -> float:
    """How much of the words on each side is the same. A figure that has itself been edited needs them all."""
    pairs = list(zip(_sides(claim), _sides(figure)))
    if claim.claimed != figure.claimed:
        return _LEAST_LIKENESS * all(one == other for one, other in pairs)
    words = [(one.split(), other.split()) for one, other in pairs]
    shared = sum(block.size for pair in words for block in SequenceMatcher(None, *pair).get_matching_blocks())
    lengths = [sum(map(len, sides)) for sides in zip(*words)]
    return (shared + 1) / (min(lengths) + 1) * 0.9 + (shared + 1) / (max(lengths) + 1) * 0.1


def _question_words(claim: Claim) -> tuple[set[object], set[int]]:
    """What its quote names of a question, and the whole numbers in it."""
    words = ", ".join(_sides(claim))
    named: set[object] = {cue[2:] for cue in cues_in(words, Vocabulary()) if cue.field in _OF_A_QUESTION}
    numbers = (each for each in numbers_in(words) if not is_year(words[each.start : each.end]))
    return named, {each.whole for each in numbers if each.whole is not None}


def _asks_another_question(claim: Claim, figure: Claim) -> bool:
    """Whether the words around a figure are no longer those for which a claim was confirmed."""
    if not claim.is_confirmed or claim.wording.is_passed_over or _sides(claim) == _sides(figure):
        return False
    (named, numbers), (named_now, numbers_now) = _question_words(claim), _question_words(figure)
    if claim.table:  # its quote is the first cell's, so the number of its own row is among its fields
        of_its_row = {str(each) for each in numbers_now - numbers}
        is_other_row = of_its_row and of_its_row.isdisjoint(map(str, claim.wording.fields.values()))
        return named != named_now or bool(is_other_row)
    return named != named_now or not numbers <= numbers_now


def located(claims: Sequence[Claim], figures: Sequence[Claim]) -> dict[Claim, Claim]:
    """For each claim that can still be found among a page's figures, its own. No two claims get the same one."""
    by_text: dict[object, list[Claim]] = {}
    for figure in figures:
        for key in (figure.claimed, _sides(figure)):
            by_text.setdefault(key, []).append(figure)
    pairs = []
    for order, claim in enumerate(claims):
        alike = dict.fromkeys([*by_text.get(claim.claimed, ()), *by_text.get(_sides(claim), ())])
        lines_away = {figure: abs((figure.line or 0) - (claim.line or 0)) for figure in alike}
        for figure in sorted(alike, key=lines_away.__getitem__)[:_MOST_COMPARED]:
            # The cells of a column are one entry, which has only the first one's quote.
            is_in_column = claim.table and figure.table and claim.claimed == figure.claimed
            is_alike = (likeness := _likeness(claim, figure)) >= _LEAST_LIKENESS or is_in_column
            if is_alike and not _asks_another_question(claim, figure):
                pairs.append(((-likeness, lines_away[figure], order), claim, figure))
    found: dict[Claim, Claim] = {}
    taken = set()
    for _, claim, figure in sorted(pairs, key=lambda pair: pair[0]):
        if claim not in found and figure not in taken:
            found[claim] = figure
            taken.add(figure)
    return _twins_in_order(claims, found, figures)


def _twins_in_order(claims: Sequence[Claim], found: dict[Claim, Claim], figures: Sequence[Claim]) -> dict[Claim, Claim]:
    """Claims with the same words keep their order, wherever their lines have moved to."""
    order, twins = {figure: place for place, figure in enumerate(figures)}, defaultdict(list)
    for claim in sorted((each for each in claims if each in found), key=lambda each: each.line or 0):
        twins[claim.claimed, claim.quote, claim.line if claim.table else None].append(claim)
    return {
        claim: figure
        for same in twins.values()
        for claim, figure in zip(same, sorted(map(found.__getitem__, same), key=order.__getitem__))
    }
