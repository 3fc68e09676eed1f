"""Placed words, with their syllables, and a pronunciation score for every word and phone."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oracy.core.files import WEIGHTS
from oracy.core.phones import CLASS_OF, CLASSES, PRIMARY, SCHWA, UNSTRESSED, Sound
from oracy.core.units import Floats
from oracy.core.words import Kind, Phone, Syllable, Word
from oracy.engine.runtime import Session
from oracy.speech.align import WORST_FRAME, Placed
from oracy.speech.hearing import Hearing
from oracy.speech.syllables import syllable_slices
from oracy.speech.text import FILLERS
from oracy.speech.variants import allophones

# The native head mishears many a good phone, so another sound is named only under this score.
DOUBTFUL_SCORE = 70


def phone_inputs(words: Sequence[Placed], hearing: Hearing) -> dict[str, NDArray[Any]]:
    """What the scoring network reads: a row for each phone."""
    spans = [span for word in words for span in word.phone_frames]
    expected = np.array([CLASS_OF[sound.symbol] for word in words for sound in word.sounds])

    def means(frames: Floats) -> Floats:
        return np.array([np.add.reduce(frames[span]) / (span.stop - span.start) for span in spans])

    native, aligner = (
        means(np.maximum(p, -WORST_FRAME)) for p in (hearing.native, hearing.aligner)
    )
    rows = np.arange(len(spans))
    lengths = np.log([span.stop - span.start for span in spans])
    context = [
        (word.located, at == 0, at == len(word.sounds) - 1, sound.stress == PRIMARY)
        for word in words
        for at, sound in enumerate(word.sounds)
    ]
    evidence = np.column_stack(
        [native, aligner, native[rows, expected], aligner[rows, expected], lengths, context]
    )
    return {
        "states": means(hearing.states),
        "expected": expected.astype(np.int64),
        "evidence": evidence.astype(np.float32),
    }


class Assessor:
    def __init__(self, weights: Path = WEIGHTS / "pronunciation.onnx") -> None:
        self._session = Session(weights)

    def assess(self, placed: Sequence[Placed], hearing: Hearing) -> list[Word]:
        said = [word for word in placed if word.text not in FILLERS]
        words = [_word(word, hearing, None) for word in placed if word.text in FILLERS]
        if said:
            inputs = {name: rows[None] for name, rows in phone_inputs(said, hearing).items()}
            verdicts = self._session(**inputs)["verdicts"][0]
            edges = pairwise(accumulate((len(word.sounds) for word in said), initial=0))
            words += [
                _word(w, hearing, verdicts[a:b]) for w, (a, b) in zip(said, edges, strict=True)
            ]
        return sorted(words, key=lambda word: word.start)


def _word(placed: Placed, hearing: Hearing, verdicts: Floats | None) -> Word:
    """Each phone's verdict is its own score, and its votes on the word's score and on a flag."""
    phones = []
    for at, (sound, edges) in enumerate(zip(placed.sounds, pairwise(placed.edges), strict=True)):
        score = None if verdicts is None else _percent(verdicts[at, 0])
        doubtful = score is not None and score < DOUBTFUL_SCORE
        heard = _heard(placed, at, hearing) if doubtful or not placed.located else sound.symbol
        phones.append(Phone(*hearing.times(*edges), sound.symbol, heard, score))
    syllables = tuple(
        Syllable(
            phones[part][0].start,
            phones[part][-1].end,
            tuple(phones[part]),
            _stress(placed.sounds[part]),
        )
        for part in syllable_slices(placed.sounds)
    )
    return Word(
        phones[0].start,
        phones[-1].end,
        placed.text,
        syllables,
        Kind.FILLER if verdicts is None else Kind.WORD,
        pronunciation=None if verdicts is None else _percent(verdicts[:, 1].mean()),
        mispronounced=verdicts is not None and bool(verdicts[:, 2].mean() > 0),
        located=placed.located,
        native_log_likelihood=_log_likelihood(placed, hearing.native),
        acoustic_log_likelihood=_log_likelihood(placed, hearing.aligner),
        log_probability=placed.log_probability,
    )


def _heard(placed: Placed, at: int, hearing: Hearing) -> str:
    if not placed.located:
        return ""
    expected = placed.sounds[at]
    best = int(hearing.native[placed.phone_frames[at]].sum(axis=0).argmax())
    if best in {CLASS_OF[symbol] for symbol in allophones(placed.sounds, at)}:
        return expected.symbol
    return SCHWA if best == CLASS_OF[SCHWA] and expected.stress == UNSTRESSED else CLASSES[best]


def _stress(sounds: Sequence[Sound]) -> int:
    return next((sound.stress for sound in sounds if sound.stress), UNSTRESSED)


def _log_likelihood(placed: Placed, log_posteriors: Floats) -> float:
    pairs = zip(placed.sounds, placed.phone_frames, strict=True)
    return sum(float(log_posteriors[span, CLASS_OF[sound.symbol]].sum()) for sound, span in pairs)


def _percent(share: float) -> float:
    return round(100 * min(max(float(share), 0.0), 1.0), 1)
