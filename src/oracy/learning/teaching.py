"""From a lesson to a validated model."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
import numpy as np

from oracy.core.errors import UsageError
from oracy.core.result import TRAIT_COLUMNS
from oracy.core.units import Values
from oracy.evaluation.agreement import agreement
from oracy.evaluation.correlations import feature_correlations
from oracy.filters.limits import Limits
from oracy.learning.catalogue import construct_of, is_learnt
from oracy.learning.kinds import KINDS
from oracy.learning.kinds.linear import Linear
from oracy.learning.lesson import Lesson
from oracy.learning.likeness import with_likeness
from oracy.learning.model import Model
from oracy.learning.terms import WORDS
from oracy.learning.topics import fit_topics
from oracy.learning.validation import margin_of, validate
from oracy.learning.versions import versions_of


def teach(
    lesson: Lesson,
    kinds: Sequence[str],
    first: Values,
    *,
    limits: Limits,
    wordings: dict[str, Sequence[str]],
    rescale: bool,
    advance: Callable[[], None],
) -> tuple[Model, Values, dict[str, Any]]:
    """The model, each response's out-of-fold score, and tables that describe the training.

    `first` is the first rater's ratings, and `wordings` the words of each prompt.
    """
    if kinds == ["calibrated"] and not {*lesson.features} & {*TRAIT_COLUMNS}:
        raise UsageError(
            "A calibrated model needs oracy's traits. Give recordings, or another kind."
        )
    validation = validate(lesson, kinds, first, rescale, advance)
    taught, likeness = with_likeness(lesson)
    predictor = KINDS[validation.kind](taught)
    topics = None if "off_topic" in limits.off else fit_topics(lesson, wordings)
    errors = validation.scores - first
    model = Model(
        name=validation.kind,
        kind=validation.kind,
        scale=lesson.scale,
        predictor=predictor,
        likeness=likeness if any(map(is_learnt, predictor.inputs)) else None,
        stretch=validation.stretch,
        margin=margin_of(errors),
        most_words=int(np.nan_to_num(lesson.table.columns.get("word_count", 0)).max()) or None,
        limits=limits,
        topics=topics,
        versions=versions_of([*predictor.inputs, *[WORDS] * bool(topics)]),
    )
    digest = hashlib.sha256(msgspec.json.encode(model, enc_hook=lambda array: array.tobytes()))
    model = msgspec.structs.replace(model, name=f"{model.kind}-{digest.hexdigest()[:8]}")
    by_kind = {
        kind: agreement(lesson.scale.trim(g), first, lesson.scale)
        for kind, g in validation.by_kind.items()
    }
    columns = taught.table.columns
    tables = {
        "model": {
            "name": model.name,
            "kind": model.kind,
            "speakers": int(lesson.speakers.max()) + 1,
            "folds": len(lesson.folds),
            "margin": model.margin,
            "coverage": _coverage(lesson, errors),
            "least_words": limits.least_words,
            "inputs": len(predictor.inputs),
        },
        "kinds": [
            {"kind": kind, "r": m["r"], "qwk": m["qwk"], "rmse": m["rmse"]}
            for kind, m in by_kind.items()
        ],
        "weights": list(_weights(model)),
        "learnt": {name: own.tolist() for name, own in columns.items() if is_learnt(name)},
        "features": list(feature_correlations(columns, first, columns.get("word_count"))),
    }
    return model, validation.scores, tables


def _coverage(lesson: Lesson, errors: Values) -> float:
    """Of each fold, by the interval that the other folds would set."""
    inside = [np.abs(errors[held]) <= margin_of(errors[~held]) for held in lesson.folds]
    return float(np.concatenate(inside).mean())


def _weights(model: Model) -> Iterator[dict[str, Any]]:
    """Points of the scale for one standard deviation of each feature."""
    if isinstance(linear := model.predictor, Linear):
        for standard, weight in sorted(
            zip(linear.standards, linear.weights, strict=True), key=lambda p: -p[1]
        ):
            yield {
                "feature": standard.feature,
                "construct": construct_of(standard.feature),
                "better": "higher" if standard.spread > 0 else "lower",
                "transform": standard.transform,
                "weight": weight * model.stretch.slope,
                "share": weight / sum(linear.weights),
            }
