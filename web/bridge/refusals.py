"""A refusal as the site says it: its cause in a layman's words, and then a next step."""

from bingo_exact.errors import BingoError, LimitError
from bingo_exact.output.numbers import capitalised

from .form import Form
from .words import FieldError, Words

# The package says which of its limits was passed, in terms of its own sums. That is of no use to a visitor.
_TOO_LARGE = "This question is too large for us to work out exactly"
_NO_DERIVATION = "We cannot write out a derivation of this question, though Odds may still give its figures"
_PAST_A_LIMIT = {
    **dict.fromkeys(("odds", "player", "table", "race", "curve"), _TOO_LARGE),
    **dict.fromkeys(("derive", "handout"), _NO_DERIVATION),
}

_STEP_AT = {
    "game": "",  # its messages say which games would do
    "mine": "Change the number that are yours, or leave it empty.",
    "stages": "Type the names of patterns, with commas between them.",
    "pattern": "Change it, or choose a pattern from the list.",
    "cards": "Type another number.",
    "called": "Change the balls, or clear them.",
    "call": "Type the number of another call.",
    "text": "Change the text, or choose a file.",
    "names": "Change the list.",
    "strips": "You can untick this.",
    "quantity": "Choose something else from the list.",
}
_USUAL_STEP = "Change it, or leave it empty."

# What may get a question answered, if it has the word.
_SIMPLER = {
    "text": "a shorter or plainer text",
    "file": "another file",
    "called": "fewer balls called",
    "wild": "no wild numbers",
    "strips": "no strips",
    "place": "the first prize",
    "size": "a smaller card",
    "numbers": "fewer numbers",
    "deck": "a smaller deck",
    "pattern": "another pattern",
    "cards": "fewer cards",
}


def _simpler(words: Words) -> str:
    ways = [way for word, way in _SIMPLER.items() if word in words]
    return f"Try {', or '.join(ways)}." if ways else "Try another question."


def refusal(error: BingoError, request: str, words: Words, form: Form) -> dict[str, str | None]:
    """Its message, and the field that it stands beside. A message about an empty field asks for it already."""
    field = error.field if isinstance(error, FieldError) else form.first_named(str(error))
    cause = str(error)
    if cause.split()[0].isalpha():  # and so not the name of a file
        cause = capitalised(cause)
    if field:
        step = _STEP_AT.get(field, _USUAL_STEP) if field in words else ""
    else:
        step = _simpler(words)
        if isinstance(error, LimitError):
            cause = _PAST_A_LIMIT.get(request, cause)
    return {"message": f"{cause}{'.' * (cause[-1] not in '.?')} {step}".strip(), "field": field}
