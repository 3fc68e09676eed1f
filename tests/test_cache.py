import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import oracy
from oracy.core.analysis import Analysis
from oracy.features import measure
from oracy.pipeline.analyser import Analyser
from oracy.pipeline.cache import SHARDS, Cache, key_of
from tests.sounds import RATE, SAMPLE, save
from tests.worked_example import worked_example

KEY = key_of(b"a recording")


def test_an_analysis_comes_back_whole():
    Cache().put(KEY, Analysis, worked_example())
    assert Cache().get(KEY, Analysis).words == worked_example().words
    assert measure(Cache().get(KEY, Analysis)) == measure(worked_example())


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"cat", b"cot")]
)
def test_a_damaged_entry_is_a_miss(damage):
    Cache().put(KEY, Analysis, worked_example())
    [entry] = Cache().folder.glob("*/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert Cache().get(KEY, Analysis) is None


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
def test_only_the_user_can_read_it():
    Cache().put(KEY, Analysis, worked_example())
    assert [p.stat().st_mode & 0o077 for p in (Cache().folder, *Cache().folder.glob("*/*"))] == [
        0,
        0,
    ]


def test_the_least_recently_used_go_when_it_is_full():
    Cache().put(KEY, Analysis, worked_example())
    cache = Cache(limit=SHARDS * Cache().sizes(Analysis)[0] * 5 // 2)
    cache.clear()
    first, second, third = (f"{SHARDS * n:x}" for n in (1, 2, 3))  # all in one shard
    for key in (first, second):
        cache.put(key, Analysis, worked_example())
    for entry in cache.folder.glob("*/*"):
        os.utime(entry, (1, 1))
    cache.get(first, Analysis)
    cache.put(third, Analysis, worked_example())
    assert [cache.get(key, Analysis) is not None for key in (first, second, third)] == [
        True,
        False,
        True,
    ]


def test_a_cache_that_cannot_be_written_is_only_slow(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "cache")
    cache.put(KEY, Analysis, worked_example())
    assert cache.get(KEY, Analysis) is None


def rewrite_and_read(folder):
    cache, example = Cache(folder), worked_example()
    return all(
        cache.put(KEY, Analysis, example) or cache.get(KEY, Analysis).words == example.words
        for _ in range(100)
    )


def test_processes_never_see_a_half_written_entry(tmp_path):
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        assert all(pool.map(rewrite_and_read, [tmp_path] * 3))


def test_content_is_the_key_and_a_hit_costs_no_recognition(tmp_path, monkeypatch, speech, answer):
    calls, analyse = [], Analyser.listen
    monkeypatch.setattr(Analyser, "listen", lambda *given: calls.append(1) or analyse(*given))
    scorer, path = oracy.Scorer(), shutil.copy(SAMPLE, tmp_path / "copy.wav")
    scorer.score(SAMPLE)
    assert scorer.score(path).to_dict() == answer.to_dict() | {"id": str(path)}
    assert len(calls) == 1
    save(path, speech[: 4 * RATE])
    assert scorer.score(path).features["word_count"] < 12
    assert scorer.score(
        path, transcript="my home town is a small city near the bay"
    ).transcript.endswith("bay")
    assert len(calls) == 3
