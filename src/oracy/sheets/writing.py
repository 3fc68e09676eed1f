"""Rows written as JSON lines, CSV or an Excel workbook, whole or not at all."""

import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter

from oracy.core.errors import SheetError
from oracy.core.files import replacing
from oracy.core.response import Cell

SUFFIXES = (".csv", ".xlsx", ".jsonl")
BY_LINE = 1  # buffering, so that each row is on disk when it is done
# What a spreadsheet would run as a formula, unless it is a plain number.
_FORMULA = r"'*(?![+-]?[0-9.,]*$)[=+\-@\t\r]"


def write_lines(
    path: Path, objects: Iterable[Mapping[str, Any]], drafts: Path | None = None
) -> None:
    with replacing(path, drafts) as draft, draft.open("w", BY_LINE, encoding="utf-8") as file:
        file.writelines(json.dumps(one, ensure_ascii=False) + "\n" for one in objects)


def write_table(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, Cell]],
    drafts: Path | None = None,
) -> None:
    grid = ([row.get(column) for column in columns] for row in rows)
    with replacing(path, drafts) as draft:
        (_write_workbook if path.suffix.lower() == ".xlsx" else _write_csv)(draft, columns, grid)


def write_rows(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Cell]]) -> None:
    """In the format that the suffix names."""
    if path.suffix.lower() == ".jsonl":
        write_lines(path, ({column: row[column] for column in columns} for row in rows))
    else:
        write_table(path, columns, rows)


def escape(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell


def unescape(cell: str) -> str:
    return cell.removeprefix("'") if re.match(_FORMULA, cell) else cell


def _write_csv(path: Path, columns: Sequence[str], grid: Iterable[list[Cell]]) -> None:
    with path.open("w", BY_LINE, encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(escape, columns))
        writer.writerows(map(escape, cells) for cells in grid)


def _write_workbook(path: Path, columns: Sequence[str], grid: Iterable[list[Cell]]) -> None:
    options = {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
    with path.open("wb") as file, xlsxwriter.Workbook(file, options) as book:
        sheet = book.add_worksheet("oracy")
        sheet.add_write_handler(str, lambda _, *cell: sheet.write_string(*cell))  # never a formula
        sheet.freeze_panes(1, 1)
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        for number, cells in enumerate(grid, start=1):
            if sheet.write_row(number, 0, cells):
                raise SheetError(
                    f"The row of {cells[0]} does not fit in a workbook, which holds 32,767 "
                    "characters a cell and 1,048,576 rows. Write .csv or .jsonl instead."
                )
