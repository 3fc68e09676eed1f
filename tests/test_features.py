import math
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
import pytest
from wordfreq import top_n_list, zipf_frequency

from oracy.core.analysis import Analysis
from oracy.core.words import Kind, Span
from oracy.features import FEATURES, Construct, measure, pronunciation
from oracy.reports.catalogue import catalogue_markdown
from oracy.speech.text import words_of_text
from tests.answers import ELSEWHERE, INTERMEDIATE, QUESTION
from tests.worked_example import word, worked_example


def deviation(*values):
    return fmean(abs(value - fmean(values)) for value in values)


def rhythm(kind, intervals, pairs):
    return {
        f"{kind}_sd": stdev(intervals) / 10,
        f"{kind}_varco": 100 * stdev(intervals) / fmean(intervals),
        f"{kind}_rpvi": fmean(abs(a - b) for a, b in pairs) / 10,
        f"{kind}_npvi": 100 * fmean(abs(a - b) / fmean([a, b]) for a, b in pairs),
    }


NATIVE_VOWELS = {"ə": 0.05, "æ": 0.1, "ɔ": 0.15, "eɪ": 0.1, "all": 0.1}
DENSITY = (2 / 0.2 + 2 / 0.2 + 2 / 0.4 + 2 / 0.4 + 2 / 0.1 + 2 / 0.4 + 8 / 0.6) / -7
MEAN_VOWEL = 1.3 / 8
TYPES = ("the", "cat", "saw", "a", "today")
LISTED = [one for one in top_n_list("en", 3000) if one[0].isalpha()]
EXPECTED = {
    # Six fluent words of five types, in 4.4 s of which 1.8 s are pauses of 0.2, 0.6 and 1.0 s.
    "word_count": 6,
    "speaking_time": 4.4,
    "words_per_second": 6 / 4.4,
    "words_per_second_overall": 6 / 6,
    "articulation_rate": 6 / 2.6,
    "articulation_rate_overall": 6 / 4.2,
    "syllable_rate": 8 / 4.4,
    "syllable_articulation_rate": 8 / 2.6,
    "types_per_second": 5 / 4.4,
    "types_per_articulated_second": 5 / 2.6,
    "mean_chunk_words": 7 / 3,
    "chunk_words_deviation": deviation(3, 3, 1),
    "mean_chunk_duration": 2.3 / 3,
    "chunk_duration_deviation": deviation(0.8, 0.9, 0.6),
    "pause_count": 3,
    "pauses_per_second": 3 / 4.4,
    "pauses_per_word": 3 / 6,
    "mean_pause_duration": 0.6,
    "pause_duration_deviation": 0.8 / 3,
    "long_pause_count": 2,
    "long_pauses_per_second": 2 / 4.4,
    "long_pauses_per_word": 2 / 6,
    "mean_long_pause_duration": 0.8,
    "long_pause_duration_deviation": 0.2,
    "pause_time_per_word": 1.8 / 6,
    "pause_to_speech_ratio": 1.8 / 2.6,
    "phonation_time_ratio": 2.6 / 4.4,
    "filler_count": 1,
    "fillers_per_second": 1 / 4.4,
    "fillers_per_word": 1 / 6,
    "mean_filler_duration": 0.3,
    "repetition_count": 1,
    "repetitions_per_word": 1 / 6,
    "false_starts_per_word": 0,
    # Seven spoken words of 21 letters and 17 phones last 2.3 s.
    "native_likelihood": -20,
    "native_likelihood_per_word": -20 / 7,
    "native_likelihood_per_letter": -20 / 21,
    "native_likelihood_per_second": -20 / 2.3,
    "native_likelihood_density": DENSITY,
    "native_likelihood_per_second_by_rate": -20 / 2.3 / (21 / 4.4),
    "native_likelihood_density_by_rate": DENSITY / (21 / 4.4),
    "acoustic_score": -7 / 2.3,
    "recogniser_confidence": (6 * 0.5 + 1) / 7,
    "language_model_score": 6 * math.log(0.5) / 7,
    "vowel_duration_shift": (4 * 0.05 + 2 * 0.1 + 0.05 + 0.2) / 8,
    "normalised_vowel_duration_shift": (
        4 * (0.1 / MEAN_VOWEL - 0.5)
        + 2 * (0.2 / MEAN_VOWEL - 1)
        + (1.5 - 0.2 / MEAN_VOWEL)
        + (0.3 / MEAN_VOWEL - 1)
    )
    / 8,
    "mean_phone_score": (16 * 90 + 10) / 17,
    "mean_word_score": (6 * 90 + 20) / 7,
    "mispronounced_word_share": 1 / 7,
    "phone_match_share": 16 / 17,
    "unclear_speech_share": 0.2 / 2.5,
    # Intervals in tenths of a second. The vowels of "saw a" make one, and no pair spans a pause.
    "vocalic_percent": 100 * 1.3 / 2.3,
    "consonantal_percent": 100 * 1.0 / 2.3,
    **rhythm("vocalic", [1, 1, 2, 3, 2, 1, 3], [(1, 1), (1, 2), (3, 2), (1, 3)]),
    **rhythm("consonantal", [1, 1, 1, 1, 2, 1, 1, 1, 1], [(2, 1), *[(1, 1)] * 5]),
    **rhythm("syllabic", [2, 2, 4, 4, 1, 4, 2, 4], [(2, 2), (2, 4), (4, 1), (1, 4), (2, 4)]),
    # Stressed vowels start at 1.5, 2.6, 3.0 and 4.6 s, in syllables 3, 4, 6 and 8.
    "mean_stress_interval": 3.1 / 3,
    "stress_interval_deviation": deviation(1.1, 0.4, 1.6),
    "mean_stress_distance": 5 / 3,
    "stress_distance_deviation": deviation(1, 2, 2),
    "stress_contrast": (3 * 10 + 10 * math.log10(15)) / 4 - 10 * math.log10(0.5),
    "power_sd": stdev([0] * 45 + [-10] * 70),
    "pitch_range": 10,
    "pitch_iqr": 3,
    "pitch_movement": (0 + 4 + 8 + 4 + 0 + 0 + 3) / 7,
    # Three tone units. The four stressed syllables are prominent: low, high, mid and high.
    "mean_tone_unit_length": 8 / 3,
    "prominences_per_tone_unit": 4 / 3,
    "prominent_syllable_share": 4 / 8,
    "prominent_tone_unit_share": 1,
    **{
        f"{pitch}_{tone}_rate": 0
        for pitch in ("low", "mid", "high")
        for tone in ("fall", "rise", "rise_fall", "fall_rise", "level")
    },
    "low_level_rate": 1 / 4.4,
    "mid_level_rate": 1 / 4.4,
    "high_rise_rate": 1 / 4.4,
    "prominent_pitch_range": 8,
    "prominent_pitch": (-4 + 4 + 0 + 3) / 4,
    "non_prominent_pitch": 0,
    "new_word_pitch": (-4 + 4 + 1.5) / 3,
    "given_word_pitch": 0,
    "paratone_rate": 1 / 4.4,
    "paratone_onset_pitch": 4,
    "paratone_termination_pitch": -4,
    "paratone_pause_duration": 0.6,
    # One clause, with pauses of 0.6 and 1.0 s inside it.
    "interruption_count": 1,
    "clause_boundary_count": 1,
    "interruptions_per_clause": 1,
    "interruptions_per_word": 1 / 6,
    "long_within_clause_pause_ratio": 1,
    "mean_within_clause_pause": 0.8,
    "type_count": 5,
    "common_type_count": 5,
    **{f"frequency_band_{n}_share": share for n, share in enumerate([40, 20, 20, 0, 20, 0], 1)},
    "mean_word_rank": fmean(LISTED.index(one) + 1 for one in TYPES),
    "mean_word_frequency": fmean(10 ** (zipf_frequency(one, "en") - 3) for one in TYPES),
    "mean_log_word_frequency": fmean(zipf_frequency(one, "en") for one in TYPES),
    # (S (NP the cat) (VP saw (NP a cat) (NP today))), with none of the other structures.
    **{name: 0 for name, one in FEATURES.items() if one.construct is Construct.GRAMMAR},
    "mean_sentence_length": 6,
    "mean_t_unit_length": 6,
    "mean_simple_sentence_length": 6,
    "mean_coordinate_clause_length": None,
    "simple_sentence_rate": 1000 / 6,
    "noun_phrases_per_sentence": 3,
    "noun_phrase_count": 3,
    "verb_phrases_per_t_unit": 1,
    "verb_phrase_count": 1,
    "mean_tree_levels": 4,
    "mean_left_branching": (1 / 2 + 1 / 3) / 5,
    "grammar_errors_per_100_words": 100 / 6,
    "expected_errors_per_100_words": 10,
    **{name: 0 for name, one in FEATURES.items() if one.construct is Construct.DISCOURSE},
    # The source is "the cat saw a dog".
    "source_coverage": 2 / 3,
    "source_overlap": 4 / 6,
    "prompt_overlap": 0,
    **dict.fromkeys(["moving_type_token_ratio", "lexical_diversity", "coherence"]),
}
# These are networks' outputs, and are tested by their behaviour.
LEARNT = {"language_profile", "misplaced_word_share", "relevance"}


