from pathlib import Path

import pytest

import oracy
from oracy.audio.decode import read_audio
from tests.sounds import SAMPLE


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ORACY_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def scorer():
    return oracy.Scorer(cache=False)


@pytest.fixture(scope="session")
def lenient_scorer():
    return oracy.Scorer(cache=False, no_filter=["repetitive", "non_english"])


@pytest.fixture(scope="session")
def speech():
    samples = read_audio(SAMPLE)
    samples.flags.writeable = False
    return samples


@pytest.fixture(scope="session")
def answer(scorer):
    return scorer.score(SAMPLE)


@pytest.fixture(scope="session")
def corpora():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public corpora are not in ../shared/data")
    return folder
