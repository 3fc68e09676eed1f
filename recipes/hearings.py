"""Recordings as the product hears them, kept in the work folder until its listening changes."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from scipy.io import wavfile

from oracy.audio.decode import digest_of
from oracy.core.analysis import Analysis
from oracy.core.response import Response
from oracy.core.units import SAMPLE_RATE, Floats
from oracy.pipeline.analyser import Analyser
from oracy.pipeline.cache import LISTENING, digest_of_parts
from oracy.pipeline.machine import cores
from oracy.pipeline.ordering import in_order
from recipes.corpora import Folders
from recipes.nict import Said, as_words

Recording = Floats | Path | Response


@cache
def analyser() -> Analyser:
    return Analyser(threads=1)


def analyses(folders: Folders, recordings: Iterable[Recording]) -> Iterator[Analysis]:
    return map(analyser().read, in_order(partial(_heard, folders), recordings, cores()))


def read(said: Sequence[Said]) -> Analysis:
    return analyser().read(Analysis(0, tuple(as_words(said, pauses=False))))


def _heard(folders: Folders, recording: Recording) -> Analysis:
    if isinstance(recording, Path):
        return _heard(folders, Response.of(recording))
    if isinstance(recording, Response):
        key = hashlib.sha1(digest_of(recording.audio) + repr(recording.transcript).encode())
        name = f"heard/{digest_of_parts(*LISTENING).hex()[:12]}/{key.hexdigest()}"
        return folders.remember(name, lambda: analyser().listen(recording))
    with TemporaryDirectory() as folder:
        wavfile.write(path := Path(folder, "take.wav"), SAMPLE_RATE, recording)
        return _heard(folders, path)
