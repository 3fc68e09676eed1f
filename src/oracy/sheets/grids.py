"""A CSV, TSV or Excel file as rows of text, with nothing yet known of its header."""

import csv
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from charset_normalizer import from_path
from python_calamine import CalamineError, CalamineSheet, load_workbook

from oracy.core.errors import SheetError

SEPARATORS = ",;\t|"
Grid = Iterable[list[str]]
Fit = Callable[[Grid], int]  # how well the best of a grid's first rows would do as its header


def encoding_of(path: Path) -> str:
    decoded = from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise SheetError(f"{path} is not text in UTF-8. Save it as UTF-8, or a sheet as xlsx.")
    return decoded.encoding.replace("utf_8", "utf_8_sig")


def text_grid(path: Path, fit: Fit) -> tuple[Iterator[list[str]], str]:
    """The rows, read as they are asked for, and their separator."""
    encoding = encoding_of(path)

    def split(separator: str, *, strict: bool = False) -> Iterator[list[str]]:
        done, spaces = 0, separator != "\t"
        with path.open(encoding=encoding) as lines:
            try:
                for row in csv.reader(
                    lines, delimiter=separator, skipinitialspace=spaces, strict=strict
                ):
                    done += 1
                    yield [cell.strip() for cell in row]
            except csv.Error as error:
                raise SheetError(
                    f"{path} has a stray or unclosed quote near row {done + 1} ({error}). "
                    "Mend it, or save the sheet as xlsx."
                ) from error

    best = max(SEPARATORS, key=lambda separator: fit(split(separator)))
    return split(best, strict=True), best


def workbook_grid(path: Path, fit: Fit, has_recordings: Fit) -> Iterator[list[str]]:
    try:
        with load_workbook(path) as book:
            grids = {
                name: _cells(book.get_sheet_by_name(name, load_merged_cells=True))
                for name in book.sheet_names
            }
    except CalamineError as error:
        raise SheetError(f"{path} cannot be read as a workbook: {error}.") from error
    fits = {name: fit(grid) for name, grid in grids.items()}
    # A tab that names the recordings holds responses. One that does not may be a class list.
    best = [name for name, grid in grids.items() if has_recordings(grid)]
    best = best or [name for name, own in fits.items() if own and own == max(fits.values())]
    if len(best) > 1:
        raise SheetError(f"{path} has rows on several tabs ({', '.join(best)}). Keep one a file.")
    return iter(grids[best[0]] if best else [])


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
