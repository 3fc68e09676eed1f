"""Cross-validation, and the choice of a kind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oracy.core.result import TRAIT_COLUMNS
from oracy.core.units import Values
from oracy.learning.kinds import EXPLAINED, KINDS
from oracy.learning.lesson import Lesson
from oracy.learning.likeness import with_likeness

AS_GOOD = 1.02  # times the least mean squared error
LEAST_FOR_A_CHOICE = 50  # responses; with fewer, the winner would be luck's
COVERAGE = 0.9


@dataclass(frozen=True)
class Stretch:
    slope: float = 1.0
    shift: float = 0.0

    @classmethod
    def onto(cls, guesses: Values, ratings: Values) -> "Stretch":
        """To the raters' mean and spread."""
        slope = ratings.std() / guesses.std() if guesses.std() > 1e-9 else 1.0
        return cls(float(slope), float(ratings.mean() - slope * guesses.mean()))

    def __call__(self, guesses: Values) -> Values:
        return self.slope * guesses + self.shift


@dataclass(frozen=True)
class Validation:
    kind: str
    stretch: Stretch
    by_kind: dict[str, Values]  # out-of-fold predictions
    # For each fold, by the kind and the stretch that the other folds chose.
    scores: Values


def candidates(lesson: Lesson) -> list[str]:
    """Boosted trees rest on Brazil's model, and are trained only when they are named."""
    has_traits = any(name in TRAIT_COLUMNS for name in lesson.features)
    if len(lesson) < LEAST_FOR_A_CHOICE:
        return ["calibrated" if has_traits else "linear"]
    return ["linear", *["calibrated"] * has_traits, "stacked", "svr"]


def validate(
    lesson: Lesson, kinds: Sequence[str], first: Values, rescale: bool, advance: Callable[[], None]
) -> Validation:
    """`first` is the first rater's ratings, whose spread a rescaled score takes."""
    by_kind = {kind: np.empty(len(lesson)) for kind in kinds}
    for held in lesson.folds:
        taught, likeness = with_likeness(lesson[~held])
        unseen = likeness.added_to(lesson.table[held]) if likeness else lesson.table[held]
        for kind in kinds:
            by_kind[kind][held] = KINDS[kind](taught).predict(unseen)
            advance()

    def decide(rows: NDArray[np.bool_]) -> tuple[str, Stretch]:
        trimmed = {kind: lesson.scale.trim(guesses[rows]) for kind, guesses in by_kind.items()}
        kind = _choose(trimmed, lesson.ratings[rows])
        return kind, Stretch.onto(by_kind[kind][rows], first[rows]) if rescale else Stretch()

    scores = np.empty(len(lesson))
    for held in lesson.folds:
        kind, stretch = decide(~held)
        scores[held] = lesson.scale.trim(stretch(by_kind[kind][held]))
    return Validation(*decide(np.ones(len(lesson), bool)), by_kind, scores)


def _choose(by_kind: Mapping[str, Values], ratings: Values) -> str:
    errors = {kind: np.square(guesses - ratings).mean() for kind, guesses in by_kind.items()}
    return min(errors, key=lambda kind: errors[kind] * (1 if kind in EXPLAINED else AS_GOOD))


def margin_of(errors: Values) -> float:
    """Conformal: a new response's error is within this with a chance of at least 90%."""
    rank = min(int(np.ceil((len(errors) + 1) * COVERAGE)), len(errors))
    return float(np.sort(np.abs(errors))[rank - 1])
