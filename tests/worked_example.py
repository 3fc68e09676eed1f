"""A response small enough to measure on paper.

    0.5   0.8 1.0  1.2  1.4  1.8   2.4  2.8 2.9  3.3   4.3    4.9   6.0
     | um  |   | the| the| cat|     | saw| a | cat|     | today |     |

Stressed vowels are at 0 dB and all else at -10. Only vowels are voiced: the first "cat" at -4
semitones, "saw" at +4, the end of "today" in equal steps of 0, +3 and +6, and the rest at 0.
"""

from dataclasses import replace

import numpy as np

from oracy.core.analysis import Analysis, Task
from oracy.core.syntax import Sentence, Token
from oracy.core.words import Kind, Phone, Span, Syllable, Word


def word(text, start, spelling, **fields):
    """`spelling` gives each phone with its tenths of a second, as in "t:1 ə:1 | ˈ d:1 eɪ:3"."""
    syllables = []
    for part in spelling.split("|"):
        phones = []
        for symbol, tenths in (phone.split(":") for phone in part.replace("ˈ", "").split()):
            end = round(start + int(tenths) / 10, 4)
            phones.append(Phone(start, end, symbol, symbol, 90.0))
            start = end
        syllables.append(Syllable(phones[0].start, start, tuple(phones), int("ˈ" in part)))
    usual = {
        "pronunciation": 90.0,
        "native_log_likelihood": -2.0,
        "acoustic_log_likelihood": -1.0,
        "log_probability": np.log(0.5).item(),
    }
    return Word(syllables[0].start, start, text, tuple(syllables), **(usual | fields))


def worked_example():
    saw = word("saw", 2.4, "ˈ s:2 ɔ:2", pronunciation=20.0, mispronounced=True)
    lisped = (replace(saw.phones[0], heard="θ", score=10.0), saw.phones[1])
    words = (
        word("um", 0.5, "ʌ:2 m:1", kind=Kind.FILLER, pronunciation=None),
        word("the", 1.0, "ð:1 ə:1", kind=Kind.REPETITION, interrupted=True),
        word("the", 1.2, "ð:1 ə:1"),
        word("cat", 1.4, "ˈ k:1 æ:2 t:1"),
        replace(saw, syllables=(replace(saw.syllables[0], phones=lisped),)),
        word("a", 2.8, "ə:1", grammar_error="article"),
        word("cat", 2.9, "ˈ k:1 æ:2 t:1"),
        word(
            "today",
            4.3,
            "t:1 ə:1 | ˈ d:1 eɪ:3",
            native_log_likelihood=-8.0,
            log_probability=0.0,
            ends_clause=True,
        ),
    )
    pitch, levels = np.zeros(300, np.float32), np.full(300, -10, np.float32)
    syllables = [syllable for one in words[1:] for syllable in one.syllables]
    contours = [0, 0, -4, 4, 0, 0, 0, np.repeat([0, 3, 6], 5)]
    for syllable, semitones in zip(syllables, contours, strict=True):
        pitch[syllable.nucleus.frames] = 200 * 2 ** (semitones / 12)
        levels[syllable.nucleus.frames] = 0 if syllable.stress else -10
    parse = [
        ("DT", "det", 1),
        ("NN", "nsubj", 2),
        ("VBD", "root", 2),
        ("DT", "det", 4),
        ("NN", "obj", 2),
    ]
    tokens = [
        Token(words[at].text, at, *how, 0.1) for at, how in enumerate([*parse, ("NN", "obl", 2)], 2)
    ]
    task = Task(("describe", "the", "picture"), ("the", "cat", "saw", "a", "dog"))
    return Analysis(
        6.0,
        words,
        (Span(5.2, 5.4),),
        pitch,
        levels,
        sentences=(Sentence(tuple(tokens)),),
        task=task,
    )
