"""The spectrogram that Whisper was trained on."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oracy.core.units import FRAME_SAMPLES, SAMPLE_RATE, Floats
from oracy.engine.shape import MEL_BINS

FFT_SIZE = 400
HOP = FRAME_SAMPLES // 2


def power_spectrum(samples: Floats, frames: int) -> Floats:
    """Two spectra for each of `frames` encoder frames, with silence after the samples."""
    padded = np.pad(
        np.pad(samples, (0, frames * FRAME_SAMPLES - len(samples))), FFT_SIZE // 2, "reflect"
    )
    taper = np.hanning(FFT_SIZE + 1)[:-1].astype(np.float32)
    spectrum = np.fft.rfft(sliding_window_view(padded, FFT_SIZE)[:-1:HOP] * taper)
    return np.asarray(spectrum.real**2 + spectrum.imag**2, np.float32)


def mel_filters() -> Floats:
    """Triangles of equal area on Slaney's scale: linear to 15 mels (1 kHz), logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2 / 1000) / step, MEL_BINS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(FFT_SIZE, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(hertz, [low, centre, high], [0, 2 / (high - low), 0])
        for low, centre, high in sliding_window_view(edges, 3)
    ]
    return np.array(triangles, np.float32)
