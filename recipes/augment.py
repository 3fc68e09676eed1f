"""Other rooms, microphones, codecs and voices for a recording, with its timing kept."""

import io
from collections.abc import Sequence

import av
import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy import signal

from oracy.audio.level import active_power, band_power
from oracy.core.units import SAMPLE_RATE, Floats

Random = np.random.Generator
# Container, encoder, and the range of bit rates that phones and browsers use, and below.
CODECS = [("ogg", "libopus", 10, 32), ("mp3", "libmp3lame", 24, 64), ("mp4", "aac", 24, 64)]
LONGEST_DELAY = 2400  # samples


def degrade(samples: Floats, noises: Sequence[Floats], random: Random) -> Floats:
    """A random mix of the faults of real recordings."""
    if random.random() < 0.35:
        samples = reverberate(samples, random)
    if random.random() < 0.6:
        samples = add_noise(samples, noise(len(samples), noises, random), random.uniform(10, 40))
    if random.random() < 0.5:
        samples = colour(samples, random)
    samples = samples / np.abs(samples).max() * np.float32(0.9)
    if random.random() < 0.4:
        return telephone(samples, narrow=random.random() < 0.4)
    return compress(samples, random) if random.random() < 0.5 else samples


def reverberate(samples: Floats, random: Random) -> Floats:
    length = int(random.uniform(0.15, 0.7) * SAMPLE_RATE)
    echo = random.standard_normal(length) * np.logspace(0, -3, length)
    echo *= 10 ** (-random.uniform(2, 15) / 20) / np.linalg.norm(echo)
    echo[0] = 1
    return signal.oaconvolve(samples, echo)[: len(samples)].astype(np.float32)


def colour(samples: Floats, random: Random) -> Floats:
    """A smooth, random frequency response."""
    gains = 10 ** (random.normal(0, 5, 7) / 20)
    response = signal.firwin2(129, [0, 200, 500, 1000, 2000, 4000, 8000], gains, fs=SAMPLE_RATE)
    return signal.oaconvolve(samples, response, "same").astype(np.float32)


def noise(length: int, noises: Sequence[Floats], random: Random) -> Floats:
    """Everyday sounds, or steady noise of any colour from white to brown."""
    if random.random() < 0.5:
        chosen = random.integers(len(noises), size=length // SAMPLE_RATE // 4 + 1)
        return np.resize(np.concatenate([noises[index] for index in chosen]), length)
    white = random.standard_normal(length)
    return signal.lfilter([1], [1, -random.choice([0, 0.7, 0.9, 0.98])], white).astype(np.float32)


def add_noise(samples: Floats, sound: Floats, snr_db: float) -> Floats:
    ratio = active_power(band_power(samples)) / max(active_power(band_power(sound)), 1e-12)
    return samples + sound * np.float32(ratio**0.5 * 10 ** (-snr_db / 20))


def telephone(samples: Floats, *, narrow: bool = False) -> Floats:
    """Through 8 kHz mu-law and back. A narrow line also loses what lies under 300 Hz."""
    low = signal.resample_poly(samples, 1, 2)
    if narrow:
        low = signal.sosfiltfilt(signal.butter(3, [300, 3400], "band", fs=8000, output="sos"), low)
    steps = np.rint(np.log1p(255 * np.abs(low)) / np.log(256) * 127) / 127
    low = np.sign(low) * (256**steps - 1) / 255
    return signal.resample_poly(low, 2, 1)[: len(samples)].astype(np.float32)


def compress(samples: Floats, random: Random) -> Floats:
    container, codec, lowest, highest = CODECS[random.integers(len(CODECS))]
    file = io.BytesIO()
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream(codec, rate=SAMPLE_RATE, layout="mono")
        stream.codec_context.bit_rate = 8000 * int(random.integers(lowest // 8, highest // 8 + 1))
        frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
        frame.sample_rate, frame.pts = SAMPLE_RATE, 0
        output.mux([*stream.encode(frame), *stream.encode(None)])
    file.seek(0)
    resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)
    with av.open(file) as source:
        frames = [out for frame in source.decode(audio=0) for out in resampler.resample(frame)]
    decoded = _fit(np.concatenate([frame.to_ndarray()[0] for frame in frames]), len(samples))
    # MP3 comes back late, which would put every label on the wrong frame.
    delay = signal.correlate(decoded, samples)[len(samples) - 1 :][:LONGEST_DELAY].argmax()
    return _fit(decoded[delay:], len(samples))


def shift_voice(samples: Floats, pitch: float, formants: float, *, melody: float = 1) -> Floats:
    """Multiply the pitch, the formants and the pitch range, by Praat's overlap-add."""
    sound = parselmouth.Sound(samples.astype(np.float64), SAMPLE_RATE)
    track = sound.to_pitch(0.02, 70, 600)
    median = call(track, "Get quantile", 0, 0, 0.5, "Hertz")
    parselmouth.praat.run("random_initializeWithSeedUnsafelyButPredictably(1)")
    shifted = call([sound, track], "Change gender", formants, median * pitch, melody, 1)
    return _fit(shifted.values[0], len(samples))


def other_voice(samples: Floats, random: Random) -> Floats:
    """A larger or smaller speaker: pitch moves further than formants, as it does with age."""
    size = random.choice([-1, 1]) * random.uniform(0.4, 1)
    return shift_voice(samples, 1.45**size, 1.18**size)


def _fit(samples: np.ndarray, length: int) -> Floats:
    return np.pad(samples[:length], (0, max(0, length - len(samples)))).astype(np.float32)
