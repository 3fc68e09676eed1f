"""Making audio files for the tests."""

from pathlib import Path

import av
import numpy as np

RATE = 16_000
SAMPLE = Path(__file__).parents[1] / "examples" / "synthetic-answer.opus"
SAMPLE_TEXT = SAMPLE.with_suffix(".txt").read_text()


def save(path, samples, codec="pcm_s16le", rate=RATE, container=None, **options):
    """`samples` is one channel at 16 kHz, or a list of two."""
    channels = np.atleast_2d(np.asarray(samples, np.float32))
    layout = "mono" if len(channels) == 1 else "stereo"
    with av.open(path, "w", format=container, options=options) as file:
        stream = file.add_stream(codec, rate=rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(channels), "fltp", layout)
        frame.sample_rate, frame.pts = RATE, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def tone(hertz, seconds):
    return (0.3 * np.sin(2 * np.pi * hertz * np.arange(seconds * RATE) / RATE)).astype(np.float32)


def hiss(seconds, level):
    return np.random.default_rng(0).normal(0, level, round(seconds * RATE)).astype(np.float32)


def vowel(semitones, seconds, base=150):
    """An "ah" whose pitch glides through `semitones`: harmonics under three formants."""
    time = np.linspace(0, 1, round(seconds * RATE))
    pitch = base * 2 ** (np.interp(time, np.linspace(0, 1, len(semitones)), semitones) / 12)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    sound = sum(
        np.sin(n * phase)
        / n
        * (0.3 + sum(1 / (1 + ((n * pitch - f) / 90) ** 2) for f in (700, 1200, 2600)))
        for n in range(1, 16)
    )
    return (0.3 * sound / np.abs(sound).max()).astype(np.float32)
