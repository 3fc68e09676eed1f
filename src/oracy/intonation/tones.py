"""The five tone choices, read from a pitch contour."""

from collections.abc import Sequence
from enum import StrEnum
from statistics import median

# Smaller movements are not heard as a tone, and consonants alone can cause them.
AUDIBLE_SEMITONES = 2.0
LEAST_FRAMES = 3


class Tone(StrEnum):
    FALL = "fall"
    RISE = "rise"
    RISE_FALL = "rise_fall"
    FALL_RISE = "fall_rise"
    LEVEL = "level"


def tone_of(semitones: Sequence[float]) -> Tone | None:
    """None where too little is voiced to tell."""
    if len(semitones) < LEAST_FRAMES:
        return None
    width = 5 if len(semitones) >= 12 else 3 if len(semitones) >= 6 else 1
    smooth = [median(semitones[at : at + width]) for at in range(len(semitones) - width + 1)]
    first, last = smooth[0], smooth[-1]
    hump, dip = max(smooth) - max(first, last), min(first, last) - min(smooth)
    if max(hump, dip) >= AUDIBLE_SEMITONES:
        return Tone.RISE_FALL if hump >= dip else Tone.FALL_RISE
    if abs(last - first) < AUDIBLE_SEMITONES:
        return Tone.LEVEL
    return Tone.RISE if last > first else Tone.FALL
