"""ONNX Runtime sessions, all set up alike."""

from functools import cache
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from oracy.core.units import Floats


@cache
def _share_one_arena() -> None:
    """Sessions take turns, so each can work in the memory that the last has finished with."""
    kinds = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    onnxruntime.create_and_register_allocator(onnxruntime.OrtMemoryInfo("Cpu", *kinds), None)


class Session:
    """One graph. Several threads may call it at once."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # Shapes change with every call, so a recorded memory plan is never used twice.
        options.enable_mem_pattern = False
        # An idle session's threads would spin beside those of the session at work.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        _share_one_arena()
        options.add_session_config_entry("session.use_env_allocators", "1")
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._outputs = [output.name for output in self._session.get_outputs()]
        self.notes: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, **inputs: NDArray[Any]) -> dict[str, Floats]:
        return dict(zip(self._outputs, self._session.run(self._outputs, inputs), strict=True))
