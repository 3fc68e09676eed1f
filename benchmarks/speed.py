"""Whole processes, timed beside the peer. Run it on an idle machine."""

from benchmarks import workloads
from benchmarks.measuring import hide_recipe_packages, run
from benchmarks.peer import convert
from oracy.engine.store import ensure_engine
from oracy.pipeline.machine import cores
from recipes.corpora import Folders

EXAM = 150_000  # responses


def main(folders: Folders) -> None:
    ensure_engine()
    peer, output = convert(folders.work), folders.work / "speed.jsonl"
    hide_recipe_packages(folders.work)
    for workload in (workloads.minutes, workloads.clips):
        paths = workload(folders)
        ours = run("oracy", "score", *paths, "-o", output, "--no-cache")
        theirs = run("benchmarks.peer", peer, *paths)
        ratio, hours = theirs.seconds / ours.seconds, ours.seconds * cores() / len(paths) / 3600
        print(f"| {len(paths)} {workload.__name__} | {ours} | {theirs} | {ratio:.2f} |")
        print(f"{EXAM:,} of them would take {EXAM * hours:.0f} core-hours")
    print(f"--help: {run('oracy', '--help').seconds:.2f} s")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
