"""Claims whose fields are given one by one: in TOML, or as dictionaries in Python."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...errors import BingoError, at_place, quoted
from ...reading.expressions.equations import right_sides
from ...reading.files import check_format, fields_of, key_of, parse_toml
from ...reading.formats.formulas import BRACKETED_FORMULA
from ...reading.halls import PAY_FIELDS
from ...reading.questions import FIELDS
from ...typed import choice, list_of, text_of, truth, whole
from ..claim import FORM_NAMES, Claim, Findings, check_count
from ..figures import as_printed, looks_like_figure
from ..wording.fields import Fields, contradicted, merged
from ..wording.labels import Wording

_OF_A_FIGURE = ("claimed", "formula", "source", "samples", "tolerance", "decimal", "complement")
CLAIM_FIELDS = (*(name for name in FIELDS if name not in ("names", "row", *PAY_FIELDS)), *_OF_A_FIGURE, "note")
ENTRY_KEYS = (*FIELDS, *_OF_A_FIGURE, "note", "form", "quote", "line", "confirmed", "ignore")
_ONE_VALUE = ("called", "wild", "my_cards", "names", "pay")  # a list of balls, cards or prizes is a single value
_FORMS = {name: form for form, name in FORM_NAMES.items()}


def _is_column(name: str, value: object) -> bool:
    return (
        name not in _ONE_VALUE and isinstance(value, list) and not any(isinstance(each, list | tuple) for each in value)
    )


def _cells(entry: Fields, place: str) -> list[Fields]:
    """One claim, or one for each figure of a column."""
    lists = {name: value for name, value in entry.items() if _is_column(name, value)}
    figures = lists.get("claimed", [entry["claimed"]])
    for name, values in lists.items():
        if "claimed" not in lists or len(values) != len(figures):
            raise BingoError(f"{place}: `{name}` is a list of {len(values):,}, so `claimed` must list as many figures")
    if not figures:
        raise BingoError(f"{place}: `claimed` is an empty list")
    return [entry | dict(zip(lists, values)) for values in zip(*lists.values())] if lists else [entry]


def _claims(entry: Any, place: str, defaults: Mapping[str, Any]) -> Iterator[Claim]:
    own = {name: value for name, value in fields_of(entry, ENTRY_KEYS, place).items() if value is not None}
    formula = own.pop("formula", None)
    if formula is not None and str(own.setdefault("claimed", formula)) != str(formula):
        raise BingoError(f"{place}: give `claimed` or `formula`, not both".removeprefix(": "))
    if "claimed" not in own:
        raise BingoError(f"{place}: the key 'claimed' is missing, or 'formula' in its place")
    column = place if isinstance(own["claimed"], list) else ""
    for cell in _cells(own, place):
        fields, line = merged(defaults, cell), place.rpartition(", line ")[2]
        with at_place(place):
            form = _FORMS[choice(fields.pop("form"), "form", tuple(_FORMS))] if "form" in fields else "plain"
            line_number = (
                whole(fields.pop("line"), "line", 1) if "line" in fields else int(line) if line.isdecimal() else None
            )
            quote = text_of(fields.pop("quote", ""), "quote")
            is_confirmed = truth(fields.pop("confirmed", True), "confirmed")
            is_ignored = truth(fields.pop("ignore", False), "ignore")
        claimed = as_printed(fields.pop("claimed"))
        wording = Wording(fields, form, is_passed_over=is_ignored)
        claim = Claim(place, claimed, wording, column or "claimed", column, line_number, quote=quote)
        claim.is_confirmed = is_confirmed
        is_arithmetic = is_confirmed and re.fullmatch(BRACKETED_FORMULA, claimed)
        yield from [claim] if formula is None and not is_arithmetic else as_formulas(claim)


def as_formulas(claim: Claim) -> list[Claim]:
    """A claim for each side of its equation. A side that only gives the result, as in `= 2.3%`, is a figure."""
    texts = [claim.claimed] if claim.quote else right_sides(claim.claimed)
    return [replace(claim, claimed=text, is_formula=len(texts) == 1 or not looks_like_figure(text)) for text in texts]


def from_mappings(
    entries: Iterable[Any], places: Iterable[str], defaults: Mapping[str, Any], findings: Findings
) -> None:
    for count, (entry, place) in enumerate(zip(entries, places), 1):
        check_count(max(count, len(findings.claims)), "the list of claims")
        try:
            findings.claims += list(_claims(entry, place, defaults))
        except BingoError as error:
            findings.faults.append(str(error))
    check_count(len(findings.claims), "the list of claims")


def from_toml(text: str, name: str, defaults: Mapping[str, Any], findings: Findings) -> None:
    """Top-level keys are defaults for the `[[claim]]` tables beneath them."""
    check_count(len(re.findall(r"\bclaimed\"?\s*=", text)), name)
    document = fields_of(parse_toml(text, name), (*ENTRY_KEYS, "format", "claim", "claims", "title", "page"), name)
    check_format(document, name)
    document.pop("title", None)
    if not isinstance(page := document.pop("page", ""), str):
        raise BingoError(f"{name}: `page` must be a file's name in quotes, not {quoted(page)}")
    findings.drafted_from = page
    entries = [entry for key in ("claim", "claims") for entry in list_of(document.pop(key, []), f"{name}: {key}")]
    if at_the_top := {key: document.pop(key) for key in ("claimed", "formula") if key in document}:
        entries.insert(0, at_the_top)
    lines = [
        number
        for number, line in enumerate(text.split("\n"), 1)
        if "claim" in line and key_of(line.strip(" []")) in ("claim", "claims")
    ]
    if len(lines) != len(entries):
        lines = [number for number, line in enumerate(text.split("\n"), 1) if re.match(r"\s*\{", line)]
    places = (
        [f"line {line}" for line in lines]
        if len(lines) == len(entries)
        else [f"claim {n + 1}" for n in range(len(entries))]
    )
    for entry, place in [(document, "its first lines"), *zip(entries, places)] if defaults else ():
        with suppress(BingoError):  # a faulty claim is refused below
            findings.overrule(contradicted(defaults, fields_of(entry, ENTRY_KEYS, place)), f"{name}, {place}")
    from_mappings(entries, (f"{name}, {place}" for place in places), merged(defaults, document), findings)
