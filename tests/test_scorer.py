"""The whole pipeline, with the real models, on the synthetic sample."""

import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import oracy
from oracy.core.words import Kind
from oracy.features import FEATURES, Construct, measure
from oracy.scoring.default import DefaultModel
from tests.sounds import RATE, SAMPLE, SAMPLE_TEXT, hiss, save, silence, tone

DELIVERY = ("pronunciation", "fluency", "prosody")
VERBATIM = (
    "my home town is a small city near the sea um I like it because the people are friendly and "
    "the food is very cheap my brother my brother go to the market every morning and he buy fresh "
    "fish for our family um I have lived there for twenty five years so I know every street"
)


def named(result, text):
    return next(word for word in result.words if word.text == text)


def with_silences(speech, places):
    """`places` gives seconds of silence by the time at which they go in."""
    first, *rest = np.split(speech, [round(at * RATE) for at in places])
    pairs = zip(places.values(), rest, strict=True)
    return np.concatenate([first, *(part for n, after in pairs for part in (silence(n), after))])


def assert_well_timed(result):
    phones = [phone for word in result.words for phone in word.phones]
    times = [
        0,
        *(t for phone in phones for t in (phone.start, phone.end)),
        result.analysis.duration,
    ]
    assert times == sorted(times)
    assert all(phone.duration > 0 for phone in phones)


def test_the_sample_is_scored(answer):
    assert (answer.status, answer.reason, answer.level) == ("scored", None, None)
    assert 0 <= answer.interval[0] < answer.score < answer.interval[1] <= 100
    assert answer.score == pytest.approx(
        np.dot([*answer.traits.values()], [0.17, 0.25, 0.2, 0.38]), abs=0.06
    )
    assert answer.traits["pronunciation"] > 80
    assert json.loads(json.dumps(answer.to_dict(), allow_nan=False)) == answer.to_dict()


def test_the_transcript_is_verbatim(answer):
    assert answer.transcript.replace("hometown", "home town") == VERBATIM
    marked = [(word.text, word.kind) for word in answer.words if word.kind is not Kind.WORD]
    assert marked == [
        ("um", "filler"),
        ("my", "repetition"),
        ("brother", "repetition"),
        ("um", "filler"),
    ]


def test_times_are_ordered_and_match_the_recipe(answer):
    assert_well_timed(answer)
    assert answer.words[0].start == pytest.approx(0.5, abs=0.06)
    assert answer.analysis.fillers[1].start - named(answer, "family").end == pytest.approx(
        1.2, abs=0.15
    )


def test_one_file_gives_one_result_alone_or_in_any_batch(answer, scorer, speech, tmp_path):
    other = save(tmp_path / "other.wav", speech[: 6 * RATE])
    batch = list(scorer.score_many([SAMPLE, other, "missing.wav", SAMPLE]))
    assert [result.status for result in batch] == ["scored", "scored", "error", "scored"]
    assert batch[0].to_dict() == batch[3].to_dict() == answer.to_dict()
    assert oracy.score(SAMPLE, prompt="Describe your town.").score == answer.score


def test_a_long_answer_loses_no_passage(answer, lenient_scorer, speech, tmp_path):
    result = lenient_scorer.score(save(tmp_path / "long.wav", np.tile(speech, 5)))
    assert result.features["word_count"] == pytest.approx(5 * answer.features["word_count"], abs=5)
    assert all(result.traits[t] == pytest.approx(answer.traits[t], abs=3) for t in DELIVERY)
    assert result.score < answer.score
    assert_well_timed(result)


@pytest.mark.parametrize(
    ("name", "change", "codec", "rate", "tolerance"),
    [
        ("a.mp3", lambda s: s, "libmp3lame", 44100, 3),
        ("a.wav", lambda s: s * 0.05, "pcm_s16le", 48000, 3),
        ("a.wav", lambda s: np.pad(s, 5 * RATE), "pcm_s16le", RATE, 3),
        ("a.wav", lambda s: s, "pcm_mulaw", 8000, 5),
    ],
    ids=["mp3", "quiet", "padded", "telephone"],
)
def test_the_channel_does_not_make_the_score(
    answer, scorer, speech, tmp_path, name, change, codec, rate, tolerance
):
    result = scorer.score(save(tmp_path / name, change(speech), codec, rate))
    assert result.traits == pytest.approx(answer.traits, abs=tolerance)


def test_a_spliced_pause_is_measured(answer, scorer, speech, tmp_path):
    places = {named(answer, "near").start: 0.3, named(answer, "market").start: 2.0}
    result = scorer.score(save(tmp_path / "a.wav", with_silences(speech, places)))
    gaps = {after.text: after.start - before.end for before, after in pairwise(result.words)}
    assert [gaps["near"], gaps["market"]] == pytest.approx([0.3, 2.0], abs=0.06)


