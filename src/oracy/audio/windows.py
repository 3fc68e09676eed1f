"""Cutting a recording at its pauses into windows for the encoder."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracy.audio.level import frames_of, normalise
from oracy.core.units import FRAME_RATE, FRAME_SAMPLES, Floats, Indices

MAX_WINDOW = 28 * FRAME_RATE  # at 20 s, a sixth more words were misheard for want of context
# Silence further than this from any sound is left out. It costs time and invites invented text.
MARGIN = round(0.3 * FRAME_RATE)
# Levels are in dB from the level of speech. Sound is whatever stands clear of the noise floor.
ABOVE_FLOOR_DB = 8
ALWAYS_QUIET_DB = -38
NEVER_QUIET_DB = -22
MUTED_DB = -80  # padding and gated silence, which say nothing about the room
CUT_SPAN = round(0.3 * FRAME_RATE)  # longer than a stop's closure, so cuts prefer real pauses


@dataclass(frozen=True)
class Recording:
    """Samples at a fixed speech level, and the windows that hold all of their sound."""

    samples: Floats
    levels: Floats  # of each frame, in dB from the level of speech
    windows: list[Indices]

    @classmethod
    def of(cls, samples: Floats) -> "Recording":
        if len(samples) < 2 * FRAME_SAMPLES:  # too short to measure, and no speech either way
            samples = np.pad(samples, (0, 2 * FRAME_SAMPLES - len(samples)))
        samples, levels = normalise(samples)
        return cls(samples, levels, cut_windows(levels))

    def sound(self, frames: Indices) -> Floats:
        return frames_of(self.samples)[frames].ravel()


def cut_windows(levels: Floats) -> list[Indices]:
    """For each window, the frames of the recording that it holds."""
    kept = np.flatnonzero(_around(levels > _quiet_level(levels), MARGIN).any(axis=1))
    if len(kept) == 0:
        return []
    loudness = _around(np.maximum(levels[kept], ALWAYS_QUIET_DB - 10), CUT_SPAN // 2).mean(axis=1)
    cuts = [0]
    while (left := len(kept) - cuts[-1]) > MAX_WINDOW:
        # Windows of like length decode together with the least waste.
        even = left // math.ceil(left / (0.85 * MAX_WINDOW))
        first, last = cuts[-1] + even * 3 // 4, cuts[-1] + min(even * 5 // 4, MAX_WINDOW)
        cuts.append(first + int(loudness[first:last].argmin()))
    return np.split(kept, cuts[1:])


def _quiet_level(levels: Floats) -> float:
    audible = levels[levels > MUTED_DB]
    floor = float(np.percentile(audible, 5)) if len(audible) else MUTED_DB
    return min(max(floor + ABOVE_FLOOR_DB, ALWAYS_QUIET_DB), NEVER_QUIET_DB)


def _around(values: np.ndarray, reach: int) -> np.ndarray:
    return sliding_window_view(np.pad(values, reach, "edge"), 2 * reach + 1)
