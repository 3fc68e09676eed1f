"""Too little speech."""

from oracy.audio.windows import MUTED_DB
from oracy.core.analysis import LEAST_SPEAKING_TIME
from oracy.core.units import FRAME_RATE
from oracy.filters.case import Case, Objection
from oracy.filters.copying import repetitive

LEAST_SPEECH = FRAME_RATE  # frames; a cough may pass for less


def no_speech(case: Case) -> Objection | None:
    """Speech that gave no words, and a mere snatch of sound, are left for later filters to name."""
    response = case.response
    if response.timed_words or not response.has_audio or response.in_speech.sum() >= LEAST_SPEECH:
        return None
    if response.duration < LEAST_SPEAKING_TIME and response.levels.max() > MUTED_DB:
        return None
    message = "No words were heard. Check that the microphone is on, and record again."
    return Objection("no_speech", message, {"seconds": round(response.duration, 2), "words": 0})


def too_short(case: Case) -> Objection | None:
    response, least = case.response, case.limits.least_words
    words = sum(word.located or not response.has_audio for word in response.fluent_words)
    # Ten words in under a second are noise. A model of single words needs no more than they take.
    if words >= least and (response.has_delivery or not response.has_audio or least < 3):
        return None
    if "repetitive" not in case.limits.off and repetitive(case):
        return None  # one phrase over and over leaves few words, and is better named as that
    needs = (
        f"A score needs {least} words, and this has {words}."
        if words < least
        else "A score needs a second of speech."
    )
    return Objection(
        "too_short", f"{needs} Give a longer answer.", {"words": words, "least": least}
    )
