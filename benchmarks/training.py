"""`oracy train` and `oracy evaluate` as whole processes: accuracy, time and memory."""

import json
import shutil
from pathlib import Path

import numpy as np

from benchmarks.measuring import run
from oracy.sheets.writing import write_table
from recipes.corpora import Folders
from recipes.sheets import speechocean_sheet

TABLE_ROWS, TABLE_FEATURES, EVALUATED_ROWS = 2000, 100, 150_000


def oracy(name: str, folders: Folders, *arguments: object) -> float:
    cost = run("oracy", *arguments, cache=folders.work / "cache")
    print(f"| {name} | {cost} |")
    return cost.seconds


def accuracy(folders: Folders, *options: str, every: int = 1) -> None:
    model, scored = folders.work / "speechocean.oracy", folders.work / "speechocean-dev.jsonl"
    sheet, report = speechocean_sheet(folders, "train", every), folders.work / "report"
    name = f"train {' '.join(options)}, every {every}"
    oracy(
        name, folders, "train", sheet, "--score", "total", "-o", model, "--report", report, *options
    )
    oracy(
        "score", folders, "score", speechocean_sheet(folders, "dev"), "--model", model, "-o", scored
    )
    lines = [json.loads(line) for line in scored.read_text().splitlines()]
    rows = [[one["score"], one["total"], *one["interval"]] for one in lines if one["interval"]]
    ours, theirs, low, high = np.array(rows, float).T
    r, covered = np.corrcoef(ours, theirs)[0, 1], np.mean((low <= theirs) & (theirs <= high))
    print(f"{lines[0]['model']}: {len(ours)} scored, r {r:.3f}, coverage {covered:.1%}")


def synthetic_table(path: Path, rows: int, features: int) -> Path:
    random = np.random.default_rng(0)
    truth = random.normal(3.5, 1, rows)
    columns = {
        "spkitemid": np.arange(rows).astype(str),
        "candidate": (np.arange(rows) // 6).astype(str),
        "L1": random.choice(list("abcdefghij"), rows),
        **{name: np.rint(random.normal(truth, 0.5)).clip(1, 6) for name in ("sc1", "sc2")},
        **{f"feature{n}": random.normal(truth, 0.5 + n / 5) for n in range(features)},
    }
    cells = zip(*(column.tolist() for column in columns.values()), strict=True)
    write_table(path, list(columns), (dict(zip(columns, row, strict=True)) for row in cells))
    return path


def beside_rsmtool(folders: Folders) -> None:
    """RSMTool needs an environment of its own, and is run if it is on the PATH."""
    table, out = (
        synthetic_table(folders.work / "table.csv", TABLE_ROWS, TABLE_FEATURES),
        folders.work / "peer-report",
    )
    options = ["--kind", "linear", "--by", "L1", "--report", out, "-o", out / "table.oracy"]
    ours = oracy("train, a table", folders, "train", table, *options)
    if rsmtool := shutil.which("rsmtool"):
        settings = {
            "experiment_id": "peer",
            "model": "LassoFixedLambdaThenNNLR",
            "subgroups": ["L1"],
        }
        settings |= {
            "train_file": str(table),
            "test_file": str(table),
            "candidate_column": "candidate",
        }
        (file := out / "rsmtool.json").write_text(
            json.dumps(settings | {"second_human_score_column": "sc2"})
        )
        theirs = run("run", "--force", file, out / "rsmtool", program=[rsmtool])
        print(f"| RSMTool | {theirs} | {theirs.seconds / ours:.1f} times as long |")


def main(folders: Folders) -> None:
    accuracy(folders, "--kind", "linear")  # which also fills the cache
    accuracy(folders, "--kind", "linear")
    accuracy(folders)
    accuracy(folders, every=12)
    beside_rsmtool(folders)
    table = synthetic_table(folders.work / "scores.csv", EVALUATED_ROWS, 1)
    columns = ["--system", "feature0", "--human", "sc1", "--human2", "sc2", "--by", "L1"]
    oracy("evaluate", folders, "evaluate", table, *columns, "--report", folders.work / "evaluation")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
