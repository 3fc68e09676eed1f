"""The metrics, against RSMTool's own results, other libraries, and examples worked on paper."""

import csv
import json
import math

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score, r2_score

import oracy
from oracy.core.errors import SheetError
from oracy.core.scale import Scale
from oracy.evaluation.agreement import agreement, true_scores
from oracy.evaluation.correlations import feature_correlations
from tests.commands import oracy_command, rows_of, write_sheet

THEIRS = {"n": "N", "r": "corr", "qwk": "wtkappa", "r2": "R2", "rmse": "RMSE", "smd": "SMD"}
ROUNDED = {"exact": "exact_agr", "adjacent": "adj_agr", "kappa": "kappa"}


def their_table(experiment, name):
    [path] = (experiment / "output").glob(f"{experiment.name.replace('-', '_')}_{name}.csv")
    return {row[""]: row for row in rows_of(path)}


def close(row, names, suffix=""):
    return pytest.approx(
        {ours: float(row[name + suffix]) for ours, name in names.items()}, abs=1e-6
    )


def part(found, names):
    return {name: found[name] for name in names}


def test_every_experiment_matches_rsmtool(corpora):
    experiments = sorted((corpora / "rsmtool-results" / "experiments").iterdir())
    assert len(experiments) == 10
    for experiment in experiments:
        [path] = (experiment / "output").glob("*_pred_processed.csv")
        found = oracy.evaluate(path, system="scale_trim", human="sc1", scale="1:6")
        theirs = their_table(experiment, "eval")
        assert part(found, THEIRS) == close(theirs["scale_trim"], THEIRS)
        assert part(found, ROUNDED) == close(theirs["scale_trim_round"], ROUNDED)


def test_raters_groups_and_fairness_match_rsmtool(corpora):
    home = corpora / "rsmtool-results"
    experiment, by = home / "experiments" / "lr-eval-with-h2", ["L1", "QUESTION"]
    sheet = home / "files" / "predictions_scaled_with_subgroups.csv"
    found = oracy.evaluate(sheet, system="score", human="h1", human2="h2", by=by)
    truth = {"error_variance": "Variance of errors", "true_mse": "MSE true", "prmse": "PRMSE true"}
    assert part(found["true_scores"], truth) == close(
        their_table(experiment, "true_score_eval")["scale"], truth
    )
    raters = {"r": "corr", "qwk": "wtkappa", "smd": "SMD", **ROUNDED}
    assert part(found["human_human"], raters) == close(
        their_table(experiment, "consistency")[""], raters
    )
    lost = part(raters, ["r", "qwk", "smd"])
    assert part(found["degradation"], lost) == close(
        their_table(experiment, "degradation")["scale"], lost
    )
    for column in by:
        theirs, names = (
            their_table(experiment, f"eval_by_{column}"),
            {"dsm": "DSM", "r": "corr", "r2": "R2"},
        )
        for row in found["groups"][column]:
            assert part(row, names) == close(theirs[row["group"]], names, ".scale_trim")
        theirs = their_table(experiment, f"fairness_metrics_by_{column}")
        for row in found["fairness"][column]:
            name = row["measure"].replace("_", " ").capitalize()
            expected = float(theirs["R2"][name]), float(theirs["sig"][name])
            assert (row["r2"], row["p"]) == pytest.approx(expected, abs=1e-6)


def test_agreement_matches_other_libraries():
    random = np.random.default_rng(0)
    human = random.integers(1, 6, 300).astype(float)
    system = np.clip(np.rint(human + random.normal(0.2, 1, 300)), 1, 5)
    expected = {
        "r": stats.pearsonr(system, human)[0],
        "qwk": cohen_kappa_score(system, human, weights="quadratic"),
        "kappa": cohen_kappa_score(system, human),
        "r2": r2_score(human, system),
    }
    assert part(agreement(system, human, Scale(1, 5)), expected) == pytest.approx(expected)


def test_half_points_are_rounded_to_halves():
    found = agreement(
        np.array([5.3, 6.1, 7.9, 4.0]), np.array([5.5, 6.5, 6.5, 4.0]), Scale(0, 9, 0.5)
    )
    assert (found["exact"], found["adjacent"]) == (50, 75)


