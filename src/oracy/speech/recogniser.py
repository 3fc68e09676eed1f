"""Verbatim recognition: Whisper proposes words, and the phone head bears witness."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from more_itertools import batched

from oracy.audio.windows import Recording
from oracy.core.units import FRAME_RATE
from oracy.engine.decoder import Decoder
from oracy.engine.encoder import DECODING_STRIDE, Encoder, Encoding
from oracy.speech.align import Alignment
from oracy.speech.hearing import Hearing, PhoneHeads
from oracy.speech.text import Slot, slots_of_tokens
from oracy.speech.witness import borne_out

# Whisper writes in the style of the text before. This one names no topic and keeps every stumble.
STYLE = "Umm, so, uh, I I think it's, uh, the the... hmm. Um, and and he, uh, he go, um, there."
ROUNDS = 3  # of decoding what was missed
BATCH = 3  # windows decoded together
# These count frames.
LEAST_SPEECH = round(0.12 * FRAME_RATE)  # in a window, for it to be decoded at all
LEAST_MISSED = round(0.7 * FRAME_RATE)  # of speech with no words, for it to be decoded again
MISSED_MARGIN = round(0.2 * FRAME_RATE)


@dataclass
class _Draft:
    """A window's words so far, and the stretches of it that have been decoded."""

    hearing: Hearing
    slots: list[Slot] = field(default_factory=list)
    alignment: Alignment = field(default_factory=Alignment)
    tried: list[slice] = field(default_factory=list)

    def insert(self, passages: Sequence[tuple[slice, list[Slot]]]) -> None:
        """Add each passage in its place, then keep the words that have speech under them."""
        starts = {word.slot: word.edges[0] for word in self.alignment.words}
        timed = [(start, self.slots[slot]) for slot, start in starts.items()]
        timed += [((at.start + at.stop) / 2, slot) for at, slots in passages for slot in slots]
        self.slots = [slot for _, slot in sorted(timed, key=lambda pair: pair[0])]
        self.tried += [at for at, _ in passages]
        self.alignment = borne_out(self.slots, self.hearing)

    def missed(self) -> list[slice]:
        """Stretches between words that hold much speech, and have not been decoded."""
        edges = [0, *(e for w in self.alignment.words for e in (w.frames.start, w.frames.stop))]
        speech = self.hearing.is_speech
        found = []
        for start, stop in zip(edges[::2], [*edges[1::2], len(speech)], strict=True):
            spoken = np.flatnonzero(speech[start:stop]) + start
            if len(spoken) >= LEAST_MISSED:
                first, last = int(spoken[0]) - MISSED_MARGIN, int(spoken[-1]) + MISSED_MARGIN
                found.append(slice(max(start, first), min(stop, last)))
        return [stretch for stretch in found if stretch not in self.tried]


class Recogniser:
    def __init__(self, encoder: Encoder, decoder: Decoder, heads: PhoneHeads) -> None:
        self._encoder, self._decoder, self._heads = encoder, decoder, heads

    def hear(self, recording: Recording) -> Iterator[tuple[Hearing, Encoding]]:
        """Each window that holds speech."""
        for window in recording.windows:
            encoding = self._encoder.encode(recording.sound(window))
            hearing = self._heads.hear(window, encoding.states)
            if np.count_nonzero(hearing.is_speech) >= LEAST_SPEECH:
                yield hearing, encoding

    def recognise(self, recording: Recording) -> Iterator[tuple[Hearing, Alignment]]:
        """Window by window, so that memory does not grow with the recording."""
        for batch in batched(self.hear(recording), BATCH):
            drafts = [_Draft(hearing) for hearing, _ in batch]
            decoded = self._decoder.decode([encoding for _, encoding in batch], STYLE)
            for draft, one in zip(drafts, decoded, strict=True):
                # Invented words lead up to a loop, so all of that window counts as missed.
                draft.insert([(slice(0, 0), [] if one.looped else slots_of_tokens(one.tokens))])
            for _ in range(ROUNDS):
                for draft in drafts:
                    self._mend(draft, recording)
            for draft, one in zip(drafts, decoded, strict=True):
                yield draft.hearing, replace(draft.alignment, english=one.english)

    def _mend(self, draft: _Draft, recording: Recording) -> None:
        """Each stretch is encoded afresh: on a slice of the window's states, the decoder loops."""
        for missed in batched(draft.missed(), BATCH):
            sounds = [recording.sound(draft.hearing.frames[stretch]) for stretch in missed]
            encodings = [self._encoder.encode(sound, DECODING_STRIDE) for sound in sounds]
            decoded = self._decoder.decode(encodings)
            slots = [slots_of_tokens(one.tokens) for one in decoded]
            draft.insert(list(zip(missed, slots, strict=True)))
