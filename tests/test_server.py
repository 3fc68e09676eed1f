"""The HTTP API, over real connections to a server that the tests start."""

import io
import re
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import openpyxl
import pytest

from oracy.server.schema import ResultBody
from tests.commands import oracy_command
from tests.servers import serving
from tests.sounds import SAMPLE, SAMPLE_TEXT, save, silence

TOKEN = "a-secret-of-enough-letters"


@pytest.fixture(scope="module")
def url(scorer):
    with serving(scorer) as address:
        yield address


def post(url, content=b"", name="a.opus", path="/v1/score", headers=None, **fields):
    files = {"audio": (name, content)}
    return httpx.post(
        url + path, files=files, data=fields, headers=headers, timeout=120, trust_env=False
    )


def get(url, **options):
    return httpx.get(url, trust_env=False, **options)


def begin_upload(url, length):
    """A connection that has sent its headers and no body."""
    connection = socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=30)
    kind = "multipart/form-data; boundary=x"
    head = f"POST /v1/score HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n{length}\r\n\r\n"
    connection.sendall(head.encode())
    return connection


def test_the_command_serves_the_librarys_result_and_keeps_nothing(answer, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-m", "oracy", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.STDOUT, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(
                found[0] for line in process.stdout if (found := re.search(r"http://127\S+", line))
            )
            assert get(f"{address}/health", timeout=30).json()["status"] == "ok"
            served = post(address, SAMPLE.read_bytes(), "../=<b>.opus").json()
        finally:
            process.terminate()
        assert "brother" not in process.stdout.read()
    assert served == answer.to_dict() | {"id": "../=<b>.opus"}
    assert list(ResultBody.model_fields) == list(served)
    assert list(tmp_path.iterdir()) == []  # which is also where a cache would be


def test_a_prompt_and_a_transcript_are_used(url, scorer):
    given = {"prompt": "Describe your town.", "transcript": SAMPLE_TEXT.replace("sea", "bay")}
    served = post(url, SAMPLE.read_bytes(), **given).json()
    assert served == scorer.score(SAMPLE, **given).to_dict() | {"id": "a.opus"}


def test_what_cannot_be_read_is_422_and_silence_is_a_result(url, tmp_path, monkeypatch):
    quiet = save(tmp_path / "a.wav", silence(3)).read_bytes()
    assert post(url, quiet).json()["reason"] == "no_speech"
    broken = post(url, b"not audio")
    assert (broken.status_code, broken.json()["reason"]) == (422, "unreadable")
    assert tempfile.gettempdir() not in broken.text
    monkeypatch.setattr("oracy.audio.decode.MAX_DURATION", 2)
    assert (post(url, quiet).status_code, post(url, quiet).json()["reason"]) == (422, "too_long")


def test_no_request_can_name_a_path(url):
    assert (
        httpx.post(f"{url}/v1/score", data={"audio": str(SAMPLE)}, trust_env=False).status_code
        == 422
    )
    assert post(url, b"", str(SAMPLE)).json()["reason"] == "unreadable"
    assert get(f"{url}/..%2Fapp.py").status_code == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_sites_are_refused(url, headers, status):
    assert post(url, headers=headers).status_code == status


def test_a_token_is_required_where_there_is_one(scorer):
    with serving(scorer, token=TOKEN) as url:
        tries = [{}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {TOKEN}"}]
        assert [post(url, headers=headers).status_code for headers in tries] == [401, 401, 422]
        assert get(f"{url}/health").status_code == 200


@pytest.mark.parametrize("option", [("--host", "0.0.0.0"), ("--allow-host", "school.example")])
def test_it_will_not_serve_other_machines_without_a_token(option, monkeypatch):
    monkeypatch.delenv("ORACY_TOKEN", raising=False)
    run = oracy_command("serve", "--port", 0, *option)
    assert (run.exit_code, "ORACY_TOKEN" in run.stderr) == (2, True)


def test_large_and_stalled_uploads_are_refused_and_give_up_their_place(scorer):
    with serving(scorer, most_bytes=1000, most_waiting=1, most_idle_seconds=0.5) as url:
        assert post(url, bytes(2000)).status_code == 413
        with begin_upload(url, "Transfer-Encoding: chunked") as chunked:
            chunked.sendall(b"7d0\r\n--x\r\n" + b"a" * 1995 + b"\r\n")
            assert b" 413 " in chunked.recv(100)
        with begin_upload(url, "Content-Length: 500") as stalled:
            assert b" 408 " in stalled.recv(100)
        assert post(url).status_code == 422


def test_a_full_queue_is_503_and_health_still_answers(scorer, monkeypatch):
    started, release, score = threading.Event(), threading.Event(), scorer.score

    def held(response):
        started.set()
        release.wait(60)
        return score(response)

    monkeypatch.setattr(scorer, "score", held)
    with serving(scorer, most_waiting=1) as url, ThreadPoolExecutor() as pool:
        first = pool.submit(post, url)
        assert started.wait(60)
        full, health = post(url), get(f"{url}/health")
        release.set()
        assert (full.status_code, health.status_code, first.result().status_code) == (503, 200, 422)
        assert full.headers["Retry-After"]


def test_a_sheet_keeps_text_as_text(url, answer):
    sent = httpx.post(f"{url}/v1/sheet", json=[answer.to_dict() | {"id": "=1+1"}], trust_env=False)
    header, row = openpyxl.load_workbook(io.BytesIO(sent.content)).active.rows
    cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
    assert (cells["id"].value, cells["id"].data_type, cells["score"].value) == (
        "=1+1",
        "s",
        answer.score,
    )


def test_the_docs_are_served_from_here_alone(url):
    assert "/v1/score" in get(f"{url}/openapi.json").json()["paths"]
    page = get(f"{url}/docs").text
    assert "transcript" in page
    assert "//" not in page
