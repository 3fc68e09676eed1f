"""An evaluation's plots, as SVG."""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from oracy.evaluation.evaluation import MOST_GROUP_DIFFERENCE, Evaluation, Scores

INK, PALE = "#1f5c8b", "#b9bfc6"
MOST_POINTS, MOST_BARS = 3000, 20
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # the browser's fonts cover more scripts
    "svg.hashsalt": "oracy",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def plots_of(evaluation: Evaluation) -> Iterator[tuple[str, bytes]]:
    """Each with its caption."""
    found, scores = evaluation.measures, evaluation.scores
    yield "System against human scores, slightly scattered sideways", _drawn(_scatter, scores)
    yield "How the scores are spread", _drawn(_spread, scores)
    if weights := found.get("weights"):
        yield (
            "The largest weights",
            _drawn(_bars, [(w["feature"], w["weight"]) for w in weights], "weight"),
        )
    for column, rows in found["groups"].items():
        gaps = sorted(
            ((str(row["group"]), row["dsm"] or 0) for row in rows), key=lambda gap: -abs(gap[1])
        )
        yield f"Differences by {column}", _drawn(_bars, gaps, "dsm", MOST_GROUP_DIFFERENCE)


def _drawn(draw: Callable[..., None], *given: Any) -> bytes:
    with matplotlib.rc_context(STYLE):
        figure = Figure((5.2, 3.8), layout="constrained")
        draw(figure.subplots(), *given)
        figure.savefig(file := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return file.getvalue()


def _scatter(axes: Axes, scores: Scores) -> None:
    random = np.random.default_rng(0)
    shown = random.permutation(len(scores.system))[:MOST_POINTS]
    nudges = random.uniform(-0.15, 0.15, len(shown)) * scores.scale.step
    axes.plot(*2 * [[scores.human.min(), scores.human.max()]], color=PALE)
    axes.scatter(
        scores.human[shown] + nudges, scores.system[shown], 10, INK, alpha=0.35, linewidths=0
    )
    axes.set(xlabel="human", ylabel="system")
    if labels := scores.scale.labels:
        axes.set_xticks(range(1, len(labels) + 1), labels)


def _spread(axes: Axes, scores: Scores) -> None:
    scale = scores.scale
    levels = [scale.low + scale.step * scale.steps(own) for own in (scores.human, scores.system)]
    bins = min(scale.step_count, 31)
    edges = np.linspace(scale.low - scale.step / 2, scale.high + scale.step / 2, bins + 1)
    axes.hist(levels, edges.tolist(), color=[PALE, INK], label=["human", "system"])
    axes.set(xlabel="score", ylabel="responses")
    axes.legend(frameon=False)
    if scale.labels:
        axes.set_xticks(range(1, scale.step_count + 1), scale.labels)


def _bars(axes: Axes, bars: Sequence[tuple[str, float]], unit: str, limit: float = 0) -> None:
    names, values = zip(*bars[:MOST_BARS][::-1], strict=True)
    labels = ["".join(filter(str.isprintable, name))[:36] for name in names]
    axes.barh(range(len(values)), values, color=INK, tick_label=labels)
    axes.set(xlabel=unit)
    for edge in {-limit, limit} - {0}:
        axes.axvline(edge, color=PALE, linestyle="--")
