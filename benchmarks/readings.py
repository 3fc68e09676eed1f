"""Synthetic speech with known disfluencies and errors: NICT's transcripts, read by Piper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from more_itertools import split_after

from oracy.core.units import SAMPLE_RATE, Floats
from oracy.core.words import Kind
from recipes.corpora import Folders
from recipes.nict import Interview, Said, interviews, written
from recipes.takes import seeded
from recipes.voices import VOICES, speak

WORDS = 110  # about a minute


@dataclass(frozen=True)
class Reading:
    samples: Floats
    truth: list[Said]


def readings(folders: Folders, *, dev: bool) -> list[Reading]:
    """The longest turns of each error-tagged interview."""
    chosen = [one for one in interviews(folders, "error_tagged") if one.is_dev == dev]
    return [
        folders.remember(f"readings/{one.id}", lambda one=one, n=n: _read(one, VOICES[n % 3]))
        for n, one in enumerate(chosen)
    ]


def _read(interview: Interview, voice: str) -> Reading:
    random, sounds, truth = seeded(interview.id), [], []
    turns = sorted((t.said for t in interview.turns if t.is_plain), key=len, reverse=True)
    said = (one for turn in turns for one in turn)
    for sentence in split_after(said, lambda one: one.mark in {".", "?"}):
        if len(sentence) > 2 and len(truth) < WORDS:
            silence = np.zeros(int(random.uniform(0.3, 0.9) * SAMPLE_RATE), np.float32)
            sounds += [speak(_script(sentence), voice, random.uniform(1.05, 1.35)), silence]
            truth += [_voiced(one) for one in sentence]
    return Reading(np.concatenate(sounds), truth)


def _voiced(one: Said) -> Said:
    """The voice would spell out "mm"."""
    return replace(one, text="um") if one.text == "mm" else one


def _script(sentence: Sequence[Said]) -> str:
    """With a comma at each break."""
    is_filler = [one.kind is Kind.FILLER for one in sentence] + [False]
    breaks = (one.interrupted or any(is_filler[at : at + 2]) for at, one in enumerate(sentence))
    return written(
        replace(_voiced(one), mark=one.mark or "," * is_break)
        for one, is_break in zip(sentence, breaks, strict=True)
    )
