"""Timing a person's transcript, in place of recognition."""

from collections.abc import Iterable, Iterator

from more_itertools import batched, mark_ends

from oracy.core.errors import UnreadableError
from oracy.core.units import FRAME_RATE
from oracy.speech.align import Alignment, align
from oracy.speech.hearing import Hearing
from oracy.speech.text import slots_of_text
from oracy.speech.witness import fit

WINDOWS = 3  # aligned at once; the cost grows with the square of this
MOST_WORDS_PER_SECOND = 7
# In speechocean762's training split, the lowest-rated speaker's own text has 38% of its words heard
# and covers 62% of the speech. Other speakers' texts have at most 24% heard. One sentence can be
# garbled whole, so short answers are not judged.
HEARD_FIT = -2.5
LEAST_SHARE_HEARD, LEAST_WORDS_TO_JUDGE = 0.3, 20
LEAST_SHARE_COVERED, LEAST_SPEECH_TO_JUDGE = 0.45, 15 * FRAME_RATE


def place_transcript(text: str, windows: Iterable[Hearing]) -> Iterator[tuple[Hearing, Alignment]]:
    slots = slots_of_text(text)
    done = heard = speech = covered = 0
    for _, is_last, batch in mark_ends(batched(windows, WINDOWS)):
        hearing = Hearing.join(batch)
        room = 1 + len(hearing.frames) * MOST_WORDS_PER_SECOND // FRAME_RATE
        alignment = align(slots[done : done + room], hearing.aligner, to_end=is_last)
        words, is_speech = alignment.words, hearing.is_speech
        done += len({word.slot for word in words})
        heard += len({w.slot for w in words if w.located and fit(w, hearing) > HEARD_FIT})
        speech += int(is_speech.sum())
        covered += sum(int(is_speech[word.frames].sum()) for word in words)
        yield hearing, alignment
        unheard = done >= LEAST_WORDS_TO_JUDGE and heard < LEAST_SHARE_HEARD * done
        if is_last and (unheard or done < len(slots)):
            raise UnreadableError(
                f"The transcript does not match the recording: only {heard} of its {len(slots)} "
                "words were heard. Check that they belong together."
            )
    if speech >= LEAST_SPEECH_TO_JUDGE and covered < LEAST_SHARE_COVERED * speech:
        raise UnreadableError(
            f"The transcript covers only {covered / speech:.0%} of the speech. "
            "Complete it, or leave its cell empty."
        )
