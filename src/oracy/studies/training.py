"""From a sheet of ratings to a model, and the evidence for it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from oracy.core.errors import SheetError, UsageError
from oracy.core.response import Response
from oracy.core.result import TRAIT_COLUMNS, Result, Status
from oracy.evaluation.evaluation import Evaluation, Scores, evaluation_of
from oracy.evaluation.groups import numbered
from oracy.features import FEATURES
from oracy.filters import Limits
from oracy.learning.choices import Choices
from oracy.learning.file import save_model
from oracy.learning.kinds import KINDS
from oracy.learning.lesson import Lesson
from oracy.learning.model import Model
from oracy.learning.table import Evidence, Table
from oracy.learning.teaching import teach
from oracy.learning.validation import candidates
from oracy.pipeline.analyser import task_of
from oracy.pipeline.scorer import Scorer
from oracy.studies.rated import Excluded, Rated, listed, read_rated, unrated_rows

# Told of each stage, and of how many steps it has, it gives what to call after each step.
Progress = Callable[[str, int], Callable[[], None]]
# A response may be half as long as all but the shortest twentieth of those that were rated.
SHORT_PERCENTILE, SHORT_SHARE = 5, 0.5


@dataclass(frozen=True)
class Training:
    model: Model
    evaluation: Evaluation  # of out-of-fold scores

    def save(self, path: str | PathLike[str]) -> None:
        save_model(self.model, Path(path))


def train(
    sheet: str | PathLike[str],
    *,
    kind: str | None = None,
    score: str | Sequence[str] = (),
    scale: str | None = None,
    features: str | PathLike[str] | None = None,
    by: Sequence[str] = (),
    rescale: bool = False,
    no_filter: Collection[str] = (),
    channel: int | None = None,
    cache: bool = True,
    jobs: int | None = None,
    processes: bool = False,
    scheduler: str | None = None,
    resume: str | PathLike[str] | None = None,
    progress: Progress = lambda *_: lambda: None,
) -> Training:
    """The options are those of `oracy train` and `Scorer`. `features` is the expert's TOML file."""
    if kind not in {None, *KINDS}:
        raise UsageError(f"There is no kind of model named {kind}. They are: {', '.join(KINDS)}.")
    scorer = Scorer(
        no_filter=[*no_filter, "too_short"],
        channel=channel,
        cache=cache,
        jobs=jobs,
        processes=processes,
        scheduler=scheduler,
    )
    choices = Choices.read(Path(features)) if features else Choices()
    rated = read_rated(Path(sheet), [score] if isinstance(score, str) else score, scale, by)
    choices.check(rated.responses[0].values or [*FEATURES, *TRAIT_COLUMNS])
    rows = [at for at in range(len(rated.sheet)) if at not in rated.ratings.unrated]
    rated.check(rows)
    excluded = unrated_rows(rated.ratings)
    evidence = dict(
        _evidence(rated, rows, partial(scorer.score_many, resume=resume), excluded, progress)
    )
    _check_left(rated, rows := list(evidence), excluded)
    ratings, speakers = rated.ratings.values[rows], _pick(rated.speakers, rows)
    table = Table.of(list(evidence.values()))
    lesson = Lesson(
        table, np.nanmean(ratings, axis=1), numbered(speakers)[1], rated.ratings.scale, choices
    )
    kinds = [kind] if kind else candidates(lesson)
    responses = _pick(rated.responses, rows)
    with threadpool_limits(jobs):
        model, scores, tables = teach(
            lesson,
            kinds,
            ratings[:, 0],
            limits=Limits(tuple(sorted({*no_filter})), least_words=_least_words(table)),
            wordings={one.prompt_name: task_of(one).prompt for one in responses},
            rescale=rescale,
            advance=progress("Validating", len(kinds) * len(lesson.folds)),
        )
    groups = {column: _pick(names, rows) for column, names in rated.groups.items()}
    ids = [response.id for response in rated.responses]
    own = Scores(_pick(ids, rows), scores, ratings, lesson.scale, speakers, groups)
    left_out = listed(excluded, rated.sheet, ids)
    return Training(model, evaluation_of(own, **tables, excluded=left_out))


def _evidence(
    rated: Rated,
    rows: list[int],
    score_many: Callable[[list[Response]], Iterable[Result]],
    excluded: Excluded,
    progress: Progress,
) -> Iterator[tuple[int, Evidence]]:
    """Of each row that can be scored. The others are added to `excluded`."""
    responses = _pick(rated.responses, rows)
    if responses[0].values is not None:
        for at, response in zip(rows, responses, strict=True):
            values, reason = response.values or {}, response.extras.get("reason")
            if reason and all(value is None for value in values.values()):  # from `oracy features`
                excluded[at] = str(reason), str(response.extras.get("message") or "")
            else:
                yield at, Evidence(values, response.prompt_name)
        return
    advance = progress("Listening", len(rows))
    for at, response, result in zip(rows, responses, score_many(responses), strict=True):
        advance()
        if result.status is Status.SCORED and result.words:
            yield at, Evidence.of(result, response.prompt_name)
        else:
            excluded[at] = result.reason or "too_short", result.message or ""


def _check_left(rated: Rated, rows: list[int], excluded: Excluded) -> None:
    try:
        rated.check(rows)
    except SheetError as error:
        at, (reason, message) = next(reversed(excluded.items()))
        example = f"Row {rated.sheet.numbers[at]}, for one, was left out as {reason}: {message}"
        raise SheetError(f"{error} {example}") from error


def _least_words(table: Table) -> int:
    words = table.columns.get("word_count", np.zeros(0))
    if not np.isfinite(words).any():
        return Limits().least_words
    return max(1, int(SHORT_SHARE * np.nanpercentile(words, SHORT_PERCENTILE)))


def _pick(items: Sequence[Any], rows: Sequence[int]) -> list[Any]:
    return [items[at] for at in rows]
