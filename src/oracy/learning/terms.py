"""A response's words as bags of terms, hashed so that no model needs a vocabulary."""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from oracy.core.analysis import Analysis
from oracy.core.units import Floats
from oracy.language.connectives import links

WIDTH = 2**20
CHARACTER_RUNS = (2, 3, 4, 5)
PAUSE = "<pause>"


@dataclass(frozen=True)
class Wording:
    words: tuple[str, ...] = ()
    verbatim: tuple[str, ...] = ()  # with fillers, restarts and pauses
    sentences: tuple[tuple[str, ...], ...] = ()
    tag_pairs: tuple[str, ...] = ()
    triples: tuple[str, ...] = ()
    chain: str = ""  # a character for each pronoun, conjunction and connective

    @classmethod
    def of(cls, response: Analysis) -> Self:
        trees = [sentence.tokens for sentence in response.sentences]
        paused = {pause.end for pause in response.pauses}
        return cls(
            tuple(response.fluent_texts),
            tuple(t for w in response.words for t in [*[PAUSE] * (w.start in paused), w.text]),
            tuple(tuple(token.text for token in tree) for tree in trees),
            tuple(f"{a.tag} {b.tag}" for tree in trees for a, b in pairwise(tree)),
            tuple(f"{t.relation}({tree[t.head].text}, {t.text})" for tree in trees for t in tree),
            "".join(chr(256 + _hash(text) % 50_000) for text, _ in links(response.sentences)),
        )


def _text_terms(words: Sequence[str], triples: Sequence[str]) -> set[str]:
    """Loukina et al. 2017, section 3.3."""
    text = " ".join(words)
    pieces = {text[at : at + n] for n in CHARACTER_RUNS for at in range(len(text) - n + 1)}
    grams = {f"<{gram}>" for gram in [*words, *map(" ".join, pairwise(words))]}
    return {*pieces, *grams, *triples, f"<length {int(math.log2(1 + len(text)))}>"}


WORDS, TAG_PAIRS, TEXT, VERBATIM_TEXT = "words", "tag pairs", "text", "verbatim text"
VIEWS: dict[str, Callable[[Wording], Iterable[str]]] = {
    WORDS: lambda wording: wording.words,
    TAG_PAIRS: lambda wording: wording.tag_pairs,
    TEXT: lambda wording: _text_terms(wording.words, wording.triples),
    VERBATIM_TEXT: lambda wording: _text_terms(wording.verbatim, wording.triples),
}


def counts(bags: Iterable[Iterable[str]]) -> sparse.csr_array:
    """A row for each bag."""
    rows = [np.fromiter(map(_hash, bag), np.int32) for bag in bags]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    matrix = sparse.csr_array(
        (np.ones(starts[-1], np.float32), np.concatenate(rows), starts), (len(rows), WIDTH)
    )
    matrix.sum_duplicates()
    return matrix


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    scaled = matrix.copy()
    scaled.data *= np.repeat(1 / np.maximum(lengths, 1e-9), np.diff(matrix.indptr))
    return scaled


def occurrences(chain: str, length: int) -> Iterator[str]:
    """Each run with its count so far, so that two bags share as many as the poorer one has."""
    seen: dict[str, int] = {}
    for run in (chain[at : at + length] for at in range(len(chain) - length + 1)):
        seen[run] = seen.get(run, 0) + 1
        yield f"{run}{seen[run]}"


def _hash(term: str) -> int:
    return zlib.crc32(term.encode()) % WIDTH


class Rows(msgspec.Struct, frozen=True):
    """A sparse matrix, as a model file holds it."""

    values: Floats
    columns: NDArray[np.int32]
    starts: NDArray[np.int32]

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> Self:
        matrix = matrix.sorted_indices()
        return cls(matrix.data.astype(np.float32), matrix.indices, matrix.indptr)

    @property
    def matrix(self) -> sparse.csr_array:
        return sparse.csr_array(
            (self.values, self.columns, self.starts), (len(self.starts) - 1, WIDTH)
        )

    def products(self, others: sparse.csr_array) -> Floats:
        """Each row of `others` with each of these."""
        if others.shape[0] == 1:  # a sparse product would first build an index as wide as the hash
            return np.asarray(self.matrix @ others.toarray()[0])[None]
        return np.asarray((others @ self.matrix.T).toarray())
