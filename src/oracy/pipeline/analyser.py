"""From a response to its Analysis and features."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from oracy.audio.decode import read_audio
from oracy.core.analysis import Analysis, Task
from oracy.core.errors import TooLongError, UnreadableError
from oracy.core.response import Response
from oracy.core.words import Word
from oracy.features import measure
from oracy.pipeline.cache import Features
from oracy.pipeline.listener import Listener
from oracy.speech.lexicon import pronounce
from oracy.speech.text import words_of_text

if TYPE_CHECKING:
    from oracy.language.reader import Reader

Analysed = tuple[Analysis, Features]
Analyse = Callable[[Response], Analysed]
MOST_TYPED_WORDS = 10_000  # more than anyone says in the longest recording
MOST_TYPED_LETTERS = 20 * MOST_TYPED_WORDS


class Analyser:
    """Loads each model when it is first needed, so that cached or typed work waits for none."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._listener_lock, self._reader_lock = threading.Lock(), threading.Lock()

    def load(self) -> None:
        with self._listener_lock:
            _ = self._listener
        pronounce("a")
        self.analyse(Response("", None, "Each model loads for its first use.", "Describe a ship."))

    def analyse(self, response: Response, channel: int | None = None) -> Analysed:
        if response.audio is None and response.transcript is None:
            raise UnreadableError("The row names no recording. Fill in its audio cell.")
        task = task_of(response)
        analysis = replace(self.read(self.listen(response, channel)), task=task)
        return analysis, measure(analysis)

    def listen(self, response: Response, channel: int | None = None) -> Analysis:
        """The words, with only their fillers marked, and whatever a recording tells of them."""
        words = _typed(response.transcript, "transcript")
        if response.audio is None or (response.transcript is not None and not words):
            return Analysis(0.0, words)
        samples = [read_audio(Path(response.audio), channel)]  # so that it can be let go
        with self._listener_lock:
            listener = self._listener
        return listener.listen(samples.pop(), response.transcript)

    def read(self, heard: Analysis) -> Analysis:
        if not heard.spoken_words:
            return heard
        with self._reader_lock:
            reader = self._reader
        words, sentences = reader.read(heard.words)
        return replace(heard, words=words, sentences=sentences)

    @cached_property
    def _listener(self) -> Listener:
        return Listener.load(self._threads)

    @cached_property
    def _reader(self) -> "Reader":
        from oracy.language.reader import Reader  # spaCy takes most of a second to import

        return Reader()


def task_of(response: Response) -> Task:
    return Task(_texts(response.prompt_text, "prompt"), _texts(response.source_text, "source"))


@lru_cache(maxsize=64)  # a whole class answers one question
def _texts(text: str | None, name: str) -> tuple[str, ...]:
    return tuple(word.text for word in _typed(text, name))


def _typed(text: str | None, name: str) -> tuple[Word, ...]:
    text = text or ""
    if len(text) > MOST_TYPED_LETTERS or len(words := words_of_text(text)) > MOST_TYPED_WORDS:
        raise TooLongError(f"The {name} is over the limit of {MOST_TYPED_WORDS:,} words.")
    return tuple(words)
