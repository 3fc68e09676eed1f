"""Training on tables of synthetic features, whose true weights are known."""

import json
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import oracy
from oracy.core.errors import UsageError
from oracy.learning.file import load_model
from oracy.learning.genetic import best_subset
from tests.commands import lines_of, oracy_command, rows_of, write_sheet

KINDS = ("linear", "calibrated", "stacked", "svr", "boosted")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(n=200, seed=0, **changes):
    """Rate counts for, pauses count against, and the rest say nothing."""
    random = np.random.default_rng(seed)
    rate, pauses, idle, noise = random.normal(size=(4, n))
    return {
        "id": [f"{at:03}" for at in range(n)],
        "speaker": [f"s{at // 2}" for at in range(n)],
        "syllable_rate": (5 + rate).round(4).tolist(),
        "mean_pause_duration": (5 + pauses).round(4).tolist(),
        "pitch_range": (5 + idle).round(4).tolist(),
        "trait_fluency": (60 + 5 * (2 * rate - pauses)).round(1).tolist(),
        "score": np.clip(np.rint(15 + 4 * rate - 2 * pauses + 2 * noise), 1, 30).tolist(),
    } | changes


def trained(columns=None, toml=None, **options):
    Path("f.toml").write_text(toml or "")
    return oracy.train(write_sheet("t.csv", **columns or table()), features="f.toml", **options)


def weights(training):
    return {row["feature"]: row["weight"] for row in training.evaluation["weights"]}


def scores(model, columns):
    run = oracy_command(
        "score", write_sheet("new.csv", **columns), "--model", model, "-o", "o.jsonl"
    )
    assert run.exit_code == 0, run.stderr
    return lines_of("o.jsonl")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_learns_and_its_intervals_cover(kind):
    training = trained(kind=kind)
    training.save("m.oracy")
    lines = scores("m.oracy", table(1000, seed=1))
    found = np.array([[line["score"], line["human_score"], *line["interval"]] for line in lines])
    assert np.corrcoef(found[:, :2].T)[0, 1] > (0.8 if kind == "boosted" else 0.88)  # at best .913
    assert 0.85 < np.mean((found[:, 2] <= found[:, 1]) & (found[:, 1] <= found[:, 3])) < 0.95
    row = {name: cells[0] for name, cells in table(1000, seed=1).items()}
    assert (
        training.model.judge_values({n: row[n] for n in training.model.predictor.inputs}, "").score
        == found[0, 0]
    )


@pytest.mark.parametrize("kind", [*KINDS, None])
def test_shuffled_ratings_teach_nothing(kind):
    shuffled = np.random.default_rng(1).permutation(table()["score"]).tolist()
    assert abs(trained(table(score=shuffled), kind=kind).evaluation["r"]) < 0.2


