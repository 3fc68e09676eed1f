"""A recording so bad that its score would be the microphone's."""

import numpy as np

from oracy.core.analysis import Analysis
from oracy.core.words import Span
from oracy.filters.case import Case, Objection

FLOOR_MARGIN = 0.3  # seconds around the words, so that one word still has a floor


def noise_floor(response: Analysis) -> float:
    """The level of the quietest moments while the speaker talks, in dB from that of speech."""
    start, end = response.words[0].start - FLOOR_MARGIN, response.words[-1].end + FLOOR_MARGIN
    levels = response.levels[Span(max(start, 0), end).frames]
    return float(np.percentile(levels, 10) - np.percentile(response.levels[response.in_words], 75))


def poor_audio(case: Case) -> Objection | None:
    response, limits = case.response, case.limits
    if response.clipping > limits.most_clipping:
        advice = "Lower the input volume or move back from the microphone, and record again."
        evidence = {"clipping": round(response.clipping, 2), "most": limits.most_clipping}
        return Objection(
            "poor_audio", f"The recording is badly distorted by clipping. {advice}", evidence
        )
    if response.timed_words and (floor := noise_floor(response)) > limits.loudest_floor_db:
        advice = "Record again in a quieter place, closer to the microphone."
        evidence = {"noise_floor_db": round(floor, 1), "most": limits.loudest_floor_db}
        return Objection(
            "poor_audio", f"The noise is nearly as loud as the voice. {advice}", evidence
        )
    return None
