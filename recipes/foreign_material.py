"""English and other speech, through the same channels, so that no filter can learn the channel."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oracy.core.units import Floats
from recipes import augment
from recipes.corpora import Clip, Folders
from recipes.takes import by_speaker, noises, seeded

ENGLISH = "en_us"
# The paper's ten, with English first.
MODELLED = (
    ENGLISH,
    "fa_ir",
    "fr_fr",
    "de_de",
    "ja_jp",
    "ko_kr",
    "cmn_hans_cn",
    "es_419",
    "ta_in",
    "vi_vn",
)
CHANNELS = ("clean", "telephone", "degraded")
SENTENCES = 5  # of a learner, in one take


@dataclass(frozen=True)
class Sample:
    clips: Sequence[Clip]
    language: str
    channel: str

    def samples(self, folders: Folders) -> Floats:
        sound = np.concatenate([clip.samples() for clip in self.clips])
        if self.channel == "degraded":
            return augment.degrade(sound, noises(folders), seeded(self.clips[0].id))
        return augment.telephone(sound) if self.channel == "telephone" else sound


def is_tested(language: str) -> bool:
    """FLEURS names no speakers, so a third of its languages are kept out of training whole."""
    return language not in MODELLED and zlib.crc32(language.encode()) % 3 == 0


def fleurs(folders: Folders, *, tested: bool) -> list[Sample]:
    """Training has the modelled languages whole, and two clips of each other one."""
    found = []
    clips = [clip for clip in folders.clips("fleurs") if clip.row["lang"] != ENGLISH]
    for language in dict.fromkeys(clip.row["lang"] for clip in clips):
        own = [clip for clip in clips if clip.row["lang"] == language]
        if is_tested(language) == tested:
            found += own if tested or language in MODELLED else own[:2]
    return [Sample([clip], clip.row["lang"], CHANNELS[n % 3]) for n, clip in enumerate(found)]


def english(folders: Folders) -> list[Sample]:
    """One take of each learner, more of the weakest, and some native speech."""
    groups = list(by_speaker(folders.speechocean("train"), SENTENCES))
    weakest = sorted(groups, key=lambda group: np.mean([float(c.row["total"]) for c in group]))[:40]
    chosen = [*weakest, *(group for group in groups[::4] if group not in weakest)]
    chosen += [[clip] for clip in folders.librispeech(held_out=False)[::30]]
    return [Sample(group, ENGLISH, CHANNELS[n % 3]) for n, group in enumerate(chosen)]


def control(folders: Folders) -> list[Sample]:
    """English from FLEURS's own microphones, which nothing learns from."""
    clips = [clip for clip in folders.clips("fleurs") if clip.row["lang"] == ENGLISH]
    return [Sample([clip], ENGLISH, channel) for clip in clips for channel in CHANNELS[:2]]