def test_prmse_on_paper():
    # Errors vary by 1/3. The means 1.5, 3 and 4.5 give (9 - 2/3) / 4, and the misses (2 - 1) / 6.
    found = true_scores(np.array([1.5, 4.0, 4.5]), np.array([[1.0, 2], [3, 3], [4, 5]]))
    assert found["prmse"] == pytest.approx(1 - (1 / 6) / (25 / 12))


def test_length_is_held_equal():
    random = np.random.default_rng(0)
    length = random.normal(size=2000)
    feature, human = length + random.normal(size=(2, 2000))
    [row] = feature_correlations({"x": feature}, human, length)
    assert (row["r"], row["r_given_length"]) == pytest.approx((0.5, 0), abs=0.05)


def scores_sheet(path, copies=1, **changes):
    random = np.random.default_rng(0)
    human = random.integers(1, 5, 60)
    columns = {
        "speaker": [f"s{n}" for n in range(60)],
        "machine": (human + random.normal(0, 0.6, 60)).round(3).tolist(),
        "rater": human.tolist(),
        "l1": ["<script>", "=1+1"] * 30,
    }
    return write_sheet(path, **{name: cells * copies for name, cells in columns.items()} | changes)


def test_intervals_count_speakers_and_not_their_copies(tmp_path):
    def width(copies, **changes):
        sheet = scores_sheet(tmp_path / "a.csv", copies, **changes)
        low, high = oracy.evaluate(sheet, system="machine", human="rater")["intervals"]["r"]
        return high - low

    assert width(9) == pytest.approx(width(1))
    assert width(9, speaker=[""] * 540) == pytest.approx(width(1) / 3, rel=0.25)


def test_the_command_writes_json_a_page_and_tables(tmp_path):
    sheet = scores_sheet(tmp_path / "a.csv", rater=[0, "TD", "", *[1, 2, 4] * 19])
    options = ["--system", "Machine", "--human", "rater", "--by", "L1"]
    run = oracy_command(
        "evaluate", sheet, *options, "-o", tmp_path / "a.json", "--report", tmp_path
    )
    found = json.loads((tmp_path / "a.json").read_text(), parse_constant=pytest.fail)
    assert (run.exit_code, found["n"], found["prmse"]) == (0, 57, None)
    assert [row["row"] for row in rows_of(tmp_path / "tables" / "excluded.csv")] == ["2", "3", "4"]
    assert {row["check"]: row["passed"] for row in found["thresholds"]}["r"] is False
    page = (tmp_path / "report.html").read_text()
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert page.count("<img") == 3
    with (tmp_path / "tables" / "groups.csv").open() as file:
        assert [row["group"] for row in csv.DictReader(file)] == ["<script>", "'=1+1"]


def test_a_constant_system_has_no_correlation(tmp_path):
    sheet = scores_sheet(tmp_path / "a.csv", machine=[2.1] * 60)
    found = oracy.evaluate(sheet, system="machine", human="rater")
    assert (found["r"], math.isfinite(found["rmse"])) == (None, True)


def test_a_system_score_that_is_no_number_is_named(tmp_path):
    sheet = scores_sheet(tmp_path / "a.csv", machine=[2.0] * 59 + ["two"])
    with pytest.raises(SheetError, match="row 61, column machine: 'two'"):
        oracy.evaluate(sheet, system="machine", human="rater")


def test_labels_that_the_model_counted_differently_are_not_misread(tmp_path):
    columns = {
        "score": [2.1, 2.9],
        "level": ["B1", "B2"],
        "reason": ["", ""],
        "rater": ["B1", "B2"],
    }
    sheet = write_sheet(tmp_path / "a.csv", **columns)
    with pytest.raises(SheetError, match="--scale"):
        oracy.evaluate(sheet, system="score", human="rater")
    assert oracy.evaluate(sheet, system="score", human="rater", scale="A2,B1,B2")["exact"] == 100
