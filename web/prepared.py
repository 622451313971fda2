"""Answers that are worked out when the site is built, so that the first screens need no engine."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from bingo_exact.reading.games import PRESETS

from .bridge.desk import answer
from .ladders import for_early_answers, usual_questions

FIRST_HALL = {"cards": "150", "mine": "6"}


def key_of(request: str, words: Mapping[str, str]) -> str:
    """As `keyOf` in page/answers.js.

    >>> key_of("odds", {"mine": "6", "cards": "150"})
    'odds cards=150 mine=6'
    """
    return " ".join([request, *sorted(f"{name}={value}" for name, value in words.items())])


def _questions() -> Iterator[tuple[str, Mapping[str, str]]]:
    yield from (("odds", FIRST_HALL), ("player", FIRST_HALL), ("curve", {}), ("describe", {}))
    yield from (("describe", {"game": game}) for game in PRESETS)


def prepared_answers() -> dict[str, Any]:
    def result(request: str, words: Mapping[str, str]) -> Any:
        outcome = json.loads(answer(json.dumps({"request": request, "words": words, "controls": {}}), lambda _: None))
        if "fault" in outcome:
            raise RuntimeError(f"{key_of(request, words)}: {outcome['fault']['message']}")
        return outcome["result"]

    answers = {key_of(*question): result(*question) for question in _questions()}
    for game, pattern in usual_questions():
        words = {"game": game} | ({"pattern": pattern} if pattern else {})
        answers[key_of("ladder", words)] = for_early_answers(game, pattern, int(FIRST_HALL["mine"]))
    return answers
