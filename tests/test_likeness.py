"""The features that learn from ratings, on examples small enough for paper."""

import math

import numpy as np
import pytest

import oracy
from oracy.core.scale import Scale
from oracy.learning.choices import Choices
from oracy.learning.lesson import Lesson
from oracy.learning.likeness import Chains, Vectors, with_likeness
from oracy.learning.table import Evidence, Table
from oracy.learning.terms import Wording, counts
from tests.answers import ADVANCED, BEGINNER
from tests.commands import rows_of, write_sheet


def test_content_vectors():
    # Of three responses, one has "a" and one "c", and two have "b": weights of ln 4 and ln 2.
    vectors = Vectors.fit(counts(["a", "b", "bc"]), np.array([0, 1, 1]), 2)
    found = dict(vectors.features("cva", counts(["acz", "b"])))
    np.testing.assert_allclose(found["cva_1"], [1 / math.sqrt(2), 0], atol=1e-6)
    np.testing.assert_allclose(found["cva_2"], [1 / 2, 1 / math.sqrt(2)], atol=1e-6)
    assert found["cvamax"].tolist() == [1, 2]


def test_connective_chains():
    chains = Chains(["abcde", "xxxxxxxx"])
    # "abca" matches 3 of 4, then with one added 3 of 4, 2 of 3 and 1 of 2, and is one short.
    expected = math.exp(1 - 5 / 4) * (3 / 4 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25
    assert chains.bleu(["abcde", "abca", ""]).tolist() == pytest.approx([1, expected, 0])
    assert chains.distance(["abcde", "abca"]).tolist() == pytest.approx([0, 2 / 5])


def test_no_response_is_compared_with_its_own_speakers_words():
    speakers = np.arange(40) // 2
    table = Table.of([Evidence({}, wording=Wording((f"word{n}",))) for n in speakers])
    taught, likeness = with_likeness(
        Lesson(table, 1.0 + speakers % 2, speakers, Scale(1, 2), Choices())
    )
    assert not np.any([taught.table.columns[name] for name in ("cva_1", "cva_2")])
    assert likeness.added_to(table).columns["cvamax"].tolist() == taught.ratings.tolist()


def test_the_report_lists_each_responses_learnt_features(tmp_path):
    sheet = write_sheet(tmp_path / "a.csv", transcript=[BEGINNER, ADVANCED] * 10, score=[1, 2] * 10)
    oracy.write_report(oracy.train(sheet, kind="linear").evaluation, tmp_path)
    rows = rows_of(tmp_path / "tables" / "learnt_features.csv")
    assert [(row["id"], row["cvamax"]) for row in rows[:2]] == [("row 2", "1.0"), ("row 3", "2.0")]
    assert {"poscvamax", "connective_chain_bleu"} < rows[0].keys()
