"""What the traits learn from: each sentence's features and pooled states, without its text."""

from dataclasses import dataclass
from functools import cache

from oracy.core.units import Floats
from oracy.features import measure
from oracy.pipeline.listener import read_passages
from oracy.speech.assessment import Assessor
from recipes.corpora import Clip, Folders, fold_of
from recipes.hearings import analyser
from recipes.listening import over_plans, sentences
from recipes.plans import learner_plans, native_sample
from recipes.remembering import fold_weights
from recipes.takes import Plan


@dataclass(frozen=True)
class Example:
    clip: Clip
    take: str  # alone, degraded, revoiced, paused or native
    features: dict[str, float | None]
    states: Floats


@cache
def _assessor(folders: Folders, fold: int) -> Assessor:
    return Assessor(fold_weights(folders, fold))


def examples_of(plan: Plan, folders: Folders) -> list[Example]:
    take, found = plan.name.split("-")[0] if "-" in plan.name else "alone", []
    for one in sentences(plan, folders):
        assessor = _assessor(folders, fold_of(one.clip))
        heard = read_passages([(one.hearing, one.recognised)], assessor, one.pitch, one.levels)
        analysis = analyser().read(heard)
        if analysis.timed_words and analysis.has_delivery:
            found.append(Example(one.clip, take, measure(analysis), heard.states))
    return found


def examples(folders: Folders) -> list[Example]:
    plans = [plan for group in learner_plans(folders).values() for plan in group]
    return over_plans(examples_of, plans + native_sample(folders), folders)
