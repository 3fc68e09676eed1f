"""How closely two sets of scores agree, by RSMTool's definitions. NaN where one is undefined."""

import numpy as np

from oracy.core.scale import Scale
from oracy.core.units import Values

ROUNDED = ("exact", "adjacent")


def sums(system: Values, human: Values, scale: Scale) -> Values:
    """A row for each response. Any total of rows holds all that `from_sums` needs."""
    system_off, human_off = system - human.mean(), human - human.mean()  # for precision
    apart = np.abs(scale.steps(system) - scale.steps(human))
    products = [system_off**2, human_off**2, system_off * human_off]
    return np.column_stack(
        [np.ones(len(human)), system_off, human_off, *products, apart == 0, apart <= 1]
    )


def from_sums(totals: Values) -> dict[str, Values]:
    n = totals[..., 0]
    with np.errstate(all="ignore"):
        system, human, *squares, product, exact, adjacent = totals[..., 1:].T / n.T
        system_var, human_var = (
            np.where(square - mean**2 > 1e-12, square - mean**2, 0)
            for square, mean in zip(squares, (system, human), strict=True)
        )
        covariance, shift = product - system * human, system - human
        error = np.maximum(system_var + human_var - 2 * covariance, 0) + shift**2
        found = {
            "r": covariance / np.sqrt(system_var * human_var),
            "qwk": 2 * covariance / (system_var + human_var + shift**2),
            "r2": 1 - error / human_var,
            "rmse": np.sqrt(error),
            "smd": shift / np.sqrt(human_var * n / (n - 1)),
            "exact": 100 * exact,
            "adjacent": 100 * adjacent,
        }
    return {name: np.where(np.isfinite(value), value, np.nan) for name, value in found.items()}


def kappa(first: Values, second: Values, scale: Scale) -> float:
    """Cohen's, on scores rounded to the scale."""
    _, codes = np.unique([scale.steps(first), scale.steps(second)], return_inverse=True)
    a, b = codes.reshape(2, -1)
    size = codes.max() + 1
    chance = np.bincount(a, minlength=size) @ np.bincount(b, minlength=size) / len(a) ** 2
    return float((np.mean(a == b) - chance) / (1 - chance)) if chance < 1 else np.nan


def agreement(system: Values, human: Values, scale: Scale) -> dict[str, float]:
    found = from_sums(sums(system, human, scale).sum(axis=0))
    spread = {
        f"{who}_{name}": value
        for who, scores in {"system": system, "human": human}.items()
        for name, value in {"mean": float(scores.mean()), "sd": sd(scores)}.items()
    }
    measures = {name: float(value) for name, value in found.items()}
    return {"n": len(human), **measures, "kappa": kappa(system, human, scale), **spread}


def between_raters(first: Values, second: Values, scale: Scale) -> dict[str, float]:
    """Neither rater is the standard, so the difference is in their pooled deviations."""
    found = agreement(second, first, scale)
    pooled = np.sqrt((sd(first) ** 2 + sd(second) ** 2) / 2)
    found["smd"] = float(np.mean(second - first) / pooled) if pooled else np.nan
    return {name: found[name] for name in ("n", "r", "qwk", "kappa", *ROUNDED, "smd")}


def sd(values: Values) -> float:
    return float(values.std(ddof=1)) if len(values) > 1 else np.nan


def true_scores(system: Values, ratings: Values) -> dict[str, float]:
    """PRMSE (Loukina et al. 2020): the share of true scores' variance that the system explains."""
    counts = np.isfinite(ratings).sum(axis=1)
    total, n = counts.sum(), len(counts)
    if total == n or n < 2:
        return dict.fromkeys(("error_variance", "true_variance", "true_mse", "prmse"), np.nan)
    means = np.nanmean(ratings, axis=1)
    error = np.nansum((ratings - means[:, None]) ** 2) / (total - n)
    between = counts @ (means - np.nanmean(ratings)) ** 2
    variance = (between - (n - 1) * error) / (total - counts @ counts / total)
    mse = (counts @ (means - system) ** 2 - n * error) / total
    prmse = 1 - mse / variance if variance > 0 else np.nan
    return {"error_variance": error, "true_variance": variance, "true_mse": mse, "prmse": prmse}
