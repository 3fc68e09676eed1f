"""The peer: faster-whisper on the same checkpoint. Prints one transcript for each recording."""

import os
import sys
from pathlib import Path

from faster_whisper import WhisperModel

# faster-whisper's own reader passes PyAV an option that PyAV 19 no longer has.
from oracy.audio.decode import read_audio

TimedWord = tuple[str, float, float]  # with its start and end


def convert(work: Path) -> Path:
    """The folder of the checkpoint in CTranslate2's format."""
    folder = work / "faster-whisper-small"
    if not folder.exists():
        from ctranslate2.converters import TransformersConverter

        from oracy.engine.store import REPOSITORY

        kept = ["tokenizer.json", "preprocessor_config.json"]
        TransformersConverter(REPOSITORY, copy_files=kept).convert(str(folder), quantization="int8")
    return folder


class Peer:
    def __init__(self, folder: Path, threads: int) -> None:
        self._model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads)

    def transcribe(self, path: Path) -> list[TimedWord]:
        segments, _ = self._model.transcribe(
            read_audio(path),
            "en",
            beam_size=1,
            temperature=0,
            word_timestamps=True,
            vad_filter=True,
        )
        return [(w.word, w.start, w.end) for segment in segments for w in segment.words or []]


if __name__ == "__main__":
    folder, *paths = map(Path, sys.argv[1:])
    peer = Peer(folder, os.cpu_count() or 1)
    for path in paths:
        print("".join(word for word, *_ in peer.transcribe(path)))
