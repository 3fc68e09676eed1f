"""Analysing a response only if no store has its analysis."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from oracy.audio.decode import digest_of
from oracy.core.analysis import Analysis, Task
from oracy.core.response import Response
from oracy.features import measure
from oracy.pipeline.analyser import Analyse, Analysed, task_of
from oracy.pipeline.cache import MEASURING, Cache, Features, digest_of_parts, key_of

ANALYSES = "analyses"


def has_work(run: Path) -> bool:
    return (run / ANALYSES).exists()


@dataclass(frozen=True)
class Stores:
    read: tuple[Cache, ...]
    written: tuple[Cache, ...]

    @classmethod
    def of(cls, cache: Cache | None, run: Path | None = None) -> "Stores":
        """A run's own store has no limit. It is read only if an earlier run left it, so that with
        the cache off every row is analysed."""
        shared = (cache,) if cache else ()
        own = (Cache(run / ANALYSES, limit=None),) if run else ()
        return cls(shared + own if run and has_work(run) else shared, shared + own)

    def recall(self, response: Response, channel: int | None, analyse: Analyse) -> Analysed:
        """One analysis serves any question. The features depend on the question too."""
        if not self.written:
            return analyse(response)
        task = task_of(response)
        content = digest_of(Path(response.audio)) if response.audio else b""
        key = key_of(content, channel, response.transcript)
        measured = key_of(digest_of_parts(*MEASURING), key, task)
        for store in self.read:
            if stored := store.get(key, Analysis):
                analysis = replace(stored, task=task)
                return analysis, store.remember(measured, Features, partial(measure, analysis))
        analysis, features = analyse(response)
        for store in self.written:
            store.put(key, Analysis, replace(analysis, task=Task()))
            store.put(measured, Features, features)
        return analysis, features
