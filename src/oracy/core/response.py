"""What goes in to be scored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike, fsencode
from pathlib import Path

Cell = str | float | None


@dataclass(frozen=True)
class Response:
    """One answer: its recording, and whatever else is known about it."""

    id: str
    audio: Path | None
    transcript: str | None = None  # a person's, which replaces recognition
    prompt_text: str | None = None
    extras: Mapping[str, Cell] = field(default_factory=dict)  # passed through to the output

    @classmethod
    def of(cls, audio: str | PathLike[str]) -> "Response":
        """A recording alone, named by its path. Bytes that are not text are spelt out."""
        return cls(fsencode(audio).decode(errors="backslashreplace"), Path(audio))
