"""The best path through a network of one-frame states joined at junctions."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from oracy.core.units import Floats


class Visit(NamedTuple):
    """A stay in one state."""

    state: int
    start: int
    end: int


@dataclass
class Network:
    """States take one frame or more and have one way in. Junctions take none and have many.

    States count up from 0 and junctions down from -1, so that one row of scores holds both.
    """

    columns: list[int] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    entry_costs: list[float] = field(default_factory=list)
    arrivals: list[list[tuple[int, float]]] = field(default_factory=list)

    def state(self, column: int, source: int, cost: float = 0.0) -> int:
        """Add a state that scores frames by `column`, entered from a state or a junction."""
        self.columns.append(column)
        self.sources.append(source)
        self.entry_costs.append(cost)
        return len(self.columns) - 1

    def junction(self) -> int:
        self.arrivals.append([])
        return -len(self.arrivals)

    def connect(self, state: int, junction: int, cost: float = 0.0) -> None:
        self.arrivals[~junction].append((state, cost))

    def best_path(self, emissions: Floats, start: int, ends: dict[int, float]) -> list[Visit]:
        """The path from the junction `start` to one of `ends`, each of which has a cost."""
        scores = self._forward(emissions, start)
        node = max(ends, key=lambda junction: scores[-1, junction] - ends[junction])
        visits, frame = [], len(emissions)
        while frame > 0:
            if node < 0:
                row = scores[frame]
                node = max(self.arrivals[~node], key=lambda way: row[way[0]] - way[1])[0]
            source, cost, end = self.sources[node], self.entry_costs[node], frame
            frame -= 1
            while scores[frame, node] >= scores[frame, source] - cost:
                frame -= 1
            visits.append(Visit(node, frame, end))
            node = source
        return visits[::-1]

    def _forward(self, emissions: Floats, start: int) -> Floats:
        """The best score of each node after each number of frames."""
        states = len(self.columns)
        ways = np.zeros((max(map(len, self.arrivals)), len(self.arrivals)), np.intp)
        way_costs = np.full(ways.shape, np.inf, np.float32)
        for junction, arrivals in enumerate(self.arrivals):
            ways[: len(arrivals), ~junction], way_costs[: len(arrivals), ~junction] = zip(
                *arrivals, strict=True
            )
        sources, entry_costs = np.array(self.sources), np.array(self.entry_costs, np.float32)
        scores = np.full((len(emissions) + 1, states + len(self.arrivals)), -np.inf, np.float32)
        scores[0, start] = 0
        scores[1:, :states] = emissions[:, self.columns]
        for before, now in pairwise(scores):
            now[:states] += np.maximum(before[:states], before[sources] - entry_costs)
            np.maximum.reduce(now[ways] - way_costs, out=now[states:])
        return scores
