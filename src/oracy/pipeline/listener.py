"""From samples to timed, assessed words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from oracy.audio.level import clipped_share
from oracy.audio.pitch import PitchTracker
from oracy.audio.windows import Recording
from oracy.core.analysis import Analysis, Window
from oracy.core.phones import SILENCE
from oracy.core.units import SAMPLE_RATE, Floats
from oracy.core.words import Span, Word
from oracy.engine.decoder import Decoder
from oracy.engine.encoder import Encoder
from oracy.engine.store import ensure_engine
from oracy.speech.align import Alignment
from oracy.speech.assessment import Assessor
from oracy.speech.fillers import add_fillers
from oracy.speech.hearing import Hearing, PhoneHeads
from oracy.speech.pooling import StatePool
from oracy.speech.recogniser import Recogniser
from oracy.speech.supplied import place_transcript


@dataclass(frozen=True)
class Listener:
    recogniser: Recogniser
    assessor: Assessor
    tracker: PitchTracker

    @classmethod
    def load(cls, threads: int) -> "Listener":
        folder = ensure_engine()
        parts = Encoder(folder, threads), Decoder(folder, threads), PhoneHeads(threads)
        return cls(Recogniser(*parts), Assessor(), PitchTracker(threads))

    def listen(self, samples: Floats, transcript: str | None = None) -> Analysis:
        duration, recording = len(samples) / SAMPLE_RATE, Recording.of(samples)
        del samples  # half an hour takes 115 MB
        pitch = self.tracker.track(recording)
        passages = align_recording(self.recogniser, recording, pitch, transcript)
        heard = read_passages(passages, self.assessor, pitch, recording.levels)
        clipping = clipped_share(recording.samples, recording.levels)
        return replace(heard, duration=duration, clipping=clipping)


def align_recording(
    recogniser: Recogniser, recording: Recording, pitch: Floats, transcript: str | None = None
) -> Iterator[tuple[Hearing, Alignment]]:
    if transcript is not None:
        return place_transcript(transcript, (hearing for hearing, _ in recogniser.hear(recording)))
    return (
        (hearing, add_fillers(alignment, hearing, pitch))
        for hearing, alignment in recogniser.recognise(recording)
    )


def read_passages(
    passages: Iterable[tuple[Hearing, Alignment]], assessor: Assessor, pitch: Floats, levels: Floats
) -> Analysis:
    words: list[Word] = []
    unclear: list[Span] = []
    windows: list[Window] = []
    pool, sounds = StatePool(), np.full(len(levels), SILENCE, np.uint8)
    for hearing, alignment in passages:
        words += assessor.assess(alignment.words, hearing)
        unclear += [Span(*hearing.times(stray.start, stray.stop)) for stray in alignment.strays]
        windows.append(Window(*hearing.times(0, len(hearing.frames)), alignment.english))
        sounds[hearing.frames] = hearing.aligner.argmax(axis=1)
        pool.add(hearing)
    return Analysis(
        sum(window.duration for window in windows),
        tuple(words),
        tuple(unclear),
        pitch,
        levels,
        pool.pooled(),
        sounds=sounds.tobytes(),
        windows=tuple(windows),
    )
