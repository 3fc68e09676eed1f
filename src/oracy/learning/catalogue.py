"""Everything that a model can be given: features, traits, and what is learnt from ratings."""

import re

from oracy.core.result import TRAIT_COLUMNS
from oracy.features import FEATURES, Construct
from oracy.features.registry import Direction

OTHER = "other"  # the construct of a user's own feature
_LEARNT = {
    r"poscva(_\d|max)": Construct.GRAMMAR,
    r"(prompt_)?cva(_\d|max)": Construct.CONTENT,
    r"connective_chain_(bleu|distance)": Construct.DISCOURSE,
}
_SUPRASEGMENTAL = """syllable_rate syllable_articulation_rate phonation_time_ratio pauses_per_second
    mean_pause_duration fillers_per_second mean_filler_duration"""
_JOHNSON = """prominent_tone_unit_share low_rise_rate mid_rise_rate low_level_rate low_fall_rate
    mid_fall_rate high_rise_fall_rate high_fall_rise_rate mean_filler_duration syllable_rate
    syllable_articulation_rate"""
SUPRASEGMENTAL = "suprasegmental"
PRESETS = {
    SUPRASEGMENTAL: [
        *_SUPRASEGMENTAL.split(),
        *(name for name, one in FEATURES.items() if one.construct is Construct.INTONATION),
    ],
    "johnson2016": _JOHNSON.split(),
    "traits": list(TRAIT_COLUMNS),
}


def is_learnt(name: str) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in _LEARNT)


def construct_of(name: str) -> str:
    if name in FEATURES:
        return FEATURES[name].construct.value
    learnt = (c.value for pattern, c in _LEARNT.items() if re.fullmatch(pattern, name))
    return TRAIT_COLUMNS.get(name, "").replace("_", " ") or next(learnt, OTHER)


def direction_of(name: str) -> Direction:
    """What theory expects. Likeness to a middle level is neither good nor bad."""
    if name in FEATURES:
        return FEATURES[name].better
    if name in TRAIT_COLUMNS or (is_learnt(name) and name.endswith(("max", "bleu"))):
        return "higher"
    return "lower" if name == "connective_chain_distance" else None


def needs_audio(name: str) -> bool:
    is_delivery = TRAIT_COLUMNS.get(name) not in {None, "language_use"}
    return is_delivery or (name in FEATURES and FEATURES[name].needs_audio)
