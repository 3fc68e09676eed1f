"""An evaluation as tables, each with what a reader needs to know of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from oracy.evaluation.evaluation import Evaluation

MEASURES = ("n", "r", "qwk", "r2", "rmse", "smd", "prmse", "exact", "adjacent", "kappa")
# By file name: the heading, and how to read it.
ABOUT = {
    "thresholds": ("Thresholds", "Those of Williamson, Xi and Breyer (2012)."),
    "agreement": (
        "Agreement",
        "With the first rater. Low and high bound a 95% bootstrap interval, drawn by speaker. "
        "Degradation is the system's figure less the raters', on responses that both rated.",
    ),
    "true_scores": ("True scores", "Estimated from the raters' disagreement."),
    "model": (
        "Model",
        "The score plus and minus the margin is a 90% interval. Coverage is out of fold.",
    ),
    "kinds": (
        "Kinds",
        "Each kind out of fold. The agreement above also chooses the kind inside each fold, so the "
        "choice does not flatter it.",
    ),
    "constructs": ("Constructs", "Each one's share of the weights."),
    "weights": ("Weights", "Points of the scale for one standard deviation of the feature."),
    "groups": (
        "Groups",
        "dsm is the group's system mean less its human mean, each in standard deviations of all "
        "responses. Small groups differ by chance.",
    ),
    "fairness": (
        "Fairness",
        "The share of the errors' variance that the groups explain (adjusted), and its p.",
    ),
    "features": (
        "Features",
        "Correlation with the first rater, alone and with the number of words held equal.",
    ),
    "learnt_features": (
        "Learnt features",
        "Each response's likeness to the levels and the best answers of other speakers.",
    ),
    "excluded": ("Excluded responses", "Nothing above includes these."),
    "scores": ("Scores", "Every response that was included."),
}


@dataclass(frozen=True)
class Table:
    name: str
    rows: list[dict[str, Any]]

    @property
    def columns(self) -> list[str]:
        return list(self.rows[0])


def tables_of(evaluation: Evaluation) -> list[Table]:
    """Those that have rows, in the order of ABOUT."""
    found, scores = evaluation.measures, evaluation.scores
    learnt, shares = found.get("learnt", {}), Counter[str]()
    for row in found.get("weights", []):
        shares[row["construct"]] += row["share"]
    rows = {
        **{name: found.get(name) for name in ("thresholds", "kinds", "weights", "excluded")},
        **{name: _by_column(found[name]) for name in ("groups", "fairness")},
        "agreement": list(_agreement(found)),
        "true_scores": [found["true_scores"]] if found["prmse"] is not None else None,
        "model": [found["model"]] if "model" in found else None,
        "constructs": [{"construct": name, "share": share} for name, share in shares.most_common()],
        "features": sorted(found["features"], key=lambda row: -abs(row["r"] or 0)),
        "learnt_features": [
            {"id": name, **{feature: values[at] for feature, values in learnt.items()}}
            for at, name in enumerate(scores.ids if learnt else ())
        ],
        "scores": [
            {"id": name, "system": system, "human": human}
            for name, system, human in zip(
                scores.ids, scores.system.tolist(), scores.human.tolist(), strict=True
            )
        ],
    }
    return [Table(name, own) for name in ABOUT if (own := rows[name])]


def _by_column(tables: dict[str, list[dict[str, Any]]]) -> list[dict[str, Any]]:
    return [{"by": column, **row} for column, rows in tables.items() for row in rows]


def _agreement(found: dict[str, Any]) -> Iterator[dict[str, Any]]:
    beside = {
        "between_raters": "human_human",
        "degradation": "degradation",
        "by_speaker": "speakers",
    }
    for name in (*MEASURES, "system_mean", "human_mean", "system_sd", "human_sd"):
        low, high = found["intervals"].get(name, (None, None))
        others = {column: found[key].get(name) for column, key in beside.items() if found[key]}
        yield {"measure": name, "value": found[name], "low": low, "high": high, **others}
