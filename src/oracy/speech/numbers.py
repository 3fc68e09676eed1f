"""The ways in which a written number can be said."""

import re
from functools import cache
from itertools import product

from unicode_rbnf import FormatPurpose, RbnfEngine

CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen"}
NUMBER = (
    r"(?P<currency>[$£€¥])?"
    r"(?P<whole>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
    r"(?:\.(?P<decimals>[0-9]+)|:(?P<minutes>[0-5][0-9])(?![0-9]))?"
    r"(?P<ending>(?i:st|nd|rd|th|'?s)\b)?"
)
MOST_DIGITS = 12  # a longer number is read digit by digit


def readings(number: re.Match[str]) -> list[str]:
    """Likeliest first. The recording decides between them."""
    digits, ending = number["whole"].replace(",", ""), (number["ending"] or "").lower()
    said = _whole(digits)
    if ending.endswith("s"):
        return [re.sub("y$", "ie", re.sub("x$", "xe", words)) + "s" for words in said]
    if ending and len(digits) <= MOST_DIGITS:
        return [_spell(int(digits), FormatPurpose.ORDINAL)]
    if number["minutes"]:
        return _join(said[:1], _minutes(number["minutes"]))
    decimals = number["decimals"]
    exact = _join(said, ["point"], _one_by_one(decimals)) if decimals else said
    if not number["currency"]:
        # Whisper writes clock times such as 7.30 with a point.
        return exact + (_join(said[:1], _minutes(decimals)) if len(decimals or "") == 2 else [])
    unit = CURRENCIES[number["currency"]]
    units = [unit] if digits == "1" or unit == "yen" else [f"{unit}s", unit]
    if len(decimals or "") != 2:
        return _join(exact, units)
    cents = [_spell(int(decimals)) if int(decimals) else ""]
    return _join(said[:1], [*units, ""], cents) + _join(said[:1], units, ["and"], cents, ["cents"])


def _whole(digits: str) -> list[str]:
    if len(digits) > MOST_DIGITS or (len(digits) > 1 and digits.startswith("0")):
        return _one_by_one(digits)
    plain = _spell(int(digits))
    said = [plain, re.sub(r"(hundred|thousand) (?!.*(hundred|thousand))", r"\1 and ", plain)]
    said += [re.sub(r"^one (?=hundred|thousand|million)", "a ", words) for words in said]
    if len(digits) in (3, 4) and digits[-2:] != "00":
        said += _join([_spell(int(digits[:-2]))], _minutes(digits[-2:]))
    elif len(digits) == 4:
        said.append(_spell(int(digits), FormatPurpose.YEAR))
    return list(dict.fromkeys(said + _one_by_one(digits)))


def _minutes(digits: str) -> list[str]:
    if digits == "00":
        return ["o'clock", ""]
    return _one_by_one(digits)[::-1] if digits.startswith("0") else [_spell(int(digits))]


def _one_by_one(digits: str) -> list[str]:
    said = " ".join(_spell(int(digit)) for digit in digits)
    return list(dict.fromkeys([said, said.replace("zero", "oh")]))


def _join(*choices: list[str]) -> list[str]:
    return [" ".join(filter(None, parts)) for parts in product(*choices)]


def _spell(number: int, purpose: FormatPurpose = FormatPurpose.CARDINAL) -> str:
    return _engine().format_number(number, purpose).text.replace("-", " ")


@cache
def _engine() -> RbnfEngine:
    return RbnfEngine.for_language("en")
