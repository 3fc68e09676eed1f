"""Training recordings: a corpus's clips alone, or joined as long answers and degraded."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np

from oracy.core.units import SAMPLE_RATE, Floats, Seconds
from recipes import augment
from recipes.corpora import Clip, Folders
from recipes.teacher import Lesson


@dataclass(frozen=True)
class Take:
    """A recording, and the place in it of every moment of its clips."""

    samples: Floats
    clips: Sequence[Clip]
    starts: list[Seconds]  # of each clip before any pause is spliced in, and the end of the last
    splices: list[tuple[Seconds, Seconds]]  # where, on that same clock, and for how long

    def time(self, clip: int, moment: Seconds, *, ending: bool = False) -> Seconds:
        """A moment at a splice falls after the pause, unless it ends something."""
        joined = self.starts[clip] + moment
        edge = joined + (-0.009 if ending else 0.009)
        return joined + sum(length for at, length in self.splices if at < edge)


@dataclass(frozen=True)
class Plan:
    """How to make a take. The name seeds every random choice."""

    name: str
    clips: Sequence[Clip]
    degraded: bool = False
    revoiced: bool = False
    pauses_at: Sequence[tuple[int, Seconds]] = ()  # candidate word boundaries, by clip

    def record(self, folders: Folders) -> Take:
        random = seeded(self.name)
        parts = [clip.samples() for clip in self.clips]
        starts = (np.cumsum([0, *map(len, parts)]) / SAMPLE_RATE).tolist()
        samples = np.concatenate(parts)
        if self.revoiced:
            samples = augment.other_voice(samples, random)
        places = [starts[clip] + at for clip, at in self.pauses_at if random.random() < 0.12]
        splices = [(at, round(random.uniform(0.1, 0.9), 2)) for at in places]
        samples = splice(samples, [(at, _silence(samples, n, random)) for at, n in splices])
        if self.degraded:
            samples = augment.degrade(samples, noises(folders), random)
        return Take(samples, self.clips, starts, splices)


def seeded(name: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


@cache
def noises(folders: Folders) -> list[Floats]:
    return [clip.samples() for clip in folders.clips("noise", "clips.csv")]


def splice(samples: Floats, insertions: Sequence[tuple[Seconds, Floats]]) -> Floats:
    """Put each sound in at its time. The times are in order."""
    first, *rest = np.split(samples, [round(at * SAMPLE_RATE) for at, _ in insertions])
    pairs = zip(insertions, rest, strict=True)
    return np.concatenate(
        [first, *(part for (_, sound), after in pairs for part in (sound, after))]
    )


def by_speaker(clips: Sequence[Clip], size: int, seed: str = "") -> Iterator[list[Clip]]:
    """Groups of up to `size` clips of one speaker, shuffled if there is a seed."""
    ordered = sorted(clips, key=lambda clip: clip.row["speaker"])
    for speaker, group in groupby(ordered, lambda clip: clip.row["speaker"]):
        own = list(group)
        if seed:
            seeded(seed + speaker).shuffle(own)
        yield from (own[start : start + size] for start in range(0, len(own), size))


def word_boundaries(clips: Sequence[Clip], lessons: dict[str, Lesson]) -> list[tuple[int, Seconds]]:
    return [
        (index, start)
        for index, clip in enumerate(clips)
        if clip.id in lessons
        for _, start, _ in lessons[clip.id].words[1:]
    ]


def _silence(samples: Floats, length: Seconds, random: np.random.Generator) -> Floats:
    """Digital silence, as a noise gate leaves, or the hiss of a quiet room."""
    level = samples.std() * random.choice([0, 0.003, 0.01])
    return (random.standard_normal(round(length * SAMPLE_RATE)) * level).astype(np.float32)
