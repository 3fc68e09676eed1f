"""Whisper's encoder, run on a window without the cost of padding it to 30 s."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from oracy.core.units import FRAME_SAMPLES, Floats, Indices
from oracy.engine.runtime import Session
from oracy.engine.shape import POSITIONS, WIDTH
from oracy.engine.spectrum import power_spectrum

# Whisper needs its silent padding: it keeps its bearings there, and loops without it. But silent
# frames are much alike, so one stands for a run of them, and attention weighs it by their number.
PADDING_STRIDE = 10
DECODING_STRIDE = 40  # is enough where only the decoder reads the states
WHOLE_AFTER_SPEECH = 25
WHOLE_AT_END = 4


@dataclass(frozen=True)
class Encoding:
    """The encoder's view of one window."""

    states: Floats  # a row for each frame of audio: the tapped layers, side by side
    padding: Floats  # the last layer at the sampled frames of padding
    stride: int

    def memory(self) -> tuple[Floats, Floats]:
        """What the decoder attends to, and the log of the frames that each row stands for."""
        rows = np.concatenate([self.states[:, -WIDTH:], self.padding])
        return rows, sample_positions(len(self.states), self.stride)[1]


def sample_positions(frames: int, stride: int) -> tuple[Indices, Floats]:
    """The positions to compute, and the log of the number that each stands for."""
    tail = POSITIONS - WHOLE_AT_END
    # A fixed grid keeps the states steady when a window gains or loses a frame.
    whole = tail - (tail - frames - WHOLE_AFTER_SPEECH) // stride * stride
    sampled = np.arange(whole, tail, stride) + stride // 2
    positions = np.concatenate([np.arange(whole), sampled, np.arange(tail, POSITIONS)])
    log_counts = np.zeros(len(positions), np.float32)
    log_counts[whole : whole + len(sampled)] = np.log(stride)
    return positions, log_counts


class Encoder:
    def __init__(self, folder: Path, threads: int) -> None:
        self._session = Session(folder / "encoder.onnx", threads)

    def encode(self, samples: Floats, stride: int = PADDING_STRIDE) -> Encoding:
        frames = len(samples) // FRAME_SAMPLES
        positions, log_counts = sample_positions(frames, stride)
        states = self._session(
            power=power_spectrum(samples, len(positions))[None],
            positions=positions.astype(np.int64),
            log_counts=log_counts,
        )["states"]
        return Encoding(states[:frames], states[frames:, -WIDTH:], stride)
