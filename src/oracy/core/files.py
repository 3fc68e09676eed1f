"""Where the shipped weights lie, and writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WEIGHTS = Path(__file__).parent.parent / "weights"


@contextmanager
def replacing(path: Path, drafts: Path | None = None) -> Iterator[Path]:
    """A draft, hidden beside `path` or open to view in the folder `drafts`, which takes its place
    only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = drafts / path.name if drafts else path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        yield draft
        if drafts:  # days of work, which a power cut must not leave as an empty file
            with draft.open("ab") as file:
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
