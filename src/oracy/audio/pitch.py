"""The pitch of the voice, frame by frame."""

import numpy as np
from swift_f0 import SwiftF0

from oracy.audio.windows import Recording
from oracy.core.units import FRAME_RATE, SAMPLE_RATE, Floats

VOICE_HZ = (55, 700)  # from a deep man's voice to an excited child's
VOICED = 0.5  # the tracker's calibrated threshold


class PitchTracker:
    def __init__(self, threads: int) -> None:
        self._tracker = SwiftF0(threads, spin=False)

    def track(self, recording: Recording) -> Floats:
        """Hertz for each frame of the recording, and 0 where it is not voiced."""
        pitch = np.zeros(len(recording.levels), np.float32)
        for window in recording.windows:
            found = self._tracker.detect(recording.sound(window), SAMPLE_RATE, *VOICE_HZ)
            centres = (np.arange(len(window)) + 0.5) / FRAME_RATE
            # The nearest frame, since interpolating would blend voiced and unvoiced estimates.
            nearest = np.rint(
                np.interp(centres, found.timestamps, np.arange(len(found.timestamps)))
            )
            pitch[window] = (found.pitch_hz * (found.confidence >= VOICED))[nearest.astype(int)]
        return pitch
