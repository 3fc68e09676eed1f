"""Passages that different speakers share. They are for a person to review, and refuse no one."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap

from oracy.core.analysis import Analysis
from oracy.language.overlap import copied, longest_passage, runs

RUN = 10  # words
# Only every fourth run is remembered, which saves room and still finds any 13 shared words.
EVERY = 4


@dataclass(frozen=True)
class Shared:
    id: str
    other_id: str
    words: int
    passage: str


class SharedPassages:
    """In a temporary database, which SQLite moves to disk as it grows, and deletes at the end."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(
            "CREATE TABLE first (run INTEGER PRIMARY KEY, id, speaker);"
            "CREATE TABLE found (id, other_id, words, passage);"
        )

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM found").fetchone()[0])

    def __iter__(self) -> Iterator[Shared]:
        return starmap(Shared, self._database.execute("SELECT * FROM found ORDER BY rowid"))

    def longest(self, count: int) -> list[Shared]:
        query = "SELECT * FROM found ORDER BY words DESC, rowid LIMIT ?"
        return list(starmap(Shared, self._database.execute(query, [count])))

    def close(self) -> None:
        self._database.close()

    def add(self, name: str, speaker: str, response: Analysis) -> None:
        """Anyone may quote the question."""
        words, task = response.fluent_texts, response.task
        quoted = {*runs(task.prompt, RUN), *runs(task.source, RUN)}
        own = [run for run in runs(words, RUN) if run not in quoted]
        by_other: dict[str, set[tuple[str, ...]]] = {}
        execute = self._database.execute
        for run in own:
            query = "SELECT id FROM first WHERE run = ? AND speaker != ?"
            for [other] in execute(query, (hash(run), speaker)):
                by_other.setdefault(other, set()).add(run)
        for other, shared in by_other.items():
            places = copied(words, shared, RUN)
            found = name, other, len(places), longest_passage(words, places)
            execute("INSERT INTO found VALUES (?, ?, ?, ?)", found)
        for run in own[::EVERY]:
            execute("INSERT OR IGNORE INTO first VALUES (?, ?, ?)", (hash(run), name, speaker))
