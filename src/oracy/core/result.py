"""What comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from oracy.core.analysis import Analysis
from oracy.core.words import Word

TRAITS = ("pronunciation", "fluency", "prosody", "language_use")


class Status(StrEnum):
    SCORED = "scored"
    NOT_SCORABLE = "not_scorable"
    ERROR = "error"


@dataclass(frozen=True, kw_only=True)
class Result:
    """A score and its evidence, or the reason why there is none. A missing value is None."""

    id: str
    status: Status
    reason: str | None = None
    message: str | None = None
    score: float | None = None
    interval: tuple[float, float] | None = None
    level: str | None = None
    traits: Mapping[str, float | None] = field(default_factory=lambda: dict.fromkeys(TRAITS))
    features: Mapping[str, float | None] = field(repr=False)
    model: str
    analysis: Analysis | None = field(default=None, repr=False, compare=False)

    @property
    def words(self) -> tuple[Word, ...]:
        return self.analysis.words if self.analysis else ()

    @property
    def transcript(self) -> str | None:
        return " ".join(word.text for word in self.words) or None

    def to_dict(self) -> dict[str, Any]:
        """The result as one line of a .jsonl file holds it."""
        return {
            "id": self.id,
            "status": self.status.value,
            "reason": self.reason,
            "message": self.message,
            "score": self.score,
            "interval": list(self.interval) if self.interval else None,
            "level": self.level,
            "traits": dict(self.traits),
            "features": dict(self.features),
            "transcript": self.transcript,
            "words": [word.to_dict() for word in self.words],
            "model": self.model,
        }
