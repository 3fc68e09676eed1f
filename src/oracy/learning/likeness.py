"""Features that learn from ratings: how like a response is to those of each level."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Self

import msgspec
import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy import sparse

from oracy.core.units import Indices, Values
from oracy.learning.lesson import Lesson
from oracy.learning.table import Table
from oracy.learning.terms import TAG_PAIRS, WORDS, Rows, counts, occurrences, unit_rows

LEAST_FOR_A_PROMPT = 30  # responses; a thinner prompt falls back on all of them
MOST_CHAINS = 100
BLEU_RUNS = (1, 2, 3, 4)


class Rarity(msgspec.Struct, frozen=True):
    """Inverse document frequencies. A term that training lacked counts for nothing."""

    weights: Rows

    @classmethod
    def fit(cls, terms: sparse.csr_array) -> Self:
        columns, documents = np.unique(terms.indices, return_counts=True)
        weights = np.log((1 + terms.shape[0]) / documents).astype(np.float32)
        return cls(Rows(weights, columns, np.array([0, len(columns)], columns.dtype)))

    def weigh(self, terms: sparse.csr_array) -> sparse.csr_array:
        known, weighed = self.weights.columns, terms.copy()
        at = np.searchsorted(known, terms.indices)
        weighed.data *= np.append(self.weights.values, 0)[at] * (
            np.append(known, -1)[at] == terms.indices
        )
        return unit_rows(weighed)


class Vectors(msgspec.Struct, frozen=True):
    """Content vector analysis: one tf-idf vector for each level."""

    rarity: Rarity
    levels: Rows

    @classmethod
    def fit(cls, terms: sparse.csr_array, levels: Indices, count: int) -> Self:
        rarity, members = Rarity.fit(terms), levels == np.arange(count)[:, None]
        return cls(
            rarity, Rows.of(rarity.weigh(sparse.csr_array(members, dtype=np.float32) @ terms))
        )

    def features(self, name: str, terms: sparse.csr_array) -> Iterator[tuple[str, Values]]:
        cosines = self.levels.products(self.rarity.weigh(terms)).astype(float)
        for level, values in enumerate(cosines.T, 1):
            yield f"{name}_{level}", values
        yield f"{name}max", np.where(cosines.any(axis=1), cosines.argmax(axis=1) + 1.0, np.nan)


class Chains(msgspec.Struct, frozen=True, dict=True):
    """The best responses' pronouns, conjunctions and connectives, in order."""

    best: list[str]

    @classmethod
    def fit(cls, lesson: Lesson) -> Self:
        chains, count = lesson.table.chains, min(MOST_CHAINS, len(lesson) // 4 + 1)
        return cls([chains[at] for at in np.argsort(-lesson.ratings, kind="stable")[:count]])

    @cached_property
    def _runs(self) -> list[Rows]:
        return [Rows.of(counts(occurrences(chain, n) for chain in self.best)) for n in BLEU_RUNS]

    def bleu(self, chains: list[str]) -> Values:
        """With the closest of them. Longer runs are smoothed by adding one (Lin and Och 2004)."""
        lengths = np.array([[max(len(chain), 1)] for chain in chains])
        product = np.ones((len(chains), len(self.best)))
        for n, runs in zip(BLEU_RUNS, self._runs, strict=True):
            shared = runs.products(counts(occurrences(chain, n) for chain in chains))
            product *= (shared + (n > 1)) / (np.maximum(lengths - n + 1, 0) + (n > 1))
        brevity = np.exp(np.minimum(1 - np.array(list(map(len, self.best))) / lengths, 0))
        return np.asarray((brevity * product ** (1 / len(BLEU_RUNS))).max(axis=1))

    def distance(self, chains: list[str]) -> Values:
        """Edits to the closest of them, over the longer one's length."""
        return np.asarray(
            cdist(chains, self.best, scorer=Levenshtein.normalized_distance).min(1), float
        )


class Content(msgspec.Struct, frozen=True):
    words: Vectors
    chains: Chains

    @classmethod
    def fit(cls, lesson: Lesson, levels: Indices) -> Self:
        return cls(
            Vectors.fit(lesson.table.terms(WORDS), levels, lesson.level_count), Chains.fit(lesson)
        )


class Likeness(msgspec.Struct, frozen=True):
    grammar: Vectors
    general: Content
    by_prompt: dict[str, Content]

    @classmethod
    def fit(cls, lesson: Lesson, prompts: list[str]) -> Self:
        levels, asked = lesson.levels, lesson.table.prompts
        own = {prompt: asked == prompt for prompt in prompts if prompt in asked}
        return cls(
            Vectors.fit(lesson.table.terms(TAG_PAIRS), levels, lesson.level_count),
            Content.fit(lesson, levels),
            {prompt: Content.fit(lesson[rows], levels[rows]) for prompt, rows in own.items()},
        )

    def added_to(self, table: Table) -> Table:
        found = dict(self.grammar.features("poscva", table.terms(TAG_PAIRS)))
        found |= self.general.words.features("cva", table.terms(WORDS))
        found["connective_chain_distance"] = self.general.chains.distance(table.chains)
        prompts = np.array([prompt if prompt in self.by_prompt else "" for prompt in table.prompts])
        for prompt in np.unique(prompts):
            content, part = self.by_prompt.get(prompt, self.general), table[prompts == prompt]
            own = content.words.features("prompt_cva", part.terms(WORDS)) if self.by_prompt else ()
            for name, values in [*own, ("connective_chain_bleu", content.chains.bleu(part.chains))]:
                found.setdefault(name, np.empty(len(table)))[prompts == prompt] = values
        return table.with_columns(found)


def well_rated_prompts(table: Table, least: int) -> list[str]:
    """One prompt alone is no different from the whole."""
    prompts, sizes = np.unique(table.prompts, return_counts=True)
    return [
        str(p) for p, size in zip(prompts, sizes, strict=True) if p and least <= size < len(table)
    ]


def with_likeness(lesson: Lesson) -> tuple[Lesson, Likeness | None]:
    """No response in the lesson is compared with a vector that holds its own speaker's words."""
    if not lesson.table.has_words:
        return lesson, None
    prompts = well_rated_prompts(lesson.table, LEAST_FOR_A_PROMPT)
    columns: dict[str, Values] = {}
    for held in lesson.folds:
        part = Likeness.fit(lesson[~held], prompts).added_to(lesson.table[held])
        for name in (name for name in part.columns if name not in lesson.table.columns):
            columns.setdefault(name, np.full(len(lesson), np.nan))[held] = part.columns[name]
    return replace(lesson, table=lesson.table.with_columns(columns)), Likeness.fit(lesson, prompts)
