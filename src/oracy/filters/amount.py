"""Too little speech."""

from oracy.core.analysis import Analysis
from oracy.filters.objection import Objection

LEAST_WORDS = 10


def no_speech(response: Analysis) -> Objection | None:
    if response.timed_words:
        return None
    return Objection(
        "no_speech", "No words were heard. Check that the microphone is on, and record again."
    )


def too_short(response: Analysis) -> Objection | None:
    words = sum(word.located for word in response.fluent_words)
    if words >= LEAST_WORDS and response.has_delivery:
        return None
    message = f"A score needs {LEAST_WORDS} words, and this has {words}. Record a longer answer."
    return Objection("too_short", message, leaves_delivery=True)
