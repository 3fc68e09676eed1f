"""Numbers as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from oracy.core.errors import SheetError
from oracy.core.units import Values
from oracy.sheets.reading import Sheet

BLANKS = frozenset({"", "na", "n/a", "nan", "null", "none", "#n/a", "-", "."})
_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]{1,3})?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


def number(cell: str) -> float | None:
    """With a decimal point or comma. None for anything else, such as "nan" or "1_0"."""
    plain = (
        cell
        if cell.isascii()
        else unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")
    )
    if not _NUMBER.fullmatch(plain):
        return None
    return value if math.isfinite(value := float(plain.replace(",", "."))) else None


def may_be_thousands(cell: str) -> bool:
    return bool(_GROUPED.fullmatch(cell))


def numbers(sheet: Sheet, column: str) -> Values:
    """NaN for a blank cell. Any other text is refused."""
    cells = sheet.columns[column]
    parsed = {cell: number(cell) for cell in dict.fromkeys(cells)}
    for cell, value in parsed.items():
        if value is None and cell.casefold() not in BLANKS:
            raise SheetError(f"{sheet.place(cells.index(cell), column)}: {cell!r} is not a number.")
    check_commas(sheet, column, list(parsed))
    return np.array([parsed[cell] for cell in cells], float)


def check_commas(sheet: Sheet, column: str, distinct: Sequence[str]) -> None:
    """ "2,500" is two and a half only where another cell shows that the comma is decimal."""
    doubtful = [cell for cell in distinct if "," in cell and number(cell) is not None]
    has_points = any("." in cell and number(cell) is not None for cell in distinct)
    if doubtful and all(map(may_be_thousands, doubtful)) and (has_points or sheet.separator != ";"):
        place = sheet.place(sheet.columns[column].index(doubtful[0]), column)
        raise SheetError(
            f"{place}: the comma in {doubtful[0]} may mark thousands. Drop it, or write a point."
        )
