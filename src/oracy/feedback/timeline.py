"""A recording drawn in strips of time: its pitch, its words and its pauses."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from oracy.core.analysis import OCTAVE_ERROR, Analysis
from oracy.core.units import FRAME_RATE, Seconds
from oracy.core.words import Span

LONGEST_STRIP: Seconds = 20.0
PITCH_HEIGHT = 60  # of the drawing's units, which run in frames across


@dataclass(frozen=True)
class Strip(Span):
    pitch: str  # an SVG path
    words: list[slice]  # in frames from the strip's start
    pauses: list[slice]


def strips_of(response: Analysis) -> Iterator[Strip]:
    total = len(response.levels)
    size = math.ceil(total / math.ceil(total / FRAME_RATE / LONGEST_STRIP))
    for first in range(0, total, size):
        own = slice(first, first + size)
        path = _path(response.semitones[own].tolist())
        shown = (_within(spans, own) for spans in (response.words, response.pauses))
        yield Strip(first / FRAME_RATE, own.stop / FRAME_RATE, path, next(shown), next(shown))


def _within(spans: Sequence[Span], strip: slice) -> list[slice]:
    frames = (span.frames for span in spans if span.start * FRAME_RATE < strip.stop)
    return [
        slice(f.start - strip.start, f.stop - strip.start) for f in frames if f.stop > strip.start
    ]


def _path(semitones: list[float]) -> str:
    """A line for each voiced run, with the speaker's median across the middle."""
    runs = (
        run
        for unvoiced, run in groupby(enumerate(semitones), lambda p: math.isnan(p[1]))
        if not unvoiced
    )
    return "".join(
        "M"
        + " ".join(f"{at},{PITCH_HEIGHT / 2 * (1 - value / OCTAVE_ERROR):.0f}" for at, value in run)
        for run in runs
    )
