"""How each feature goes with the ratings."""

from collections.abc import Iterator, Mapping

import numpy as np

from oracy.core.units import Values

LEAST_RESPONSES = 4


def feature_correlations(
    features: Mapping[str, Values], human: Values, length: Values | None
) -> Iterator[dict[str, str | float]]:
    """Over the responses that have the feature. `r_given_length` is the partial correlation."""
    for name, values in features.items():
        known = np.isfinite(values)
        r = correlation(values, human)
        partial = np.nan
        if length is not None:
            a, b = correlation(values, length), correlation(human[known], length[known])
            shared = (1 - a**2) * (1 - b**2)
            partial = (r - a * b) / np.sqrt(shared) if shared > 1e-9 else np.nan
        yield {"feature": name, "n": int(known.sum()), "r": r, "r_given_length": float(partial)}


def correlation(first: Values, second: Values) -> float:
    """NaN where either is constant, or too few are known."""
    known = np.isfinite(first) & np.isfinite(second)
    first, second = first[known], second[known]
    if len(first) < LEAST_RESPONSES or not np.ptp(first) or not np.ptp(second):
        return np.nan
    return float(np.corrcoef(first, second)[0, 1])
