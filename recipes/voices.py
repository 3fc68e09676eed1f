"""Synthetic speech from Piper's public-domain voices."""

from functools import cache

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from scipy import signal

from oracy.core.units import SAMPLE_RATE, Floats

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")


@cache
def _load(voice: str) -> PiperVoice:
    language, name, quality = voice.split("-")
    file = f"en/{language}/{name}/{quality}/{voice}.onnx"
    return PiperVoice.load(
        *(hf_hub_download("rhasspy/piper-voices", f) for f in (file, f"{file}.json"))
    )


def speak(text: str, voice: str, slowness: float = 1.0) -> Floats:
    """The text as one breath, with no silence before or after."""
    piper = _load(voice)
    chunks = piper.synthesize(text, SynthesisConfig(length_scale=slowness, normalize_audio=False))
    sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
    sound = signal.resample_poly(sound, SAMPLE_RATE, piper.config.sample_rate)
    audible = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
    return sound[max(0, audible[0] - 160) : audible[-1] + 160].astype(np.float32)
