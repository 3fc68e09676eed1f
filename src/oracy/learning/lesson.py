"""Rated responses to learn from, and their folds."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from oracy.core.scale import Scale
from oracy.core.units import Indices, Values
from oracy.evaluation.groups import means
from oracy.learning.choices import Choices
from oracy.learning.table import Table

FOLDS = 5
MOST_LEVELS, BINS = 6, 4  # a finer scale is cut into quarters, where a method needs levels
LEAST_KNOWN_SHARE = 0.25  # of a feature's values


@dataclass(frozen=True)
class Lesson:
    table: Table
    ratings: Values
    speakers: Indices
    scale: Scale
    choices: Choices

    def __len__(self) -> int:
        return len(self.ratings)

    def __getitem__(self, chosen: Indices | NDArray[np.bool_]) -> Self:
        table, ratings, speakers = self.table[chosen], self.ratings[chosen], self.speakers[chosen]
        return replace(self, table=table, ratings=ratings, speakers=speakers)

    @cached_property
    def folds(self) -> list[NDArray[np.bool_]]:
        """Which rows each fold holds out. Speakers are dealt in order of rating, to even them."""
        own = np.unique(self.speakers, return_inverse=True)[1]
        if own.max() == 0:
            own = np.arange(len(own))  # within one fold's one speaker, there is no other way
        order = np.argsort(means(self.ratings, own), kind="stable")
        rounds = np.tile(np.arange(FOLDS), (len(order) // FOLDS + 1, 1))
        dealt = np.empty_like(order)
        dealt[order] = np.random.default_rng(0).permuted(rounds, axis=1).ravel()[: len(order)]
        return [dealt[own] == fold for fold in np.unique(dealt)]

    def sample(self, most: int) -> Self:
        return self[np.sort(np.random.default_rng(0).permutation(len(self))[:most])]

    @property
    def level_count(self) -> int:
        steps = self.scale.step_count
        return steps if steps <= MOST_LEVELS else BINS

    @property
    def levels(self) -> Indices:
        """From 0."""
        if self.scale.step_count <= MOST_LEVELS:
            return self.scale.steps(self.ratings).astype(np.intp)
        return np.searchsorted(np.quantile(self.ratings, np.arange(1, BINS) / BINS), self.ratings)

    def usable(self, names: list[str]) -> list[str]:
        """Those that enough responses have, and that vary."""
        columns = {name: self.table.columns[name] for name in names if name in self.table.columns}
        known = {name: values[np.isfinite(values)] for name, values in columns.items()}
        least = max(2, LEAST_KNOWN_SHARE * len(self))
        return [name for name, v in known.items() if len(v) >= least and np.ptp(v) > 1e-12]

    @property
    def features(self) -> list[str]:
        return self.usable(self.choices.among(list(self.table.columns)))
