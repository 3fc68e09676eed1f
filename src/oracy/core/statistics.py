"""Summaries that are None, never 0 or NaN, where there is too little to summarise."""

import math
from collections.abc import Iterable


def ratio(amount: float | None, per: float | None) -> float | None:
    return amount / per if amount is not None and per else None


def mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return ratio(math.fsum(known), len(known))


def mean_deviation(values: Iterable[float]) -> float | None:
    """The mean distance from the mean."""
    return mean(map(abs, _centred(list(values))))


def standard_deviation(values: Iterable[float]) -> float | None:
    """The sample standard deviation, which divides by n - 1."""
    centred = _centred(list(values))
    return math.hypot(*centred) / math.sqrt(len(centred) - 1) if centred else None


def _centred(values: list[float]) -> list[float]:
    if len(values) < 2:
        return []
    centre = math.fsum(values) / len(values)
    return [value - centre for value in values]
