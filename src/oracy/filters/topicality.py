"""An answer that says nothing, or speaks of something else."""

from oracy.filters.case import Case, Objection
from oracy.language.topics import content_stems, topic_stems

LEAST_WORDS = 10  # to judge content by; a model of short sentences takes fewer
LEAST_WORDS_WITHOUT_EXCUSES = 25
TOPIC_WORDS_PER_EXCUSE = 0.7
_EXCUSES = frozenset(
    """answer can't cannot depends difficult don't english explain forget forgot hard idea know
    nervous nothing opinion question remember say sorry sure topic understand""".split()
)
MOST_PROMPT_WORDS_COUNTED = 5
MOST_TOPIC_WORDS_NEEDED = 6  # however long the answer
# "Difficult" says nothing, unless the question asks what is difficult.
_ABOUT_ANSWERING = content_stems(
    "answer question know say think tell talk give describe explain".split()
)


def generic(case: Case) -> Objection | None:
    """Many a fair sentence has no topic word, so a short answer must also talk about answering."""
    words, limits = case.response.fluent_texts, case.limits
    asked = content_stems(case.response.task.prompt) - _ABOUT_ANSWERING
    own = topic_stems(words) | (content_stems(words) & asked)
    excuses = len(_EXCUSES.intersection(words))
    by_length = min(limits.least_topic_share * len(words), MOST_TOPIC_WORDS_NEEDED)
    needed = max(limits.least_topic_words, by_length, TOPIC_WORDS_PER_EXCUSE * excuses)
    least_words = LEAST_WORDS if excuses >= 2 else LEAST_WORDS_WITHOUT_EXCUSES
    if len(own) >= needed or len(words) < least_words:
        return None
    message = "The answer says nothing about any subject. Give a view, with a reason or an example."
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