def test_pauses_lower_fluency_and_leave_pronunciation(answer, scorer, speech, tmp_path):
    places = {word.start: 0.8 for word in answer.words[2::3]}
    traits = scorer.score(save(tmp_path / "a.wav", with_silences(speech, places))).traits
    assert traits["fluency"] < answer.traits["fluency"] - 5
    assert traits["pronunciation"] == pytest.approx(answer.traits["pronunciation"], abs=3)


def test_flat_pitch_lowers_prosody_alone(answer):
    flat = replace(answer.analysis, pitch=np.float32(200) * (answer.analysis.pitch > 0))
    traits = DefaultModel.load().traits(flat, measure(flat))
    assert traits["prosody"] < answer.traits["prosody"] - 3
    assert traits["fluency"] == answer.traits["fluency"]


def test_the_default_model_ignores_brazils_measures(answer):
    model = DefaultModel.load()
    brazil = {name: 99.0 for name, one in FEATURES.items() if one.construct is Construct.INTONATION}
    assert model.traits(answer.analysis, answer.features | brazil) == model.traits(
        answer.analysis, answer.features
    )


@pytest.mark.parametrize(
    "sound",
    [silence(0.001), silence(10), hiss(10, 0.001), hiss(10, 0.2), tone(220, 10), tone(1000, 3)],
    ids=["a moment", "silence", "hiss", "noise", "hum", "beep"],
)
def test_what_is_not_speech_gets_no_words(scorer, tmp_path, sound):
    result = scorer.score(save(tmp_path / "a.wav", sound))
    assert (result.status, result.reason, result.transcript) == ("not_scorable", "no_speech", None)
    assert {result.score, *result.traits.values(), *result.features.values()} == {None}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda s: np.clip(5 * s / s.std(), -1, 1), "clipping"),
        (lambda s: 0.3 * (s + hiss(len(s) / RATE, 1.8 * s.std())), "noise"),
    ],
)
def test_a_ruined_recording_gets_no_score(scorer, speech, tmp_path, spoil, cause):
    result = scorer.score(save(tmp_path / "a.wav", spoil(speech)))
    assert (result.reason, result.traits["fluency"]) == ("poor_audio", None)
    assert cause in result.message


def test_a_short_answer_has_traits_from_one_second_and_no_score(answer, scorer, speech, tmp_path):
    def up_to(text):
        return scorer.score(
            save(tmp_path / "a.wav", speech[: round(named(answer, text).end * RATE)])
        )

    assert (up_to("city").reason, up_to("city").score) == ("too_short", None)
    assert all(up_to("city").traits[trait] is not None for trait in DELIVERY)
    assert set(up_to("my").traits.values()) == {None}


def test_a_transcript_replaces_recognition(answer, scorer):
    result = scorer.score(SAMPLE, transcript=SAMPLE_TEXT)
    assert result.transcript == VERBATIM
    assert not any(word.mispronounced for word in result.words)
    assert result.traits == pytest.approx(answer.traits, abs=3)


def test_a_wrong_word_degrades_only_itself(answer, scorer):
    result = scorer.score(SAMPLE, transcript=SAMPLE_TEXT.replace("market", "Zhushchov"))
    assert [word.text for word in result.words if word.mispronounced] == ["zhushchov"]
    assert named(result, "morning").start == pytest.approx(named(answer, "morning").start, abs=0.03)
    assert_well_timed(result)


def test_the_phone_that_was_heard_is_named(scorer):
    result = scorer.score(SAMPLE, transcript=SAMPLE_TEXT.replace("cheap", "chap"))
    [vowel] = [phone for phone in named(result, "chap").phones if phone.is_vowel]
    assert (vowel.expected, vowel.heard) == ("æ", "i")


def test_another_answers_transcript_is_refused(scorer):
    text = "Yesterday we walked along a frozen river until darkness forced us back indoors. " * 3
    result = scorer.score(SAMPLE, transcript=text)
    assert (result.status, result.score) == ("error", None)
    assert "does not match" in result.message


def test_a_transcript_of_the_opening_alone_is_refused(scorer, speech, tmp_path):
    result = scorer.score(save(tmp_path / "a.wav", np.tile(speech, 2)), transcript="my home town")
    assert (result.status, result.score) == ("error", None)
    assert "covers only" in result.message


def test_a_fault_in_one_response_costs_only_its_row(scorer, monkeypatch):
    def measure_or_fail(analysis):
        return measure(analysis) if len(analysis.words) > 1 else 1 / 0

    monkeypatch.setattr("oracy.pipeline.analyser.measure", measure_or_fail)
    batch = scorer.score_many(oracy.Response("", None, text) for text in ("hello", SAMPLE_TEXT))
    assert [result.status for result in batch] == ["error", "scored"]
