"""What each system makes of some recordings, kept in the work folder so that a rerun is quick."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from joblib import Parallel, delayed
from scipy.io import wavfile

from benchmarks.peer import Peer, TimedWord, convert
from oracy import Response, Result, Scorer
from oracy.core.files import WEIGHTS
from oracy.core.units import SAMPLE_RATE, Floats
from oracy.pipeline.cache import key_of
from recipes.corpora import Clip, Folders

Recording = Floats | Path | Response
VERSION = key_of(b"".join(path.read_bytes() for path in sorted(WEIGHTS.glob("*.json"))))[:12]


@cache
def _scorer() -> Scorer:
    return Scorer(cache=False)


def scored(folders: Folders, name: str, recordings: Iterable[Recording]) -> list[Result]:
    """By the product itself, with its cache off. Any change to oracy starts afresh."""

    def compute() -> list[Result]:
        with TemporaryDirectory() as folder:
            files = (_as_file(one, Path(folder, f"{n}.wav")) for n, one in enumerate(recordings))
            return list(_scorer().score_many(files))

    return folders.remember(f"results/{VERSION}/{name}", compute)


def scored_clips(folders: Folders, name: str, clips: Sequence[Clip]) -> list[Result]:
    return scored(folders, name, [clip.path for clip in clips])


def _as_file(recording: Recording, path: Path) -> Path | Response:
    if isinstance(recording, Path | Response):
        return recording
    wavfile.write(path, SAMPLE_RATE, recording)
    return path


@cache
def _peer(folders: Folders) -> Peer:
    return Peer(convert(folders.work), threads=1)


def _peer_words(folders: Folders, clip: Clip) -> list[TimedWord]:
    return folders.remember(f"peer/{clip.id}", lambda: _peer(folders).transcribe(clip.path))


def peer_words(folders: Folders, clips: Sequence[Clip]) -> list[list[TimedWord]]:
    convert(folders.work)
    return Parallel(n_jobs=-1)(map(delayed(partial(_peer_words, folders)), clips))
