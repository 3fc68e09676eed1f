"""Write examples/synthetic-answer.opus: a made-up answer, voiced by Piper's LJ Speech voice."""

from pathlib import Path

import av
import numpy as np

from oracy.core.units import SAMPLE_RATE
from recipes.voices import speak

EXAMPLES = Path(__file__).parent.parent / "examples"
# Each phrase, and the silence after it in seconds.
ANSWER = [
    ("My home town is a small city near the sea.", 0.6),
    ("Um,", 0.4),
    ("I like it because the people are friendly, and the food is very cheap.", 0.7),
    ("My brother, my brother go to the market every morning,", 0.3),
    ("and he buy fresh fish for our family.", 1.2),
    ("Um,", 0.3),
    ("I have lived there for 25 years, so I know every street.", 0.5),
]


def main() -> None:
    parts = [np.zeros(SAMPLE_RATE // 2, np.float32)]
    for phrase, silence in ANSWER:
        parts.append(speak(phrase, "en_US-ljspeech-medium", slowness=1.1))
        parts.append(np.zeros(round(silence * SAMPLE_RATE), np.float32))
    samples = np.concatenate(parts)
    samples *= 0.7 / np.abs(samples).max()
    with av.open(EXAMPLES / "synthetic-answer.opus", "w") as file:
        file.metadata["comment"] = "Synthetic speech: Piper, en_US-ljspeech-medium"
        stream = file.add_stream("libopus", rate=SAMPLE_RATE, layout="mono")
        stream.codec_context.bit_rate = 48_000
        frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
        frame.sample_rate, frame.pts = SAMPLE_RATE, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])
    (EXAMPLES / "synthetic-answer.txt").write_text(" ".join(text for text, _ in ANSWER) + "\n")


if __name__ == "__main__":
    main()
