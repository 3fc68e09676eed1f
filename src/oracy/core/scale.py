"""The scale that a test's ratings are on."""

from dataclasses import dataclass

import numpy as np

from oracy.core.units import Values


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float = 1.0
    labels: tuple[str, ...] = ()  # of the steps, which then count 1, 2, 3...

    @property
    def step_count(self) -> int:
        return int(self.steps(np.array(self.high))) + 1

    def trim(self, scores: Values) -> Values:
        return np.clip(scores, self.low, self.high)

    def steps(self, scores: Values) -> Values:
        """The number of the nearest step, from 0 at the lowest. A tie goes to the even score."""
        offset = self.low % self.step
        nearest = np.rint((self.trim(scores) - offset) / self.step)
        return np.asarray(nearest - round((self.low - offset) / self.step))

    def level(self, score: float) -> str:
        step = int(self.steps(np.array(score)))
        return self.labels[step] if self.labels else f"{self.low + step * self.step:g}"

    def __str__(self) -> str:
        return ", ".join(self.labels) or f"{self.low:g} to {self.high:g} in steps of {self.step:g}"
