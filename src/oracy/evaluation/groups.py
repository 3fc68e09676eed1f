"""Whether the system treats groups of speakers alike."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.special import fdtrc

from oracy.core.scale import Scale
from oracy.core.units import Indices, Values
from oracy.evaluation.agreement import agreement, sd


def numbered(names: Sequence[str]) -> tuple[list[str], Indices]:
    """The distinct names in order, and the place among them of each one given."""
    places = {name: at for at, name in enumerate(sorted(set(names)))}
    return list(places), np.array([places[name] for name in names], np.intp)


def totals(rows: Values, groups: Indices) -> Values:
    """The sum of each group's rows."""
    return np.asarray(_members(groups).T @ rows)


def means(values: Values, groups: Indices) -> Values:
    return np.bincount(groups, values) / np.bincount(groups)


def by_group(
    system: Values, human: Values, scale: Scale, names: Sequence[str]
) -> Iterator[dict[str, str | float]]:
    """`dsm` is the group's difference of means, each standardised over all responses."""
    with np.errstate(all="ignore"):
        gaps = (system - system.mean()) / sd(system) - (human - human.mean()) / sd(human)
    distinct, groups = numbered(names)
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])
    for name, own in zip(distinct, members, strict=True):
        yield {
            "group": name,
            "dsm": float(gaps[own].mean()),
            **agreement(system[own], human[own], scale),
        }


def fairness(
    system: Values, human: Values, scale: Scale, names: Sequence[str]
) -> Iterator[dict[str, str | float]]:
    """Loukina et al. 2019: the adjusted share of the errors' variance that the groups explain."""
    groups, errors = numbered(names)[1], system - human
    nothing = np.zeros(len(errors), np.intp)
    levels = np.unique(scale.steps(human), return_inverse=True)[1]
    for measure, target, given in [
        ("overall_score_accuracy", errors**2, nothing),
        ("overall_score_difference", errors, nothing),
        ("conditional_score_difference", errors, levels),
    ]:
        (before, left), (after, fewer) = _residue(target, given), _residue(target, given, groups)
        with np.errstate(all="ignore"):
            gain = (before / left - after / fewer) / target.var(ddof=1)
            statistic = (before - after) / (left - fewer) / (after / fewer)
        yield {
            "measure": measure,
            "r2": float(gain),
            "p": float(fdtrc(left - fewer, fewer, statistic)),
        }


def _members(groups: Indices) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(groups)), (np.arange(len(groups)), groups)))


def _residue(target: Values, *factors: Indices) -> tuple[np.float64, np.float64]:
    """The squared error left by a regression on the factors, and its degrees of freedom."""
    design = sparse.hstack([_members(factor) for factor in factors])
    weights, _, rank, _ = np.linalg.lstsq((design.T @ design).toarray(), design.T @ target, 1e-10)
    return np.square(target - design @ weights).sum(), np.float64(len(target) - rank)
