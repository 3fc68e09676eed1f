"""A sheet's columns of text, found by their header."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from oracy.core.errors import SheetError
from oracy.sheets.grids import Grid, text_grid, workbook_grid

WORKBOOKS = (".xlsx", ".xlsm", ".xls")
SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOKS)
MOST_TITLE_ROWS = 20
MAX_MEGABYTES = 500
_SUMMARY = re.compile(r"(class |grand )?(totals?|mean|average|median):?", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    path: Path
    numbers: list[int]  # of the rows, as a spreadsheet shows them
    columns: dict[str, list[str]]  # known ones under their standard names, others under their own
    names: list[str]  # of all its columns, whether or not they were kept
    separator: str = ""

    def __len__(self) -> int:
        return len(self.numbers)

    def find(self, *names: str) -> str | None:
        """The first of these that is a column, whatever its case and spacing."""
        own = {_squeezed(name): name for name in self.columns}
        return next((own[name] for name in map(_squeezed, names) if name in own), None)

    def column(self, *names: str, advice: str = "Rename one, or check the spelling.") -> str:
        if found := self.find(*names):
            return found
        others = ", ".join(self.names[:30]) + "..." * (len(self.names) > 30)
        raise SheetError(f"{self.path} has no column named {names[0]}. It has: {others}. {advice}")

    def cells(self, *names: str) -> list[str]:
        """Empty, where there is no such column."""
        return self.columns[found] if (found := self.find(*names)) else [""] * len(self)

    def place(self, at: int, column: str) -> str:
        return f"{self.path}, row {self.numbers[at]}, column {column}"


def read_sheet(path: Path, known: Collection[str], *, known_only: bool = False) -> Sheet:
    """The header is the row that names the most `known` columns."""
    standard = {_squeezed(name): name for name in known}

    def fit(names: Collection[str], grid: Grid) -> int:
        return max(_matches(grid, names), default=0)

    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise SheetError(f"{path} is over the limit of {MAX_MEGABYTES} MB. Split it.")
        if path.suffix.lower() in WORKBOOKS:
            rows, separator = (
                workbook_grid(path, partial(fit, standard), partial(fit, ["audio"])),
                "",
            )
        else:
            rows, separator = text_grid(path, partial(fit, standard))
        first = list(islice(rows, MOST_TITLE_ROWS + 1))
        if not any(matches := _matches(first, standard)):
            such = " and ".join(list(known)[:2])
            raise SheetError(f"{path} has no header row. Name its columns, such as {such}.")
        top = matches.index(max(matches))
        names = [standard.get(_squeezed(name), name) for name in first[top]]
        kept = [at for at, name in enumerate(names) if name in known or not known_only]
        numbers, cells = _body(path, enumerate(chain(first[top + 1 :], rows), top + 2), names, kept)
    except OSError as error:
        raise SheetError(f"{path} cannot be opened: {error.strerror or error}.") from error
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise SheetError(f"{path} has two columns named {twice[0]}. Rename one.")
    # A column with values and no name is called by its number.
    columns = {
        names[at] or f"column_{at + 1}": own
        for at, own in zip(kept, cells, strict=True)
        if names[at] or any(own)
    }
    return Sheet(path, numbers, columns, list(filter(None, names)), separator)


def _body(
    path: Path, rows: Iterator[tuple[int, list[str]]], names: list[str], kept: list[int]
) -> tuple[list[int], list[list[str]]]:
    numbers, columns = [], [list[str]() for _ in kept]
    for number, row in rows:
        if any(row[len(names) :]):
            raise SheetError(
                f"Row {number} of {path}, which starts {row[0]!r}, has more cells than the header. "
                "Name every column, and put quotes around text that holds the separator."
            )
        if any(row) and not _is_summary(row, names):
            numbers.append(number)
            for at, column in zip(kept, columns, strict=True):
                column.append(row[at] if at < len(row) else "")
    if not numbers:
        raise SheetError(f"{path} has no rows under its header.")
    return numbers, columns


def _is_summary(row: list[str], names: list[str]) -> bool:
    """Such as a class's mean: a label and then numbers alone, which is no response."""
    label, *others = filter(None, row)
    is_labelled = bool(others) and _SUMMARY.fullmatch(label) is not None
    is_text = is_labelled and names[row.index(label)] == "transcript"
    return is_labelled and not is_text and all(re.fullmatch(r"[-\d.,% ]+", cell) for cell in others)


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _matches(grid: Grid, squeezed: Collection[str]) -> list[int]:
    rows = islice(grid, MOST_TITLE_ROWS + 1)
    return [len({*map(_squeezed, row)} & {*squeezed}) for row in rows]
