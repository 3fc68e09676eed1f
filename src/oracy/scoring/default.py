"""The model that ships with oracy."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Self

import msgspec

from oracy.core.analysis import Analysis
from oracy.core.files import WEIGHTS
from oracy.scoring.head import Head

FILE = WEIGHTS / "traits.json"


@dataclass(frozen=True)
class DefaultModel:
    name: str
    heads: dict[str, Head]
    margin: float  # half the width of the 90% interval

    @classmethod
    def load(cls) -> Self:
        return msgspec.json.decode(FILE.read_bytes(), type=cls)

    def traits(
        self, response: Analysis, features: Mapping[str, float | None]
    ) -> dict[str, float | None]:
        if not response.has_delivery:
            return {}
        return {
            name: round(head(response.states, features), 1) for name, head in self.heads.items()
        }

    def overall(self, traits: Mapping[str, float | None]) -> tuple[float, tuple[float, float]]:
        score = fmean(value for value in traits.values() if value is not None)
        low, high = max(score - self.margin, 0.0), min(score + self.margin, 100.0)
        return round(score, 1), (round(low, 1), round(high, 1))
