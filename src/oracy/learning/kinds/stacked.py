"""Several models, weighed by how they do on responses that they did not learn from."""

import msgspec
import numpy as np

from oracy.core.units import Values
from oracy.learning.kinds.linear import fit_calibrated, fit_linear, non_negative
from oracy.learning.kinds.ridge import Ridge, ridges
from oracy.learning.lesson import Lesson
from oracy.learning.table import Table

# The members agree closely, so few ratings cannot tell them apart. An even mix is worth this many.
PRIOR_RESPONSES = 15


class Stacked(msgspec.Struct, frozen=True, tag=True):
    members: list[Ridge]
    weights: list[float]
    intercept: float

    @property
    def inputs(self) -> set[str]:
        return {name for member in self.members for name in member.inputs}

    def predict(self, table: Table) -> Values:
        parts = (
            w * member.predict(table) for member, w in zip(self.members, self.weights, strict=True)
        )
        return sum(parts, np.full(len(table), self.intercept))


def fit_stacked(lesson: Lesson) -> Stacked:
    candidates = list(ridges(lesson))
    for fit in (fit_linear, fit_calibrated):
        if (whole := fit(lesson)).inputs:
            guesses = np.empty(len(lesson))
            for held in lesson.folds:
                guesses[held] = fit(lesson[~held]).predict(lesson.table[held])
            candidates.append((whole, guesses))
    mean, spread = lesson.ratings.mean(), lesson.ratings.std() or 1.0
    offsets = (
        np.reshape([guesses for _, guesses in candidates], (-1, len(lesson))).T - mean
    ) / spread
    even = np.ones(len(candidates)) / max(len(candidates), 1)
    weights = non_negative(offsets, (lesson.ratings - mean) / spread, even, PRIOR_RESPONSES)
    members = [
        member for (member, _), weight in zip(candidates, weights, strict=True) if weight > 0
    ]
    return Stacked(members, weights[weights > 0].tolist(), float(mean * (1 - weights.sum())))
