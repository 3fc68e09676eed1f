"""The public corpora, and the folder that keeps costly intermediates."""

import argparse
import csv
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import joblib

from oracy.audio.decode import read_audio
from oracy.core.files import replacing
from oracy.core.units import Floats

T = TypeVar("T")
# Every fifth LibriSpeech speaker is kept out of training, to measure on.
HELD_OUT_EVERY = 5
FOLDS = 4
ADULT_AGE = 18
# The column of speechocean762 that each trait learns from.
RATING_OF = {"pronunciation": "accuracy", "fluency": "fluency", "prosody": "prosody"}


@dataclass(frozen=True)
class Clip:
    """One recording of a corpus, with its row of responses.csv."""

    id: str
    path: Path
    row: dict[str, str]

    def samples(self) -> Floats:
        return read_audio(self.path)


def fold_of(clip: Clip) -> int:
    """No speaker is in two folds."""
    return zlib.crc32(clip.row["speaker"].encode()) % FOLDS


@dataclass(frozen=True)
class Folders:
    data: Path
    work: Path

    @classmethod
    def from_command_line(cls, description: str | None) -> "Folders":
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("data", type=Path, help="the folder of corpora")
        parser.add_argument("work", type=Path, help="a folder for intermediates, outside the repo")
        return cls(**vars(parser.parse_args()))

    def clips(self, corpus: str, sheet: str = "responses.csv") -> list[Clip]:
        with (self.data / corpus / sheet).open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        return [Clip(Path(r["audio"]).stem, self.data / corpus / r["audio"], r) for r in rows]

    def speechocean(self, split: str) -> list[Clip]:
        return [clip for clip in self.clips("speechocean762") if clip.row["split"] == split]

    def librispeech(self, *, held_out: bool) -> list[Clip]:
        clips = self.clips("librispeech")
        kept_out = sorted({clip.row["speaker"] for clip in clips})[::HELD_OUT_EVERY]
        return [clip for clip in clips if (clip.row["speaker"] in kept_out) == held_out]

    def remember(self, name: str, compute: Callable[[], T]) -> T:
        """Compute once, so that an interrupted recipe picks up where it stopped."""
        path = self.work / f"{name}.joblib"
        if not path.exists():
            value = compute()
            with replacing(path) as draft:
                joblib.dump(value, draft)
        remembered: T = joblib.load(path)
        return remembered
