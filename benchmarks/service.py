"""The server beside the library and under load, and how fast a large class's report opens."""

import re
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import median

import httpx
from playwright.sync_api import sync_playwright

import oracy
from oracy.feedback.folder import ClassReport
from oracy.feedback.pages import Pages
from recipes.corpora import Folders

CLIENTS, REQUESTS, CLASS = 20, 200, 500
DIFFERENT = 10  # recordings in the load, each a sentence


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def post(url: str, content: bytes) -> httpx.Response:
    return httpx.post(
        f"{url}/v1/score", files={"audio": ("a", content)}, timeout=600, trust_env=False
    )


def drop(url: str, content: bytes, share: float) -> None:
    """Hang up part-way through an upload, or once it is all sent."""
    request = httpx.Request("POST", f"{url}/v1/score", files={"audio": ("a", content)})
    head, body = (
        "".join(f"{name}: {value}\r\n" for name, value in request.headers.items()),
        request.read(),
    )
    with socket.create_connection((request.url.host, request.url.port)) as connection:
        connection.sendall(
            f"POST /v1/score HTTP/1.1\r\n{head}\r\n".encode() + body[: int(share * len(body))]
        )


def megabytes(pid: int) -> int:
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) >> 10


def load(url: str, pid: int, scorer: oracy.Scorer, paths: list[Path]) -> None:
    expected = [scorer.score(path).to_dict() | {"id": "a"} for path in paths]
    memory, waits = [], []

    def client(n: int) -> str:
        content = paths[n // 10 % len(paths)].read_bytes()
        if n % 10 in {3, 7}:
            drop(url, content, 0.5 if n % 10 == 3 else 1)
            return "dropped"
        answer = post(url, b"broken" if n % 10 == 5 else content)
        waits.append(seconds(lambda: httpx.get(f"{url}/health", trust_env=False)))
        memory.append(megabytes(pid))
        is_right = answer.json() == expected[n // 10 % len(paths)] or (
            n % 10,
            answer.status_code,
        ) == (5, 422)
        return f"{answer.status_code} {'right' if is_right else 'not answered'}"

    with ThreadPoolExecutor(CLIENTS) as pool:
        print(dict(Counter(pool.map(client, range(REQUESTS)))))
    print(f"Memory, MB: {memory[:: len(memory) // 5]} {memory[-1]}. /health: {max(waits):.2f} s")


def class_report(folder: Path, path: Path, result: oracy.Result) -> None:
    """One recording's result, under many names. Only its first few pages have the sound."""
    responses = [oracy.Response(f"learner {n}", path if n < 5 else None) for n in range(CLASS)]
    report = ClassReport(folder, responses, Pages())
    times = [
        seconds(lambda one=one: report.add(one, replace(result, id=one.id))) for one in responses
    ]
    print(f"Writing a minute's page: {median(times[:5]):.2f} s")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for file in (report.finish([]), folder / "responses" / "learner 0.html"):
            print(
                f"{file.name} opens in {seconds(lambda file=file: page.goto(file.as_uri())):.2f} s"
            )


def main(folders: Folders) -> None:
    scorer, minute = oracy.Scorer(cache=False, jobs=1), folders.clips("avalinguo")[3].path
    command = [sys.executable, "-m", "oracy", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stderr.readline())[0]
            ways = (lambda: scorer.score(minute), lambda: post(url, minute.read_bytes()))
            times = [[seconds(way) for way in ways] for _ in range(4)][1:]
            print(
                "A minute, warm: library {:.2f} s, HTTP {:.2f} s".format(
                    *map(median, zip(*times, strict=True))
                )
            )
            load(
                url,
                server.pid,
                scorer,
                [clip.path for clip in folders.speechocean("dev")[::80][:DIFFERENT]],
            )
        finally:
            server.terminate()
    class_report(folders.work.absolute() / "class", minute, scorer.score(minute))


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
