"""Passages that different speakers share. They are for a person to review, and refuse no one."""

from dataclasses import dataclass

from oracy.core.analysis import Analysis
from oracy.language.overlap import copied, longest_passage, runs

RUN = 10  # words
# Only every fourth run is remembered, which saves memory and still finds any 13 shared words.
EVERY = 4


@dataclass(frozen=True)
class Shared:
    id: str
    other_id: str
    words: int
    passage: str


class SharedPassages:
    def __init__(self) -> None:
        self.found: list[Shared] = []
        self._first: dict[int, tuple[str, str]] = {}  # by each run's hash, its response and speaker

    def add(self, name: str, speaker: str, response: Analysis) -> None:
        """Anyone may quote the question."""
        words, task = response.fluent_texts, response.task
        quoted = {*runs(task.prompt, RUN), *runs(task.source, RUN)}
        own = [run for run in runs(words, RUN) if run not in quoted]
        by_other: dict[str, set[tuple[str, ...]]] = {}
        for run in own:
            other, their_speaker = self._first.get(hash(run), (name, speaker))
            if their_speaker != speaker:
                by_other.setdefault(other, set()).add(run)
        for other, shared in by_other.items():
            places = copied(words, shared, RUN)
            self.found.append(Shared(name, other, len(places), longest_passage(words, places)))
        owner = name, speaker
        for run in own[::EVERY]:
            self._first.setdefault(hash(run), owner)
