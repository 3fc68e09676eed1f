"""The catalogue of features. Each is declared once, beside its formula."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeVar

from oracy.core.analysis import Analysis

CHEN_2018 = "Chen et al. 2018"
LOUKINA_2017 = "Loukina et al. 2017"
JOHNSON_2016 = "Johnson et al. 2016"
ORACY = "oracy"

Formula = Callable[[Analysis], float | None]
F = TypeVar("F", bound=Formula)
Direction = Literal["higher", "lower"] | None


class Construct(StrEnum):
    FLUENCY = "fluency"
    PRONUNCIATION = "pronunciation"
    RHYTHM = "rhythm"
    PROSODY = "prosody"
    INTONATION = "intonation"  # from Brazil's model, which the default model must not use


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

    def __call__(self, response: Analysis) -> float | None:
        """The value, or None where the response is too short to have one."""
        value = self.formula(response) if response.words else None
        return float(value) if value is not None and math.isfinite(value) else None


FEATURES: dict[str, Feature] = {}


def feature(
    construct: Construct,
    *,
    unit: str,
    better: Direction,
    source: str,
    alias: str | None = None,
    **variant: str,
) -> Callable[[F], F]:
    """Declare a formula. In a family, `name` and the blanks in its docstring come as keywords."""

    def register(formula: F) -> F:
        name = variant.get("name", formula.__name__)
        if name in FEATURES:
            raise ValueError(f"Two features are named {name}.")
        description = " ".join((inspect.getdoc(formula) or "").format(**variant).split())
        FEATURES[name] = Feature(name, construct, unit, better, alias, source, description, formula)
        return formula

    return register


def measure(response: Analysis) -> dict[str, float | None]:
    return {name: formula(response) for name, formula in FEATURES.items()}
