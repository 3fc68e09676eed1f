"""An answer that says nothing, or speaks of something else."""

from oracy.filters.case import Case, Objection
from oracy.language.topics import content_stems, topic_stems

LEAST_WORDS = 10  # to judge content by; a model of short sentences takes fewer
MOST_PROMPT_WORDS_COUNTED = 5
MOST_TOPIC_WORDS_NEEDED = 6  # however long the answer
# "Difficult" says nothing, unless the question asks what is difficult.
_ABOUT_ANSWERING = content_stems(
    "answer question know say think tell talk give describe explain".split()
)


def generic(case: Case) -> Objection | None:
    words, limits = case.response.fluent_texts, case.limits
    asked = content_stems(case.response.task.prompt) - _ABOUT_ANSWERING
    own = topic_stems(words) | (content_stems(words) & asked)
    needed = min(
        max(limits.least_topic_words, limits.least_topic_share * len(words)),
        MOST_TOPIC_WORDS_NEEDED,
    )
    if len(own) >= needed or len(words) < LEAST_WORDS:
        return None
    message = (
        "The answer says nothing about any subject. Give your view, with a reason or an example."
    )
    return Objection("generic", message, {"topic_words": len(own), "least": round(needed, 1)})


def off_topic(case: Case) -> Objection | None:
    """A personal answer may share no word with its question, so only a distant one is refused."""
    response, limits, relevance = case.response, case.limits, case.features["relevance"]
    asked = topic_stems(response.task.prompt)
    named = min(len(asked | topic_stems(response.task.source)), MOST_PROMPT_WORDS_COUNTED)
    least = limits.least_relevance + limits.relevance_per_topic_word * named
    evidence: dict[str, float | str] = {}
    if relevance is not None:
        evidence |= {"relevance": round(relevance, 3), "least": round(least, 3)}
    if case.topicality is not None:
        evidence["topicality"] = round(case.topicality, 3)
        is_off = case.topicality < 0
    else:
        shared = asked & topic_stems(response.fluent_texts)
        is_off = relevance is not None and relevance < least / (1 + len(shared))
    if not is_off or len(response.fluent_words) < LEAST_WORDS:
        return None
    message = (
        "The answer seems to be about something else. Check the question, and answer it again."
    )
    return Objection("off_topic", message, evidence)