def test_folds_never_share_a_speaker():
    random = np.random.default_rng(0)
    voices = {f"x{n}": random.normal(size=40).repeat(5).tolist() for n in range(8)}
    rated = {**voices, "score": random.integers(1, 6, 40).repeat(5).tolist()}
    assert trained(rated, kind="svr").evaluation["r"] > 0.7
    assert trained(rated | {"speaker": np.arange(200) // 5}, kind="svr").evaluation["r"] < 0.35


def test_the_linear_kind_finds_the_weights_and_is_preferred():
    training = trained(toml='exclude = ["traits"]\ntransform = "raw"')
    assert training.model.kind == "linear"
    assert weights(training) == pytest.approx(
        {"syllable_rate": 4, "mean_pause_duration": 2}, abs=0.4
    )


def test_a_curve_that_no_line_follows_gets_another_kind():
    x = np.random.default_rng(0).uniform(-2, 2, 200)
    assert trained({"x": x, "score": 1 + x**2}).model.kind == "svr"


def test_the_expert_has_the_last_word():
    fixed = 'exclude = ["trait_fluency"]\n[direction]\nmean_pause_duration = "higher"'
    assert weights(trained(toml=fixed, kind="linear")).keys() == {"syllable_rate"}
    slight = np.add(table()["score"], 0.25 * np.array(table()["pitch_range"])).tolist()
    kept = trained(table(score=slight), 'include = ["pitch_range"]', kind="linear")
    assert (
        "pitch_range"
        in weights(kept).keys() - weights(trained(table(score=slight), kind="linear")).keys()
    )
    with pytest.raises(UsageError, match="Did you mean mean_pause_duration"):
        trained(toml='exclude = ["silmean"]')


def test_brazils_measures_are_used_only_when_asked_for():
    columns = table(low_rise_rate=table()["score"])
    assert "low_rise_rate" not in trained(columns, kind="stacked").model.predictor.inputs
    assert "low_rise_rate" in trained(columns, kind="boosted").model.predictor.inputs


def test_contributions_add_up_to_the_score():
    trained(kind="linear", rescale=True).save("m.oracy")
    lines = scores("m.oracy", table(500, seed=1))
    for line in (line for line in lines if 3 < line["score"] < 25):
        base, *parts = line["explanation"].values()
        assert [base + sum(part.values()) for part in parts] == pytest.approx([line["score"]] * 2)
    spreads = np.std([[line["score"], line["human_score"]] for line in lines], axis=0)
    assert spreads[0] == pytest.approx(spreads[1], rel=0.05)


def test_linear_coefficients_match_rsmtool(corpora):
    home = corpora / "rsmtool-results"
    names = [f"FEATURE{n}" for n in range(1, 9)]
    settings = f'only = {names}\ntransform = "raw"\n[direction]\n' + "".join(
        f'{n} = "higher"\n' for n in names
    )
    for experiment, more in [("lassofixedlambdathennnlr", ""), ("nnlr", f"include = {names}\n")]:
        Path("f.toml").write_text(more + settings)
        training = oracy.train(
            home / "files" / "train.csv", kind="linear", score="score", features="f.toml"
        )
        theirs = rows_of(
            home / "experiments" / experiment / "output" / f"{experiment}_coefficients.csv"
        )
        ours = weights(training) | {"Intercept": training.model.predictor.intercept}
        assert ours == pytest.approx(
            {row["feature"]: float(row["coefficient"]) for row in theirs}, abs=1e-6
        )


def test_a_missing_value_drops_no_response_and_an_unrated_one_is_listed():
    columns = table()
    columns["syllable_rate"][:3], columns["score"][3:6] = ["", "NA", "nan"], [0, "TD", ""]
    found = trained(columns, kind="linear", scale="1:30").evaluation
    assert (found["n"], [row["id"] for row in found["excluded"]]) == (197, ["003", "004", "005"])


def test_a_response_that_was_refused_features_teaches_nothing():
    columns = table(reason=["non_english"] + [""] * 199)
    for name in ("syllable_rate", "mean_pause_duration", "pitch_range", "trait_fluency"):
        columns[name][0] = ""
    assert [row["reason"] for row in trained(columns, kind="linear").evaluation["excluded"]] == [
        "non_english"
    ]


def test_a_new_prompt_falls_back_on_the_general_model_and_says_so():
    columns = table(420, prompt=["easy", "hard"] * 210)
    columns["score"] = (np.array(columns["score"]) + np.tile([6, 0], 210)).tolist()
    trained(columns, kind="svr").save("m.oracy")
    same = {name: cells[:1] * 3 for name, cells in table().items() if name != "id"}
    easy, hard, new = scores("m.oracy", same | {"prompt": ["Easy", "hard", "new"]})
    assert easy["score"] > new["score"] + 1 > hard["score"] + 2
    assert (easy["message"], "general model" in new["message"]) == (None, True)


def test_labels_come_back_as_levels():
    labels = np.array(["A2", "B1", "B2"])[np.digitize(table()["score"], [13, 18])]
    trained(table(score=labels), kind="linear").save("m.oracy")
    lines = scores("m.oracy", table(score=labels))
    assert all(1 <= line["score"] <= 3 for line in lines)
    assert np.mean([line["level"] == line["human_score"] for line in lines]) > 0.65


def test_sheets_as_people_save_them_give_one_model():
    clean = trained(kind="linear").model.name
    text = Path("t.csv").read_text().replace(",", ";").replace(".", ",")
    Path("b.csv").write_text(f"Marks 2026\n\n{text.replace('id;', ' ID ;')};;;\n", "utf-8-sig")
    book = openpyxl.Workbook()
    for row in [["Marks"], list(table()), *zip(*table().values(), strict=True)]:
        book.active.append(row)
    book.save("c.xlsx")
    Path("d.csv").write_text(
        Path("t.csv").read_text().replace("id,", "spkitemid,").replace(",score", ",sc1")
    )
    assert {
        oracy.train(name, kind="linear").model.name for name in ("b.csv", "c.xlsx", "d.csv")
    } == {clean}


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"File": ["a.m4a"] * 30, "score": [1, 2] * 15, "Rater 2": [1, 2] * 15}, "Rename it audio"),
        (table(id=["a"] * 200), "Rows 2 and 3 of t.csv share the id a"),
        (table(score=[3] * 200), "column score: every rating is the same"),
        (table(10), "column score: 10 of 10 responses"),
        (table(speaker=["a", "b"] * 100), "column speaker: there are 2"),
        (table(pitch_range=[1] * 199 + ["high"]), "row 201, column pitch_range"),
        ({"audio": ["gone.wav"], "score": [1]}, "row 2, column audio: there is no file"),
        ({"audio": ["a.wav"], "mark": [1]}, "no column named score"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(columns, cause):
    run = oracy_command("train", write_sheet("t.csv", **columns), "-o", "m.oracy")
    assert (run.exit_code, Path("m.oracy").exists()) == (2, False)
    assert cause in run.stderr


def test_the_command_reports_and_scores_by_speaker():
    write_sheet("t.csv", **table(score2=[*table()["score"][1:], ""]))
    assert (
        oracy_command(
            "train", "t.csv", "-o", "m.oracy", "--kind", "linear", "--report", "r"
        ).exit_code
        == 0
    )
    assert {"weights", "constructs", "true_scores", "features"} < {
        p.stem for p in Path("r/tables").iterdir()
    }
    oracy_command("score", "t.csv", "--model", "m.oracy", "-o", "o.csv", "--by-speaker", "s.csv")
    [first, second, *_], speakers = rows_of("o.csv"), rows_of("s.csv")
    assert (len(speakers), speakers[0]["scored"]) == (100, "2")
    assert float(speakers[0]["score"]) == pytest.approx(
        (float(first["score"]) + float(second["score"])) / 2
    )
    assert oracy.evaluate("o.csv", system="score", human="human_score")["n"] == 200


def rewritten(change):
    trained(kind="linear").save("m.oracy")
    with zipfile.ZipFile("m.oracy") as archive:
        document = json.loads(archive.read("model.json"))
    change(document)
    with zipfile.ZipFile("m.oracy", "w") as archive:
        archive.writestr("model.json", json.dumps(document))
    return Path("m.oracy")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d.update(format=2, model="anything"), "newer oracy"),
        (lambda d: d["model"].pop("scale"), "damaged"),
        (
            lambda d: d["model"]["versions"].update(syllable_rate=0),
            "another version of syllable_rate",
        ),
        (lambda d: d["model"]["versions"].update(retired=1), "another version of retired"),
    ],
)
def test_a_model_that_could_score_wrongly_is_refused(change, cause):
    with pytest.raises(UsageError, match=cause):
        load_model(rewritten(change))


def test_a_damaged_file_is_refused_or_unharmed():
    training = trained(kind="svr")
    training.save("m.oracy")
    whole, refused = Path("m.oracy").read_bytes(), 0
    for at in range(0, len(whole), 37):
        Path("bad.oracy").write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            opened = load_model(Path("bad.oracy"))
        except UsageError:
            refused += 1
        else:
            np.testing.assert_equal(
                opened.predictor.general.weights, training.model.predictor.general.weights
            )
            assert opened.margin == training.model.margin
    assert refused > len(whole) / 37 / 2


def test_the_genetic_search_finds_a_planted_subset():
    assert best_subset(10, lambda subset: -len({*subset} ^ {1, 4, 7})) == (1, 4, 7)
