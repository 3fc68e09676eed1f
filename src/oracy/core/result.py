"""What comes out."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from oracy.core.analysis import Analysis
from oracy.core.words import Word

TRAITS = ("pronunciation", "fluency", "prosody", "language_use")
TRAIT_COLUMNS = {f"trait_{trait}": trait for trait in TRAITS}


class Status(StrEnum):
    SCORED = "scored"
    NOT_SCORABLE = "not_scorable"
    ERROR = "error"


@dataclass(frozen=True)
class Explanation:
    """Before it is trimmed to the scale, a score is the base plus either set of contributions."""

    base: float
    constructs: dict[str, float]
    features: dict[str, float]


@dataclass(frozen=True)
class Verdict:
    """What a model makes of a response."""

    score: float | None = None
    interval: tuple[float, float] | None = None
    level: str | None = None
    explanation: Explanation | None = None
    message: str | None = None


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
    explanation: Explanation | None = field(default=None, repr=False)
    evidence: Mapping[str, float | str] | None = None  # for the reason
    traits: Mapping[str, float | None] = field(default_factory=lambda: dict.fromkeys(TRAITS))
    features: Mapping[str, float | None] = field(repr=False)
    model: str
    analysis: Analysis | None = field(default=None, repr=False, compare=False)

    @property
    def trait_columns(self) -> dict[str, float | None]:
        return {column: self.traits[trait] for column, trait in TRAIT_COLUMNS.items()}

    @property
    def words(self) -> tuple[Word, ...]:
        return self.analysis.words if self.analysis else ()

    @property
    def transcript(self) -> str | None:
        return " ".join(word.text for word in self.words) or None

    def summary(self) -> "Result":
        """Without its bulk, to be kept for a list of many."""
        return replace(self, analysis=None, features={}, explanation=None)

    def to_dict(self, *, words: bool = True) -> dict[str, Any]:
        """The result as one line of a .jsonl file holds it. The `words` are most of its cost."""
        return {
            "id": self.id,
            "status": self.status.value,
            "reason": self.reason,
            "message": self.message,
            "evidence": dict(self.evidence) if self.evidence else None,
            "score": self.score,
            "interval": list(self.interval) if self.interval else None,
            "level": self.level,
            "traits": dict(self.traits),
            "explanation": asdict(self.explanation) if self.explanation else None,
            "features": dict(self.features),
            "transcript": self.transcript,
            "words": [word.to_dict() for word in self.words] if words else [],
            "model": self.model,
        }
