"""Timed words, and their syllables and phones."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from oracy.core.phones import PRIMARY, STRESS_MARKS, is_vowel
from oracy.core.units import FRAME_RATE, Seconds


@dataclass(frozen=True)
class Span:
    start: Seconds
    end: Seconds

    @property
    def duration(self) -> Seconds:
        # Rounded, so that half a second is never 0.49999 to a threshold.
        return round(self.end - self.start, 6)

    @property
    def frames(self) -> slice:
        return slice(round(self.start * FRAME_RATE), round(self.end * FRAME_RATE))


@dataclass(frozen=True)
class Phone(Span):
    expected: str
    heard: str  # empty where the phone was left out
    score: float | None = None  # 0-100

    @property
    def is_vowel(self) -> bool:
        return is_vowel(self.expected)


@dataclass(frozen=True)
class Syllable(Span):
    phones: tuple[Phone, ...]
    stress: int  # the dictionary's

    @property
    def text(self) -> str:
        return STRESS_MARKS[self.stress] + "".join(phone.expected for phone in self.phones)

    @property
    def nucleus(self) -> Span:
        """The vowel, or the whole of a syllable such as "mm"."""
        return next((phone for phone in self.phones if phone.is_vowel), self)

    @property
    def has_primary_stress(self) -> bool:
        return self.stress == PRIMARY


class Kind(StrEnum):
    WORD = "word"
    FILLER = "filler"
    REPETITION = "repetition"  # every saying but the last
    REPAIR = "repair"  # the abandoned part


@dataclass(frozen=True)
class Word(Span):
    text: str
    syllables: tuple[Syllable, ...]
    kind: Kind = Kind.WORD
    pronunciation: float | None = None  # 0-100
    mispronounced: bool = False
    located: bool = True  # False for a supplied word that the audio does not hold
    # Sums over the word's frames of the log posterior of its phones, under each phone head.
    native_log_likelihood: float = 0.0
    acoustic_log_likelihood: float = 0.0
    log_probability: float | None = None  # the decoder's; None where it did not write the word
    interrupted: bool = False  # whether the speaker stops here, to say something again
    ends_clause: bool = False  # or a fragment, or gives way to a clause inside its own
    grammar_error: str | None = None  # its kind

    @property
    def phones(self) -> list[Phone]:
        return [phone for syllable in self.syllables for phone in syllable.phones]

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "start": self.start if self.syllables else None,  # typed, with no recording
            "end": self.end if self.syllables else None,
            "kind": self.kind.value,
            "interrupted": self.interrupted,
            "ends_clause": self.ends_clause,
            "grammar_error": self.grammar_error,
            "pronunciation": self.pronunciation,
            "mispronounced": self.mispronounced,
            "located": self.located,
            "syllables": [{"text": s.text, "start": s.start, "end": s.end} for s in self.syllables],
            "phones": [dict(vars(phone)) for phone in self.phones],
        }
