"""The errors that a user can cause. Each message is one line that names the cause."""

from collections.abc import Iterable


class BingoError(ValueError):
    """Bad input: the message says what is wrong."""


class LimitError(BingoError):
    """A sound question that is past a stated limit: the message says what to do instead."""


class ImpossibleError(BingoError):
    """Fields that are each valid but describe nothing together. A table leaves such a point blank."""


def quoted(text: object) -> str:
    """A user's text, cut short and on one line, for use in a message."""
    shown = str(text) if not isinstance(text, int) or abs(text) < 10**60 else "a huge number"
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """The message for a word that is not among the known ones, with the nearest of them."""
    from difflib import get_close_matches

    names = list(known)
    nearest = get_close_matches(word.lower()[:60], names, n=1, cutoff=0.6 if len(names) <= 16 else 0.3)
    hint = f"did you mean {nearest[0]!r}?" if nearest else "choose from " + ", ".join(names[:16])
    return f"unknown {kind} {quoted(word)}; {hint}"
