"""A feature clipped, transformed, standardised and turned so that more is better."""

from collections.abc import Sequence
from typing import Self

import msgspec
import numpy as np

from oracy.core.errors import UsageError
from oracy.core.units import Values
from oracy.evaluation.correlations import correlation
from oracy.learning.catalogue import direction_of
from oracy.learning.choices import Transform
from oracy.learning.lesson import Lesson
from oracy.learning.table import Table

OUTLIER_SDS = 4
LEAST_GAIN = 0.02  # in r, for a transform to be worth a reader's trouble


class Standard(msgspec.Struct, frozen=True):
    feature: str
    low: float
    high: float
    transform: Transform
    mean: float
    spread: float  # negative where less is better

    @classmethod
    def fit(cls, name: str, lesson: Lesson) -> Self:
        is_known = np.isfinite(lesson.table.columns[name])
        values, ratings = lesson.table.columns[name][is_known], lesson.ratings[is_known]
        low, high = values.mean() + OUTLIER_SDS * values.std(ddof=1) * np.array([-1, 1])
        values = np.clip(values, low, high)
        transform = lesson.choices.transform_of(name) or _best_transform(values, ratings)
        if transform not in _possible(values):
            raise UsageError(f"{name} goes down to {values.min():g}, so it has no {transform}.")
        low = low if transform == "raw" else values.min()
        values = _transformed(values, transform)
        direction = lesson.choices.direction.get(name) or direction_of(name)
        falls = direction == "lower" if direction else correlation(values, ratings) < 0
        spread = values.std(ddof=1) * (-1 if falls else 1)
        return cls(name, float(low), float(high), transform, float(values.mean()), float(spread))

    def __call__(self, table: Table) -> Values:
        """A missing value counts as a typical one."""
        values = _transformed(
            np.clip(table.columns[self.feature], self.low, self.high), self.transform
        )
        return np.where(np.isnan(values), 0, (values - self.mean) / self.spread)


def standards_of(lesson: Lesson, names: Sequence[str]) -> list[Standard]:
    return [Standard.fit(name, lesson) for name in names]


def standardised(table: Table, standards: Sequence[Standard]) -> Values:
    return np.array([standard(table) for standard in standards]).reshape(-1, len(table)).T


def _possible(values: Values) -> list[Transform]:
    if values.min() > 0:
        return ["raw", "sqrt", "log"]
    return ["raw", "sqrt"] if values.min() == 0 else ["raw"]


def _best_transform(values: Values, ratings: Values) -> Transform:
    def merit(transform: Transform) -> float:
        r = correlation(_transformed(values, transform), ratings)
        return float(abs(np.nan_to_num(r))) + LEAST_GAIN * (transform == "raw")

    return max(_possible(values), key=merit)


def _transformed(values: Values, transform: Transform) -> Values:
    return (
        values if transform == "raw" else np.sqrt(values) if transform == "sqrt" else np.log(values)
    )
