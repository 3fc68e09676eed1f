"""Whether a stretch of speech is English, after Yoon and Higgins 2011."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import msgspec
import numpy as np

from oracy.core.analysis import Analysis, Window
from oracy.core.files import WEIGHTS
from oracy.core.phones import SILENCE
from oracy.core.trees import Tree
from oracy.core.units import FRAME_RATE, Indices, Seconds, Values

FILE = WEIGHTS / "languages.json"
SHORTEST_PHONE = 2  # frames
LEAST_SPEECH: Seconds = 2.5  # in a window; less tells too little
PRLM = (
    *("max_language", "second_language", "max_score", "max_difference"),
    *("max_ratio", "average_difference", "average_ratio"),
)
RATE, WHISPER = ("phones_per_second",), ("english_log_odds",)
# Told that it hears English, Whisper translates, and then its words do not fit the sounds.
FIT = ("covered_share", "fit", "confidence")
PAPER = (*PRLM, *RATE)
MEASURES = (*PAPER, *WHISPER, *FIT)


@dataclass(frozen=True)
class Identifier:
    bigrams: list[list[list[float]]]  # log probabilities, for English and then nine other languages
    trees: list[Tree]  # which read the paper's measures
    # A logistic regression joins the trees' vote to the other measures.
    weights: list[float]
    intercept: float


def phones_of(response: Analysis, window: Window) -> Indices:
    """What the phone head hears with no words to guide it. Silences count as a phone."""
    held = (
        sound
        for sound, run in groupby(response.sounds[window.frames])
        if len(list(run)) >= SHORTEST_PHONE
    )
    return np.array([SILENCE, *(sound for sound, _ in groupby(held)), SILENCE])


def speech_in(response: Analysis, window: Window) -> Seconds:
    return int(response.in_speech[window.frames].sum()) / FRAME_RATE


def judged_windows(response: Analysis) -> list[Window]:
    heard = [window for window in response.windows if window.english is not None]
    return [window for window in heard if speech_in(response, window) >= LEAST_SPEECH]


def measures(response: Analysis, window: Window, bigrams: Values) -> list[float]:
    """In the order of MEASURES. A language enters as whether it is English."""
    phones = phones_of(response, window)
    scores = bigrams[:, phones[:-1], phones[1:]].mean(axis=1)
    english, best, others, ranking = scores[0], scores.max(), scores[1:].mean(), np.argsort(-scores)
    words = [word for word in response.words if window.start <= word.start < window.end]
    in_words = sum(word.duration for word in words)
    written = [math.exp(word.log_probability) for word in words if word.log_probability is not None]
    chance = min(max(window.english or 0, 1e-6), 1 - 1e-6)
    return [
        *(ranking[0] == 0, ranking[1] == 0, best, english - best, english / best),
        *(english - others, english / others),
        np.count_nonzero(phones != SILENCE) / window.duration,
        math.log(chance / (1 - chance)),
        min(in_words / speech_in(response, window), 1),
        sum(word.acoustic_log_likelihood for word in words) / in_words / FRAME_RATE
        if words
        else -10,
        sum(written) / max(len(written), 1),
    ]


def foreign_windows(response: Analysis) -> list[tuple[Seconds, float]]:
    """Each window's seconds of speech, and its chance of being another language."""
    if not (windows := judged_windows(response)):
        return []
    bigrams, stored = _identifier()
    values = np.array([measures(response, window, bigrams) for window in windows])
    votes = np.mean([tree(values)[:, 1] for tree in stored.trees], axis=0)
    odds = np.column_stack([votes, values[:, len(PAPER) :]]) @ stored.weights + stored.intercept
    chances = (0.5 + 0.5 * np.tanh(odds / 2)).tolist()
    return [(speech_in(response, w), chance) for w, chance in zip(windows, chances, strict=True)]


@cache
def _identifier() -> tuple[Values, Identifier]:
    stored = msgspec.json.decode(FILE.read_bytes(), type=Identifier)
    return np.array(stored.bigrams), stored
