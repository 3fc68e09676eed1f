"""Whisper with a memory on disk, so that retraining a head costs no second recognition."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from oracy.core.files import replacing
from oracy.core.units import FRAME_SAMPLES, Floats
from oracy.engine.decoder import Decoded, Decoder
from oracy.engine.encoder import PADDING_STRIDE, Encoder, Encoding
from oracy.engine.shape import TAPPED_LAYERS, WIDTH
from oracy.engine.store import ENGINE, ensure_engine
from oracy.speech.hearing import PhoneHeads
from oracy.speech.recogniser import Recogniser
from recipes.corpora import Folders


def _digest(*arrays: np.ndarray, text: str = "") -> str:
    return hashlib.sha1(
        b"".join([*(array.tobytes() for array in arrays), text.encode()])
    ).hexdigest()


def fold_weights(folders: Folders, fold: int) -> Path:
    """Where the pronunciation network that never learnt from this fold is kept."""
    return folders.work / f"pronunciation-{fold}.onnx"


class RememberingEncoder(Encoder):
    def __init__(self, folders: Folders) -> None:
        super().__init__(ensure_engine(), threads=1)
        self._folders = folders

    def file_of(self, samples: Floats, stride: int = PADDING_STRIDE) -> Path:
        """An array in half precision: the window's states, then its padding, repeated to fit."""
        path = self._folders.work / ENGINE / "states" / f"{_digest(samples)}-{stride}.npy"
        if not path.exists():
            encoding = super().encode(samples, stride)
            rows = [encoding.states, np.tile(encoding.padding, len(TAPPED_LAYERS))]
            with replacing(path) as draft, draft.open("wb") as file:
                np.save(file, np.concatenate(rows, dtype=np.float16))
        return path

    def encode(self, samples: Floats, stride: int = PADDING_STRIDE) -> Encoding:
        rows, frames = np.load(self.file_of(samples, stride)), len(samples) // FRAME_SAMPLES
        rows = rows.astype(np.float32)
        return Encoding(rows[:frames], rows[frames:, :WIDTH], stride)


class RememberingDecoder(Decoder):
    def __init__(self, folders: Folders) -> None:
        super().__init__(ensure_engine(), threads=1)
        self._folders = folders

    def decode(self, encodings: Sequence[Encoding], style: str = "") -> list[Decoded]:
        decode = super().decode
        key = _digest(*(encoding.padding for encoding in encodings), text=style)
        return self._folders.remember(f"{ENGINE}/tokens/{key}", lambda: decode(encodings, style))


@cache
def remembering_encoder(folders: Folders) -> RememberingEncoder:
    return RememberingEncoder(folders)


@cache
def remembering_recogniser(folders: Folders) -> Recogniser:
    return Recogniser(remembering_encoder(folders), RememberingDecoder(folders), PhoneHeads(1))