@pytest.mark.parametrize("name", [name for name in FEATURES if name not in LEARNT])
def test_every_formula_matches_the_worked_example(name, monkeypatch):
    monkeypatch.setattr(pronunciation, "_native_vowels", lambda: NATIVE_VOWELS)
    assert FEATURES[name](worked_example()) == pytest.approx(EXPECTED[name], abs=1e-4)


def response_of(*words, unclear=()):
    frames = round(words[-1].end * 50) + 1 if words else 1
    flat = np.zeros(frames, np.float32)
    return Analysis(frames / 50, words, unclear, flat, flat)


def test_diversity_and_repeats_on_paper():
    def found(text):
        return measure(Analysis(0, tuple(words_of_text(text))))

    # Five types over and over: 5 of 7 words is the first ratio under .72, and 28 words hold 4 such.
    cycle = found(" ".join(["a", "b", "c", "d", "e"][at % 5] for at in range(28)))
    assert (cycle["moving_type_token_ratio"], cycle["lexical_diversity"]) == pytest.approx((0.2, 7))
    assert found("a b c d e f x y a b c d e f z")["repeated_passage_share"] == 6 / 15


def test_a_pause_between_clauses_is_not_within_one():
    example = worked_example()
    words = tuple(replace(one, ends_clause=one.start == 2.9) for one in example.words)
    assert FEATURES["mean_within_clause_pause"](replace(example, words=words)) == 0.6


