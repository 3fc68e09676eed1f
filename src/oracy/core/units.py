"""Units of time, and the grid that every stage works on."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Seconds: TypeAlias = float
Floats: TypeAlias = NDArray[np.float32]
Values: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

SAMPLE_RATE = 16_000
FRAME_RATE = 50  # Whisper's encoder gives one state every 20 ms
FRAME_SAMPLES = SAMPLE_RATE // FRAME_RATE
