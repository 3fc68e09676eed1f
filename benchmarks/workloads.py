"""Inputs of each size, for timing."""

from itertools import islice
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from oracy.core.units import SAMPLE_RATE, Floats
from oracy.sheets.writing import write_table
from recipes.corpora import Folders
from recipes.nict import interviews, written

CLIP = 5 * SAMPLE_RATE
LEAST_WORDS = 12


def minutes(folders: Folders) -> list[Path]:
    return [clip.path for clip in folders.clips("avalinguo")[1::2][:12]]


def clips(folders: Folders) -> list[Path]:
    """Each of Avalinguo's minutes is twelve clips of 5 s, joined."""
    return [
        _saved(folders, f"{clip.id}-{n}", clip.samples()[n * CLIP : (n + 1) * CLIP])
        for clip in folders.clips("avalinguo")[8:]
        for n in (5, 8, 10)
    ]


def long_recording(folders: Folders, length: int) -> Path:
    """`length` minutes of dense native speech."""
    parts = [clip.samples() for clip in folders.librispeech(held_out=True)]
    samples = np.resize(np.concatenate(parts), length * 60 * SAMPLE_RATE)
    return _saved(folders, f"{length}-minutes", samples)


def sentence_sheet(folders: Folders, count: int) -> Path:
    every = folders.speechocean("train") + folders.speechocean("dev")
    rows = [
        {"audio": str(c.path.absolute()), "speaker": c.row["speaker"], "score": c.row["total"]}
        for c in every[:: len(every) // count][:count]
    ]
    return _sheet(folders, f"{count}-files", rows)


def typed_sheet(folders: Folders, count: int) -> Path:
    """Turns of NICT's learners, each rated with its interview's level."""
    turns = (
        {"speaker": one.id, "score": one.level, "transcript": written(turn.said)}
        for one in interviews(folders, "learner")
        for turn in one.turns
        if len(turn.said) >= LEAST_WORDS
    )
    rows = list(islice(turns, count))
    assert len(rows) == count, len(rows)
    return _sheet(folders, f"{count}-rows", rows)


def _saved(folders: Folders, name: str, samples: Floats) -> Path:
    (folder := folders.work / "workloads").mkdir(exist_ok=True)
    wavfile.write(path := folder / f"{name}.wav", SAMPLE_RATE, samples)
    return path


def _sheet(folders: Folders, name: str, rows: list[dict]) -> Path:
    write_table(path := folders.work / "workloads" / f"{name}.csv", list(rows[0]), rows)
    return path
