"""Alignment on made-up posteriors, in which the truth is known to the frame."""

import numpy as np
import pytest

from oracy.core.phones import CLASS_OF, CLASSES
from oracy.speech.align import align
from oracy.speech.fillers import add_fillers
from oracy.speech.hearing import Hearing
from oracy.speech.text import slots_of_text

FRAMES = 5  # of each phone


def posteriors(phones):
    """An underscore is silence."""
    classes = np.repeat([CLASS_OF[phone.strip("_")] for phone in phones.split()], FRAMES)
    return np.log(np.eye(len(CLASSES), dtype=np.float32)[classes] * 0.996 + 1e-4)


def placed(text, phones, **options):
    words = align(slots_of_text(text), posteriors(phones), **options).words
    return [(w.text, w.edges[0] / FRAMES, w.edges[-1] / FRAMES) for w in words if w.located]


def test_words_and_pauses_fall_where_they_were_said():
    assert placed("she sat", "_ ʃ i _ _ s æ t _") == [("she", 1, 3), ("sat", 5, 8)]


def test_the_recording_decides_how_a_number_was_read():
    assert [text for text, *_ in placed("101", "w ʌ n oʊ w ʌ n")] == ["one", "oh", "one"]


def test_a_word_that_was_not_said_moves_no_other():
    assert placed("she unfortunately sat", "_ ʃ i _ s æ t _") == [("she", 1, 3), ("sat", 4, 7)]


def test_speech_that_the_text_lacks_is_set_aside():
    found = align(slots_of_text("she sat"), posteriors("ʃ i m u v d s æ t"))
    assert [word.edges[0] / FRAMES for word in found.words] == [0, 6]
    assert found.strays == [slice(2 * FRAMES, 6 * FRAMES)]


def test_a_repetition_that_the_decoder_dropped_comes_back():
    found = placed("she sat down", "ʃ i s æ t _ ʃ i s æ t d aʊ n", restarts=True)
    assert [text for text, *_ in found] == ["she", "sat", "she", "sat", "down"]


def test_a_false_start_comes_back():
    found = placed("my family", "m aɪ f æ m _ f æ m ə l i", restarts=True)
    assert [text for text, *_ in found] == ["my", "fam-", "family"]


@pytest.mark.parametrize(
    ("sound", "glide", "words"),
    [
        ("ʌ ʌ ʌ ʌ", 0, "she uh sat"),
        ("ʌ ʌ m m", 0, "she um sat"),
        ("ʌ ʌ ʌ ʌ", 40, "she sat"),
        ("f ʊ l z", 0, "she sat"),
    ],
)
def test_only_a_held_vowel_or_hum_becomes_a_filler(sound, glide, words):
    frames = posteriors(f"ʃ i _ {sound} _ s æ t")
    hearing = Hearing(np.arange(len(frames)), frames, frames, frames)
    pitch = 100 * 2 ** np.linspace(0, glide / 12, len(frames))
    found = add_fillers(align(slots_of_text("she sat"), frames), hearing, pitch)
    assert " ".join(word.text for word in found.words) == words
