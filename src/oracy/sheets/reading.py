"""A CSV, TSV or Excel file as rows of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineSheet, load_workbook

from oracy.core.errors import SheetError

WORKBOOKS = (".xlsx", ".xlsm", ".xls")
SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOKS)
SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 20
MAX_MEGABYTES = 500


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]  # known columns under their standard names, others under their own


def read_rows(path: Path, known: Collection[str]) -> list[Row]:
    """The rows under the header, which is the row that names the most `known` columns."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise SheetError(f"{path} is over the limit of {MAX_MEGABYTES} MB. Split it.")
        grid = (_workbook if path.suffix.lower() in WORKBOOKS else _text)(path, known)
    except OSError as error:
        raise SheetError(f"{path} cannot be opened: {error.strerror or error}.") from error
    matches = _matches(grid, known)
    if not any(matches):
        raise SheetError(f"{path} has no header row. Name its columns, such as id and audio.")
    top = matches.index(max(matches))
    names = _names(path, grid[top:], known)
    return [
        Row(number, {name: cell for name, cell in zip_longest(names, cells, fillvalue="") if name})
        for number, cells in enumerate(grid[top + 1 :], start=top + 2)
        if any(cells)
    ]


def _standard(name: str, known: Collection[str]) -> str:
    """The known column that differs from `name` only in case and spacing, or else `name`."""
    squeezed = re.sub(r"[\s_-]", "", name).casefold()
    return next((column for column in known if column.replace("_", "") == squeezed), name)


def _matches(grid: Iterable[list[str]], known: Collection[str]) -> list[int]:
    rows = islice(grid, MOST_TITLE_ROWS + 1)
    return [len({_standard(cell, known) for cell in row} & {*known}) for row in rows]


def _names(path: Path, grid: list[list[str]], known: Collection[str]) -> list[str]:
    """A column with values and no name is called by its number."""
    used = {at for row in grid for at, cell in enumerate(row) if cell}
    names = [
        _standard(name, known) or (f"column_{at + 1}" if at in used else "")
        for at, name in enumerate(grid[0])
    ]
    if max(used) >= len(names):
        long = next(row for row in grid if any(row[len(names) :]))
        raise SheetError(
            f"In {path}, the row that starts {long[0]!r} has more cells than the header. "
            "Name every column, and put quotes around text that holds the separator."
        )
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise SheetError(f"{path} has two columns named {twice[0]}. Rename one.")
    return names


def _text(path: Path, known: Collection[str]) -> list[list[str]]:
    decoded = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise SheetError(f"{path} is not text in UTF-8. Save it as CSV UTF-8, or as xlsx.")

    def split(separator: str, *, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(str(decoded), newline=None)
        spaces = separator != "\t"
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=spaces, strict=strict):
            yield [cell.strip() for cell in row]

    grid: list[list[str]] = []
    try:
        best = max(SEPARATORS, key=lambda mark: max(_matches(split(mark), known), default=0))
        grid.extend(split(best, strict=True))
    except csv.Error as error:
        raise SheetError(
            f"{path} has a stray or unclosed quote near row {len(grid) + 1} ({error}). "
            "Mend it, or save the sheet as xlsx."
        ) from error
    return grid


def _workbook(path: Path, known: Collection[str]) -> list[list[str]]:
    try:
        with load_workbook(path) as book:
            grids = {
                name: _cells(book.get_sheet_by_name(name, load_merged_cells=True))
                for name in book.sheet_names
            }
    except CalamineError as error:
        raise SheetError(f"{path} cannot be read as a workbook: {error}.") from error
    fits = {name: max(_matches(grid, known), default=0) for name, grid in grids.items()}
    # A tab that names the recordings holds responses. One that does not may be a class list.
    best = [name for name, grid in grids.items() if any(_matches(grid, ["audio"]))]
    best = best or [name for name, fit in fits.items() if fit and fit == max(fits.values())]
    if len(best) > 1:
        raise SheetError(f"{path} has rows on several tabs ({', '.join(best)}). Keep one a file.")
    return grids[best[0]] if best else []


def _cells(tab: CalamineSheet) -> list[list[str]]:
    grid = [list(map(_as_text, row)) for row in tab.to_python(skip_empty_area=False)]
    # A cell that is merged down a column, such as one speaker's name, belongs to each of its rows.
    for (top, left), (bottom, right) in tab.merged_cell_ranges:
        for row in grid[top + 1 : bottom + 1]:
            if left == right < len(row) and any(row):
                row[left] = grid[top][left]
    return grid


def _as_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
