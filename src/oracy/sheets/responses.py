"""The responses in a recording, a folder or a sheet."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from oracy.core.errors import SheetError
from oracy.core.response import Cell, Response
from oracy.sheets import reading
from oracy.sheets.numbers import may_be_thousands, number, numbers
from oracy.sheets.paths import locate
from oracy.sheets.reading import Sheet, read_sheet
from oracy.sheets.writing import unescape

MOST_RATERS = 9
RATINGS = {f"score{n}": f"human_score{n}" for n in ["", *range(2, MOST_RATERS + 1)]}
# The later names are RSMTool's.
ID, SPEAKER = ("id", "spkitemid"), ("speaker", "candidate")
COLUMNS = ("id", "audio", "transcript", "speaker", "prompt", "prompt_text", "source_text", *RATINGS)
# A sheet with these is oracy's own output, sent back with corrected transcripts.
OWN_OUTPUT = {"status", "reason", "model", "trait_fluency"}


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in reading.SUFFIXES


def files_in_folder(folder: Path) -> list[Path]:
    """At any depth, by name, without hidden files such as macOS's `._take.m4a`."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if not path.is_dir()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def response_sheet(path: Path, computed: Collection[str] = (), known: Iterable[str] = ()) -> Sheet:
    """In oracy's own output, the `computed` columns are dropped: `score` is no person's rating."""
    sheet = read_sheet(path, [*COLUMNS, ID[1], *known])
    if sheet.columns.keys() >= OWN_OUTPUT:
        kept = [
            name for name in sheet.columns if name in {"id", "transcript"} or name not in computed
        ]
        sheet = replace(sheet, columns={n: list(map(unescape, sheet.columns[n])) for n in kept})
    check_unique(sheet, sheet.find(*ID))
    return sheet


def check_unique(sheet: Sheet, column: str | None) -> None:
    first: dict[str, int] = {}
    for row, name in zip(sheet.numbers, sheet.columns[column], strict=True) if column else ():
        if name and first.setdefault(name, row) != row:
            raise SheetError(
                f"Rows {first[name]} and {row} of {sheet.path} share the {column} {name}."
            )


def has_responses(sheet: Sheet) -> bool:
    """Or else it is a table of ready-made features."""
    return sheet.find("audio", "transcript") is not None


def responses_in_sheet(sheet: Sheet) -> list[Response]:
    sheet.column("audio", "transcript", advice="Rename the one that holds the recordings' files.")
    return _responses(sheet)


def responses_in_table(sheet: Sheet, features: Iterable[str]) -> list[Response]:
    """Each row with its values of the features, and no recording."""
    names = {name: sheet.column(name) for name in features}
    table = (
        np.array([numbers(sheet, column) for column in names.values()]).reshape(-1, len(sheet)).T
    )
    others = {name: cells for name, cells in sheet.columns.items() if name not in names.values()}
    rows = np.where(np.isnan(table), np.array(None), table).tolist()
    return [
        replace(response, audio=None, transcript=None, values=dict(zip(names, row, strict=True)))
        for response, row in zip(_responses(replace(sheet, columns=others)), rows, strict=True)
    ]


def _responses(sheet: Sheet) -> list[Response]:
    names = {"id": sheet.find(*ID), "speaker": sheet.find(*SPEAKER)}
    paths = locate(sheet.cells("audio"), sheet.path.parent)
    rows = (
        dict(zip(sheet.columns, row, strict=True))
        for row in zip(*sheet.columns.values(), strict=True)
    )
    return [
        _response(cells, number, names, paths)
        for cells, number in zip(rows, sheet.numbers, strict=True)
    ]


def _response(
    cells: dict[str, str], row: int, names: dict[str, str | None], paths: dict[str, Path]
) -> Response:
    name, audio, transcript = (
        cells.pop(names["id"] or "id", ""),
        cells.pop("audio", ""),
        cells.pop("transcript", None),
    )
    extras: dict[str, Cell] = {}
    rated = RATINGS.keys() & cells.keys()
    for column, cell in cells.items():
        if column in RATINGS:
            extras[RATINGS[column]] = _rating(cell)
        elif column.removeprefix("human_") in rated:
            extras[f"input_{column}"] = cell or None
        else:
            extras[column] = _rating(cell) if column in RATINGS.values() else cell or None
    return Response(
        id=name or audio or f"row {row}",
        audio=paths.get(audio),
        transcript=transcript or (None if audio else transcript),
        prompt_text=cells.get("prompt_text") or None,
        extras=extras,
        source_text=cells.get("source_text") or None,
        prompt=cells.get("prompt") or None,
        speaker=cells.get(names["speaker"] or "speaker") or None,
    )


def _rating(cell: str) -> Cell:
    """A number, or else a label as it stands."""
    value = None if may_be_thousands(cell) else number(cell)
    return cell or None if value is None else value
