"""Filled pauses, repetitions and false starts."""

from functools import partial
from itertools import groupby

from oracy.core.analysis import Analysis
from oracy.core.statistics import mean, ratio
from oracy.core.words import Kind
from oracy.features.registry import CHEN_2018, JOHNSON_2016, ORACY, Construct, feature

fluency = partial(feature, Construct.FLUENCY, better="lower")


@fluency(unit="fillers", alias="numdff", source=CHEN_2018, needs_audio=False)
def filler_count(response: Analysis) -> float | None:
    """Filled pauses: uh, um and mm."""
    return len(response.fillers)


@fluency(unit="1/s", alias="dpsec", source=JOHNSON_2016)
def fillers_per_second(response: Analysis) -> float | None:
    """Filled pauses over speaking time."""
    return ratio(len(response.fillers), response.speaking_time)


@fluency(unit="1/word", source=CHEN_2018, needs_audio=False)
def fillers_per_word(response: Analysis) -> float | None:
    """Filled pauses over words."""
    return ratio(len(response.fillers), len(response.fluent_words))


@fluency(unit="s", source=JOHNSON_2016)
def mean_filler_duration(response: Analysis) -> float | None:
    """Mean duration of the filled pauses."""
    return mean(filler.duration for filler in response.fillers)


def _runs(response: Analysis, kind: Kind) -> int:
    return sum(found is kind for found, _ in groupby(word.kind for word in response.spoken_words))


@fluency(unit="repetitions", alias="numrep", source=CHEN_2018, needs_audio=False)
def repetition_count(response: Analysis) -> float | None:
    """Places where a word or phrase is said again at once. Three sayings count as one place."""
    return _runs(response, Kind.REPETITION) if len(response.spoken_words) > 1 else None


@fluency(unit="1/word", alias="repfreq", source=CHEN_2018, needs_audio=False)
def repetitions_per_word(response: Analysis) -> float | None:
    """Repetitions over words."""
    return ratio(repetition_count(response), len(response.fluent_words))


@fluency(unit="1/word", source=ORACY, needs_audio=False)
def false_starts_per_word(response: Analysis) -> float | None:
    """Places where words are abandoned or broken off, over words."""
    return ratio(_runs(response, Kind.REPAIR), len(response.fluent_words))