def test_links_are_counted(scorer):
    text = "I stayed at home because it rained and my sister came too so we cooked rice and fish"
    found = scorer.score(transcript=text).features
    names = ["pronoun_count", "conjunction_count", "connective_count", "pronouns_per_noun_type"]
    assert [found[name] for name in names] == [4, 3, 3, 1]


def test_an_answer_that_keeps_to_its_subject_is_more_coherent_and_relevant(scorer):
    steady, straying = (
        scorer.score(transcript=text, prompt=QUESTION).features
        for text in (INTERMEDIATE, f"{ELSEWHERE} {INTERMEDIATE[-130:]}")
    )
    assert all(steady[name] > straying[name] + 0.1 for name in ("coherence", "relevance"))


def test_a_broken_off_word_is_a_false_start_and_no_word():
    found = measure(response_of(word("ca-", 0, "k:1 æ:1", kind=Kind.REPAIR), word("a", 0.2, "ə:1")))
    assert (found["false_starts_per_word"], found["word_count"]) == (1, 1)


@pytest.mark.parametrize(
    ("gap", "pauses", "long"), [(0.14, 0, 0), (0.16, 1, 0), (0.48, 1, 0), (0.5, 1, 1)]
)
def test_pause_thresholds(gap, pauses, long):
    found = measure(response_of(word("a", 0.1, "ə:1"), word("a", round(0.2 + gap, 2), "ə:1")))
    assert (found["pause_count"], found["long_pause_count"]) == (pauses, long)


def test_speech_without_words_is_no_pause():
    response = response_of(word("a", 0, "ə:1"), word("a", 2, "ə:1"), unclear=(Span(0.1, 1.5),))
    assert response.pauses == [Span(1.5, 2)]


def test_nothing_is_measured_without_words():
    assert set(measure(response_of()).values()) == {None}


def test_one_word_is_too_short_for_pauses_rhythm_and_pitch():
    found = measure(response_of(word("a", 0, "ə:1")))
    needs_more = [
        "pause_count",
        "mean_pause_duration",
        "vocalic_npvi",
        "syllabic_sd",
        "pitch_range",
    ]
    assert [found[name] for name in [*needs_more, "low_fall_rate"]] == [None] * 6


def test_the_reference_page_is_current():
    page = (Path(__file__).parents[1] / "docs" / "features.md").read_text("utf-8")
    assert page.endswith("\n".join(catalogue_markdown()) + "\n"), "run python -m recipes.reference"
