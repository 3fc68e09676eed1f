"""Everything that listening to a response, and reading it, finds out."""

import math
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

from oracy.core.phones import SILENCE
from oracy.core.syntax import Sentence
from oracy.core.units import Floats, Seconds
from oracy.core.words import Kind, Span, Syllable, Word

SHORTEST_PAUSE: Seconds = 0.145  # Loukina et al. 2017, section 3.4
LEAST_SPEAKING_TIME: Seconds = 1.0
LEAST_PHONATION_TIME: Seconds = 0.5  # two grunts a second apart are not a second of speech
OCTAVE_ERROR = 11  # semitones from the median, past which a frame is creak or a tracking error


def _no_values() -> Floats:
    return np.zeros(0, np.float32)


@dataclass(frozen=True)
class Task:
    """The words of what was asked, and of any passage that it is based on."""

    prompt: tuple[str, ...] = ()
    source: tuple[str, ...] = ()


@dataclass(frozen=True)
class Window(Span):
    """A stretch that the speech model heard at one go."""

    english: float | None  # its chance that the language is; None under a supplied transcript


@dataclass(frozen=True, eq=False)
class Analysis:
    """The costly part of scoring. Features, filters and models read this and never the audio."""

    duration: Seconds
    words: tuple[Word, ...]
    unclear: tuple[Span, ...] = ()  # speech in which no word was recognised
    pitch: Floats = field(default_factory=_no_values)  # Hz for each frame, 0 where unvoiced
    levels: Floats = field(default_factory=_no_values)  # dB for each frame, from the speech level
    states: Floats = field(default_factory=_no_values)  # the encoder's, pooled over the speech
    clipping: float = 0.0  # the share of loud samples that lie near the peak
    sounds: bytes = b""  # for each frame, the likeliest class of phone, whatever the words
    windows: tuple[Window, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    task: Task = Task()  # it never shapes the rest

    @property
    def has_audio(self) -> bool:
        """Without it the words were typed, and have no times or sounds."""
        return len(self.levels) > 0

    @cached_property
    def fluent_words(self) -> list[Word]:
        """Without fillers, repetitions and abandoned words."""
        return [word for word in self.words if word.kind is Kind.WORD]

    @cached_property
    def fluent_texts(self) -> list[str]:
        return [word.text for word in self.fluent_words]

    @cached_property
    def spoken_words(self) -> list[Word]:
        """Every word but the fillers."""
        return [word for word in self.words if word.kind is not Kind.FILLER]

    @cached_property
    def timed_words(self) -> list[Word]:
        """The spoken words whose sound can be measured."""
        return [word for word in self.spoken_words if word.located]

    @cached_property
    def fillers(self) -> list[Word]:
        return [word for word in self.words if word.kind is Kind.FILLER]

    @cached_property
    def syllables(self) -> list[Syllable]:
        return [syllable for word in self.timed_words for syllable in word.syllables]

    @cached_property
    def pauses(self) -> list[Span]:
        """Silences between the first word and the last."""
        if not self.words:
            return []
        inside = [s for s in self.unclear if self.words[0].start < s.start < self.words[-1].end]
        sounds = sorted([*self.words, *inside], key=lambda span: span.start)
        gaps = [Span(before.end, after.start) for before, after in pairwise(sounds)]
        return [gap for gap in gaps if gap.duration > SHORTEST_PAUSE]

    @cached_property
    def pauses_within_clauses(self) -> list[Span]:
        words, starts = self.fluent_words, [word.start for word in self.fluent_words]
        placed = ((pause, bisect_left(starts, pause.end)) for pause in self.pauses)
        return [pause for pause, n in placed if 0 < n < len(words) and not words[n - 1].ends_clause]

    @cached_property
    def chunks(self) -> list[list[Word]]:
        """Runs of spoken words with no pause, filler or unclear speech inside."""
        chunks: list[list[Word]] = []
        for word in self.spoken_words:
            if not chunks or word.start - chunks[-1][-1].end > SHORTEST_PAUSE:
                chunks.append([])
            chunks[-1].append(word)
        return chunks

    @property
    def speaking_time(self) -> Seconds:
        """From the start of the first word to the end of the last."""
        return Span(self.words[0].start, self.words[-1].end).duration if self.words else 0.0

    @property
    def pause_time(self) -> Seconds:
        return sum(pause.duration for pause in self.pauses)

    @property
    def phonation_time(self) -> Seconds:
        """Speaking time without the pauses."""
        return self.speaking_time - self.pause_time

    @property
    def has_delivery(self) -> bool:
        """Whether there is speech enough to judge how it sounds."""
        return (
            self.speaking_time >= LEAST_SPEAKING_TIME
            and self.phonation_time >= LEAST_PHONATION_TIME
        )

    @cached_property
    def in_words(self) -> NDArray[np.bool_]:
        """Which frames lie within spoken words."""
        inside = np.zeros(len(self.levels), bool)
        for word in self.timed_words:
            inside[word.frames] = True
        return inside

    @cached_property
    def in_speech(self) -> NDArray[np.bool_]:
        """Which frames sound like speech, whether or not a word was recognised in them."""
        return np.asarray(np.frombuffer(self.sounds, np.uint8) != SILENCE)

    @cached_property
    def semitones(self) -> Floats:
        """Pitch from the speaker's median, for each frame. NaN outside voiced frames of words."""
        voiced = self.in_words & (self.pitch > 0)
        semitones = np.full(len(self.pitch), np.nan, np.float32)
        if voiced.any():
            semitones[voiced] = 12 * np.log2(self.pitch[voiced] / np.median(self.pitch[voiced]))
            semitones[np.abs(semitones) > OCTAVE_ERROR] = np.nan
        return semitones

    def contour(self, span: Span) -> list[float]:
        """The semitones of the span's voiced frames."""
        return [value for value in self.semitones[span.frames].tolist() if not math.isnan(value)]

    def pitch_of(self, span: Span) -> float | None:
        contour = self.contour(span)
        return median(contour) if contour else None
