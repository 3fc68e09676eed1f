"""The training material that the heads share, so that each take is recognised once."""

from recipes.corpora import Folders
from recipes.takes import Plan, by_speaker, word_boundaries
from recipes.teacher import lessons


def native_plans(folders: Folders, *, held_out: bool = False) -> list[Plan]:
    """LibriSpeech as it is, and again through other channels, voices and pauses."""
    taught = lessons(folders)
    clips = [clip for clip in folders.librispeech(held_out=held_out) if clip.id in taught]
    plans = [Plan(f"native-{n}", group) for n, group in enumerate(by_speaker(clips, 6))]
    for n, group in enumerate(by_speaker(clips, 6, seed="degraded")):
        pauses_at = word_boundaries(group, taught)
        plans.append(Plan(f"native-degraded-{n}", group, n % 6 > 0, n % 2 == 0, pauses_at))
    return plans


def native_sample(folders: Folders) -> list[Plan]:
    """Enough native speech to anchor the top of a scale, and too little to swamp the ratings."""
    return native_plans(folders)[::5]


def learner_plans(folders: Folders) -> dict[str, list[Plan]]:
    """speechocean762's training sentences alone, and joined into answers in three ways."""
    clips, taught = folders.speechocean("train"), lessons(folders)

    def groups(seed: str) -> enumerate[list]:
        return enumerate(by_speaker(clips, 10, seed))

    return {
        "alone": [Plan(clip.id, [clip]) for clip in clips],
        "degraded": [Plan(f"degraded-{n}", group, n % 8 > 0) for n, group in groups("degraded")],
        "revoiced": [
            Plan(f"revoiced-{n}", group, n % 4 == 0, True)
            for n, group in groups("voice")
            if n % 2 == 0
        ],
        "paused": [
            Plan(f"paused-{n}", group, n % 4 == 0, False, word_boundaries(group, taught))
            for n, group in groups("paused")
            if n % 2 == 0
        ],
    }
