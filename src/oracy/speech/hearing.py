"""The encoder's states for a stretch of audio, and the phones that the heads find in them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from oracy.core.files import WEIGHTS
from oracy.core.phones import SILENCE
from oracy.core.units import FRAME_RATE, Floats, Indices, Seconds
from oracy.engine.runtime import Session


@dataclass(frozen=True)
class Hearing:
    """Each array has a row for each frame."""

    frames: Indices  # their places in the recording
    states: Floats
    aligner: Floats  # log posteriors of the phone classes, from the head that knows learners
    native: Floats  # the same, from the head that learnt from native speakers alone

    @property
    def is_speech(self) -> NDArray[np.bool_]:
        """The frames that are likelier to be speech than not."""
        return self.aligner[:, SILENCE] < math.log(0.5)

    def times(self, start: float, end: float) -> tuple[Seconds, Seconds]:
        """Where the rows from `start` to `end` lie in the recording."""
        first, last = math.floor(start), math.ceil(end) - 1
        frames = (int(self.frames[first]) + start - first, int(self.frames[last]) + end - last)
        return round(frames[0] / FRAME_RATE, 4), round(frames[1] / FRAME_RATE, 4)

    @classmethod
    def join(cls, parts: Sequence["Hearing"]) -> "Hearing":
        return cls(
            *(np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(cls))
        )


class PhoneHeads:
    def __init__(self, threads: int) -> None:
        self._session = Session(WEIGHTS / "phones.onnx", threads)

    def hear(self, frames: Indices, states: Floats) -> Hearing:
        posteriors = self._session(states=states[None])
        return Hearing(frames, states, posteriors["aligner"][0], posteriors["native"][0])
