"""From responses to results."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, partial
from os import PathLike
from typing import TYPE_CHECKING, TypeAlias

from oracy.core.errors import OracyError, UnreadableError
from oracy.core.response import Response
from oracy.core.result import Result
from oracy.pipeline.analyser import Analyser
from oracy.pipeline.cache import Cache
from oracy.pipeline.judge import Judge
from oracy.pipeline.workers import cores, default_jobs, in_order

if TYPE_CHECKING:
    from oracy.learning.model import Model

Input: TypeAlias = str | PathLike[str] | Response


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
    ) -> None:
        """`model` is one that `train` made, or its file. `no_filter` holds reasons that are not to
        be given, and `templates` known texts by name. `channel` counts from 1. `jobs` is how many
        recordings `score_many` takes at once."""
        self._jobs = jobs or default_jobs()
        threads = max(1, cores() - self._jobs + 1)
        self._analyser = Analyser(channel, Cache() if cache else None, threads)
        self.judge = Judge(model, no_filter, templates or {})

    def load(self) -> None:
        """Load every model now, so that no response has to wait for one."""
        self._analyser.load()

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
        response = given if isinstance(given, Response) else Response.of(given)
        response = response.with_defaults(transcript, prompt, source)
        try:
            if response.values is not None:
                return self.judge.of_values(response)
            return self.judge(response, *self._analyser.analyse(response))
        except UnreadableError as error:
            return self.judge.failure(response, error)
        except OracyError:
            raise
        except Exception as error:  # a fault of oracy's own must not cost the rest of the batch
            logging.getLogger("oracy").exception("Scoring %r failed", response.id)
            message = f"oracy failed on this response ({error!r}). Please report it."
            return self.judge.failure(response, UnreadableError(message))

    def score_many(self, inputs: Iterable[Input], *, prompt: str | None = None) -> Iterator[Result]:
        """One result for each input, in order."""
        if isinstance(inputs, str):
            raise TypeError("score_many takes a list of recordings. For one, call score.")
        return in_order(partial(self.score, prompt=prompt), inputs, self._jobs)


@cache
def _shared_scorer() -> Scorer:
    return Scorer(jobs=1)


def score(
    audio: Input | None = None,
    *,
    prompt: str | None = None,
    transcript: str | None = None,
    source: str | None = None,
) -> Result:
    """Score one recording, or a transcript alone, with the default model."""
    return _shared_scorer().score(audio, prompt=prompt, transcript=transcript, source=source)
