"""Word boundaries beside PocketSphinx's, and spliced pauses, on unseen native speakers."""

from difflib import SequenceMatcher

import numpy as np

from benchmarks.outputs import scored, scored_clips
from oracy import Result
from oracy.core.units import SAMPLE_RATE
from recipes.corpora import Folders
from recipes.takes import seeded, splice
from recipes.teacher import Lesson, lessons

PAUSES = (0.2, 0.3, 0.5, 1.0, 2.0, 3.0)
SPLICED_CLIPS = 60
ROOM_LEVEL = 0.005  # of the speech's


def boundary_errors(lesson: Lesson, result: Result) -> list[float]:
    texts = [name for name, *_ in lesson.words], [word.text.lower() for word in result.words]
    return [
        abs(ours - theirs)
        for first, second, size in SequenceMatcher(None, *texts, False).get_matching_blocks()
        for (_, *times), word in zip(
            lesson.words[first:][:size], result.words[second:], strict=False
        )
        for ours, theirs in zip((word.start, word.end), times, strict=True)
    ]


def joints(lesson: Lesson) -> list[float]:
    """Where one word runs straight into the next, every sixth word."""
    pairs = zip(lesson.words[2::6], lesson.words[3::6], strict=False)
    return [start for (_, _, end), (_, start, _) in pairs if abs(start - end) < 0.001]


def pause_errors(spliced: list[tuple[float, float]], result: Result) -> list[float]:
    """A pause that is missed counts its whole length."""
    errors, added = [], 0.0
    for at, length in spliced:
        middle = at + added + length / 2
        found = sum(p.duration for p in result.analysis.pauses if p.start < middle < p.end)
        errors.append(abs(found - length))
        added += length
    return errors


def summary(errors: list[float]) -> str:
    median, most = 1000 * np.percentile(errors, [50, 90])
    return f"median {median:.0f} ms, 90th percentile {most:.0f} ms, n = {len(errors)}"


def main(folders: Folders) -> None:
    taught, clips = lessons(folders), folders.librispeech(held_out=True)[::2]
    pairs = zip(clips, scored_clips(folders, clips), strict=True)
    errors = [
        e
        for clip, result in pairs
        if clip.id in taught
        for e in boundary_errors(taught[clip.id], result)
    ]
    print("Word boundaries:", summary(errors))
    random, plans, recordings = seeded("pauses"), [], []
    for clip in random.choice([c for c in clips if c.id in taught], SPLICED_CLIPS, replace=False):
        samples = clip.samples()
        plans.append([(at, random.choice(PAUSES)) for at in joints(taught[clip.id])])
        level = ROOM_LEVEL * samples.std()
        rooms = [(at, random.normal(0, level, round(n * SAMPLE_RATE))) for at, n in plans[-1]]
        recordings.append(splice(samples, rooms).astype(np.float32))
    pairs = zip(plans, scored(folders, recordings), strict=True)
    print("Spliced pauses:", summary([e for pair in pairs for e in pause_errors(*pair)]))


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
