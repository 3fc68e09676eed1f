"""Whole processes, timed beside the peer. Run it on an idle machine."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from benchmarks.peer import convert
from oracy.audio.decode import MAX_MINUTES
from oracy.core.units import SAMPLE_RATE
from oracy.engine.store import ensure_engine
from recipes.corpora import Folders

DOZEN = 12


def run(
    name: str,
    *arguments: object,
    cache: Path | None = None,
    program: Sequence[str] = (sys.executable, "-m"),
) -> float:
    command = [*program, *map(str, arguments)]
    environment = os.environ | ({"ORACY_CACHE": str(cache)} if cache else {})
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{name} failed")
    print(f"| {name} | {seconds:.2f} s | {usage.ru_maxrss / 2**20:.2f} GB |")
    return seconds


def longest(folders: Folders) -> Path:
    """Dense native speech, up to the limit."""
    path = folders.work / "longest.wav"
    if not path.exists():
        parts = [clip.samples() for clip in folders.librispeech(held_out=True)]
        wavfile.write(
            path, SAMPLE_RATE, np.resize(np.concatenate(parts), MAX_MINUTES * 60 * SAMPLE_RATE)
        )
    return path


def score(name: str, paths: Sequence[Path], folders: Folders, *options: str) -> float:
    output, cache = folders.work / "speed.jsonl", folders.work / "speed-cache"
    return run(name, "oracy", "score", *paths, "-o", output, *options, cache=cache)


def hide_recipe_packages(folder: Path) -> None:
    """Both systems would spend seconds importing these, and neither needs them."""
    folder.mkdir(exist_ok=True)
    for name in ("torch", "transformers"):
        (folder / f"{name}.py").write_text("raise ImportError")
    os.environ["PYTHONPATH"] = str(folder)


def main(folders: Folders) -> None:
    ensure_engine()
    peer = convert(folders.work)
    hide_recipe_packages(folders.work / "hidden")
    minutes = [clip.path for clip in folders.clips("avalinguo")[::2][:DOZEN]]
    clips = [clip.path for clip in folders.speechocean("dev")[::70]]
    for name, paths in {"12 one-minute answers": minutes, f"{len(clips)} sentences": clips}.items():
        ours = score(f"{name}, oracy", paths, folders, "--no-cache")
        theirs = run(f"{name}, peer", "benchmarks.peer", peer, *paths)
        print(f"| {name}, ratio | {theirs / ours:.2f} | |")
    run("--help", "oracy", "--help")
    score("one sentence", clips[:1], folders, "--no-cache")
    score("one minute", minutes[:1], folders, "--no-cache")
    score("one minute, filling the cache", minutes[:1], folders)
    score("one minute, cached, 100 times", minutes[:1] * 100, folders)
    score("two of 30 minutes", [longest(folders)] * 2, folders, "--no-cache")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
