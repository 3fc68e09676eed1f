"""The pitch of the voice, frame by frame."""

import numpy as np
from swift_f0 import PitchResult, SwiftF0, concat

from oracy.audio.windows import Recording
from oracy.core.units import FRAME_RATE, SAMPLE_RATE, Floats

VOICE_HZ = (55, 700)  # from a deep man's voice to an excited child's
PIECE = 6 * SAMPLE_RATE  # a whole window at once takes 50 MB more, for the same values
VOICED = 0.5  # the tracker's calibrated threshold


class PitchTracker:
    def __init__(self, threads: int) -> None:
        self._tracker = SwiftF0(threads, spin=False)

    def track(self, recording: Recording) -> Floats:
        """Hertz for each frame of the recording, and 0 where it is not voiced."""
        pitch = np.zeros(len(recording.levels), np.float32)
        for window in recording.windows:
            found = self._detect(recording.sound(window))
            centres = (np.arange(len(window)) + 0.5) / FRAME_RATE
            # The nearest frame, since interpolating would blend voiced and unvoiced estimates.
            nearest = np.rint(
                np.interp(centres, found.timestamps, np.arange(len(found.timestamps)))
            )
            pitch[window] = (found.pitch_hz * (found.confidence >= VOICED))[nearest.astype(int)]
        return pitch

    def _detect(self, sound: Floats) -> PitchResult:
        stream = self._tracker.stream(*VOICE_HZ)
        pieces = np.split(sound, range(PIECE, len(sound), PIECE))
        return concat([*(stream.push(piece, SAMPLE_RATE) for piece in pieces), stream.flush()])
