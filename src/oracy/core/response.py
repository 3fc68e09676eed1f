"""What goes in to be scored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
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
    source_text: str | None = None  # a passage that the question is based on
    prompt: str | None = None  # the question's id
    speaker: str | None = None
    values: Mapping[str, float | None] | None = None  # ready-made features, for a trained model

    @classmethod
    def of(cls, audio: str | PathLike[str]) -> "Response":
        """A recording alone, named by its path. Bytes that are not text are spelt out."""
        return cls(fsencode(audio).decode(errors="backslashreplace"), Path(audio))

    @property
    def prompt_name(self) -> str:
        """What a trained model knows the question by."""
        return " ".join((self.prompt or self.prompt_text or "").split()).casefold()

    def with_defaults(
        self,
        transcript: str | None = None,
        prompt_text: str | None = None,
        source_text: str | None = None,
    ) -> "Response":
        """Each is taken only where the response has none of its own."""
        asked = {"prompt_text": prompt_text} if prompt_text and not self.prompt_text else {}
        return replace(
            self,
            transcript=transcript if self.transcript is None else self.transcript,
            prompt_text=self.prompt_text or prompt_text,
            source_text=self.source_text or source_text,
            extras={**self.extras, **asked},
        )
