"""The reasons for which no fair score exists."""

from oracy.filters.amount import no_speech, too_short
from oracy.filters.case import Case, Objection
from oracy.filters.copying import canned, prompt_copy, repetitive
from oracy.filters.foreign import non_english
from oracy.filters.limits import Limits
from oracy.filters.quality import poor_audio
from oracy.filters.topicality import generic, off_topic

__all__ = ["REASONS", "Case", "Limits", "Objection", "first_objection"]

# Each is named for its reason, and the first that objects gives it.
FILTERS = (
    no_speech,
    poor_audio,
    non_english,
    too_short,
    prompt_copy,
    canned,
    repetitive,
    generic,
    off_topic,
)
REASONS = tuple(check.__name__ for check in FILTERS)


def first_objection(case: Case) -> Objection | None:
    checks = (check for check in FILTERS if check.__name__ not in case.limits.off)
    return next(filter(None, (check(case) for check in checks)), None)
