"""Everything that is known of how a system's scores agree with people's."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from oracy.core.scale import Scale
from oracy.core.units import Indices, Values
from oracy.evaluation import groups
from oracy.evaluation.agreement import agreement, between_raters, from_sums, sums, true_scores

RESAMPLES = 1000
# Williamson, Xi and Breyer 2012.
LEAST_AGREEMENT, MOST_DEGRADATION, MOST_DIFFERENCE, MOST_GROUP_DIFFERENCE = 0.70, 0.10, 0.15, 0.10


@dataclass(frozen=True)
class Scores:
    """A row for each response."""

    ids: Sequence[str]
    system: Values
    ratings: Values  # a column for each rater; only the first is never NaN
    scale: Scale
    speakers: Sequence[str]
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def human(self) -> Values:
        return self.ratings[:, 0]


@dataclass(frozen=True)
class Evaluation:
    """`measures` is what the JSON file holds. A measure that is undefined is None."""

    scores: Scores
    measures: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.measures[name]


def evaluation_of(scores: Scores, **further: Any) -> Evaluation:
    system, human, scale = scores.system, scores.human, scores.scale
    speakers = groups.numbered(scores.speakers)[1]
    truth = true_scores(system, scores.ratings)
    found: dict[str, Any] = {**agreement(system, human, scale), "prmse": truth["prmse"]}
    found |= {"scale": str(scale), "intervals": _intervals(scores, speakers), "true_scores": truth}
    found |= _beside_raters(scores)
    per_speaker = (groups.means(values, speakers) for values in (system, human))
    has_repeats = speakers.max() + 1 < len(speakers)
    found["speakers"] = (
        agreement(next(per_speaker), next(per_speaker), scale) if has_repeats else None
    )
    for name, table in {"groups": groups.by_group, "fairness": groups.fairness}.items():
        found[name] = {by: list(table(system, human, scale, n)) for by, n in scores.groups.items()}
    found["thresholds"] = list(_thresholds(found))
    return Evaluation(scores, _without_nan(found | further))


def _intervals(scores: Scores, speakers: Indices) -> dict[str, list[float]]:
    """95% of bootstrap samples, drawn speaker by speaker, lie within these."""
    own = groups.totals(sums(scores.system, scores.human, scores.scale), speakers)
    random, size = np.random.default_rng(0), len(own)
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    found = from_sums(np.array([counts @ own for counts in draws]))
    return {
        name: np.nanpercentile(values, [2.5, 97.5]).tolist()
        for name, values in found.items()
        if size > 1 and np.isfinite(values).any()
    }


def _beside_raters(scores: Scores) -> dict[str, dict[str, float] | None]:
    """On the responses that the second rater also scored."""
    twice = np.isfinite(scores.ratings[:, 1:2]).any(axis=1)
    if not twice.any():
        return {"human_human": None, "degradation": None}
    raters = between_raters(scores.human[twice], scores.ratings[twice, 1], scores.scale)
    ours = agreement(scores.system[twice], scores.human[twice], scores.scale)
    lost = {name: ours[name] - value for name, value in raters.items() if name != "n"}
    return {"human_human": raters, "degradation": lost}


def _thresholds(found: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    def check(name: str, value: float, rule: str, passed: bool) -> dict[str, Any]:
        return {"check": name, "value": value, "rule": rule, "passed": bool(passed)}

    for name in ("r", "qwk"):
        yield check(
            name, found[name], f"at least {LEAST_AGREEMENT}", found[name] >= LEAST_AGREEMENT
        )
        if found["degradation"]:
            lost = -found["degradation"][name]
            yield check(
                f"{name} lost", lost, f"at most {MOST_DEGRADATION}", lost <= MOST_DEGRADATION
            )
    yield check(
        "smd", found["smd"], f"within {MOST_DIFFERENCE}", abs(found["smd"]) <= MOST_DIFFERENCE
    )
    for column, rows in found["groups"].items():
        for row in rows:
            name, gap = f"dsm, {column} {row['group']}", row["dsm"]
            yield check(
                name, gap, f"within {MOST_GROUP_DIFFERENCE}", abs(gap) <= MOST_GROUP_DIFFERENCE
            )


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nan(part) for name, part in value.items()}
    if isinstance(value, list):
        return list(map(_without_nan, value))
    return (float(value) if math.isfinite(value) else None) if isinstance(value, float) else value
