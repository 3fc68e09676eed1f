"""The model that ships with oracy."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import msgspec

from oracy.core.analysis import Analysis
from oracy.core.files import WEIGHTS
from oracy.core.result import TRAITS, Explanation, Verdict
from oracy.scoring.head import Head

NAME = "default-1"
DELIVERY_FILE, LANGUAGE_FILE = WEIGHTS / "traits.json", WEIGHTS / "language_use.json"
# Chen et al. 2018, table 14, with fluency's share halved. The model card gives the reasoning.
SHARES = {"pronunciation": 0.17, "fluency": 0.25, "prosody": 0.20, "language_use": 0.38}
LEAST_WORDS = 10  # for language use to be judged


@dataclass(frozen=True)
class Part:
    """Traits that learnt from one corpus."""

    heads: dict[str, Head]
    margin: float  # 90% of held-out errors in their part of the score were within this


@dataclass(frozen=True)
class DefaultModel:
    delivery: Part
    language: Part

    @classmethod
    def load(cls) -> Self:
        files = DELIVERY_FILE, LANGUAGE_FILE
        return cls(*(msgspec.json.decode(file.read_bytes(), type=Part) for file in files))

    def traits(
        self, response: Analysis, features: Mapping[str, float | None]
    ) -> dict[str, float | None]:
        heads = dict(self.delivery.heads) if response.has_delivery else {}
        heads |= self.language.heads if len(response.fluent_words) >= LEAST_WORDS else {}
        found = {name: round(head(response.states, features), 1) for name, head in heads.items()}
        return {name: found.get(name) for name in TRAITS}

    def influences(
        self, response: Analysis, features: Mapping[str, float | None]
    ) -> dict[str, float]:
        """Each feature's points in the score, beside a typical value of it."""
        return {
            feature: SHARES[name] * points
            for name, head in (self.delivery.heads | self.language.heads).items()
            for feature, points in head.influences(response.states, features).items()
        }

    def verdict(self, traits: Mapping[str, float | None]) -> Verdict:
        """A score needs all four traits."""
        parts = {name: SHARES[name] * value for name, value in traits.items() if value is not None}
        if len(parts) < len(SHARES):
            return Verdict()
        # No corpus has both kinds of rating, so the two errors are taken to be independent.
        score, margin = sum(parts.values()), math.hypot(self.delivery.margin, self.language.margin)
        interval = round(max(score - margin, 0.0), 1), round(min(score + margin, 100.0), 1)
        constructs = {name.replace("_", " "): round(part, 2) for name, part in parts.items()}
        features = {f"trait_{name}": round(part, 2) for name, part in parts.items()}
        return Verdict(round(score, 1), interval, None, Explanation(0.0, constructs, features))
