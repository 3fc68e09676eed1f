"""What raised a score and what lowered it, in plain words."""

from dataclasses import dataclass
from functools import cache

from oracy.core.result import Result
from oracy.scoring.default import NAME, DefaultModel

MOST = 4  # of each
LEAST_SHARE = 0.08  # of the largest influence
PLAIN = {
    "mean_word_score": "How clearly each word was said",
    "acoustic_score": "How well the sounds fit the words",
    "recogniser_confidence": "How easy the words were to recognise",
    "phonation_time_ratio": "Time spent speaking, not pausing",
    "syllable_rate": "Speed of speech",
    "long_pauses_per_word": "Number of long pauses",
    "fillers_per_word": "Number of ums and uhs",
    "repetitions_per_word": "Number of repeated words",
    "pitch_range": "Range of the voice",
    "pitch_movement": "Rise and fall of the voice",
    "stress_contrast": "Contrast of strong and weak syllables",
    "mean_stress_interval": "Pace of the stressed syllables",
    "stress_interval_deviation": "Steadiness of rhythm",
    "vowel_duration_shift": "Length of the vowels",
    "language_profile": "Grammar and choice of words",
    "common_type_count": "Number of different words",
    "repeated_passage_share": "Passages said twice",
    "misplaced_word_share": "Words out of place",
}


@dataclass(frozen=True)
class Influence:
    name: str
    points: float


def influences_on(result: Result) -> tuple[list[Influence], list[Influence]]:
    """Those that raised it and those that lowered it. Some kinds of trained model show none."""
    if result.explanation is None:
        return [], []
    points = result.explanation.features
    if result.model == NAME and result.analysis:
        points = _default_model().influences(result.analysis, result.features)
    ranked = sorted(points.items(), key=lambda pair: -abs(pair[1]))
    found = [
        Influence(PLAIN.get(name, name.removeprefix("trait_").replace("_", " ").capitalize()), part)
        for name, part in ranked
        if abs(part) > LEAST_SHARE * abs(ranked[0][1])
    ]
    raised, lowered = ([one for one in found if sign * one.points > 0] for sign in (1, -1))
    return raised[:MOST], lowered[:MOST]


@cache
def _default_model() -> DefaultModel:
    return DefaultModel.load()
