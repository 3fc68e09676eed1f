"""From a sheet of a system's scores and people's to their evaluation."""

import math
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from oracy.core.errors import SheetError
from oracy.core.scale import Scale
from oracy.core.units import Values
from oracy.evaluation.correlations import feature_correlations
from oracy.evaluation.evaluation import Evaluation, Scores, evaluation_of
from oracy.features import FEATURES
from oracy.sheets.numbers import number, numbers
from oracy.sheets.ratings import read_ratings
from oracy.sheets.reading import Sheet, read_sheet
from oracy.sheets.responses import ID, SPEAKER, check_unique
from oracy.sheets.writing import unescape
from oracy.studies.rated import groups_of, listed, speakers_of, unrated_rows

LEAST_RESPONSES = 2
MOST_BYTES_WITH_FEATURES = 100 * 10**6  # a larger sheet's features would take gigabytes as text


def evaluate(
    sheet: str | PathLike[str],
    *,
    system: str,
    human: str,
    human2: str | Sequence[str] = (),
    by: Sequence[str] = (),
    scale: str | None = None,
) -> Evaluation:
    """The options are those of `oracy evaluate`."""
    path, raters = Path(sheet), [human, *([human2] if isinstance(human2, str) else human2)]
    is_small = path.is_file() and path.stat().st_size <= MOST_BYTES_WITH_FEATURES
    wanted = [
        system,
        *raters,
        *by,
        *ID,
        *SPEAKER,
        "level",
        "reason",
        *(FEATURES if is_small else ()),
    ]
    table = read_sheet(path, wanted, known_only=True)
    system, raters = table.column(system), list(map(table.column, raters))
    check_unique(table, table.find(*ID))
    ratings = read_ratings(table, raters, scale)
    scores = _system_scores(table, system, ratings.scale)
    ids = [
        unescape(name) or f"row {n}"
        for name, n in zip(table.cells(*ID), table.numbers, strict=True)
    ]
    reasons = table.cells("reason")
    excluded = {
        int(at): (reasons[at] or "unscored", "The response has no system score.")
        for at in np.flatnonzero(np.isnan(scores))
    }
    excluded |= unrated_rows(ratings)
    rows = np.setdiff1d(np.arange(len(table)), np.array(list(excluded), int))
    if len(rows) < LEAST_RESPONSES or not np.ptp(ratings.values[rows, 0]):
        raise SheetError(
            f"{path}, column {raters[0]}: the {len(rows)} rows that also have {system} do not hold "
            "two different ratings, so there is too little to compare."
        )
    groups = {name: [cells[at] for at in rows] for name, cells in groups_of(table, by).items()}
    speakers = speakers_of(table)
    own = Scores(
        [ids[at] for at in rows],
        scores[rows],
        ratings.values[rows],
        ratings.scale if scale or ratings.scale.labels else _widened(ratings.scale, scores[rows]),
        [speakers[at] for at in rows],
        groups,
    )
    features = {name: numbers(table, name)[rows] for name in FEATURES if name in table.columns}
    return evaluation_of(
        own,
        scale=str(ratings.scale),
        features=list(feature_correlations(features, own.human, features.get("word_count"))),
        excluded=listed(excluded, table, ids),
    )


def _system_scores(table: Sheet, column: str, scale: Scale) -> Values:
    if not scale.labels:
        return numbers(table, column)
    if not any(map(number, table.columns[column])):
        return read_ratings(table, [column], ",".join(scale.labels)).values[:, 0]
    scores = numbers(table, column)
    # A model counts its own labels from 1, and this sheet's raters may have used fewer.
    for at, level in enumerate(table.cells("level") if table.find("reason") else ()):
        if (
            level
            and np.isfinite(scores[at])
            and scale.level(scores[at]).casefold() != level.casefold()
        ):
            raise SheetError(
                f"{table.place(at, 'level')}: the system counts its labels differently from "
                f"{scale}. Give the model's own with --scale, such as --scale A2,B1,B2,C1."
            )
    return scores


def _widened(scale: Scale, scores: Values) -> Scale:
    """Ratings show only part of a scale, so no system score is trimmed to them."""
    low, high = min(scale.low, math.floor(scores.min())), max(scale.high, math.ceil(scores.max()))
    return replace(scale, low=low, high=high)
