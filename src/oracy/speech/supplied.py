"""Timing a person's transcript, in place of recognition."""

from collections.abc import Iterable, Iterator

from more_itertools import batched, mark_ends

from oracy.core.errors import UnreadableError
from oracy.core.units import FRAME_RATE
from oracy.speech.align import Alignment, align
from oracy.speech.hearing import Hearing
from oracy.speech.text import slots_of_text

WINDOWS = 4  # aligned at once; the cost grows with the square of this
MOST_WORDS_PER_SECOND = 7
# A beginner can garble most of one sentence, but hardly half of a whole answer.
LEAST_WORDS_TO_JUDGE = 12
LEAST_SHARE_FOUND = 0.5


def place_transcript(text: str, windows: Iterable[Hearing]) -> Iterator[tuple[Hearing, Alignment]]:
    slots = slots_of_text(text)
    if not slots:
        raise UnreadableError("The transcript holds no words. Correct it, or leave its cell empty.")
    done = found = 0
    for _, is_last, batch in mark_ends(batched(windows, WINDOWS)):
        hearing = Hearing.join(batch)
        room = 1 + len(hearing.frames) * MOST_WORDS_PER_SECOND // FRAME_RATE
        alignment = align(slots[done : done + room], hearing.aligner, to_end=is_last)
        done += len({word.slot for word in alignment.words})
        found += len({word.slot for word in alignment.words if word.located})
        yield hearing, alignment
        mostly_missing = done >= LEAST_WORDS_TO_JUDGE and found < LEAST_SHARE_FOUND * done
        if is_last and (mostly_missing or done < len(slots)):
            raise UnreadableError(
                f"The transcript does not match the recording: only {found} of its {len(slots)} "
                "words were heard. Check that they belong together."
            )
