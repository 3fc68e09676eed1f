"""Time and peak memory, of a call or of a whole command."""

import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

PYTHON = (sys.executable, "-m")
SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory: int  # the most that the process and its children held together

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 10 else 0}f} s, {self.memory / 10**9:.2f} GB"


def cost_of(work: Callable[[], object], pid: int | None = None) -> Cost:
    """With the memory of the process `pid`, or of this one."""
    process, done, sizes = psutil.Process(pid), threading.Event(), [0]

    def watch() -> None:
        while True:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes.append(sum(one.memory_info().rss for one in family))
            if done.wait(SAMPLE_SECONDS):
                return

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    work()
    done.set()
    return Cost(time.perf_counter() - start, max(sizes))


def run(*arguments: object, cache: Path | None = None, program: Sequence[str] = PYTHON) -> Cost:
    command = [*program, *map(str, arguments)]
    environment = os.environ | ({"ORACY_CACHE": str(cache)} if cache else {})
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment
    ) as process:
        said = []
        cost = cost_of(lambda: said.extend(process.communicate()), process.pid)
    if process.returncode:
        raise SystemExit(said[1].decode())
    return cost


@contextmanager
def server() -> Iterator[tuple[str, int]]:
    """Its address and process, once the models are loaded."""
    command = [*PYTHON, "oracy", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stderr.readline())[0], process.pid
        finally:
            process.terminate()


def post(url: str, content: bytes) -> httpx.Response:
    return httpx.post(
        f"{url}/v1/score", files={"audio": ("a", content)}, timeout=600, trust_env=False
    )


def hide_recipe_packages(work: Path) -> None:
    """From the commands that follow, which would spend seconds importing them for nothing."""
    (folder := work / "hidden").mkdir(exist_ok=True)
    for name in ("torch", "transformers"):
        (folder / f"{name}.py").write_text("raise ImportError")
    os.environ["PYTHONPATH"] = str(folder)
