"""Analyses kept on disk, so that a recording is listened to once."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
from platformdirs import user_cache_path

from oracy.core.analysis import Analysis
from oracy.core.files import WEIGHTS, replacing
from oracy.core.units import Floats

LIMIT = 2**30  # bytes: about 15,000 one-minute answers
# Each shard keeps to its share of the limit, so a write never has to list the whole cache.
SHARDS = 64
KEPT_SHARE = 0.9  # of a full shard, which leaves room for the next writes
Features = dict[str, float | None]
SUFFIXES: dict[type, str] = {Analysis: ".analysis", Features: ".features"}
T = TypeVar("T")
CHECKSUM_SIZE = 32
# The code and weights that an analysis depends on.
LISTENING = (
    "audio",
    "engine",
    "speech",
    "pipeline/listener.py",
    "weights/phones.onnx",
    "weights/pronunciation.onnx",
)
READING = ("language", "weights/parser", "weights/events.onnx", "weights/grammar.onnx")
ANALYSING = ("core", "pipeline/analyser.py", *LISTENING, *READING)
MEASURING = (
    "features",
    "intonation",
    "weights/vowel_norms.json",
    "weights/profile.onnx",
    "weights/profile.json",
    "weights/disorder.onnx",
)


def cache_home() -> Path:
    home = Path(os.environ.get("ORACY_CACHE") or user_cache_path("oracy", appauthor=False))
    return home / "analyses"


def key_of(content: bytes, *settings: object) -> str:
    """Of a recording's digest, whatever else shapes its analysis, and oracy itself."""
    return hashlib.sha256(
        digest_of_parts(*ANALYSING) + content + repr(settings).encode()
    ).hexdigest()


def fingerprint() -> bytes:
    return digest_of_parts(*ANALYSING) + digest_of_parts(*MEASURING)


@cache
def digest_of_parts(*parts: str) -> bytes:
    """The code and weights stand in for a version number, which someone could forget to raise."""
    package = WEIGHTS.parent
    files = sorted(
        file
        for part in parts
        for file in [package / part, *(package / part).rglob("*")]
        if file.is_file() and file.suffix != ".pyc"
    )
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


class Cache:
    """One file for each analysis, and one for its features. A fault of the disk costs only time."""

    def __init__(self, folder: Path | None = None, limit: int | None = LIMIT) -> None:
        self.folder, self.limit = folder or cache_home(), limit
        self._used: dict[Path, int] = {}  # by shard: the bytes at its last listing, and those since

    def remember(self, key: str, kind: type[T], compute: Callable[[], T]) -> T:
        if (found := self.get(key, kind)) is None:
            self.put(key, kind, found := compute())
        return found

    def get(self, key: str, kind: type[T]) -> T | None:
        with suppress(OSError):
            stored = self._path(key, kind).read_bytes()
            checksum, packed = stored[:CHECKSUM_SIZE], stored[CHECKSUM_SIZE:]
            if checksum == _checksum(key, packed):
                os.utime(self._path(key, kind))
                return msgspec.msgpack.decode(packed, type=kind, dec_hook=_to_array)
        return None

    def put(self, key: str, kind: type[T], value: T) -> None:
        packed = msgspec.msgpack.encode(value, enc_hook=_to_bytes)
        with suppress(OSError):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)  # transcripts are for this user's eyes only
            with replacing(self._path(key, kind)) as draft:
                draft.touch(0o600)
                draft.write_bytes(_checksum(key, packed) + packed)
            if self.limit:
                self._count(
                    self._path(key, kind).parent, CHECKSUM_SIZE + len(packed), self.limit // SHARDS
                )

    def sizes(self, kind: type) -> list[int]:
        return [stat.st_size for _, stat in _stats(self.folder, f"*/*{SUFFIXES[kind]}")]

    def clear(self) -> None:
        for pattern in (*(f"*/*{suffix}" for suffix in SUFFIXES.values()), "*/.*.partial"):
            for path in self.folder.glob(pattern):
                path.unlink(missing_ok=True)

    def _path(self, key: str, kind: type) -> Path:
        return self.folder / f"{int(key, 16) % SHARDS:02}" / f"{key}{SUFFIXES[kind]}"

    def _count(self, shard: Path, size: int, room: int) -> None:
        """A shard is listed when it is first written to, and then only when it is full."""
        self._used[shard] = self._used.get(shard, room) + size
        if self._used[shard] > room:
            self._used[shard] = _trim(shard, int(KEPT_SHARE * room))


def _trim(shard: Path, room: int) -> int:
    """Keep the most recently used, and give their size."""
    seen = kept = 0
    for path, stat in sorted(_stats(shard, "*"), key=lambda entry: -entry[1].st_mtime_ns):
        if (seen := seen + stat.st_size) > room:
            path.unlink(missing_ok=True)
        else:
            kept = seen
    return kept


def _stats(folder: Path, pattern: str) -> Iterator[tuple[Path, os.stat_result]]:
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):  # another run has just removed it
            yield path, path.stat()


def _checksum(key: str, packed: bytes) -> bytes:
    return hashlib.sha256(key.encode() + packed).digest()


def _to_bytes(array: Floats) -> bytes:
    return array.astype("<f4").tobytes()


def _to_array(_: type, packed: bytes) -> Floats:
    return np.frombuffer(packed, "<f4")
