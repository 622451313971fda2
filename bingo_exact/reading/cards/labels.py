"""The serials in the text around typed cards, such as `Game 1 - Card 12`."""

import re

# The likeliest name for a serial comes first.
_NAMES = (r"\b(?:card|ticket|board|tabla|cart[oó]n)\b", r"\bserial\b", r"\b(?:no|nr|number|id)\b|\bn[º°]|#")
_LINK = r"(?:[\s.:#]|no\b|nr\b|n[º°]|number\b|id\b)*"
_LABELS = [re.compile(rf"(?i)(?:{name}){_LINK}([\w-]*\d[\w-]*)") for name in _NAMES]


def serials_in(text: str) -> list[str]:
    """
    >>> serials_in("BINGO CARD #101"), serials_in("No. 1    No. 2"), serials_in("6 cards, seed 7")
    (['101'], ['1', '2'], [])
    """
    return next((found for label in _LABELS if (found := label.findall(text))), [])
