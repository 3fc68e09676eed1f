"""What goes in to be scored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
