"""Takes as the recogniser hears them, cut back into the sentences that were rated."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, partial
from typing import TypeVar

import numpy as np
from joblib import Parallel, delayed

from oracy.audio.pitch import PitchTracker
from oracy.audio.windows import Recording
from oracy.core.units import FRAME_RATE, Floats
from oracy.pipeline.listener import align_recording
from oracy.speech.align import Alignment
from oracy.speech.hearing import Hearing
from recipes.corpora import Clip, Folders
from recipes.remembering import remembering_recogniser
from recipes.takes import Plan

T = TypeVar("T")


@dataclass(frozen=True)
class Sentence:
    """One clip within a take. Times, pitch and levels are the whole take's."""

    clip: Clip
    hearing: Hearing
    recognised: Alignment
    pitch: Floats
    levels: Floats


@cache
def _tracker() -> PitchTracker:
    return PitchTracker(threads=1)


def sentences(plan: Plan, folders: Folders) -> list[Sentence]:
    found = folders.remember(f"sentences/{plan.name}", lambda: list(_listen(plan, folders)))
    return [replace(s, hearing=_with_states(s.hearing, np.float32)) for s in found]


def over_plans(
    work: Callable[[Plan, Folders], list[T]], plans: Sequence[Plan], folders: Folders
) -> list[T]:
    """Everything that `work` finds in each plan, on all cores."""
    found = Parallel(n_jobs=-1)(delayed(partial(work, plan, folders))() for plan in plans)
    return [item for items in found for item in items]


def _listen(plan: Plan, folders: Folders) -> Iterator[Sentence]:
    take = plan.record(folders)
    recording = Recording.of(take.samples)
    pitch = _tracker().track(recording)
    passages = list(align_recording(remembering_recogniser(folders), recording, pitch))
    if not passages:
        return
    hearing, whole, offset = Hearing.join([part for part, _ in passages]), Alignment(), 0
    for part, alignment in passages:
        moved = _moved(alignment, offset)
        whole = Alignment(whole.words + moved.words, whole.strays + moved.strays)
        offset += len(part.frames)
    for index, clip in enumerate(take.clips):
        length = take.starts[index + 1] - take.starts[index]
        times = np.array([take.time(index, 0), take.time(index, length, ending=True)])
        rows = slice(*np.searchsorted(hearing.frames, times * FRAME_RATE).tolist())
        own = Hearing(*(getattr(hearing, field.name)[rows] for field in fields(Hearing)))
        inside = _moved(_within(whole, rows), -rows.start)
        if inside.words:
            yield Sentence(clip, _with_states(own, np.float16), inside, pitch, recording.levels)


def _within(alignment: Alignment, rows: slice) -> Alignment:
    def holds(span: slice) -> bool:
        return rows.start <= span.start and span.stop <= rows.stop

    words = [word for word in alignment.words if holds(word.frames)]
    return Alignment(words, list(filter(holds, alignment.strays)))


def _moved(alignment: Alignment, rows: int) -> Alignment:
    return Alignment(
        [
            replace(word, edges=tuple(edge + rows for edge in word.edges))
            for word in alignment.words
        ],
        [slice(stray.start + rows, stray.stop + rows) for stray in alignment.strays],
    )


def _with_states(hearing: Hearing, precision: type) -> Hearing:
    return replace(hearing, states=hearing.states.astype(precision))
