"""What a model may read of some responses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from oracy.core.result import Result
from oracy.core.units import Floats, Indices, Values
from oracy.learning.terms import VIEWS, Wording, counts

STATES = "states"


@dataclass(frozen=True)
class Evidence:
    """One response. A row of ready-made features has only its values."""

    values: Mapping[str, float | None]
    prompt: str = ""
    states: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    wording: Wording | None = None

    @classmethod
    def of(cls, result: Result, prompt: str) -> Self:
        """Of a result that has its analysis, features and traits."""
        assert result.analysis
        return cls(
            {**result.features, **result.trait_columns},
            prompt,
            result.analysis.states,
            Wording.of(result.analysis),
        )


@dataclass(frozen=True)
class Table:
    """Some rows of the evidence. Its parts share the costly work of the whole."""

    columns: Mapping[str, Values]  # NaN where a value is missing
    rows: Indices
    _evidence: Sequence[Evidence]
    _terms: Callable[[str], sparse.csr_array]

    @classmethod
    def of(cls, evidence: Sequence[Evidence]) -> Self:
        @cache
        def terms(view: str) -> sparse.csr_array:
            return counts(VIEWS[view](one.wording or Wording()) for one in evidence)

        names = list(evidence[0].values)
        values = np.array([[one.values[name] for name in names] for one in evidence], float)
        return cls(
            dict(zip(names, values.T, strict=True)), np.arange(len(evidence)), evidence, terms
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Indices | NDArray[np.bool_]) -> Self:
        columns = {name: values[chosen] for name, values in self.columns.items()}
        return replace(self, columns=columns, rows=self.rows[chosen])

    def with_columns(self, columns: Mapping[str, Values]) -> Self:
        return replace(self, columns={**self.columns, **columns})

    def terms(self, view: str) -> sparse.csr_array:
        return self._terms(view)[self.rows]

    @property
    def prompts(self) -> NDArray[np.str_]:
        return np.array([self._evidence[row].prompt for row in self.rows])

    @property
    def chains(self) -> list[str]:
        return [(self._evidence[row].wording or Wording()).chain for row in self.rows]

    @property
    def sentences(self) -> list[tuple[tuple[str, ...], ...]]:
        return [(self._evidence[row].wording or Wording()).sentences for row in self.rows]

    @property
    def has_words(self) -> bool:
        return any(self._evidence[row].wording for row in self.rows)

    @property
    def has_states(self) -> bool:
        return any(len(self._evidence[row].states) for row in self.rows)

    def states(self) -> Floats:
        """NaN for a response with no recording."""
        own = [self._evidence[row].states for row in self.rows]
        missing = np.full(max(map(len, own)), np.nan, np.float32)
        return np.array([states if len(states) else missing for states in own])
