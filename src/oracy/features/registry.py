"""The catalogue of features. Each is declared once, beside its formula."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeVar

from oracy.core.analysis import Analysis

CHEN_2011 = "Chen and Zechner 2011"
CHEN_2018 = "Chen et al. 2018"
LOUKINA_2017 = "Loukina et al. 2017"
JOHNSON_2016 = "Johnson et al. 2016"
ORACY = "oracy"

Formula = Callable[[Analysis], float | None]
F = TypeVar("F", bound=Formula)
Direction = Literal["higher", "lower"] | None


class Construct(StrEnum):
    FLUENCY = "fluency"
    STRUCTURAL_EVENTS = "structural events"
    PRONUNCIATION = "pronunciation"
    RHYTHM = "rhythm"
    PROSODY = "prosody"
    INTONATION = "intonation"  # from Brazil's model, which the default model must not use
    VOCABULARY = "vocabulary"
    GRAMMAR = "grammar"
    DISCOURSE = "discourse"
    CONTENT = "content"


@dataclass(frozen=True)
class Feature:
    name: str
    construct: Construct
    unit: str
    better: Direction  # None where theory gives no direction
    alias: str | None  # the paper's own name
    source: str
    description: str
    formula: Formula
    needs_audio: bool
    version: int  # raised when the numbers change, so that no trained model misreads them

    def __call__(self, response: Analysis) -> float | None:
        """The value, or None where the response is too short to have one."""
        is_measurable = response.words and (response.has_audio or not self.needs_audio)
        value = self.formula(response) if is_measurable else None
        return float(value) if value is not None and math.isfinite(value) else None


FEATURES: dict[str, Feature] = {}


def feature(
    construct: Construct,
    *,
    unit: str,
    better: Direction,
    source: str,
    alias: str | None = None,
    needs_audio: bool = True,
    version: int = 1,
    **variant: str,
) -> Callable[[F], F]:
    """Declare a formula. In a family, `name` and the blanks in its docstring come as keywords."""

    def register(formula: F) -> F:
        name = variant.get("name", formula.__name__)
        if name in FEATURES:
            raise ValueError(f"Two features are named {name}.")
        description = " ".join((inspect.getdoc(formula) or "").format(**variant).split())
        FEATURES[name] = Feature(
            name, construct, unit, better, alias, source, description, formula, needs_audio, version
        )
        return formula

    return register


def measure(response: Analysis) -> dict[str, float | None]:
    return {name: formula(response) for name, formula in FEATURES.items()}
