"""The encoder's states, averaged over a response's speech."""

import numpy as np

from oracy.core.units import Floats
from oracy.engine.shape import TAPPED_LAYERS, WIDTH
from oracy.speech.hearing import Hearing


class StatePool:
    """A mean says nothing of length, so what it teaches on a sentence holds for an answer."""

    def __init__(self) -> None:
        self._total = np.zeros(WIDTH * len(TAPPED_LAYERS))
        self._frames = 0

    def add(self, hearing: Hearing) -> None:
        spoken = hearing.states[hearing.is_speech]
        self._total += spoken.sum(axis=0)
        self._frames += len(spoken)

    def pooled(self) -> Floats:
        return (self._total / max(self._frames, 1)).astype(np.float32)
