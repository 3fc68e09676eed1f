"""Tone units, and the prominent syllables in them."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from statistics import median

import numpy as np

from oracy.core.analysis import Analysis
from oracy.core.phones import UNSTRESSED
from oracy.core.units import Seconds
from oracy.core.words import Span, Syllable, Word
from oracy.intonation.tones import Tone, tone_of

# These follow the descriptions in the literature. No human prosody labels were there to fit them.
BOUNDARY_PAUSE: Seconds = 0.2
RESET_SEMITONES = 4.0
FINAL_LENGTHENING = 1.5  # times the median syllable
# How much more than the median syllable's pitch, level and length make one step of prominence.
STEP_SEMITONES, STEP_DB, STEP_LOG_DURATION = 2.0, 4.0, math.log(1.6)
PROMINENT_STEPS = 1.0
UNSTRESSED_HANDICAP = 2.0  # an unstressed syllable can be prominent, but only for emphasis


class RelativePitch(StrEnum):
    LOW = "low"
    MID = "mid"
    HIGH = "high"


@dataclass(frozen=True)
class Prominence:
    syllable: Syllable
    semitones: float
    relative_pitch: RelativePitch


@dataclass(frozen=True)
class ToneUnit(Span):
    words: tuple[Word, ...]
    prominences: tuple[Prominence, ...]  # the first is the key, the last the termination
    tone: Tone | None  # from the termination to the end of the unit

    @property
    def syllables(self) -> list[Syllable]:
        return [syllable for word in self.words for syllable in word.syllables]


@lru_cache(maxsize=8)  # some thirty features ask for the same response's units
def tone_units(response: Analysis) -> list[ToneUnit]:
    if not response.syllables:
        return []
    prominent = _prominences(response)
    units = []
    for words in _divide(response):
        own = tuple(prominent[s.start] for w in words for s in w.syllables if s.start in prominent)
        tail = Span(own[-1].syllable.nucleus.start, words[-1].end) if own else None
        tone = tone_of(response.contour(tail)) if tail else None
        units.append(ToneUnit(words[0].start, words[-1].end, tuple(words), own, tone))
    return units


def _divide(response: Analysis) -> list[list[Word]]:
    """A unit ends at a pause, or where a drawn-out syllable is followed by a reset in pitch."""
    drawn_out = FINAL_LENGTHENING * median(syllable.duration for syllable in response.syllables)
    units = [[response.timed_words[0]]]
    for word in response.timed_words[1:]:
        last = units[-1][-1].syllables[-1]
        before, after = response.contour(last)[-3:], response.pitch_of(word.syllables[0])
        resets = bool(before) and after is not None and after - median(before) >= RESET_SEMITONES
        paused = Span(last.end, word.start).duration >= BOUNDARY_PAUSE
        if paused or (resets and last.duration >= drawn_out):
            units.append([])
        units[-1].append(word)
    return units


def _prominences(response: Analysis) -> dict[Seconds, Prominence]:
    """By start time. Of each word, only the syllable that stands out most can be prominent."""
    pitches = {s.start: response.pitch_of(s.nucleus) for s in response.syllables}
    voiced = [pitch for pitch in pitches.values() if pitch is not None]
    if not voiced:
        return {}
    levels = {s.start: float(response.levels[s.nucleus.frames].max()) for s in response.syllables}
    usual_pitch, usual_level = median(voiced), median(levels.values())
    usual_length = median(syllable.nucleus.duration for syllable in response.syllables)
    low, high = np.nanpercentile(response.semitones, [5, 95])
    thirds = np.linspace(low, high, 4)[1:3]

    def steps(syllable: Syllable, pitch: float) -> float:
        return (
            max(0.0, pitch - usual_pitch) / STEP_SEMITONES  # a low accent is no less prominent
            + (levels[syllable.start] - usual_level) / STEP_DB
            + math.log(syllable.nucleus.duration / usual_length) / STEP_LOG_DURATION
            - UNSTRESSED_HANDICAP * (syllable.stress == UNSTRESSED)
        )

    found = {}
    for word in response.timed_words:
        heard = [(s, pitch) for s in word.syllables if (pitch := pitches[s.start]) is not None]
        if heard and steps(*(best := max(heard, key=lambda pair: steps(*pair)))) >= PROMINENT_STEPS:
            syllable, pitch = best
            third = list(RelativePitch)[int(np.searchsorted(thirds, pitch))]
            found[syllable.start] = Prominence(syllable, pitch, third)
    return found
