"""Signal level, frame by frame."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracy.core.units import FRAME_SAMPLES, SAMPLE_RATE, Floats

SPEECH_RMS = 0.08  # -22 dB of full scale, an ordinary level for speech
# Rumble and mains hum lie below this band, and a telephone carries nothing above it.
SPEECH_BAND_HZ = (150, 3600)
DIGITAL_SILENCE_DB = -120.0
LOUD_DB = -10
NEAR_PEAK = 0.8
BLOCK_FRAMES = 3000  # bounds the memory that spectra take


def frames_of(samples: Floats) -> Floats:
    """A view with one row for each whole 20 ms frame."""
    return samples[: len(samples) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)


def band_power(samples: Floats) -> Floats:
    """Each frame's mean square in the speech band, over 40 ms centred on the frame."""
    size = 2 * FRAME_SAMPLES
    taper = np.hanning(size + 1)[:-1].astype(np.float32)
    low, high = (hz * size // SAMPLE_RATE for hz in SPEECH_BAND_HZ)
    spans = sliding_window_view(np.pad(samples, FRAME_SAMPLES // 2, "edge"), size)[::FRAME_SAMPLES]
    power = [
        np.square(
            np.abs(np.fft.rfft(spans[start : start + BLOCK_FRAMES] * taper)[:, low:high])
        ).sum(1)
        for start in range(0, len(spans), BLOCK_FRAMES)
    ]
    return np.asarray(np.concatenate(power) * (2 / size / np.square(taper).sum()), np.float32)


def active_power(power: Floats) -> float:
    """The level of the frames in which something happens, whatever the share of silence."""
    # Capping keeps a knock on the microphone from setting the level of a quiet voice.
    capped = np.minimum(power, np.sort(power)[-min(len(power), 15)])
    level = float(capped.mean())
    for _ in range(4):
        level = float(capped[capped >= level / 40].mean())  # 16 dB, as in ITU-T P.56
    return level


def normalise(samples: Floats) -> tuple[Floats, Floats]:
    """Centre the samples and bring speech to a fixed level. Gives frame levels in dB too."""
    centred = samples - np.float32(samples.mean(dtype=np.float64))
    power = band_power(centred)
    relative = 1 / max(active_power(power), 1e-20)
    centred *= np.float32(SPEECH_RMS * relative**0.5)
    floor = 10 ** (DIGITAL_SILENCE_DB / 10)
    return centred, np.asarray(10 * np.log10(np.maximum(power * relative, floor)), np.float32)


def clipped_share(samples: Floats, levels: Floats) -> float:
    """The share of loud frames' samples that crowd near the peak. About 0.02 in clean speech."""
    # Resampling and codecs ripple a flat top, so the peak is a percentile and not full scale.
    sizes = np.abs(frames_of(samples)[levels > LOUD_DB, ::3])
    return float(np.mean(sizes > NEAR_PEAK * np.percentile(sizes, 99))) if sizes.size else 0.0
