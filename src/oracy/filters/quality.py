"""A recording so bad that its score would be the microphone's."""

import numpy as np

from oracy.core.analysis import Analysis
from oracy.core.words import Span
from oracy.filters.objection import Objection

LOUDEST_FLOOR_DB = -8.0
MOST_CLIPPING = 0.3
FLOOR_MARGIN = 0.3  # seconds around the words, so that one word still has a floor


def noise_floor(response: Analysis) -> float:
    """The level of the quietest moments while the speaker talks, in dB from that of speech."""
    start, end = response.words[0].start - FLOOR_MARGIN, response.words[-1].end + FLOOR_MARGIN
    levels = response.levels[Span(max(start, 0), end).frames]
    return float(np.percentile(levels, 10) - np.percentile(response.levels[response.in_words], 75))


def poor_audio(response: Analysis) -> Objection | None:
    if response.clipping > MOST_CLIPPING:
        advice = "Lower the input volume or move back from the microphone, and record again."
        return Objection("poor_audio", f"The recording is badly distorted by clipping. {advice}")
    if noise_floor(response) > LOUDEST_FLOOR_DB:
        advice = "Record again in a quieter place, closer to the microphone."
        return Objection("poor_audio", f"The noise is nearly as loud as the voice. {advice}")
    return None
