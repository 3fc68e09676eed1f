"""The encoder's states, averaged over a response's speech."""

import numpy as np

from oracy.core.units import Floats
from oracy.engine.shape import TAPPED_LAYERS, WIDTH
from oracy.speech.hearing import Hearing


class StatePool:
    """A mean says nothing of length, so what it teaches on a sentence holds for an answer."""

    def __init__(self) -> None:
        self._total = np.zeros(WIDTH * len(TAPPED_LAYERS))
        self._weight = 0.0

    def add(self, hearing: Hearing) -> None:
        # Not a matrix product, whose BLAS threads would spin beside the models'.
        self._total += np.einsum("f,fs->s", hearing.speech, hearing.states)
        self._weight += float(hearing.speech.sum())

    def pooled(self) -> Floats:
        return (self._total / max(self._weight, 1.0)).astype(np.float32)
