"""One trait: a weighted sum of features and pooled states, bent onto the 0-100 scale."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from oracy.core.units import Floats


@dataclass(frozen=True)
class Term:
    """One feature's part in a trait."""

    feature: str
    low: float  # a value past these counts as no more than they do
    high: float
    # A feature that crowds at a floor or a ceiling enters as the log of its distance from -offset.
    log_offset: float | None = None
    centre: float = 0.0
    weight: float = 0.0

    def value(self, features: Mapping[str, float | None]) -> float | None:
        if (value := features[self.feature]) is None:
            return None
        value = min(max(value, self.low), self.high)
        if self.log_offset is None:
            return value
        shifted = value + self.log_offset
        return math.log(shifted) if shifted > 0 else -math.log(-shifted)

    def __call__(self, features: Mapping[str, float | None]) -> float:
        """A missing value counts as a typical one."""
        value = self.value(features)
        return 0.0 if value is None else self.weight * (value - self.centre)


@dataclass(frozen=True)
class Head:
    terms: list[Term]
    state_weights: list[float]  # none, for a trait that only reads
    bias: float

    def __call__(self, states: Floats, features: Mapping[str, float | None]) -> float:
        return to_scale(self._total(states, features))

    def influences(self, states: Floats, features: Mapping[str, float | None]) -> dict[str, float]:
        """For each feature, the points that the trait would lose if it were typical."""
        total, parts = self._total(states, features), defaultdict[str, float](float)
        for term in self.terms:
            parts[term.feature] += term(features)
        return {name: to_scale(total) - to_scale(total - part) for name, part in parts.items()}

    def _total(self, states: Floats, features: Mapping[str, float | None]) -> float:
        heard = np.multiply(states[: len(self.state_weights)], self.state_weights)
        return self.bias + math.fsum(heard.tolist()) + sum(term(features) for term in self.terms)


def to_scale(total: float) -> float:
    """The logistic curve, which keeps speakers in order however far they are from the middle."""
    return 50 + 50 * math.tanh(total / 2)
