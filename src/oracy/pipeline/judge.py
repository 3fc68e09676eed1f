"""From an analysis and its features to a result: first the filters, then the model."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from oracy.core.analysis import Analysis
from oracy.core.errors import UnreadableError, UsageError
from oracy.core.response import Response
from oracy.core.result import TRAIT_COLUMNS, Result, Status, Verdict
from oracy.features import FEATURES
from oracy.filters import REASONS, Case, Limits, first_objection
from oracy.filters.copying import index_templates
from oracy.scoring.default import NAME, DefaultModel

if TYPE_CHECKING:
    from oracy.learning.model import Model

NO_RECORDING = "With no recording, only language use is assessed."


class Judge:
    def __init__(
        self,
        model: "str | PathLike[str] | Model | None",
        no_filter: Collection[str],
        templates: Mapping[str, str],
    ) -> None:
        if isinstance(model, str | PathLike):
            from oracy.learning.file import load_model  # SciPy is slow to import

            model = load_model(Path(model))
        if unknown := [reason for reason in no_filter if reason not in REASONS]:
            raise UsageError(f"No filter is named {unknown[0]}. They are: {', '.join(REASONS)}.")
        limits = model.limits if model else Limits()
        self.model, self.limits = (
            model,
            replace(limits, off=tuple(sorted({*limits.off, *no_filter}))),
        )
        self.name = model.name if model else NAME
        self.scale = model.scale if model else None
        self._default, self._templates = DefaultModel.load(), index_templates(templates)

    def __call__(
        self, response: Response, analysis: Analysis, features: Mapping[str, float | None]
    ) -> Result:
        model, prompt = self.model, response.prompt_name
        if model and model.own_columns:
            raise UsageError(
                f"The model needs a table with columns such as {min(model.own_columns)}."
            )
        topicality = model.topicality(analysis, prompt) if model else None
        objection = first_objection(
            Case(analysis, features, self.limits, self._templates, topicality)
        )
        result = Result(
            id=response.id,
            status=Status.SCORED,
            features=features,
            model=self.name,
            analysis=analysis,
        )
        if objection is None or objection.leaves_delivery:
            result = replace(result, traits=self._default.traits(analysis, features))
        else:
            result = replace(result, features=dict.fromkeys(FEATURES))
        if objection:
            return replace(result, status=Status.NOT_SCORABLE, **vars(objection))
        if not analysis.words:  # the filters that would have said so are off
            verdict = Verdict(message="There are no words to score.")
        elif not analysis.has_audio and (model is None or model.needs_audio):
            verdict = Verdict(message=NO_RECORDING)
        else:
            verdict = model.judge(result, prompt) if model else self._default.verdict(result.traits)
        return replace(result, **vars(verdict))

    def of_values(self, response: Response) -> Result:
        """A row of ready-made features, which no filter can judge."""
        values = response.values or {}
        if self.model is None or (missing := self.model.predictor.inputs - values.keys()):
            needs = f"The model also needs {min(missing)}" if self.model else "Give --model"
            raise UsageError(f"{needs}, to score a table of features.")
        result = Result(
            id=response.id,
            status=Status.SCORED,
            traits={trait: values.get(column) for column, trait in TRAIT_COLUMNS.items()},
            features={name: values.get(name) for name in FEATURES},
            model=self.name,
        )
        if values and all(value is None for value in values.values()):
            message = "The row has no value for any feature of the model."
            return self.failure(response, UnreadableError(message))
        return replace(result, **vars(self.model.judge_values(values, response.prompt_name)))

    def failure(self, response: Response, error: UnreadableError) -> Result:
        return Result(
            id=response.id,
            status=Status.ERROR,
            reason=error.reason,
            message=str(error),
            features=dict.fromkeys(FEATURES),
            model=self.name,
        )
