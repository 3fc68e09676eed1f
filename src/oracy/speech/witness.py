"""Which of the decoder's words the phone head bears out."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from oracy.core.phones import CLASS_OF
from oracy.core.units import FRAME_RATE
from oracy.speech.align import Alignment, Placed, align
from oracy.speech.hearing import Hearing
from oracy.speech.text import FILLERS, Slot

LEAST_SPEECH_SHARE = 0.3  # of a word's frames
LEAST_FIT = -0.7  # of a saying that the decoder did not write
MOST_UNCHECKED = 3  # sayings of one word in a row
# These count frames.
SHORTEST_FILLER = round(0.1 * FRAME_RATE)
SHORTEST_ECHO = round(0.1 * FRAME_RATE)


def borne_out(slots: Sequence[Slot], hearing: Hearing) -> Alignment:
    """Words with no speech under them go, and clear repetitions come back."""
    alignment = align(slots, hearing.aligner, restarts=True)
    kept = {word.slot for word in alignment.words if _has_speech(word, hearing)}
    words = [word for word in alignment.words if word.slot in kept and word.located]
    doubted = _doubtful_restarts(words, slots, hearing)
    strays = sorted([*alignment.strays, *(word.frames for word in doubted)], key=lambda s: s.start)
    return Alignment(_without_echoes([word for word in words if word not in doubted]), strays)


def fit(word: Placed, hearing: Hearing) -> float:
    """The mean log posterior of the word's phones, each counting alike."""
    phones = zip(word.sounds, word.phone_frames, strict=True)
    return fmean(hearing.aligner[at, CLASS_OF[sound.symbol]].mean() for sound, at in phones)


def _has_speech(word: Placed, hearing: Hearing) -> bool:
    if word.text in FILLERS and _length(word) < SHORTEST_FILLER:
        return False
    return word.located and float(hearing.is_speech[word.frames].mean()) >= LEAST_SPEECH_SHARE


def _doubtful_restarts(
    words: list[Placed], slots: Sequence[Slot], hearing: Hearing
) -> list[Placed]:
    """Of a word that the alignment went back over, each poor saying but the best whole one."""
    doubted = []
    for slot, group in groupby(sorted(words, key=lambda word: word.slot), lambda word: word.slot):
        sayings, [[written, *rest], *others] = list(group), slots[slot].readings
        if len(sayings) > 1 and not rest and not others:
            best = max(sayings, key=lambda word: (word.text == written, fit(word, hearing)))
            doubted += [w for w in sayings if w is not best and fit(w, hearing) < LEAST_FIT]
    return doubted


def _without_echoes(words: list[Placed]) -> list[Placed]:
    """A decoder in a loop writes "a a a a" over one vowel, and each gets a frame or two of it."""
    kept: list[Placed] = []
    for _, sayings in groupby(words, lambda word: word.text):
        run = list(sayings)
        shortest = min(SHORTEST_ECHO, max(map(_length, run))) if len(run) > MOST_UNCHECKED else 0
        kept += [word for word in run if _length(word) >= shortest]
    return kept


def _length(word: Placed) -> float:
    return word.edges[-1] - word.edges[0]
