"""Loukina et al. 2017: support vector regression on sparse text and dense speech features."""

from itertools import product

import msgspec
import numpy as np
from scipy import sparse

from oracy.core.units import Floats, Values
from oracy.learning.lesson import Lesson
from oracy.learning.likeness import well_rated_prompts
from oracy.learning.standardising import Standard, standardised, standards_of
from oracy.learning.table import Table
from oracy.learning.terms import WIDTH, Rows, unit_rows

COSTS, GAMMAS = (1, 4, 16), (0.03, 0.1, 0.3)  # for standardised ratings, and rows of length about 1
LEAST_FOR_A_PROMPT = 200  # responses; a prompt with fewer uses the model of all prompts
# A kernel grows with the square of the responses, so a larger set is sampled.
MOST_RESPONSES, MOST_FOR_THE_GRID = 4000, 600


class Machine(msgspec.Struct, frozen=True):
    standards: list[Standard]
    view: str | None
    gamma: float
    dense: Floats  # the support vectors' features
    terms: Rows  # and their text
    weights: Values
    intercept: float

    def predict(self, table: Table) -> Values:
        squares = _distances(*_points(table, self.standards, self.view), self.dense, self.terms)
        return np.asarray(self.intercept + np.exp(-self.gamma * squares) @ self.weights)


class Svr(msgspec.Struct, frozen=True, tag=True):
    general: Machine
    by_prompt: dict[str, Machine]

    @property
    def inputs(self) -> set[str]:
        machines = [self.general, *self.by_prompt.values()]
        names = {standard.feature for machine in machines for standard in machine.standards}
        return names | {machine.view for machine in machines if machine.view}

    def predict(self, table: Table) -> Values:
        scores = np.empty(len(table))
        prompts = np.array([prompt if prompt in self.by_prompt else "" for prompt in table.prompts])
        for prompt in np.unique(prompts):
            own = prompts == prompt
            scores[own] = self.by_prompt.get(prompt, self.general).predict(table[own])
        return scores


def fit_svr(lesson: Lesson) -> Svr:
    prompts = well_rated_prompts(lesson.table, LEAST_FOR_A_PROMPT)
    by_prompt = {prompt: fit_machine(lesson[lesson.table.prompts == prompt]) for prompt in prompts}
    return Svr(fit_machine(lesson), by_prompt)


def fit_machine(lesson: Lesson) -> Machine:
    from sklearn.svm import SVR

    lesson = lesson.sample(MOST_RESPONSES)
    standards = standards_of(lesson, lesson.features)
    view = lesson.choices.text_view() if lesson.table.has_words else None
    dense, terms = _points(lesson.table, standards, view)
    squares = _distances(dense, terms, dense, Rows.of(terms))
    mean, spread = lesson.ratings.mean(), lesson.ratings.std() or 1.0
    target = (lesson.ratings - mean) / spread
    tried = np.random.default_rng(0).permutation(len(lesson)) < MOST_FOR_THE_GRID

    def error(setting: tuple[float, float]) -> float:
        kernel, total = np.exp(-setting[1] * squares[np.ix_(tried, tried)]), 0.0
        for held in (
            held for fold in lesson.folds if (held := fold[tried]).any() and not held.all()
        ):
            svr = SVR(kernel="precomputed", C=setting[0])
            svr.fit(kernel[np.ix_(~held, ~held)], target[tried][~held])
            total += np.square(svr.predict(kernel[np.ix_(held, ~held)]) - target[tried][held]).sum()
        return total

    cost, gamma = min(product(COSTS, GAMMAS), key=error)
    svr = SVR(kernel="precomputed", C=cost).fit(np.exp(-gamma * squares), target)
    support, intercept = svr.support_, float(mean + spread * svr.intercept_[0])
    kept = dense[support], Rows.of(terms[support])
    return Machine(standards, view, gamma, *kept, spread * svr.dual_coef_[0], intercept)


def _points(
    table: Table, standards: list[Standard], view: str | None
) -> tuple[Floats, sparse.csr_array]:
    """Speech and text weigh alike."""
    dense = (standardised(table, standards) / max(len(standards), 1) ** 0.5).astype(np.float32)
    terms = unit_rows(table.terms(view)) if view else sparse.csr_array((len(table), WIDTH))
    return dense, terms


def _distances(dense: Floats, terms: sparse.csr_array, others: Floats, other_terms: Rows) -> Values:
    """Squared, from each point to each other."""
    own, theirs = (
        np.square(d, dtype=float).sum(axis=1) + t.power(2).sum(axis=1)
        for d, t in [(dense, terms), (others, other_terms.matrix)]
    )
    shared = dense.astype(float) @ others.T + other_terms.products(terms)
    return np.asarray(np.maximum(own[:, None] + theirs - 2 * shared, 0))
