"""One transcript file for each recording."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from pathvalidate import sanitize_filename

from oracy.audio.decode import SUFFIXES as AUDIO_SUFFIXES
from oracy.core.files import replacing
from oracy.core.response import Response
from oracy.core.result import Result
from oracy.reports.textgrid import textgrid_of

SUFFIXES = {"textgrid": ".TextGrid", "json": ".json", "txt": ".txt"}
JSON_FIELDS = ("id", "status", "reason", "message", "transcript", "words")
LONGEST_NAME = 200  # bytes, which leaves room for a number and a suffix


def file_stems(responses: Iterable[Response]) -> Iterator[str]:
    """Each recording's own name, so that Praat pairs the two, or the id that a sheet gave it."""
    taken: set[str] = set()
    for response in responses:
        as_path = Path(response.id.replace("\\", "/"))
        name = as_path.stem if as_path.suffix.lower() in AUDIO_SUFFIXES else response.id
        name = sanitize_filename(name, "_", max_len=LONGEST_NAME).lstrip(".") or "_"
        stem = next(stem for stem in _numbered(name) if stem.casefold() not in taken)
        taken.add(stem.casefold())
        yield stem


def write_transcript(path: Path, result: Result, *, overwrite: bool) -> Path:
    """Gives the path used. A file that differs may hold a person's corrections, and is kept."""
    content = _render(result, path.suffix)
    beside = (path.with_stem(stem) for stem in _numbered(f"{path.stem}.new"))
    target = next(
        candidate
        for candidate in chain([path], beside)
        if overwrite or not candidate.exists() or candidate.read_bytes() == content
    )
    with replacing(target) as draft:
        draft.write_bytes(content)
    return target


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name} ({number})" for number in count(2)))


def _render(result: Result, suffix: str) -> bytes:
    if suffix == ".TextGrid" and result.analysis:
        return textgrid_of(result.analysis)
    if suffix == ".json":
        line = {name: value for name, value in result.to_dict().items() if name in JSON_FIELDS}
        return f"{json.dumps(line, ensure_ascii=False, indent=1)}\n".encode()
    return f"{result.transcript or ''}\n".encode()
