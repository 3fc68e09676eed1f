"""Forced alignment that lets the recording overrule the text.

A word that nothing supports can be skipped, and speech that no word explains is set aside, so a
bad word does not drag its neighbours. For recognised text the path may also go back over words,
which restores the repetitions and false starts that Whisper tidies away.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from oracy.core.phones import CLASS_OF, CLASSES, SILENCE, Pronunciation
from oracy.core.units import Floats
from oracy.speech.text import Slot
from oracy.speech.variants import accepted
from oracy.speech.viterbi import Network, Visit

STRAY = len(CLASSES)  # a column for any speech at all
# Costs are in nats of the aligner's log posterior, and were set on training data.
WORST_FRAME = 10.0
STRAY_FRAME = 2.5
STRAY_ENTRY = 10.0
SILENCE_ENTRY = 2.0
VARIANT = 1.0  # so that the commonest pronunciation wins a tie
SKIP, SKIP_PER_PHONE = 12.0, 5.0
SKIP_FILLER = 0.0
REPEAT = 7.0
FALSE_START = 32.0
LONGEST_REPEAT = 3  # words
LONGEST_FALSE_START = 5  # phones


@dataclass(frozen=True)
class Placed:
    """A word in the recording. Its phones lie between its edges, which count frames."""

    text: str
    sounds: Pronunciation
    edges: tuple[float, ...]
    slot: int
    log_probability: float | None = None
    located: bool = True  # a skipped word shares one frame among its phones

    @property
    def frames(self) -> slice:
        return slice(int(self.edges[0]), int(self.edges[-1]))

    @property
    def phone_frames(self) -> list[slice]:
        return [slice(int(start), math.ceil(end)) for start, end in pairwise(self.edges)]


@dataclass(frozen=True)
class Alignment:
    words: list[Placed] = field(default_factory=list)
    strays: list[slice] = field(default_factory=list)  # frames of speech with no word
    english: float | None = None  # the decoder's chance that the language is, if it wrote the words


def align(
    slots: Sequence[Slot], log_posteriors: Floats, *, restarts: bool = False, to_end: bool = True
) -> Alignment:
    """Place the slots in order. Unless `to_end`, as many of them as the frames hold."""
    lattice = _Lattice(slots, restarts=restarts)
    floored = np.maximum(log_posteriors, -WORST_FRAME)
    stray = floored[:, :SILENCE].max(axis=1, keepdims=True) - STRAY_FRAME
    ends = {
        junction: (len(slots) - done) * 4 * SKIP * to_end
        for done, junction in enumerate(lattice.junctions)
    }
    path = lattice.network.best_path(np.hstack([floored, stray]), lattice.junctions[0], ends)
    return lattice.read(path)


class _Role(NamedTuple):
    """What a state stands for: one phone of a word, or (phone is None) the skipping of it."""

    slot: int
    text: str
    sounds: Pronunciation
    phone: int | None


class _Lattice:
    def __init__(self, slots: Sequence[Slot], *, restarts: bool) -> None:
        self.network = Network()
        self.junctions = [self._gap() for _ in range(len(slots) + 1)]
        self._slots = slots
        self._roles: dict[int, _Role] = {}
        for index, slot in enumerate(slots):
            for reading in slot.readings:
                inner = [self._gap() for _ in reading[1:]]
                joints = pairwise([self.junctions[index], *inner, self.junctions[index + 1]])
                for text, (before, after) in zip(reading, joints, strict=True):
                    self._word(index, text, before, after, restarts and len(slot.readings) == 1)
            self._skip(index)
        if restarts:
            self._repeats()

    def _gap(self) -> int:
        junction = self.network.junction()
        for column, cost in [(SILENCE, SILENCE_ENTRY), (STRAY, STRAY_ENTRY)]:
            self.network.connect(self.network.state(column, junction, cost), junction)
        return junction

    def _word(self, slot: int, text: str, before: int, after: int, false_starts: bool) -> None:
        for rank, sounds in enumerate(accepted(text)):
            state = before
            for at, sound in enumerate(sounds):
                cost = VARIANT if rank and not at else 0.0
                state = self.network.state(CLASS_OF[sound.symbol], state, cost)
                self._roles[state] = _Role(slot, text, sounds, at)
                if false_starts and not rank and 0 < at < min(len(sounds) - 1, LONGEST_FALSE_START):
                    self.network.connect(state, before, FALSE_START)
            self.network.connect(state, after)

    def _skip(self, index: int) -> None:
        words = self._slots[index].readings[0]
        sounds = tuple(sound for word in words for sound in accepted(word)[0])
        cost = SKIP_FILLER if self._slots[index].is_filler else SKIP + SKIP_PER_PHONE * len(sounds)
        state = self.network.state(SILENCE, self.junctions[index], cost)
        self._roles[state] = _Role(index, " ".join(words), sounds, None)
        self.network.connect(state, self.junctions[index + 1])

    def _repeats(self) -> None:
        last_phones = [
            (state, role.slot)
            for state, role in self._roles.items()
            if role.phone == len(role.sounds) - 1
            and self._slots[role.slot].readings == ((role.text,),)
            and not self._slots[role.slot].is_filler
        ]
        for state, slot in last_phones:
            for first in range(max(0, slot + 1 - LONGEST_REPEAT), slot + 1):
                self.network.connect(state, self.junctions[first], REPEAT)

    def read(self, path: list[Visit]) -> Alignment:
        alignment = Alignment()
        said: list[tuple[_Role, list[float]]] = []
        for state, start, end in path:
            role = self._roles.get(state)
            if role is None:
                if self.network.columns[state] == STRAY:
                    alignment.strays.append(slice(start, end))
            elif role.phone is None:
                said.append((role, np.linspace(start, start + 1, len(role.sounds) + 1).tolist()))
            elif role.phone == 0:
                said.append((role, [start, end]))
            else:
                said[-1][1].append(end)
        for (slot, text, sounds, phone), edges in said:
            spoken = sounds[: len(edges) - 1]
            written = text if spoken == sounds else _beginning(text, spoken, len(sounds))
            evidence = self._slots[slot].log_probability
            alignment.words.append(
                Placed(written, spoken, tuple(edges), slot, evidence, phone == 0)
            )
        return alignment


def _beginning(text: str, said: Pronunciation, phones: int) -> str:
    """The share of a word's letters that a false start covers, as in "fav-"."""
    return text[: max(1, min(len(text) - 1, round(len(text) * len(said) / phones)))] + "-"
