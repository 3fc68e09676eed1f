"""Ridge regressions on many weak columns: every feature, the text's terms, or the states."""

from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from scipy import sparse

from oracy.core.units import Floats, Values
from oracy.learning.kinds.linear import Linear
from oracy.learning.lesson import Lesson
from oracy.learning.standardising import standardised, standards_of
from oracy.learning.table import STATES, Table
from oracy.learning.terms import WIDTH, Rows, unit_rows

# For rows of length about 1.
PENALTIES = np.array([0.1, 0.3, 1, 3, 10], np.float32)


class StateRidge(msgspec.Struct, frozen=True, tag=True):
    centre: Floats
    weights: Floats
    intercept: float

    @property
    def inputs(self) -> set[str]:
        return {STATES}

    def predict(self, table: Table) -> Values:
        offsets = (
            np.nan_to_num(table.states() - self.centre) if table.has_states else 0 * self.centre
        )
        return np.asarray(
            self.intercept + (offsets * self.weights).sum(-1, float) + np.zeros(len(table))
        )


class TextRidge(msgspec.Struct, frozen=True, tag=True):
    view: str
    weights: Rows
    intercept: float

    @property
    def inputs(self) -> set[str]:
        return {self.view}

    def predict(self, table: Table) -> Values:
        terms = unit_rows(table.terms(self.view))
        return np.asarray(self.intercept + self.weights.products(terms)[:, 0], float)


Ridge = Linear | StateRidge | TextRidge


def ridges(lesson: Lesson) -> Iterator[tuple[Ridge, Values]]:
    """One for each kind of evidence at hand, with its out-of-fold predictions."""
    table, choices = lesson.table, lesson.choices
    if standards := standards_of(lesson, lesson.features):
        size = len(standards) ** 0.5
        weights, intercept, guesses = _fit(standardised(table, standards) / size, lesson)
        yield Linear(standards, (weights / size).tolist(), intercept), guesses
    if table.has_states and choices.allows(STATES):
        states = table.states()
        centre, spread = (
            np.nanmean(states, 0),
            (np.nanstd(states, 0) + 1e-6) * states.shape[1] ** 0.5,
        )
        weights, intercept, guesses = _fit(np.nan_to_num(states - centre) / spread, lesson)
        yield StateRidge(centre, (weights / spread).astype(np.float32), intercept), guesses
    if table.has_words and (view := choices.text_view()):
        terms = unit_rows(table.terms(view))
        # A term of one response alone teaches nothing, and would give that response away.
        shared = np.flatnonzero(np.bincount(terms.indices, minlength=WIDTH) > 1).astype(np.int32)
        weights, intercept, guesses = _fit(sparse.csr_array(terms[:, shared]), lesson)
        starts = np.array([0, len(shared)], np.int32)
        yield TextRidge(view, Rows(weights.astype(np.float32), shared, starts), intercept), guesses


def _fit(values: Any, lesson: Lesson) -> tuple[Values, float, Values]:
    """With the penalty that cross-validation favours."""
    from sklearn.linear_model import Ridge

    guesses = np.empty((len(lesson), len(PENALTIES)))
    targets = np.tile(lesson.ratings[:, None], len(PENALTIES)).astype(values.dtype)
    for held in lesson.folds:
        model = Ridge(PENALTIES, tol=1e-3).fit(values[~held], targets[~held])
        guesses[held] = model.predict(values[held])
    best = np.square(guesses - targets).sum(axis=0).argmin()
    model = Ridge(PENALTIES[best], tol=1e-3).fit(values, targets[:, 0])
    return model.coef_, float(model.intercept_), guesses[:, best]
