"""From samples to an Analysis."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from oracy.audio.level import clipped_share
from oracy.audio.pitch import PitchTracker
from oracy.audio.windows import Recording
from oracy.core.analysis import Analysis
from oracy.core.units import SAMPLE_RATE, Floats
from oracy.core.words import Span, Word
from oracy.engine.decoder import Decoder
from oracy.engine.encoder import Encoder
from oracy.engine.store import ensure_engine
from oracy.language.restarts import mark_restarts
from oracy.speech.align import Alignment
from oracy.speech.assessment import Assessor
from oracy.speech.fillers import add_fillers
from oracy.speech.hearing import Hearing, PhoneHeads
from oracy.speech.pooling import StatePool
from oracy.speech.recogniser import Recogniser
from oracy.speech.supplied import place_transcript


@dataclass(frozen=True)
class Analyser:
    recogniser: Recogniser
    assessor: Assessor
    tracker: PitchTracker

    @classmethod
    def load(cls, threads: int) -> "Analyser":
        folder = ensure_engine()
        parts = Encoder(folder, threads), Decoder(folder, threads), PhoneHeads(threads)
        return cls(Recogniser(*parts), Assessor(), PitchTracker(threads))

    def analyse(self, samples: Floats, transcript: str | None = None) -> Analysis:
        duration, recording = len(samples) / SAMPLE_RATE, Recording.of(samples)
        del samples  # half an hour takes 115 MB
        pitch = self.tracker.track(recording)
        passages = align_recording(self.recogniser, recording, pitch, transcript)
        words, unclear, states = read_passages(passages, self.assessor)
        clipping = clipped_share(recording.samples, recording.levels)
        return Analysis(duration, words, unclear, pitch, recording.levels, states, clipping)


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
    passages: Iterable[tuple[Hearing, Alignment]], assessor: Assessor
) -> tuple[tuple[Word, ...], tuple[Span, ...], Floats]:
    """The assessed words, the speech that has none, and the pooled states."""
    words: list[Word] = []
    unclear: list[Span] = []
    pool = StatePool()
    for hearing, alignment in passages:
        words += assessor.assess(alignment.words, hearing)
        unclear += [Span(*hearing.times(stray.start, stray.stop)) for stray in alignment.strays]
        pool.add(hearing)
    return tuple(mark_restarts(words)), tuple(unclear), pool.pooled()
