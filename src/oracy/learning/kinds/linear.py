"""Weighted sums of features, in which every weight counts the way that theory expects."""

import math
from collections.abc import Sequence

import msgspec
import numpy as np

from oracy.core.result import TRAIT_COLUMNS
from oracy.core.units import Values
from oracy.learning.lesson import Lesson
from oracy.learning.standardising import Standard, standardised, standards_of
from oracy.learning.table import Table
from oracy.scoring.default import SHARES

PRIOR_RESPONSES = 20  # how many ratings the default balance of the traits is worth


class Linear(msgspec.Struct, frozen=True, tag=True):
    standards: list[Standard]
    weights: list[float]
    intercept: float

    @property
    def inputs(self) -> set[str]:
        return {standard.feature for standard in self.standards}

    def contributions(self, table: Table) -> Values:
        return standardised(table, self.standards) * self.weights

    def predict(self, table: Table) -> Values:
        return np.asarray(self.intercept + self.contributions(table).sum(axis=1))


def fit_linear(lesson: Lesson) -> Linear:
    """Chen et al. 2018: a positive Lasso selects, the expert adjusts, and least squares weighs."""
    from sklearn.linear_model import Lasso

    standards = standards_of(lesson, lesson.features)
    values, ratings = standardised(lesson.table, standards), lesson.ratings
    kept = np.array([lesson.choices.requires(one.feature) for one in standards], bool)
    if standards and ratings.std():
        # RSMTool's penalty, on ratings in their own deviations so that the scale does not matter.
        penalty = math.sqrt(math.log10(max(len(standards), 2)) / len(lesson))
        lasso = Lasso(penalty, positive=True, precompute=True, max_iter=20_000)
        kept |= lasso.fit(values, ratings / ratings.std()).coef_ > 0
    chosen = [standard for standard, keep in zip(standards, kept, strict=True) if keep]
    return _linear(lesson, chosen, non_negative(values[:, kept], ratings - ratings.mean()))


def fit_calibrated(lesson: Lesson) -> Linear:
    """The default score stretched onto the scale, which the ratings may rebalance a little."""
    standards = standards_of(lesson, [name for name in lesson.features if name in TRAIT_COLUMNS])
    values, ratings = standardised(lesson.table, standards), lesson.ratings - lesson.ratings.mean()
    shares = np.array([SHARES[TRAIT_COLUMNS[standard.feature]] for standard in standards])
    prior = shares * non_negative((values @ shares)[:, None], ratings)
    return _linear(lesson, standards, non_negative(values, ratings, prior, PRIOR_RESPONSES))


def non_negative(
    values: Values, target: Values, prior: Values | None = None, pull: float = 0
) -> Values:
    """Least squares, with the weights drawn towards `prior` as if by `pull` more responses."""
    from scipy.optimize import nnls

    size = values.shape[1]
    anchors = math.sqrt(pull) * np.eye(size)
    wanted = np.concatenate([target, anchors @ (np.zeros(size) if prior is None else prior)])
    return (
        nnls(np.vstack([values, anchors]), wanted, maxiter=100 * size)[0] if size else np.zeros(0)
    )


def _linear(lesson: Lesson, standards: Sequence[Standard], weights: Values) -> Linear:
    kept = [standard for standard, weight in zip(standards, weights, strict=True) if weight > 0]
    return Linear(kept, weights[weights > 0].tolist(), float(lesson.ratings.mean()))
