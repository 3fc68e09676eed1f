"""A small recurrent network that reads a few cues for each word, and labels each word."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from oracy.core.units import Floats
from oracy.engine.runtime import Session

Cues = list[str]
EDGE: Cues = ["edge"]  # stands before and after a text
MOST_CUES = 20


def encode(words: Sequence[Cues], ids: Mapping[str, int]) -> NDArray[np.int32]:
    """A row for each word. An unknown cue and an empty place are both 0."""
    rows = [[ids.get(cue, 0) for cue in cues] + [0] * MOST_CUES for cues in words]
    return np.array([row[:MOST_CUES] for row in rows], np.int32).reshape(-1, MOST_CUES)


class Labeller:
    def __init__(self, path: Path) -> None:
        self._session = Session(path)
        self._ids = {cue: at for at, cue in enumerate(json.loads(self._session.notes["cues"]), 1)}
        self._labels: list[str] = json.loads(self._session.notes["labels"])

    def __call__(self, words: Sequence[Cues]) -> dict[str, Floats]:
        """For each label, a value for each word."""
        values = self._session(cues=encode([EDGE, *words, EDGE], self._ids)[None])["values"]
        return dict(zip(self._labels, values[0, 1:-1].T, strict=True))
