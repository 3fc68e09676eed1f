"""The suprasegmental measures that rest on Brazil's model (Johnson et al. 2016)."""

from functools import partial
from itertools import pairwise, product

from oracy.core.analysis import Analysis
from oracy.core.statistics import mean, ratio
from oracy.features.registry import JOHNSON_2016, Construct, feature
from oracy.intonation.tones import Tone
from oracy.intonation.units import Prominence, RelativePitch, ToneUnit, tone_units

intonation = partial(feature, Construct.INTONATION, better=None, source=JOHNSON_2016)


def _prominences(response: Analysis) -> list[Prominence]:
    return [prominence for unit in tone_units(response) for prominence in unit.prominences]


@intonation(unit="syllables", better="higher")
def mean_tone_unit_length(response: Analysis) -> float | None:
    """Mean number of syllables in a tone unit."""
    return mean(len(unit.syllables) for unit in tone_units(response))


@intonation(unit="syllables", better="higher", alias="pace")
def prominences_per_tone_unit(response: Analysis) -> float | None:
    """Mean number of prominent syllables in a tone unit."""
    return mean(len(unit.prominences) for unit in tone_units(response))


@intonation(unit="share", better="lower", alias="space")
def prominent_syllable_share(response: Analysis) -> float | None:
    """The share of syllables that are prominent."""
    return ratio(len(_prominences(response)), len(response.syllables))


@intonation(unit="share", better="higher")
def prominent_tone_unit_share(response: Analysis) -> float | None:
    """The share of tone units with a prominent syllable."""
    return mean(bool(unit.prominences) for unit in tone_units(response))


def _declare_tone_rate(pitch: RelativePitch, tone: Tone) -> None:
    @intonation(unit="1/s", name=f"{pitch}_{tone}_rate", pitch=pitch, tone=tone.replace("_", "-"))
    def rate(response: Analysis) -> float | None:
        """Tone units with a {tone} tone on a {pitch} termination, over speaking time."""
        choices = [
            (u.prominences[-1].relative_pitch, u.tone) for u in tone_units(response) if u.tone
        ]
        return ratio(choices.count((pitch, tone)), response.speaking_time) if choices else None


for _choice in product(RelativePitch, Tone):
    _declare_tone_rate(*_choice)


@intonation(unit="semitones", better="higher")
def prominent_pitch_range(response: Analysis) -> float | None:
    """Distance from the lowest prominent syllable to the highest."""
    pitches = [prominence.semitones for prominence in _prominences(response)]
    return max(pitches) - min(pitches) if len(pitches) > 1 else None


@intonation(unit="semitones", better="higher")
def prominent_pitch(response: Analysis) -> float | None:
    """Mean pitch of the prominent syllables, from the speaker's median."""
    return mean(prominence.semitones for prominence in _prominences(response))


@intonation(unit="semitones", better="lower")
def non_prominent_pitch(response: Analysis) -> float | None:
    """Mean pitch of the other syllables, from the speaker's median."""
    prominent = {prominence.syllable.start for prominence in _prominences(response)}
    return mean(
        response.pitch_of(s.nucleus) for s in response.syllables if s.start not in prominent
    )


def _word_pitches(response: Analysis, *, given: bool) -> list[float | None]:
    """Of the words that are prominent somewhere, which leaves out most function words."""
    starts = {prominence.syllable.start for prominence in _prominences(response)}
    words = response.fluent_words
    lexical = {word.text for word in words if any(s.start in starts for s in word.syllables)}
    first = {word.text: word for word in reversed(words)}
    chosen = [w for w in words if w.text in lexical and (w is not first[w.text]) == given]
    return [response.pitch_of(word) for word in chosen]


@intonation(unit="semitones", better="higher")
def new_word_pitch(response: Analysis) -> float | None:
    """Mean pitch of first mentions, among words that are prominent at least once."""
    return mean(_word_pitches(response, given=False))


@intonation(unit="semitones", better="lower")
def given_word_pitch(response: Analysis) -> float | None:
    """Mean pitch of later mentions of those words."""
    return mean(_word_pitches(response, given=True))


def _successions(response: Analysis) -> list[tuple[ToneUnit, ToneUnit]]:
    return list(pairwise(unit for unit in tone_units(response) if unit.prominences))


def _paratone_boundaries(response: Analysis) -> list[tuple[ToneUnit, ToneUnit]]:
    return [
        (before, after)
        for before, after in _successions(response)
        if before.prominences[-1].relative_pitch is RelativePitch.LOW
        and after.prominences[0].relative_pitch is RelativePitch.HIGH
    ]


@intonation(unit="1/s")
def paratone_rate(response: Analysis) -> float | None:
    """Paratone boundaries, where a low termination meets a high key, over speaking time."""
    boundaries = len(_paratone_boundaries(response)) if _successions(response) else None
    return ratio(boundaries, response.speaking_time)


@intonation(unit="semitones", better="higher")
def paratone_onset_pitch(response: Analysis) -> float | None:
    """Mean pitch of the key after a paratone boundary."""
    return mean(after.prominences[0].semitones for _, after in _paratone_boundaries(response))


@intonation(unit="semitones", better="lower")
def paratone_termination_pitch(response: Analysis) -> float | None:
    """Mean pitch of the termination before a paratone boundary."""
    return mean(before.prominences[-1].semitones for before, _ in _paratone_boundaries(response))


@intonation(unit="s")
def paratone_pause_duration(response: Analysis) -> float | None:
    """Mean gap before the tone unit that opens a paratone."""
    gaps = {
        later.start: later.start - earlier.end for earlier, later in pairwise(tone_units(response))
    }
    return mean(gaps[after.start] for _, after in _paratone_boundaries(response))
