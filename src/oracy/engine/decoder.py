"""Whisper's decoder: greedy, English, and stopped when it loops."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from oracy.core.units import FRAME_RATE, Floats, Indices
from oracy.engine.encoder import Encoding
from oracy.engine.runtime import Session
from oracy.engine.shape import HEAD_WIDTH, HEADS, LAYERS, TILE

TASK = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
# Fast talk with a comma after every word stays under this.
MAX_TOKENS_PER_SECOND = 10
# A loop is one run of tokens said over and over. Where a speaker really does that, the speech
# after the stop is left without words, and is decoded again.
LOOP_REPEATS = 4
LOOP_TOKENS = 20
HIDDEN = -1e9


@dataclass(frozen=True)
class Token:
    text: str
    log_probability: float


@dataclass(frozen=True)
class Decoded:
    tokens: list[Token]
    english: float  # the chance that Whisper gives the language, before it is told
    looped: bool


class Decoder:
    def __init__(self, folder: Path, threads: int) -> None:
        self._memory = Session(folder / "memory.onnx", threads)
        self._step = Session(folder / "decoder.onnx", threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        settings = json.loads((folder / "generation_config.json").read_bytes())
        self._end: int = settings["eos_token_id"]
        self._banned = np.zeros(self._end + 1, np.float32)
        self._banned[[token for token in settings["suppress_tokens"] if token < self._end]] = HIDDEN
        self._banned_first = settings["begin_suppress_tokens"]
        self._opening: int = settings["decoder_start_token_id"]
        languages = settings["lang_to_id"]
        self._languages = [languages.pop("<|en|>"), *languages.values()]

    def decode(self, encodings: Sequence[Encoding], style: str = "") -> list[Decoded]:
        """Each window's tokens, as if it followed the text `style`. Windows never mix."""
        opening = f"<|startofprev|> {style}" if style else ""
        prefix = self._tokenizer.encode(opening + "".join(TASK), add_special_tokens=False).ids
        state = self._start(encodings)
        english = self._english(state)
        tokens, positions = np.tile(prefix, (len(encodings), 1)), np.arange(len(prefix))
        budgets = [8 + len(e.states) * MAX_TOKENS_PER_SECOND // FRAME_RATE for e in encodings]
        said: list[list[int]] = [[] for _ in encodings]
        scores: list[list[float]] = [[] for _ in encodings]
        rows = np.arange(len(encodings))
        while len(rows):
            outputs = self._step(tokens=tokens, positions=positions, **state)
            best, log_probabilities = self._choose(outputs.pop("logits"), first=len(positions) > 1)
            state |= {name.replace("present", "past"): past for name, past in outputs.items()}
            going = best != self._end
            for index in np.flatnonzero(going):
                row = rows[index]
                said[row].append(int(best[index]))
                scores[row].append(float(log_probabilities[index]))
                going[index] = len(said[row]) < budgets[row] and not is_loop(said[row])
            order = _pack(going, state)
            rows, tokens, positions = rows[order], best[order, None], positions[-1:] + 1
        return list(map(Decoded, map(self._spell, said, scores), english, map(is_loop, said)))

    def _english(self, state: dict[str, Floats]) -> list[float]:
        opening = np.full((len(state["log_counts"]), 1), self._opening)
        logits = self._step(tokens=opening, positions=np.arange(1), **state)["logits"]
        logits = logits[:, self._languages]
        return list(np.exp(logits[:, 0] - np.logaddexp.reduce(logits, axis=1)).tolist())

    def _start(self, encodings: Sequence[Encoding]) -> dict[str, Floats]:
        memories = list(map(self._remember, encodings))
        state = {
            name: _stack([memory.pop(name) for memory in memories], HIDDEN * (name == "log_counts"))
            for name in list(memories[0])
        }
        empty = np.zeros((len(encodings), HEADS, 0, HEAD_WIDTH), np.float32)
        past = {f"past_{part}{layer}": empty for part in "kv" for layer in range(LAYERS)}
        return state | past

    def _remember(self, encoding: Encoding) -> dict[str, Floats]:
        """One window at a time, or they would share a quantisation scale."""
        rows, log_counts = encoding.memory()
        spare = -len(rows) % TILE
        log_counts = np.pad(log_counts, (0, spare), constant_values=HIDDEN)
        memory = self._memory(last_layer=np.pad(rows, [(0, spare), (0, 0)], "wrap"))
        return memory | {"log_counts": log_counts[None, None, None]}

    def _choose(self, logits: Floats, *, first: bool) -> tuple[Indices, Floats]:
        allowed = logits[:, : self._end + 1] + self._banned
        if first:
            allowed[:, self._banned_first] = HIDDEN
        total = np.exp(allowed - allowed.max(axis=1, keepdims=True)).sum(axis=1)
        return allowed.argmax(axis=1), -np.log(total)

    def _spell(self, ids: list[int], scores: list[float]) -> list[Token]:
        """Tokens as text. Those that share one character's bytes become one."""
        tokens, start = [], 0
        for end in range(1, len(ids) + 1):
            text = self._tokenizer.decode(ids[start:end])
            if not text.endswith("\N{REPLACEMENT CHARACTER}"):
                tokens.append(Token(text, sum(scores[start:end])))
                start = end
        return tokens


def is_loop(tokens: list[int]) -> bool:
    for period in range(1, len(tokens) // LOOP_REPEATS + 1):
        span = max(period * LOOP_REPEATS, LOOP_TOKENS)
        if span <= len(tokens) and tokens[-span:-period] == tokens[period - span :]:
            return True
    return False


def _stack(rows: Sequence[Floats], fill: float) -> Floats:
    """Batches of one as one batch, each filled out to the largest's size."""
    shape = np.max([row.shape[1:] for row in rows], axis=0)
    batch = np.full((len(rows), *shape), fill, rows[0].dtype)
    for place, [row] in zip(batch, rows, strict=True):
        place[tuple(map(slice, row.shape))] = row
    return batch


def _pack(going: np.ndarray, state: dict[str, Floats]) -> Indices:
    """Drop finished rows in place, moving as few as possible. Gives the rows that remain."""
    order = np.arange(going.sum())
    if len(order) < len(going):
        holes = np.flatnonzero(~going[: len(order)])
        order[holes] = np.flatnonzero(going[len(order) :]) + len(order)
        for name, array in state.items():
            array[holes] = array[order[holes]]
            state[name] = array[: len(order)]
    return order
