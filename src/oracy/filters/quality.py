"""A recording so bad that its score would be the microphone's."""

import numpy as np

from oracy.core.analysis import LEAST_SPEAKING_TIME, Analysis
from oracy.core.units import FRAME_RATE
from oracy.filters.case import Case, Objection

FLOOR_MARGIN = round(0.3 * FRAME_RATE)  # around the speech, so that one word still has a floor


def noise_floor(response: Analysis) -> float:
    """The level of the quietest moments while the speaker talks, in dB from that of speech."""
    spoken = np.flatnonzero(response.in_words if response.in_words.any() else response.in_speech)
    levels = response.levels[max(spoken[0] - FLOOR_MARGIN, 0) : spoken[-1] + 1 + FLOOR_MARGIN]
    return float(np.percentile(levels, 10) - np.percentile(response.levels[spoken], 75))


def poor_audio(case: Case) -> Objection | None:
    response, limits = case.response, case.limits
    if response.duration < LEAST_SPEAKING_TIME:  # a snatch has no quiet moment to measure
        return None
    if response.clipping > limits.most_clipping:
        advice = "Lower the input volume or move back from the microphone, and record again."
        evidence = {"clipping": round(response.clipping, 2), "most": limits.most_clipping}
        return Objection(
            "poor_audio", f"The recording is badly distorted by clipping. {advice}", evidence
        )
    has_voice = response.in_words.any() or response.in_speech.any()
    if has_voice and (floor := noise_floor(response)) > limits.loudest_floor_db:
        advice = "Record again in a quieter place, closer to the microphone."
        evidence = {"noise_floor_db": round(floor, 1), "most": limits.loudest_floor_db}
        return Objection(
            "poor_audio", f"The noise is nearly as loud as the voice. {advice}", evidence
        )
    return None
