"""How words are pronounced: a dictionary, and letter-to-sound rules for the rest."""

import base64
import re
import sqlite3
import threading
from contextlib import closing
from functools import cache, lru_cache

import gruut_lang_en
import pycrfsuite
from anyascii import anyascii

from oracy.core.phones import CLASS_OF, SCHWA, Pronunciation, Sound, parse

CONTEXT_LETTERS = 3  # on each side, as the letter-to-sound model was trained
LETTER_A = parse("ˈeɪ")
_tagger_lock = threading.Lock()


@lru_cache(maxsize=50_000)
def pronounce(word: str) -> tuple[Pronunciation, ...]:
    """American pronunciations of any word, commonest first. Never empty."""
    spelling = re.sub(r"[^a-z']", "", anyascii(word).lower())
    if not word.endswith("-") and (listed := _dictionary().get(spelling)):
        return tuple(dict.fromkeys(map(parse, listed.split("\n"))))
    letters = spelling.replace("'", "")
    guesses = [_guess(spelling)] if letters else []
    if 1 < len(letters) <= 4 and not word.endswith("-"):  # may be initials, such as NHK
        names = [LETTER_A if letter == "a" else pronounce(letter)[-1] for letter in letters]
        guesses.append(tuple(sound for name in names for sound in name))
    return tuple(guess for guess in guesses if guess) or ((Sound(SCHWA),),)


def is_listed(word: str) -> bool:
    return word.lower() in _dictionary()


@cache
def _dictionary() -> dict[str, str]:
    uri = (gruut_lang_en.get_lang_dir() / "lexicon.db").as_uri() + "?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as database:
        entries: dict[str, str] = {}
        for word, phones in database.execute("SELECT word, phonemes FROM word_phonemes"):
            entries[word] = f"{entries[word]}\n{phones}" if word in entries else phones
        return entries


@cache
def _tagger() -> pycrfsuite.Tagger:
    tagger = pycrfsuite.Tagger()
    tagger.open(str(gruut_lang_en.get_lang_dir() / "g2p" / "model.crf"))
    return tagger


def _guess(spelling: str) -> Pronunciation:
    # The model holds its letters and labels in base64. A label is a letter's phones, or "_".
    letters = [base64.b64encode(letter.encode()).decode() for letter in spelling]
    features = [
        ["bias", *["begin"] * (at == 0), *["end"] * (at == len(letters) - 1)]
        + [
            f"grapheme{offset:+}:{letters[at + offset]}".replace("+0:", ":")
            for offset in range(-CONTEXT_LETTERS, CONTEXT_LETTERS + 1)
            if 0 <= at + offset < len(letters)
        ]
        for at in range(len(letters))
    ]
    with _tagger_lock:
        labels = _tagger().tag(features)
    phones = " ".join(base64.b64decode(label).decode().replace("|", " ") for label in labels)
    return tuple(sound for sound in parse(phones) if sound.symbol in CLASS_OF)
