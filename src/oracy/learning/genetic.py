"""A genetic search for the best subset."""

from collections.abc import Callable
from functools import cache

import numpy as np

POPULATION, GENERATIONS, SURVIVORS = 16, 10, 3
FIRST_SHARE = 0.3  # of the candidates, in each first subset

Subset = tuple[int, ...]


def best_subset(size: int, fitness: Callable[[Subset], float]) -> Subset:
    """Tournaments of two, uniform crossover, and one mutation a child on average."""
    random, known = np.random.default_rng(0), cache(fitness)

    def ranked(genes: np.ndarray) -> np.ndarray:
        genes[~genes.any(axis=1), random.integers(size)] = True
        scores = [known(tuple(np.flatnonzero(row).tolist())) for row in genes]
        return genes[np.argsort(np.negative(scores), kind="stable")]

    genes = ranked(random.random((POPULATION, size)) < FIRST_SHARE)
    for _ in range(GENERATIONS):
        mothers, fathers = genes[
            random.integers(POPULATION, size=(2, 2, POPULATION - SURVIVORS)).min(0)
        ]
        children = np.where(random.random(mothers.shape) < 0.5, mothers, fathers)
        genes = ranked(
            np.vstack([genes[:SURVIVORS], children ^ (random.random(mothers.shape) < 1 / size)])
        )
    return tuple(np.flatnonzero(genes[0]).tolist())
