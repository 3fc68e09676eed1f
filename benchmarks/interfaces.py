"""Every command, the library and HTTP, on small and large inputs. Run it on an idle machine.

`score` starts from an empty cache, and the other commands use what it left. The library and the
server have no cache, and their models are loaded.
"""

import shutil
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import oracy
from benchmarks import workloads
from benchmarks.measuring import Cost, cost_of, hide_recipe_packages, post, run, server
from oracy.sheets.responses import is_sheet, response_sheet, responses_in_sheet
from recipes.corpora import Folders

MOST_BY_LIBRARY = {"files": 100, "rows": 2000}  # past which only the commands are timed


def responses_of(path: Path) -> list[oracy.Response]:
    return responses_in_sheet(response_sheet(path)) if is_sheet(path) else [oracy.Response.of(path)]


def by_commands(path: Path, out: Path) -> dict[str, Cost]:
    shutil.rmtree(out, ignore_errors=True)
    scores, model, report = out / "scores.csv", out / "model.oracy", out / "report"
    kind = "json" if responses_of(path)[0].audio is None else "textgrid"
    commands = {
        "score": ["score", path, "-o", scores],
        "again": ["score", path, "-o", out / "scores.xlsx"],
        "--report": ["score", path, "--report", out / "class", "-o", out / "scores.jsonl"],
        "features": ["features", path, "-o", out / "features.csv"],
        "transcribe": ["transcribe", path, "-o", out / "transcripts", "--format", kind],
    }
    if is_sheet(path):
        rated = ["--system", "score", "--human", "human_score"]
        commands |= {
            "train": ["train", path, "-o", model, "--report", report],
            "--model": ["score", path, "--model", model, "-o", scores],
            "evaluate": ["evaluate", scores, *rated, "--report", report],
        }
    return {name: run("oracy", *words, cache=out / "cache") for name, words in commands.items()}


def by_library(path: Path) -> Cost:
    scorer, responses = oracy.Scorer(cache=False), responses_of(path)
    scorer.load()
    return cost_of(lambda: deque(scorer.score_many(responses), maxlen=0))


def by_http(path: Path) -> Cost:
    recordings = [response.audio for response in responses_of(path)]
    with server() as (url, pid):
        return cost_of(
            lambda: [post(url, one.read_bytes()).raise_for_status() for one in recordings], pid
        )


def cached_minute(path: Path) -> float:
    scorer = oracy.Scorer()
    scorer.score(path)
    return sorted(cost_of(lambda: scorer.score(path)).seconds for _ in range(21))[10]


def apart(work, path: Path):
    """In a process of its own, whose memory is then the work's alone."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, path).result()


def main(folders: Folders) -> None:
    hide_recipe_packages(folders.work)
    minute = workloads.minutes(folders)[1]
    inputs = {"5 s": workloads.clips(folders)[0], "1 minute": minute}
    inputs |= {f"{n} minutes": workloads.long_recording(folders, n) for n in (3, 30)}
    inputs |= {f"{n:,} files": workloads.sentence_sheet(folders, n) for n in (100, 1000)}
    inputs |= {f"{n:,} rows": workloads.typed_sheet(folders, n) for n in (2000, 20_000)}
    for name, path in inputs.items():
        costs, responses = by_commands(path, folders.work / "interfaces"), responses_of(path)
        if len(responses) <= MOST_BY_LIBRARY.get(name.split()[1], 1):
            costs["library"] = apart(by_library, path)
            costs |= {"HTTP": by_http(path)} if responses[0].audio else {}
        print(name, *(f"{way}: {cost}" for way, cost in costs.items()), sep=" | ", flush=True)
    print(f"A cached minute, in the library: {1000 * apart(cached_minute, minute):.0f} ms")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
