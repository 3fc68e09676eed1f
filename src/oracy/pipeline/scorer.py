"""From responses to results."""

import sys
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from operator import length_hint
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from oracy.core.errors import UnreadableError
from oracy.core.response import Response
from oracy.core.result import Result
from oracy.pipeline import cluster, machine
from oracy.pipeline.analyser import Analyse, Analyser
from oracy.pipeline.cache import Cache
from oracy.pipeline.errand import Errand, delegate, explained
from oracy.pipeline.judge import Judge
from oracy.pipeline.ordering import in_order
from oracy.pipeline.stores import Stores
from oracy.pipeline.workers import local_workers

if TYPE_CHECKING:
    from oracy.learning.model import Model

Input: TypeAlias = str | PathLike[str] | Response
JOBS_IN_ONE_PROCESS = 2  # each takes up to 0.4 GB; further cores go to the models' own threads


class Scorer:
    """Loads each model once, when it is first needed. Several threads may share one."""

    def __init__(
        self,
        model: "str | PathLike[str] | Model | None" = None,
        *,
        no_filter: Collection[str] = (),
        templates: Mapping[str, str] | None = None,
        channel: int | None = None,
        cache: bool = True,
        jobs: int | None = None,
        processes: bool = False,
        scheduler: str | None = None,
    ) -> None:
        """`model` is one that `train` made, or its file. `no_filter` holds reasons that are not to
        be given, and `templates` known texts by name. `channel` counts from 1. `score_many` takes
        `jobs` responses at once: in threads, in `processes`, or on a Dask `scheduler`'s workers."""
        self._channel, self._cache = channel, Cache() if cache else None
        self._jobs, self._processes, self._scheduler = jobs, processes, scheduler
        self._analysers: dict[int, Analyser] = {}
        self.judge = Judge(model, no_filter, templates or {})

    def load(self) -> None:
        """Load every model now, so that no response has to wait for one."""
        self._analyser(self._jobs or 1).load()

    def score(
        self,
        audio: Input | None = None,
        *,
        prompt: str | None = None,
        transcript: str | None = None,
        source: str | None = None,
    ) -> Result:
        """An input that cannot be read gives a result whose status is `error`."""
        given = Response("transcript", None) if audio is None else audio
        response = _response_of(given).with_defaults(transcript, prompt, source)
        analyse = partial(self._analyser(self._jobs or 1).analyse, channel=self._channel)
        return self._score(response, Stores.of(self._cache), analyse)

    def score_many(
        self,
        inputs: Iterable[Input],
        *,
        prompt: str | None = None,
        resume: str | PathLike[str] | None = None,
    ) -> Generator[Result, None, None]:
        """One result for each input, in order. Every analysis is kept in the folder `resume`, and
        those that an earlier call left there are not made again."""
        if isinstance(inputs, str):
            raise TypeError("score_many takes a list of recordings. For one, call score.")
        responses = (_response_of(given).with_defaults(prompt_text=prompt) for given in inputs)
        stores = Stores.of(self._cache, Path(resume) if resume else None)
        return self._score_all(responses, stores, length_hint(inputs, sys.maxsize))

    def _score_all(
        self, responses: Iterable[Response], stores: Stores, count: int
    ) -> Generator[Result, None, None]:
        with self._workforce(max(count, 1)) as (analyse, jobs):
            yield from in_order(
                partial(self._score, stores=stores, analyse=analyse), responses, jobs
            )

    @contextmanager
    def _workforce(self, count: int) -> Iterator[tuple[Analyse, int]]:
        """What analyses each of `count` responses, and how many it takes at once."""
        jobs = min(self._jobs or machine.default_jobs(), count)
        if self._scheduler:
            with cluster.cluster_workers(Errand(self._channel, threads=1), self._scheduler) as run:
                yield partial(delegate, run), self._jobs or cluster.JOBS
        elif self._processes and count > 1:
            with local_workers(Errand(self._channel, max(1, machine.cores() // jobs)), jobs) as run:
                yield partial(delegate, run), jobs
        else:
            jobs = jobs if self._jobs else min(jobs, JOBS_IN_ONE_PROCESS)
            yield partial(self._analyser(jobs).analyse, channel=self._channel), jobs

    def _analyser(self, jobs: int) -> Analyser:
        """Each job's own thread works beside the models' shared ones, and all fit in the cores."""
        threads = max(1, machine.cores() - jobs + 1)
        return self._analysers.setdefault(threads, Analyser(threads))

    def _score(self, response: Response, stores: Stores, analyse: Analyse) -> Result:
        try:
            if response.values is not None:
                return self.judge.of_values(response)
            return self.judge(response, *stores.recall(response, self._channel, analyse))
        except Exception as error:
            if isinstance(known := explained(error, response), UnreadableError):
                return self.judge.failure(response, known)
            raise


def _response_of(given: Input) -> Response:
    return given if isinstance(given, Response) else Response.of(given)


@cache
def _shared_scorer() -> Scorer:
    return Scorer()


def score(
    audio: Input | None = None,
    *,
    prompt: str | None = None,
    transcript: str | None = None,
    source: str | None = None,
) -> Result:
    """Score one recording, or a transcript alone, with the default model."""
    return _shared_scorer().score(audio, prompt=prompt, transcript=transcript, source=source)
