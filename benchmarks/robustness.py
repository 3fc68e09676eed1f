"""What should move a trait and what should not, on `dev` sentences joined into answers."""

from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.outputs import scored, scored_clips
from benchmarks.traits import values
from oracy import Result
from oracy.core.units import SAMPLE_RATE, Floats
from recipes import augment
from recipes.corpora import RATING_OF, Clip, Folders
from recipes.takes import by_speaker, seeded, splice

SENTENCES = 14  # about a minute
SPEAKERS, CHANGED_SPEAKERS = slice(None, None, 2), slice(None, None, 3)


def joined_groups(folders: Folders) -> list[list[Clip]]:
    """One for each speaker."""
    return [g for g in by_speaker(folders.speechocean("dev"), SENTENCES) if len(g) == SENTENCES]


def with_pauses(samples: Floats, result: Result) -> Floats:
    """0.8 s of silence before every third word."""
    silence = np.zeros(round(0.8 * SAMPLE_RATE), np.float32)
    return splice(samples, [(word.start, silence) for word in result.words[2::3]])


def with_noise(snr_db: float, samples: Floats) -> Floats:
    hiss = seeded("hiss").standard_normal(len(samples), np.float32)
    return augment.add_noise(samples, hiss, snr_db)


CHANGES: dict[str, Callable[[Floats], Floats]] = {
    "resynthesised, unchanged": partial(augment.shift_voice, pitch=1, formants=1),
    "pitch x1.25, formants x1.1": partial(augment.shift_voice, pitch=1.25, formants=1.1),
    "pitch x0.8, formants x0.9": partial(augment.shift_voice, pitch=0.8, formants=0.9),
    "flat pitch": partial(augment.shift_voice, pitch=1, formants=1, melody=0.001),
    "8 kHz mu-law": augment.telephone,
    "white noise, 15 dB down": partial(with_noise, 15),
}


def table(results: list[Result]) -> np.ndarray:
    return np.column_stack([values(results, trait) for trait in RATING_OF])


def report(name: str, moves: np.ndarray) -> None:
    cells = (f"{np.nanmean(m):+.1f} ({np.nanmax(np.abs(m)):.1f})" for m in moves.T)
    print(f"| {name} | {' | '.join(cells)} | {np.isfinite(moves[:, 0]).sum()} |")


def main(folders: Folders) -> None:
    clips = folders.speechocean("dev")
    alone = dict(zip([c.id for c in clips], scored_clips(folders, clips), strict=True))
    groups = joined_groups(folders)[SPEAKERS]
    answers = [np.concatenate([clip.samples() for clip in group]) for group in groups]
    joined = scored(folders, answers)
    means = [np.nanmean(table([alone[clip.id] for clip in group]), axis=0) for group in groups]
    print(f"Mean move (largest move) | {' | '.join(RATING_OF)} | speakers")
    report("joined, from the sentences' mean", table(joined) - means)
    answers, joined = answers[CHANGED_SPEAKERS], joined[CHANGED_SPEAKERS]
    changed = {name: map(change, answers) for name, change in CHANGES.items()}
    changed["pauses inserted"] = map(with_pauses, answers, joined)
    for name, recordings in changed.items():
        report(name, table(scored(folders, recordings)) - table(joined))


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
