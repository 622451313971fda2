"""The errors that a user can cause. Each message is one line that names the cause, in the user's own terms."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from .audience import AUDIENCE

LISTENER = ContextVar[Callable[[str], object] | None]("listener", default=None)  # who hears the notes


class BingoError(ValueError):
    """Bad input: the message says what is wrong."""


class LimitError(BingoError):
    """A sound question that is past a stated limit: the message says what to do instead.

    The parts of the message are kept, so that a caller can give the `reason` with advice of its own.

    >>> str(LimitError("this is too long", "ask for less", sampled_by="simulate()"))
    'this is too long; ask for less; estimate it with: simulate()'
    """

    def __init__(self, reason: object, advice: str = "", sampled_by: str = "") -> None:
        self.reason, self.advice, self.sampled_by = str(reason), advice, sampled_by
        estimate = sampled_by and pointer(f"estimate it with: {sampled_by}")
        super().__init__("; ".join(filter(None, [self.reason, advice, estimate])))


class ImpossibleError(BingoError):
    """Fields that are each valid but describe nothing together. A table leaves such a point blank."""


class BingoWarning(UserWarning):
    """There is a result, but the input may not mean what was intended."""


class IgnoredWarning(BingoWarning):
    """Something that was asked for has no effect on the result."""


def option(word: str, value: object = None) -> str:
    """A word as the user would give it: a flag on the command line, a keyword in Python, a control on the site.

    A value in capitals stands for any value.

    >>> option("given_none"), option("on", "T"), option("game", "square")
    ('given_none=', 'on=T', "game='square'")
    """
    return AUDIENCE.get().option(word, value)


def as_given(word: str, value: object = None) -> str:
    """`option`, for a message about what was given. A word that came from a file, or from us, is no flag."""
    if AUDIENCE.get().has_given(word):
        return option(word, value)
    return f"`{word}`" if value is None else f"{word} = {value}"


def term(word: str) -> str:
    """A word as the subject of a sentence: the word itself, or the label of its control."""
    return AUDIENCE.get().term(word)


def chosen(word: str, value: str) -> str:
    """One of a word's choices, such as a quantity's name, as the user knows it."""
    return AUDIENCE.get().chosen(word, value)


def command(name: str, words: Mapping[str, object]) -> str:
    """A whole question as the user would ask it.

    >>> command("simulate", {"game": "uk90", "cards": 50})
    "simulate(game='uk90', cards=50)"
    """
    return AUDIENCE.get().command(name, words)


def pointer(advice: str) -> str:
    """The end of a message that points to another command or function. It is left out for those who have none."""
    return AUDIENCE.get().pointer(advice)


def ignored(word: str, reason: str) -> None:
    """Say that an argument has no effect. It is no error, since the question is clear without it."""
    warnings.warn(f"{as_given(word)} is ignored {reason}", IgnoredWarning, stacklevel=2)


def warn(doubt: str) -> None:
    warnings.warn(doubt, BingoWarning, stacklevel=2)


def note(remark: str) -> None:
    """Say how the input was read, if anyone is listening."""
    if listener := LISTENER.get():
        listener(remark)


def quoted(text: object) -> str:
    """A user's text, cut short and on one line, for use in a message."""
    shown = str(text) if not isinstance(text, int) or abs(text) < 10**60 else "a huge number"
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """The message for a word that is not among the known ones, with the nearest of them."""
    from difflib import get_close_matches

    if AUDIENCE.get().has_list_of(kind):
        return f"{term(kind)} has no choice {quoted(word)}; pick one from its list"
    names = list(known)
    nearest = get_close_matches(word.lower()[:60], names, n=1, cutoff=0.6 if len(names) <= 16 else 0.3)
    hint = f"did you mean {nearest[0]!r}?" if nearest else "choose from " + ", ".join(names[:16])
    return f"unknown {kind} {quoted(word)}; {hint}"


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Put the place in a file before any message."""
    try:
        yield
    except BingoError as error:
        raise type(error)(f"{place}: {error}".removeprefix(": ")) from None
