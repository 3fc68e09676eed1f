"""A recording in a form that every browser plays, to go inside its page."""

import io
from base64 import b64encode

import av
import numpy as np

from oracy.core.units import SAMPLE_RATE, Floats

BIT_RATE = 40_000  # constant, so that a browser seeks exactly
MP3_RATE = 32_000  # below this, the file misstates its delay and plays 33 ms late
PIECE = 10 * SAMPLE_RATE  # half an hour at once takes the resampler 2 GB


def sound_uri(samples: Floats) -> str:
    peak = max(float(np.abs(samples).max(initial=0)), 0.01)
    with av.open(file := io.BytesIO(), "w", format="mp3") as container:
        stream = container.add_stream(
            "libmp3lame", MP3_RATE, {"compression_level": "7"}, layout="mono", bit_rate=BIT_RATE
        )
        assert isinstance(stream, av.AudioStream)
        for start in range(0, len(samples), PIECE):
            piece = samples[None, start : start + PIECE] * np.float32(0.9 / peak)
            frame = av.AudioFrame.from_ndarray(piece, "fltp", "mono")
            frame.sample_rate, frame.pts = SAMPLE_RATE, start
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return f"data:audio/mpeg;base64,{b64encode(file.getvalue()).decode()}"
