"""What a filter is given, and what it says."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from oracy.core.analysis import Analysis
from oracy.filters.limits import Limits
from oracy.language.overlap import Run


@dataclass(frozen=True)
class Case:
    response: Analysis
    features: Mapping[str, float | None]
    limits: Limits = field(default_factory=Limits)
    templates: Mapping[Run, str] = field(default_factory=dict)  # each run, with its template's name
    topicality: float | None = None  # by a classifier trained on this prompt: under 0 is off it


@dataclass(frozen=True)
class Objection:
    reason: str
    message: str  # the cause, and what to do
    evidence: Mapping[str, float | str]

    @property
    def leaves_delivery(self) -> bool:
        """Whether features and delivery traits still mean something."""
        return self.reason == "too_short"
