"""A model trained on a user's ratings."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import msgspec
import numpy as np

from oracy.core.analysis import Analysis
from oracy.core.result import Explanation, Result, Verdict
from oracy.core.scale import Scale
from oracy.features import FEATURES, Construct
from oracy.filters.limits import Limits
from oracy.learning.catalogue import construct_of, needs_audio
from oracy.learning.kinds import Predictor
from oracy.learning.kinds.linear import Linear
from oracy.learning.kinds.svr import Svr
from oracy.learning.likeness import Likeness
from oracy.learning.table import STATES, Evidence, Table
from oracy.learning.terms import Wording
from oracy.learning.topics import Topics
from oracy.learning.validation import Stretch

BY_PROMPT = ("prompt_cva", "connective_chain_bleu")
TASK_FEATURES = {name for name, one in FEATURES.items() if one.construct is Construct.CONTENT}


class Model(msgspec.Struct, frozen=True):
    name: str
    kind: str
    scale: Scale
    predictor: Predictor
    likeness: Likeness | None
    stretch: Stretch
    margin: float  # half the width of the 90% interval
    most_words: int | None  # in any response that it learnt from
    limits: Limits
    topics: Topics | None
    versions: dict[str, int]  # of each input that oracy measures

    @property
    def own_columns(self) -> set[str]:
        """Inputs that oracy does not measure, and that a sheet must bring."""
        return self.predictor.inputs - self.versions.keys()

    @property
    def needs_audio(self) -> bool:
        return any(name == STATES or needs_audio(name) for name in self.versions)

    def topicality(self, analysis: Analysis, prompt: str) -> float | None:
        if self.topics is None:
            return None
        return self.topics.topicality(
            Table.of([Evidence({}, prompt, wording=Wording.of(analysis))])
        )

    def judge(self, result: Result, prompt: str) -> Verdict:
        return self._verdict(Evidence.of(result, prompt))

    def judge_values(self, values: Mapping[str, float | None], prompt: str) -> Verdict:
        return self._verdict(Evidence(values, prompt))

    def _verdict(self, evidence: Evidence) -> Verdict:
        table = Table.of([evidence])
        table = self.likeness.added_to(table) if self.likeness else table
        score = self.scale.trim(self.stretch(self.predictor.predict(table)))
        low, high = self.scale.trim(score + np.array([-self.margin, self.margin])).tolist()
        level, explanation = self.scale.level(score[0]), self._explanation(table)
        return Verdict(float(score[0]), (low, high), level, explanation, self._note(evidence))

    def _explanation(self, table: Table) -> Explanation | None:
        if not isinstance(self.predictor, Linear):
            return None
        names = [standard.feature for standard in self.predictor.standards]
        points = (self.stretch.slope * self.predictor.contributions(table)[0]).tolist()
        constructs = defaultdict[str, float](float)
        for name, part in zip(names, points, strict=True):
            constructs[construct_of(name)] += part
        base = self.stretch.slope * self.predictor.intercept + self.stretch.shift
        return Explanation(base, dict(constructs), dict(zip(names, points, strict=True)))

    def _note(self, evidence: Evidence) -> str | None:
        inputs, notes = self.predictor.inputs, []
        parts: list[Collection[str]] = []
        if isinstance(self.predictor, Svr):
            parts.append(self.predictor.by_prompt)
        if self.likeness and any(name.startswith(BY_PROMPT) for name in inputs):
            parts.append(self.likeness.by_prompt)
        if any(part and evidence.prompt not in part for part in parts):
            notes.append(
                "Training had too few answers to this prompt, so the general model was used."
            )
        if unknown := sorted(
            name for name in inputs & TASK_FEATURES if evidence.values[name] is None
        ):
            notes.append(
                f"Without its prompt_text or source_text, {unknown[0]} was taken as typical."
            )
        if self.most_words and (evidence.values.get("word_count") or 0) > 2 * self.most_words:
            notes.append(
                f"No response in training had over {self.most_words} words, so this score may be "
                "further out than its interval says."
            )
        return " ".join(notes) or None
