"""Words that are not the speaker's own, or not new."""

from collections.abc import Mapping

from oracy.filters.case import Case, Objection
from oracy.language.overlap import (
    PASSAGE_RUN,
    PROMPT_RUN,
    Run,
    copied,
    longest_passage,
    repeated,
    runs,
)
from oracy.speech.text import words_of_text

LEAST_WORDS_FOR_A_LOOP = 15


def index_templates(texts: Mapping[str, str]) -> dict[Run, str]:
    """From each template's name and text."""
    spoken = {name: [word.text for word in words_of_text(text)] for name, text in texts.items()}
    return {run: name for name, words in spoken.items() for run in runs(words, PASSAGE_RUN)}


def _evidence(words: list[str], places: set[int]) -> dict[str, float | str]:
    return {"share": round(len(places) / len(words), 2), "passage": longest_passage(words, places)}


def prompt_copy(case: Case) -> Objection | None:
    words, task = case.response.fluent_texts, case.response.task
    places = copied(words, set(runs(task.prompt, PROMPT_RUN)), PROMPT_RUN)
    places |= copied(words, set(runs(task.source, PASSAGE_RUN)), PASSAGE_RUN)
    if len(places) <= case.limits.most_copied_share * len(words):
        return None
    message = f"{len(places) / len(words):.0%} of the answer repeats the question or its passage."
    return Objection(
        "prompt_copy", f"{message} Answer in your own words.", _evidence(words, places)
    )


def canned(case: Case) -> Objection | None:
    words = case.response.fluent_texts
    places = copied(words, case.templates, PASSAGE_RUN)
    if len(places) <= case.limits.most_canned_share * len(words):
        return None
    names = [case.templates[run] for run in runs(words, PASSAGE_RUN) if run in case.templates]
    evidence = _evidence(words, places) | {"template": max(dict.fromkeys(names), key=names.count)}
    message = (
        f"{len(places) / len(words):.0%} of the answer matches {evidence['template']}: "
        f'"{evidence["passage"]}". Answer in your own words.'
    )
    return Objection("canned", message, evidence)


def repetitive(case: Case) -> Objection | None:
    words = [word.text for word in case.response.spoken_words]
    places = repeated(words)
    most = case.limits.most_repeated_share * len(words)
    if len(words) < LEAST_WORDS_FOR_A_LOOP or len(places) <= most:
        return None
    message = f"{len(places) / len(words):.0%} of the answer repeats what it has already said."
    return Objection("repetitive", f"{message} Say each thing once.", _evidence(words, places))
