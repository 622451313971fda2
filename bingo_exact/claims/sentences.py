"""The claim that a sentence plainly makes. A sentence with any word that is not understood makes none."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import BingoError
from ..model.quantity import QUANTITIES, Kind
from .figures import figures_within, read_figure
from .wording.vocabulary import Said, Vocabulary

_LONGEST = 400
_END = re.compile(r"""(?<!\bapprox\.)(?<!\bca\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?])["'”’)]* (?=[^a-z])""")


class Stated(NamedTuple):
    figure: str
    question: str  # the sentence without the figure


def sentences(paragraph: str) -> list[str]:
    """
    >>> sentences("It takes approx. 41.4 calls. Why? 75 balls are many.")
    ['It takes approx. 41.4 calls.', 'Why?', '75 balls are many.']
    """
    return _END.split(paragraph)


def _suits(figure: str, said: Said) -> bool:
    """Whether the other words ask for a figure of this form, and say in full what it is."""
    reading = read_figure(figure).readings[0]
    if said.values("form") and reading.form not in said.values("form"):
        return False
    if said.values("chance"):
        is_timed = said.values("call") and said.values("timing")
        return bool(is_timed or said.values("k")) and (reading.form != "plain" or reading.number < 1)
    kinds = [QUANTITIES[name].kind for name in said.values("quantity")]
    is_counted = {"call", "k"}.intersection(said.values("noun"))
    return (
        kinds in ([Kind.CALLS], [Kind.CALL])
        and reading.form == "plain"
        and bool(is_counted)
        and not said.values("call")
    )


def _candidates(sentence: str, vocabulary: Vocabulary) -> Iterator[Stated]:
    for figure, rest in figures_within(sentence):
        said = vocabulary.read(rest)
        try:
            if not said.unknown and not said.values("number") and _suits(figure, said):
                yield Stated(_as_prose_means_it(figure), rest)
        except BingoError:
            continue


def _as_prose_means_it(figure: str) -> str:
    """In prose, the zeros of `1 in 200,000` only hold places."""
    is_round = re.fullmatch(r"1 in [\d, ]+0|[\d, ]+0 to 1", figure)
    return f"about {figure}" if is_round else figure


def claim_in(sentence: str, vocabulary: Vocabulary) -> Stated | None:
    """
    >>> claim_in("With 100 cards, a line takes 16.15 calls on average.", Vocabulary()).figure
    '16.15'
    >>> claim_in("With 100 cards, a line hardly takes 16.15 calls on average.", Vocabulary())
    """
    if len(sentence) > _LONGEST or sentence.endswith("?"):
        return None
    found = list(_candidates(sentence, vocabulary))
    return found[0] if len(found) == 1 else None
