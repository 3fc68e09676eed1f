"""The server under load, and how fast a large class's report opens."""

import shutil
import socket
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import median

import httpx
import psutil
from playwright.sync_api import sync_playwright

import oracy
from benchmarks.measuring import cost_of, post, server
from oracy.feedback.folder import ClassReport
from oracy.feedback.pages import Pages
from oracy.filters.sharing import SharedPassages
from recipes.corpora import Folders

CLIENTS, REQUESTS, CLASS = 20, 200, 500
DIFFERENT = 10  # recordings in the load, each a sentence


def seconds(work: Callable[[], object]) -> float:
    return cost_of(work).seconds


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
        memory.append(psutil.Process(pid).memory_info().rss >> 20)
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
        for file in (report.finish(SharedPassages()), folder / "responses" / "learner 0.html"):
            print(
                f"{file.name} opens in {seconds(lambda file=file: page.goto(file.as_uri())):.2f} s"
            )


def main(folders: Folders) -> None:
    scorer, minute = oracy.Scorer(cache=False, jobs=1), folders.clips("avalinguo")[3].path
    with server() as (url, pid):
        load(url, pid, scorer, [clip.path for clip in folders.speechocean("dev")[::80][:DIFFERENT]])
    class_report(folders.work.absolute() / "class", minute, scorer.score(minute))


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
