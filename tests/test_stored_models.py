"""Models of every released format still open, and still give their scores."""

import json
from pathlib import Path

import pytest

import oracy
from tests.answers import INTERMEDIATE
from tests.sounds import RATE, SAMPLE, save

STORED = sorted((Path(__file__).parent / "stored").glob("*/*.oracy"))
TOLERANCE = 0.1  # of a point in ten, which allows for another processor's rounding


def judged(path, answer):
    return oracy.Scorer(path).judge(oracy.Response("", None), answer.analysis, answer.features)


def test_every_kind_is_stored():
    assert {path.stem for path in STORED} == {"linear", "calibrated", "stacked", "svr", "boosted"}


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_model_gives_its_score(path, answer):
    expected = json.loads((path.parent / "expected.json").read_text())[path.stem]
    result = judged(path, answer)
    assert result.score == pytest.approx(expected["score"], abs=TOLERANCE)
    assert result.score - result.interval[0] == pytest.approx(expected["margin"], abs=0.001)


def test_a_model_of_sentences_takes_short_answers_and_needs_their_sound(speech, tmp_path):
    scorer = oracy.Scorer(next(path for path in STORED if path.stem == "stacked"))
    assert scorer.score(save(tmp_path / "a.wav", speech[: 2 * RATE])).score is not None
    assert "No response in training had over" in scorer.score(SAMPLE).message
    typed = scorer.score(transcript=INTERMEDIATE)
    assert (typed.status, typed.score) == ("scored", None)
