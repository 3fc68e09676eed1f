"""Long runs: what is written when, and what survives a death."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from distributed import Client

import oracy
from oracy.cli.resuming import resuming
from oracy.core.errors import UsageError
from oracy.pipeline import machine
from oracy.pipeline.analyser import Analyser
from oracy.pipeline.errand import Errand
from oracy.pipeline.ordering import in_order
from tests.answers import ADVANCED, BEGINNER, INTERMEDIATE
from tests.commands import lines_of, oracy_command, rows_of, write_sheet
from tests.sounds import RATE, save

CLIPS = 8
pytestmark = pytest.mark.skipif(os.name != "posix", reason="the signals are POSIX's")


@pytest.fixture(scope="module")
def clips(tmp_path_factory, speech):
    folder = tmp_path_factory.mktemp("clips")
    for n in range(CLIPS):
        save(folder / f"{n}.wav", speech[n * RATE : (n + 5) * RATE])
    (folder / "4 broken.mp3").write_text("not audio")
    return folder


@pytest.fixture(scope="module")
def undisturbed(clips, tmp_path_factory):
    output = tmp_path_factory.mktemp("undisturbed") / "scores.csv"
    oracy_command("score", clips, "-o", output, "--no-cache", "--jobs", 1)
    assert len(rows_of(output)) == CLIPS + 1
    return output.read_bytes()


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def scoring(clips, output, *options):
    return running("oracy", "score", clips, "-o", output, "--no-cache", *options)


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def until_rows(output, count):
    draft = Path(f"{output}.oracy-unfinished", output.name)
    until(lambda: draft.exists() and len(rows_of(draft)) >= count)


def workers_of(process):
    with suppress(psutil.NoSuchProcess):
        return [child for child in process.children() if "spawn_main" in "".join(child.cmdline())]
    return []


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_killed_run_goes_on_and_never_harms_the_earlier_output(
    clips, undisturbed, tmp_path, monkeypatch
):
    (output := tmp_path / "scores.csv").write_text("last week's")
    with scoring(clips, output, "--jobs", 2) as process:
        until_rows(output, 3)
        workers = workers_of(process)
    assert len(workers) == 2
    until(lambda: all(map(has_ended, workers)))
    assert output.read_text() == "last week's"

    monkeypatch.setattr(Analyser, "analyse", lambda *_, **__: 1 / 0)
    first = sorted(clips.iterdir())[:3]
    kept = oracy.Scorer(cache=False).score_many(first, resume=f"{output}.oracy-unfinished")
    assert all(result.words for result in kept)
    monkeypatch.undo()

    run = oracy_command("score", clips, "-o", output, "--no-cache")
    assert "Going on" in run.stderr
    assert output.read_bytes() == undisturbed
    assert list(tmp_path.iterdir()) == [output]


def test_a_resumed_run_sees_what_has_changed(tmp_path):
    scorer = oracy.Scorer(cache=False)

    def scores(text):
        responses = [oracy.Response("a", None, text)]
        return next(scorer.score_many(responses, resume=tmp_path)).traits

    assert scores(BEGINNER) != scores(ADVANCED) == scorer.score(transcript=ADVANCED).traits


def test_a_dead_worker_is_replaced_and_costs_no_row(clips, undisturbed, tmp_path):
    with scoring(clips, output := tmp_path / "scores.csv", "--jobs", 2) as process:
        until_rows(output, 1)
        workers_of(process)[0].kill()
        assert process.wait() == 1  # for the broken file
    assert output.read_bytes() == undisturbed


def test_a_response_that_kills_its_workers_costs_its_own_row(tmp_path):
    sheet = write_sheet(tmp_path / "a.csv", transcript=[BEGINNER, INTERMEDIATE, ADVANCED])
    with scoring(sheet, output := tmp_path / "a.jsonl", "--jobs", 1) as process:
        for _ in range(2):
            [worker] = until(lambda: workers_of(process))
            worker.kill()
            until(lambda worker=worker: has_ended(worker))
        assert process.wait() == 1
    assert [line["status"] for line in lines_of(output)] == ["error", "scored", "scored"]
    assert "worker died" in lines_of(output)[0]["message"]


def test_two_runs_cannot_write_one_output(clips, tmp_path):
    with resuming(tmp_path / "a.csv") as folder:
        run = oracy_command("score", clips, "-o", tmp_path / "a.csv")
        assert (run.exit_code, "Another run" in run.stderr, folder.exists()) == (2, True, True)


def test_a_cluster_that_loses_a_worker_gives_the_local_output(clips, undisturbed, tmp_path):
    place, output = tmp_path / "scheduler.json", tmp_path / "scores.csv"
    local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    common = *local, "--scheduler-file", place
    with ExitStack() as stack:
        stack.enter_context(running("dask", "scheduler", "--port", 0, *common))
        worker = "dask", "worker", "--nthreads", 1, "--no-nanny", *common
        workers = [stack.enter_context(running(*worker)) for _ in range(2)]
        with Client(scheduler_file=str(place)) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        with scoring(clips, output, "--scheduler", address) as process:
            until_rows(output, 1)
            workers[0].kill()
            assert process.wait() == 1
    assert output.read_bytes() == undisturbed


def test_a_missing_scheduler_is_named_and_nothing_is_written(clips, tmp_path, monkeypatch):
    monkeypatch.setattr("oracy.pipeline.cluster.CONNECT_SECONDS", 0.2)
    run = oracy_command("score", clips, "-o", tmp_path / "a.csv", "--scheduler", "inproc://a/1/1")
    assert (run.exit_code, "No Dask scheduler" in run.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_worker_of_another_version_refuses():
    assert isinstance(Errand(None, 1, b"other")(oracy.Response("a", None, "hi")), UsageError)


def test_an_endless_input_is_read_only_a_little_ahead():
    taken = []
    results = in_order(str, (taken.append(n) or n for n in range(10**9)), jobs=2)
    assert [next(results) for _ in range(500)] == list(map(str, range(500)))
    assert len(taken) < 600


@pytest.mark.parametrize(
    ("line", "file"),
    [("0::/job/step", "job/memory.max"), ("4:memory:/job/step", "memory/memory.limit_in_bytes")],
)
def test_jobs_fit_in_a_containers_memory(line, file, tmp_path, monkeypatch):
    (tmp_path / "own").write_text(f"7:cpu:/other\n{line}\n")
    (tmp_path / "job/step").mkdir(parents=True)
    (tmp_path / "job/step/memory.max").write_text("max\n")
    monkeypatch.setattr(machine, "GROUPS", tmp_path)
    monkeypatch.setattr(machine, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "cores", lambda: 2)
    assert machine.default_jobs() == 2
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(f"{2 * 10**9}\n")
    assert machine.default_jobs() == 1
