"""The symbolic route: the derivation of each quantity."""

from collections.abc import Callable
from functools import partial

from ...errors import LimitError, chosen, pointer
from ...model.quantity import Subject
from ...model.question import Question
from ..language.argument import Argument
from . import length, pays, player, playing_on, races, winners
from .distinct import distinct
from .marks import marks

ROUTE: dict[str, Callable[[Question], Argument]] = {
    "on": length.on_call,
    "by": length.by_call,
    "hazard": length.hazard,
    "mean": length.mean,
    "median": length.quantile,
    "sd": length.sd,
    "variance": length.variance,
    "quantile": length.quantile,
    "between": length.between,
    "marks": marks,
    "finished": playing_on.finished,
    "shapes": playing_on.shapes,
    "winners": winners.mean_winners,
    "exactly": winners.exactly,
    "first": races.first,
    "second": races.second,
    "tie": races.tie,
    "advantage": races.advantage,
    "ratio": races.ratio,
    "among": races.among,
    "holders": races.holders,
    "win": player.win,
    "alone": partial(player.win, alone=True),
    "share": player.share,
    "distinct": distinct,
    "prize": pays.prize,
    "return": pays.mean_return,
    "hit": pays.hit,
    "pay_sd": pays.deviation,
}


def argue(question: Question) -> Argument:
    """The steps that lead to a question's answer, which is the argument's `result`."""
    hall, subject = question.hall, question.meaning.subject
    if hall.wild and subject in (Subject.PAY, Subject.CARD):
        raise LimitError(
            f"{chosen('quantity', question.quantity)} with wild numbers has no derivation here"
            + pointer("; `table` gives the number")
        )
    if hall.strips and subject is not Subject.PLAYING_ON:
        if hall.called or hall.wild:
            raise LimitError(
                "strips with called or wild numbers have no derivation here" + pointer("; `table` gives the number")
            )
        question = question._replace(hall=hall.by_strips)
    return ROUTE[question.quantity](question)
