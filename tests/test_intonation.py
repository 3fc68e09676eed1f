"""Tones on synthetic vowels of known contour, through the real pitch tracker."""

import numpy as np
import pytest

from oracy.audio.pitch import PitchTracker
from oracy.audio.windows import Recording
from oracy.core.analysis import Analysis
from oracy.intonation.tones import Tone, tone_of
from oracy.intonation.units import RelativePitch, tone_units
from tests.sounds import silence, vowel
from tests.worked_example import word

SHAPES = {
    Tone.FALL: [5, -2],
    Tone.RISE: [0, 7],
    Tone.RISE_FALL: [0, 6, -1],
    Tone.FALL_RISE: [5, -1, 5],
    Tone.LEVEL: [2, 2.5],
}


def analysed(parts, words):
    recording = Recording.of(np.concatenate([*parts, silence(0.3)]))
    pitch = PitchTracker(1).track(recording)
    return Analysis(len(pitch) / 50, tuple(words), (), pitch, recording.levels)


@pytest.mark.parametrize("base", [95, 200, 300], ids=["man", "woman", "child"])
@pytest.mark.parametrize("tone", Tone)
def test_the_tonic_syllable_gives_its_tone(tone, base):
    weak = 0.4 * vowel([0, 0], 0.1, base)
    parts = [silence(0.3), weak, weak, vowel(SHAPES[tone], 0.4, base)]
    words = [word("a", 0.3, "ə:1"), word("a", 0.4, "ə:1"), word("ah", 0.5, "ˈ ɑ:4")]
    [unit] = tone_units(analysed(parts, words))
    assert [prominence.syllable.start for prominence in unit.prominences] == [0.5]
    assert unit.tone is tone


def test_pauses_divide_units_and_pitch_is_relative_to_the_speaker():
    parts, words = [], []
    for at, height in enumerate([-5, 0, 5]):
        parts += [silence(0.4), 0.4 * vowel([0, 0], 0.2), vowel([height, height], 0.4)]
        words += [word("a", at + 0.4, "ə:2"), word("ah", at + 0.6, "ˈ ɑ:4")]
    units = tone_units(analysed(parts, words))
    assert [unit.prominences[0].relative_pitch for unit in units] == list(RelativePitch)


def test_too_little_voicing_has_no_tone():
    assert tone_of([0.0, 5.0]) is None
