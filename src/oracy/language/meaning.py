"""What a text is about, as a vector from all-MiniLM-L6-v2."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from more_itertools import batched
from tokenizers import Tokenizer

from oracy.core.units import Floats
from oracy.engine.runtime import Session
from oracy.engine.store import MEANING_GRAPH, ensure_meaning

PIECE_WORDS = 30  # about two sentences; the model learnt from short texts
_loading = threading.Lock()


def pieces(words: Sequence[str]) -> Floats:
    """A unit vector for each stretch of the words. The stretches are of like length."""
    size = -(-len(words) // -(-len(words) // PIECE_WORDS))
    return np.array([_vector(" ".join(piece)) for piece in batched(words, size)])


def whole(vectors: Floats) -> Floats:
    return np.asarray(vectors.sum(axis=0) / np.linalg.norm(vectors.sum(axis=0)))


@lru_cache(maxsize=1024)
def _vector(text: str) -> Floats:
    """One text at a time, or they would share a quantisation scale."""
    with _loading:
        tokenizer, session = _model()
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    outputs = session(
        input_ids=ids, attention_mask=np.ones_like(ids), token_type_ids=np.zeros_like(ids)
    )
    return whole(outputs["last_hidden_state"][0])


@cache
def _model() -> tuple[Tokenizer, Session]:
    folder = ensure_meaning()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    return tokenizer, Session(folder / Path(MEANING_GRAPH).name)
