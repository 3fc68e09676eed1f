"""Real learners, where the public corpora are at hand."""

import csv

import numpy as np

from oracy.core.words import Kind


def clips(corpus, **wanted):
    with (corpus / "responses.csv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def test_traits_follow_the_experts_on_speakers_never_trained_on(corpora, scorer):
    rows = clips(corpora / "speechocean762", split="dev")[::20]
    results = list(scorer.score_many(corpora / "speechocean762" / row["audio"] for row in rows))
    for trait, rating in {
        "pronunciation": "accuracy",
        "fluency": "fluency",
        "prosody": "prosody",
    }.items():
        pairs = [
            (result.traits[trait], float(row[rating]))
            for result, row in zip(results, rows, strict=True)
        ]
        assert (
            np.corrcoef([pair for pair in pairs if pair[0] is not None], rowvar=False)[0, 1] > 0.7
        )


def test_read_speech_has_no_fillers(corpora, scorer):
    paths = [
        corpora / "librispeech" / row["audio"] for row in clips(corpora / "librispeech")[::150]
    ]
    words = [word for result in scorer.score_many(paths) for word in result.words]
    assert len(words) > 100
    assert not [word for word in words if word.kind is Kind.FILLER]
