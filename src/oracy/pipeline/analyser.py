"""From a response to its Analysis and features, through the cache."""

import threading
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from oracy.audio.decode import digest_of, read_audio
from oracy.core.analysis import Analysis, Task
from oracy.core.errors import TooLongError, UnreadableError
from oracy.core.response import Response
from oracy.core.words import Word
from oracy.features import measure
from oracy.pipeline.cache import MEASURING, Cache, Features, digest_of_parts, key_of
from oracy.pipeline.listener import Listener
from oracy.speech.lexicon import pronounce
from oracy.speech.text import words_of_text

if TYPE_CHECKING:
    from oracy.language.reader import Reader

MOST_TYPED_WORDS = 10_000  # more than anyone says in the longest recording
MOST_TYPED_LETTERS = 20 * MOST_TYPED_WORDS


class Analyser:
    """Loads each model when it is first needed, so that cached or typed work waits for none."""

    def __init__(self, channel: int | None, cache: Cache | None, threads: int) -> None:
        self._channel, self._cache, self._threads = channel, cache, threads
        self._listener_lock, self._reader_lock = threading.Lock(), threading.Lock()

    def load(self) -> None:
        with self._listener_lock:
            _ = self._listener
        pronounce("a")
        asked = Response("", None, "Each model loads for its first use.", "Describe a ship.")
        measure(replace(self.read(self.listen(asked)), task=task_of(asked)))

    def analyse(self, response: Response) -> tuple[Analysis, Features]:
        if response.audio is None and response.transcript is None:
            raise UnreadableError("The row names no recording. Fill in its audio cell.")
        task = task_of(response)
        if self._cache is None:
            analysis = replace(self.read(self.listen(response)), task=task)
            return analysis, measure(analysis)
        content = digest_of(Path(response.audio)) if response.audio else b""
        key = key_of(content, self._channel, response.transcript)
        stored = self._cache.remember(key, Analysis, lambda: self.read(self.listen(response)))
        analysis, key = replace(stored, task=task), key_of(digest_of_parts(*MEASURING), key, task)
        return analysis, self._cache.remember(key, Features, lambda: measure(analysis))

    def listen(self, response: Response) -> Analysis:
        """The words, with only their fillers marked, and whatever a recording tells of them."""
        words = _typed(response.transcript, "transcript")
        if response.audio is None or (response.transcript is not None and not words):
            return Analysis(0.0, words)
        samples = [read_audio(Path(response.audio), self._channel)]  # so that it can be let go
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
