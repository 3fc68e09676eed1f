"""The responses in a recording, a folder or a sheet."""

import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from oracy.core.errors import SheetError
from oracy.core.response import Cell, Response
from oracy.sheets import reading
from oracy.sheets.reading import Row, read_rows
from oracy.sheets.writing import unescape

RATINGS = {"score": "human_score", "score2": "human_score2"}
COLUMNS = ("id", "audio", "transcript", "speaker", "prompt", "prompt_text", "source_text", *RATINGS)
# A sheet with these is oracy's own output, sent back with corrected transcripts.
OWN_OUTPUT = {"status", "reason", "model", "trait_fluency"}


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in reading.SUFFIXES


def responses_in_folder(folder: Path, suffixes: Collection[str]) -> list[Response]:
    """Recordings at any depth, by name, without hidden files such as macOS's `._take.m4a`."""
    return [
        Response.of(path)
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in suffixes
        and not path.is_dir()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def responses_in_sheet(path: Path, computed: Collection[str] = ()) -> list[Response]:
    """In oracy's own output, the `computed` columns are dropped: `score` is no person's rating."""
    rows = read_rows(path, COLUMNS)
    if not rows:
        raise SheetError(f"{path} has no rows under its header.")
    columns = rows[0].cells.keys()
    if not columns & {"audio", "transcript"}:
        raise SheetError(f"{path} has no column named audio. It has: {', '.join(columns)}.")
    if columns >= OWN_OUTPUT:
        kept = [name for name in columns if name in {"id", "transcript"} or name not in computed]
        rows = [Row(row.number, {n: unescape(row.cells[n]) for n in kept}) for row in rows]
    _check_ids(path, rows)
    return [_response(row, path.parent) for row in rows]


def _check_ids(path: Path, rows: list[Row]) -> None:
    first: dict[str, int] = {}
    for row in rows:
        if (name := row.cells.get("id")) and first.setdefault(name, row.number) != row.number:
            raise SheetError(
                f"Rows {first[name]} and {row.number} of {path} share the id {name}. Change one."
            )


def _response(row: Row, folder: Path) -> Response:
    cells = dict(row.cells)
    name, audio, transcript = (cells.pop(column, "") for column in ("id", "audio", "transcript"))
    extras: dict[str, Cell] = {}
    for column, cell in cells.items():
        if column in RATINGS:
            extras[RATINGS[column]] = _rating(cell)
        elif any(rating in cells and column == out for rating, out in RATINGS.items()):
            extras[f"input_{column}"] = cell or None
        else:
            extras[column] = _rating(cell) if column in RATINGS.values() else cell or None
    return Response(
        id=name or audio or f"row {row.number}",
        audio=_locate(audio, folder) if audio else None,
        transcript=transcript or None,
        prompt_text=cells.get("prompt_text") or None,
        extras=extras,
    )


def _rating(cell: str) -> Cell:
    """A number, with a decimal point or comma, or else a label as it stands."""
    plain = unicodedata.normalize("NFKC", cell)
    is_number = re.fullmatch(
        r"[+-]?[0-9]+(\.[0-9]+|,(?![0-9]{3}$)[0-9]+)?(E[+-][0-9]{1,2})?", plain
    )
    return float(plain.replace(",", ".")) if is_number else cell or None


def _locate(cell: str, folder: Path) -> Path:
    """The path as written, or as Windows or macOS would have meant it."""
    slashed = cell.replace("\\", "/")
    spellings = [cell, *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD"))]
    paths = [folder / spelling for spelling in spellings]
    # Path.exists would raise on a name that is too long.
    return next((path for path in paths if os.path.exists(path)), paths[0])  # noqa: PTH110
