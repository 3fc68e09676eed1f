"""An open, offline scorer of spoken English by non-native speakers."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oracy.core.errors import OracyError
    from oracy.core.response import Response
    from oracy.core.result import Result
    from oracy.pipeline.scorer import Scorer, score
    from oracy.reports.evaluation import write_report
    from oracy.studies.evaluating import evaluate
    from oracy.studies.training import train

__all__ = [
    "OracyError",
    "Response",
    "Result",
    "Scorer",
    "evaluate",
    "score",
    "train",
    "write_report",
]

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_HOMES = {
    "OracyError": "core.errors",
    "Response": "core.response",
    "Result": "core.result",
    "Scorer": "pipeline.scorer",
    "evaluate": "studies.evaluating",
    "score": "pipeline.scorer",
    "train": "studies.training",
    "write_report": "reports.evaluation",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `oracy --help` loads no runtime."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
