"""Stress, loudness and pitch, measured without Brazil's model."""

from functools import partial
from itertools import pairwise
from statistics import median

import numpy as np

from oracy.core.analysis import Analysis
from oracy.core.phones import UNSTRESSED
from oracy.core.statistics import mean, mean_deviation, standard_deviation
from oracy.core.units import Floats
from oracy.core.words import Syllable
from oracy.features.registry import CHEN_2018, LOUKINA_2017, ORACY, Construct, feature

LEAST_VOICED_FRAMES = 10

prosody = partial(feature, Construct.PROSODY)


def _energy(response: Analysis, syllable: Syllable) -> float:
    """Loudness and length together: the nucleus's total energy, in dB."""
    power = 10 ** (response.levels[syllable.nucleus.frames] / 10)
    return float(10 * np.log10(power.sum()))


def _stressed(response: Analysis) -> list[int]:
    """Syllables with the dictionary's primary stress and at least the median energy."""
    energies = [_energy(response, syllable) for syllable in response.syllables]
    typical = median(energies) if energies else 0.0
    pairs = enumerate(zip(response.syllables, energies, strict=True))
    return [
        at for at, (syllable, energy) in pairs if syllable.has_primary_stress and energy >= typical
    ]


def _syllables_apart(response: Analysis) -> list[float]:
    return [later - earlier for earlier, later in pairwise(_stressed(response))]


def _seconds_apart(response: Analysis) -> list[float]:
    onsets = [response.syllables[at].nucleus.start for at in _stressed(response)]
    return [later - earlier for earlier, later in pairwise(onsets)]


@prosody(unit="s", better="lower", alias="stretimemean", source=LOUKINA_2017)
def mean_stress_interval(response: Analysis) -> float | None:
    """Mean time from one stressed vowel to the next. A syllable is stressed if it has the
    dictionary's primary stress and at least the response's median energy."""
    return mean(_seconds_apart(response))


@prosody(unit="s", better="lower", alias="stretimemdev", source=LOUKINA_2017)
def stress_interval_deviation(response: Analysis) -> float | None:
    """Mean absolute deviation of the times between stressed vowels."""
    return mean_deviation(_seconds_apart(response))


@prosody(unit="syllables", better="lower", alias="stresyllmean", source=LOUKINA_2017)
def mean_stress_distance(response: Analysis) -> float | None:
    """Mean number of syllables from one stressed syllable to the next."""
    return mean(_syllables_apart(response))


@prosody(unit="syllables", better="lower", alias="stresyllmdev", source=CHEN_2018)
def stress_distance_deviation(response: Analysis) -> float | None:
    """Mean absolute deviation of the numbers of syllables between stressed syllables."""
    return mean_deviation(_syllables_apart(response))


@prosody(unit="dB", better="higher", source=ORACY)
def stress_contrast(response: Analysis) -> float | None:
    """Mean energy of the vowels that the dictionary stresses, less that of those it does not."""
    strong = mean(_energy(response, s) for s in response.syllables if s.has_primary_stress)
    weak = mean(_energy(response, s) for s in response.syllables if s.stress == UNSTRESSED)
    return None if strong is None or weak is None else strong - weak


@prosody(unit="dB", better="higher", alias="powstddev", source=CHEN_2018)
def power_sd(response: Analysis) -> float | None:
    """Standard deviation of the level of the frames within words."""
    return standard_deviation(response.levels[response.in_words].tolist())


def _spread(semitones: Floats, percentile: float) -> float | None:
    voiced = semitones[~np.isnan(semitones)]
    if len(voiced) < LEAST_VOICED_FRAMES:
        return None
    low, high = np.percentile(voiced, [percentile, 100 - percentile])
    return float(high - low)


@prosody(unit="semitones", better="higher", alias="pitdeltanorm", source=CHEN_2018)
def pitch_range(response: Analysis) -> float | None:
    """Distance from the 5th to the 95th percentile of pitch within words."""
    return _spread(response.semitones, 5)


@prosody(unit="semitones", better="higher", source=ORACY)
def pitch_iqr(response: Analysis) -> float | None:
    """Interquartile range of pitch within words."""
    return _spread(response.semitones, 25)


@prosody(unit="semitones", better="higher", source=ORACY)
def pitch_movement(response: Analysis) -> float | None:
    """Mean change in pitch from one voiced syllable to the next."""
    pitches = [response.pitch_of(syllable.nucleus) for syllable in response.syllables]
    voiced = [pitch for pitch in pitches if pitch is not None]
    return mean(abs(later - earlier) for earlier, later in pairwise(voiced))
