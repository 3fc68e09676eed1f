"""Filled pauses that the decoder left out, found by their sound."""

from dataclasses import replace

import numpy as np

from oracy.core.phones import CLASS_OF
from oracy.core.units import FRAME_RATE, Floats
from oracy.speech.align import Alignment, Placed, align
from oracy.speech.hearing import Hearing
from oracy.speech.text import FILLERS, Slot

# A filled pause is a long, open or central vowel or a hum, held on one note.
SHORTEST = round(0.18 * FRAME_RATE)
SOUNDS = [CLASS_OF[symbol] for symbol in ("ʌ", "ɚ", "ɛ", "ɑ", "æ", "eɪ", "m")]
LEAST_SHARE_OF_SOUNDS = 0.6
LEAST_VOICED_SHARE = 0.6
WIDEST_SEMITONES = 3.0
ANY_FILLER = Slot(tuple((filler,) for filler in sorted(FILLERS)))


def add_fillers(alignment: Alignment, hearing: Hearing, pitch: Floats) -> Alignment:
    """Turn the speech that no word explains into fillers, where it sounds like one."""
    words, strays = list(alignment.words), []
    for stray in alignment.strays:
        posteriors = hearing.aligner[stray]
        found = (
            _place(posteriors, stray.start)
            if _is_held(posteriors, pitch[hearing.frames[stray]])
            else []
        )
        words += found
        strays += [] if found else [stray]
    return replace(alignment, words=sorted(words, key=lambda word: word.edges), strays=strays)


def _is_held(log_posteriors: Floats, pitch: Floats) -> bool:
    voiced = pitch[pitch > 0]
    if len(pitch) < SHORTEST or len(voiced) < LEAST_VOICED_SHARE * len(pitch):
        return False
    low, high = np.percentile(12 * np.log2(voiced), [15, 85])
    share = np.exp(log_posteriors[:, SOUNDS]).sum(axis=1).mean()
    return bool(high - low <= WIDEST_SEMITONES and share >= LEAST_SHARE_OF_SOUNDS)


def _place(log_posteriors: Floats, start: int) -> list[Placed]:
    return [
        replace(
            word, edges=(start, *(start + e for e in word.edges[1:-1]), start + len(log_posteriors))
        )
        for word in align([ANY_FILLER], log_posteriors).words
        if word.located
    ]
