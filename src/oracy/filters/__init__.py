"""The reasons for which no fair score exists."""

from oracy.core.analysis import Analysis
from oracy.filters.amount import no_speech, too_short
from oracy.filters.objection import Objection
from oracy.filters.quality import poor_audio

FILTERS = (no_speech, poor_audio, too_short)  # the first that objects gives the reason


def first_objection(response: Analysis) -> Objection | None:
    return next(filter(None, (check(response) for check in FILTERS)), None)
