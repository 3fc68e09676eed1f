"""The encoder's states, summed up over a response's speech."""

import numpy as np

from oracy.core.units import FRAME_RATE, Floats
from oracy.engine.shape import TAPPED_LAYERS, WIDTH
from oracy.speech.hearing import Hearing

# The traits learn from single sentences. A spread over longer stretches would grow with the answer.
STRETCH = 2 * FRAME_RATE


class StatePool:
    """The mean and the standard deviation within sentence-sized stretches, averaged."""

    def __init__(self) -> None:
        self._totals = np.zeros((2, WIDTH * len(TAPPED_LAYERS)))
        self._frames = 0

    def add(self, hearing: Hearing) -> None:
        spoken = hearing.states[hearing.is_speech]
        if len(spoken):
            for stretch in np.array_split(spoken, max(1, round(len(spoken) / STRETCH))):
                self._totals += len(stretch) * np.stack([stretch.mean(0), stretch.std(0)])
            self._frames += len(spoken)

    def pooled(self) -> Floats:
        return (self._totals / max(self._frames, 1)).astype(np.float32).ravel()
