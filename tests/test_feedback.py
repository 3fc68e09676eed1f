import base64
from dataclasses import replace

import numpy as np
import pytest
from scipy.signal import correlate

from oracy.audio.decode import read_audio
from oracy.feedback.advice import advice_for
from oracy.feedback.influences import PLAIN, influences_on
from oracy.feedback.sound import sound_uri
from oracy.feedback.timeline import strips_of
from oracy.scoring.default import DefaultModel
from tests.answers import ADVANCED, BEGINNER
from tests.worked_example import worked_example


def moments(result):
    return {one.title: " ".join(word.text for word in one.words) for one in advice_for(result)}


def test_advice_points_at_its_cause(answer):
    traits = {"pronunciation": 40, "fluency": 50, "prosody": 90, "language_use": 60}
    found = advice_for(replace(answer, analysis=worked_example(), traits=traits))
    assert [one.title for one in found] == [
        "Practise “saw”",
        "Pause between ideas",
        "Check your grammar",
    ]
    assert "/s/ sounded like /θ/" in found[0].text
    assert "1.0 seconds after “cat”" in found[1].text


def test_everyone_who_is_scored_gets_advice_and_no_one_else(scorer):
    assert "Check your grammar" in moments(scorer.score(transcript=BEGINNER))
    assert moments(scorer.score(transcript=ADVANCED)).keys() == {"Build on this"}
    assert moments(scorer.score(transcript="I like my town. " * 12)) == {}


def test_a_feature_is_shown_on_the_side_that_it_moved_the_score(answer):
    raised, lowered = influences_on(
        replace(answer, features=answer.features | {"fillers_per_word": 0.3})
    )
    assert PLAIN["fillers_per_word"] in {one.name for one in lowered} - {one.name for one in raised}
    assert PLAIN.keys() == DefaultModel.load().influences(answer.analysis, answer.features).keys()


def test_the_timeline_has_the_pauses_in_their_places():
    [strip] = strips_of(worked_example())
    assert [(at.start, at.stop) for at in strip.pauses] == [(40, 50), (90, 120), (165, 215)]


def test_the_pages_sound_keeps_the_recordings_clock(speech, tmp_path):
    (tmp_path / "a.mp3").write_bytes(base64.b64decode(sound_uri(speech).partition(",")[2]))
    lag = np.argmax(correlate(read_audio(tmp_path / "a.mp3"), speech)) - len(speech) + 1
    assert lag == pytest.approx(0, abs=16)
