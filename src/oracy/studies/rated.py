"""A sheet of rated responses, checked before any long work starts."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from oracy.audio.decode import SUFFIXES as AUDIO_SUFFIXES
from oracy.core.errors import SheetError
from oracy.core.names import folded
from oracy.core.response import Response
from oracy.core.result import TRAIT_COLUMNS
from oracy.features import FEATURES
from oracy.reports.rows import COMPUTED
from oracy.sheets.numbers import BLANKS, number
from oracy.sheets.ratings import Ratings, read_ratings
from oracy.sheets.reading import Sheet
from oracy.sheets.responses import (
    COLUMNS,
    ID,
    RATINGS,
    SPEAKER,
    check_unique,
    has_responses,
    response_sheet,
    responses_in_sheet,
    responses_in_table,
)

LEAST_RESPONSES, LEAST_SPEAKERS = 20, 5
MOST_RESPONSES = 50_000
MOST_GROUPS = 500
LEAST_FEATURES_BESIDE_FILES = 10
NAME_RATERS = 'Name each rater\'s column with --score, as in --score "Rater 1" --score "Rater 2".'
# Each rater's column, under each name that it may have.
RATERS = [(human, own, f"sc{n}") for n, (own, human) in enumerate(RATINGS.items(), 1)]
Excluded = dict[int, tuple[str, str]]  # each row that is left out, with a reason and a message


@dataclass(frozen=True)
class Rated:
    sheet: Sheet
    responses: list[Response]
    ratings: Ratings
    column: str  # the first rater's
    groups: dict[str, list[str]]

    @property
    def speakers(self) -> list[str]:
        return speakers_of(self.sheet)

    def check(self, rows: Sequence[int]) -> None:
        """That these rows are enough to learn from."""
        where, speakers = f"{self.sheet.path}, column {self.column}", self.speakers
        if not LEAST_RESPONSES <= len(rows) <= MOST_RESPONSES:
            raise SheetError(
                f"{where}: {len(rows)} of {len(self.sheet)} responses can be learnt from. Training "
                f"takes from {LEAST_RESPONSES} to {MOST_RESPONSES:,}."
            )
        if (count := len({speakers[at] for at in rows})) < LEAST_SPEAKERS:
            raise SheetError(
                f"{self.sheet.path}, column speaker: there are {count} speakers, and validation "
                f"needs {LEAST_SPEAKERS}."
            )
        if len({*self.ratings.values[rows, 0]}) == 1:
            cell = self.sheet.columns[self.column][rows[0]]
            raise SheetError(
                f"{where}: every rating is the same ({cell}), so there is nothing to learn."
            )


def read_rated(path: Path, score: Sequence[str], scale: str | None, by: Sequence[str]) -> Rated:
    """`score` names the raters' columns, or is empty for the usual names."""
    measured = [*FEATURES, *TRAIT_COLUMNS]
    sheet = response_sheet(path, COMPUTED - {*measured}, [*score, *(name for *_, name in RATERS)])
    sheet.column(*([score[0]] if score else (RATERS[0][1], *RATERS[0])), advice=NAME_RATERS)
    raters = [sheet.column(name) for name in score] or [
        n for r in RATERS if (n := sheet.find(r[1], *r))
    ]
    ratings, groups = (
        _with_stand_ins(sheet, raters, read_ratings(sheet, raters, scale)),
        groups_of(sheet, by),
    )
    own = [name for name in measured if name in sheet.columns]
    # The output of `oracy features` names recordings, which need not still be there.
    if has_responses(sheet) and (sheet.find("transcript") or len(own) < len(measured) / 2):
        check_unique(sheet, None if sheet.find(*ID) else sheet.find("audio"))
        responses = responses_in_sheet(sheet)
        for at, response in enumerate(responses):
            if at not in ratings.unrated and response.audio and not os.path.isfile(response.audio):
                raise SheetError(f"{sheet.place(at, 'audio')}: there is no file {response.audio}.")
    else:
        responses = responses_in_table(sheet, own or _numeric(sheet, [*raters, *groups]))
    return Rated(sheet, responses, ratings, raters[0], groups)


def speakers_of(sheet: Sheet) -> list[str]:
    """A row that names no speaker has one of its own."""
    return [folded(name) or f"\n{at:09}" for at, name in enumerate(sheet.cells(*SPEAKER))]


def groups_of(sheet: Sheet, by: Sequence[str]) -> dict[str, list[str]]:
    """Spellings that differ only in case or spacing are one group."""
    groups = {}
    for column in map(sheet.column, by):
        first: dict[str, str] = {"": "(blank)"}
        groups[column] = [first.setdefault(folded(cell), cell) for cell in sheet.columns[column]]
        if len(first) > MOST_GROUPS:
            raise SheetError(
                f"{sheet.path}, column {column}: over {MOST_GROUPS} groups are too many."
            )
    return groups


def unrated_rows(ratings: Ratings) -> Excluded:
    return {at: ("unrated", f"The response {why}.") for at, why in ratings.unrated.items()}


def listed(excluded: Excluded, sheet: Sheet, ids: Sequence[str]) -> list[dict[str, int | str]]:
    return [
        {"row": sheet.numbers[at], "id": ids[at], "reason": reason, "message": message}
        for at, (reason, message) in sorted(excluded.items())
    ]


def _with_stand_ins(sheet: Sheet, raters: Sequence[str], ratings: Ratings) -> Ratings:
    """Where the first rater's cell is blank, the next rating takes its place."""
    values, unrated = ratings.values.copy(), dict(ratings.unrated)
    for at in ratings.unrated:
        if sheet.columns[raters[0]][at].casefold() in BLANKS and np.isfinite(values[at]).any():
            values[at] = values[at, np.argsort(np.isnan(values[at]), kind="stable")]
            del unrated[at]
    return Ratings(values, ratings.scale, unrated)


def _numeric(sheet: Sheet, taken: Collection[str]) -> list[str]:
    """The columns that mostly hold numbers, and have no other job."""
    jobs = [*COLUMNS, *ID, *SPEAKER, *(name for names in RATERS for name in names), *taken]
    busy, found = {sheet.find(name) for name in jobs}, []
    for name, cells in sheet.columns.items():
        filled = [cell for cell in cells[:1000] if cell.casefold() not in BLANKS]
        is_numeric = sum(number(cell) is not None for cell in filled) > len(filled) / 2
        if is_numeric and name not in busy and name in sheet.names:  # R numbers its rows, unnamed
            found.append(name)
    named = (name for name, [first, *_] in sheet.columns.items() if _is_recording(first))
    files = next((name for name in named if name not in busy), None)
    # Beside recordings, a few numbers are likelier an age or another rater than features.
    if files and len(found) < LEAST_FEATURES_BESIDE_FILES:
        raise SheetError(
            f"{sheet.path}, column {files} names recordings. Rename it audio to learn from them, "
            "or delete it to learn from the sheet's numbers."
        )
    if not found:
        raise SheetError(
            f"{sheet.path} has no column named audio or transcript, and none of features."
        )
    return found


def _is_recording(cell: str) -> bool:
    return Path(cell.strip('"')).suffix.lower() in AUDIO_SUFFIXES
