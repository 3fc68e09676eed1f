"""An open, offline scorer of spoken English by non-native speakers."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oracy.core.errors import OracyError
    from oracy.core.response import Response
    from oracy.core.result import Result
    from oracy.pipeline.scorer import Scorer, score

__all__ = ["OracyError", "Response", "Result", "Scorer", "score"]

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_HOMES = {
    "OracyError": "core.errors",
    "Response": "core.response",
    "Result": "core.result",
    "Scorer": "pipeline.scorer",
    "score": "pipeline.scorer",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `oracy --help` loads no runtime."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
