"""From responses to results."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from oracy.audio.decode import digest_of, read_audio
from oracy.core.analysis import Analysis
from oracy.core.errors import UnreadableError
from oracy.core.response import Response
from oracy.core.result import TRAITS, Result, Status
from oracy.features import FEATURES, measure
from oracy.filters import first_objection
from oracy.pipeline.analyser import Analyser
from oracy.pipeline.cache import Cache, key_of
from oracy.pipeline.workers import cores, default_jobs, in_order
from oracy.scoring.default import DefaultModel

Input: TypeAlias = str | PathLike[str] | Response


class Scorer:
    """Loads the models once. Several threads may share one."""

    def __init__(
        self, *, channel: int | None = None, cache: bool = True, jobs: int | None = None
    ) -> None:
        """`channel` counts from 1. `jobs` is how many recordings `score_many` takes at once."""
        self._jobs = jobs or default_jobs()
        self._channel = channel
        self._cache = Cache() if cache else None
        self._analyser = Analyser.load(threads=max(1, cores() - self._jobs + 1))
        self._model = DefaultModel.load()

    def score(
        self, audio: Input, *, prompt: str | None = None, transcript: str | None = None
    ) -> Result:
        """An input that cannot be read gives a result whose status is `error`."""
        response = audio if isinstance(audio, Response) else Response.of(audio)
        response = replace(
            response,
            transcript=response.transcript or transcript,
            prompt_text=response.prompt_text or prompt,
        )
        try:
            return self._judge(response, self._analyse(response))
        except UnreadableError as error:
            return Result(
                id=response.id,
                status=Status.ERROR,
                reason=error.reason,
                message=str(error),
                features=dict.fromkeys(FEATURES),
                model=self._model.name,
            )

    def score_many(self, inputs: Iterable[Input], *, prompt: str | None = None) -> Iterator[Result]:
        """One result for each input, in order."""
        if isinstance(inputs, str):
            raise TypeError("score_many takes a list of recordings. For one, call score.")
        return in_order(partial(self.score, prompt=prompt), inputs, self._jobs)

    def _analyse(self, response: Response) -> Analysis:
        if response.audio is None:
            raise UnreadableError("The row names no recording. Fill in its audio cell.")
        audio = Path(response.audio)

        def listen() -> Analysis:
            return self._analyser.analyse(read_audio(audio, self._channel), response.transcript)

        if self._cache is None:
            return listen()
        key = key_of(digest_of(audio), self._channel, response.transcript)
        if (analysis := self._cache.get(key)) is None:
            self._cache.put(key, analysis := listen())
        return analysis

    def _judge(self, response: Response, analysis: Analysis) -> Result:
        objection = first_objection(analysis)
        measurable = objection is None or objection.leaves_delivery
        features = measure(analysis) if measurable else dict.fromkeys(FEATURES)
        traits = self._model.traits(analysis, features) if measurable else {}
        score, interval = (None, None) if objection else self._model.overall(traits)
        return Result(
            id=response.id,
            status=Status.NOT_SCORABLE if objection else Status.SCORED,
            reason=objection.reason if objection else None,
            message=objection.message if objection else None,
            score=score,
            interval=interval,
            traits=dict.fromkeys(TRAITS) | traits,
            features=features,
            model=self._model.name,
            analysis=analysis,
        )


@cache
def _shared_scorer() -> Scorer:
    return Scorer(jobs=1)


def score(audio: Input, *, prompt: str | None = None, transcript: str | None = None) -> Result:
    """Score one recording with the default model, which is loaded on the first call."""
    return _shared_scorer().score(audio, prompt=prompt, transcript=transcript)
