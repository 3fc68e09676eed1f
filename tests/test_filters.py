"""Answers that must get no score, and those like them that must."""

import random

import numpy as np
import pytest

import oracy
from oracy.audio.decode import read_audio
from oracy.core.errors import UsageError
from oracy.filters import FILTERS, REASONS
from tests.answers import ADVANCED, BEGINNER, ELSEWHERE, INTERMEDIATE, QUESTION
from tests.commands import lines_of, oracy_command, rows_of, write_sheet
from tests.sounds import RATE, SAMPLE, save

SPANISH = "Vivo en una ciudad pequeña cerca del mar y me gusta mucho porque la gente es muy amable."
NON_ANSWER = "Um, I don't know. I'm sorry, this question is too difficult for me. I have no idea."


def test_every_reason_has_its_filter_in_the_interfaces_order():
    assert tuple(check.__name__ for check in FILTERS) == REASONS


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BEGINNER, None),
        (ADVANCED, None),  # which shares no topic word with the question
        (f"{QUESTION} {INTERMEDIATE}", None),
        (f"I don't know. That's difficult. {BEGINNER}", None),
        (f"{INTERMEDIATE} We call it furusato.", None),
        (SPANISH, "non_english"),
        (f"Okay. {QUESTION} Yes.", "prompt_copy"),
        (f"{INTERMEDIATE} {INTERMEDIATE}", "repetitive"),
        ("I like my town. " * 12, "repetitive"),
        (NON_ANSWER, "generic"),
        (ELSEWHERE, "off_topic"),
    ],
)
def test_an_answer_is_refused_only_for_its_reason(scorer, text, reason):
    result = scorer.score(transcript=text, prompt=QUESTION)
    assert (result.reason, bool(result.evidence)) == (reason, bool(reason))
    assert (result.traits["language_use"] is None) == bool(reason)


@pytest.mark.parametrize("prompt", [None, "Describe the picture.", "Please talk for one minute."])
def test_a_prompt_that_names_no_topic_refuses_none(scorer, prompt):
    result = scorer.score(transcript=ELSEWHERE, prompt=prompt)
    assert (result.status, result.features["relevance"]) == ("scored", None)


def test_a_source_may_be_retold_and_not_read_out(scorer):
    retold = "It says that plants make their food from light and water, and they give oxygen to us."
    asked = {"prompt": "Summarize the passage.", "source": ELSEWHERE}
    reasons = [
        scorer.score(transcript=text, **asked).reason for text in (retold, ELSEWHERE, BEGINNER)
    ]
    assert reasons == [None, "prompt_copy", "off_topic"]


def test_a_spoken_template_is_shown_and_the_filter_can_be_turned_off(tmp_path):
    (tmp_path / "town.txt").write_text(SAMPLE.with_suffix(".txt").read_text(), "utf-16")
    command = ["score", SAMPLE, "--templates", tmp_path, "-o", tmp_path / "a.jsonl"]
    oracy_command(*command)
    [line] = lines_of(tmp_path / "a.jsonl")
    assert (line["reason"], line["score"]) == ("canned", None)
    assert "a small city near the sea" in line["evidence"]["passage"]
    oracy_command(*command, "--no-filter", "canned")
    assert lines_of(tmp_path / "a.jsonl")[0]["status"] == "scored"
    with pytest.raises(UsageError, match="They are: no_speech"):
        oracy.Scorer(no_filter=["boring"])


def test_a_shared_passage_is_reported_and_changes_no_result(scorer, tmp_path):
    borrowed = f"{BEGINNER} {INTERMEDIATE[:150]}"
    texts = {"transcript": [INTERMEDIATE, INTERMEDIATE, borrowed, ADVANCED]}
    sheet = write_sheet(tmp_path / "a.csv", id="abcd", speaker="xxyz", **texts)
    run = oracy_command("score", sheet, "-o", tmp_path / "a.jsonl", "--shared", tmp_path / "s.csv")
    assert [(row["id"], row["other_id"]) for row in rows_of(tmp_path / "s.csv")] == [("c", "a")]
    assert "I live in a small town near the sea" in run.stderr
    assert lines_of(tmp_path / "a.jsonl")[2]["traits"] == scorer.score(transcript=borrowed).traits


def test_rated_answers_teach_the_topic_of_a_prompt_that_names_none(tmp_path):
    chance = random.Random(0)
    nouns = {
        "farm": "cow horse barn tractor field pig fence",
        "port": "ship crane sailor boat wave dock rope",
    }

    def answer(prompt):
        frames = ["there is a {} near the {}", "I can see a {} and a {}", "the {} is behind a {}"]
        return ". ".join(frame.format(*chance.sample(nouns[prompt].split(), 2)) for frame in frames)

    prompts = [*nouns] * 40
    columns = {"prompt": prompts, "transcript": map(answer, prompts), "score": [1, 2, 3, 4, 2] * 16}
    scorer = oracy.Scorer(oracy.train(write_sheet(tmp_path / "a.csv", **columns), kind="svr").model)
    asked = [
        oracy.Response("", None, answer("farm"), prompt=name) for name in ("farm", "port", "new")
    ]
    assert [result.reason for result in scorer.score_many(asked)] == [None, "off_topic", None]


def test_speech_that_is_mostly_foreign_is_caught_and_a_little_is_not(
    corpora, scorer, speech, tmp_path
):
    foreign = [
        read_audio(path) for path in sorted((corpora / "fleurs" / "audio").glob("it_it*"))[:4]
    ]
    foreign = [part * speech.std() / part.std() for part in foreign]
    mixes = {
        "non_english": [speech[: len(speech) // 2], *foreign],
        None: [speech, foreign[0][:48_000]],
    }
    for reason, parts in mixes.items():
        assert scorer.score(save(tmp_path / "a.wav", np.concatenate(parts))).reason == reason


@pytest.mark.parametrize("start", [1.0, 2.1, 6.3])
def test_a_snatch_of_speech_is_too_short(scorer, speech, tmp_path, start):
    snatch = speech[round(start * RATE) :][: round(0.3 * RATE)]
    assert scorer.score(save(tmp_path / "a.wav", snatch)).reason == "too_short"
