"""A reader's corrections to single figures: `--figure`, and the entries of a draft. Each fixes some fields."""

from collections.abc import Sequence

from ...errors import BingoError, option, quoted
from ...model.quantity import QUANTITIES
from ..claim import Claim, Findings, Surroundings
from ..request import Request
from ..wording.fields import Fields, merged
from ..wording.labels import Wording
from .quotes import located

_DEFAULTS = {"game": "us75", "pattern": None, "cards": 1}


def _fix(claim: Claim, told: Fields) -> None:
    """The user has looked at this figure, so it is one, and no doubt about its words remains."""
    wording = claim.wording
    fields = merged(wording.fields, told)
    if "call" in told and not QUANTITIES.get(fields.get("quantity", ""), QUANTITIES["mean"]).needs_call:
        fields["quantity"] = "by"
    is_completed = "quantity" in fields and wording.is_labelled
    claim.wording = wording._replace(
        fields=fields,
        fixed=wording.fixed.union(told, fields.keys() & {"quantity"}),
        missing="" if is_completed else wording.missing,
        caveat="",
        barred="",
        is_passed_over=False,
        is_corrected=True,
    )
    claim.surroundings = claim.surroundings and claim.surroundings._replace(itself=None)


def correct_figures(request: Request, findings: Findings) -> None:
    """What the user says of single figures stands over all that was read."""
    corrected = set()
    for claim in findings.claims if request.figures else ():
        if (told := request.told_of(claim.claimed, claim.line)) is None:
            claim.wording = claim.wording._replace(barred="it is passed over", is_passed_over=True)
        elif told:
            _fix(claim, told)
        corrected |= {(claim.claimed, claim.line), (claim.claimed, None)}
    for claimed, line, _ in request.figures:
        if (claimed, line) not in corrected:
            where = "in the file" if line is None else f"on line {line}"
            raise BingoError(
                f"{option('figure')} names {quoted(claimed)}, which is not {where}; copy it as it is listed"
            )


def confirm_figures(entries: Sequence[Claim], findings: Findings) -> dict[Claim, Claim]:
    """Gives the entries that were found, each with its figure. An unconfirmed one only says that it is a figure."""
    found = located(entries, findings.claims)
    for entry, claim in found.items():
        around = (claim.surroundings or Surroundings({}))._replace(itself=None)
        if entry.wording.is_passed_over:
            claim.wording = entry.wording
        elif entry.is_confirmed:
            fixed = entry.wording.fields if "pay" in entry.wording.fields else _DEFAULTS | entry.wording.fields
            claim.wording, claim.is_confirmed = entry.wording._replace(fields=fixed, fixed=frozenset(fixed)), True
            claim.surroundings = claim.surroundings and around
        elif claim.may_be_no_figure or claim.wording.is_passed_over:
            claim.wording, claim.surroundings = Wording({}, is_labelled=False), around
    return found
