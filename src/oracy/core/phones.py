"""The sounds of English, in IPA."""

from typing import NamedTuple

VOWELS = ("ɑ", "æ", "ʌ", "ɔ", "aʊ", "aɪ", "ɛ", "ɚ", "eɪ", "ɪ", "i", "oʊ", "ɔɪ", "ʊ", "u")
CONSONANTS = tuple("b tʃ d ð f ɡ h dʒ k l m n ŋ p ɹ s ʃ t θ v w j z ʒ".split())
SCHWA = "ə"
# What the phone heads tell apart. Schwa shares the class of ʌ, from which stress alone divides it.
CLASSES = (*VOWELS, *CONSONANTS, "")
CLASS_OF = {phone: index for index, phone in enumerate(CLASSES)} | {SCHWA: VOWELS.index("ʌ")}
SILENCE = CLASS_OF[""]

UNSTRESSED, PRIMARY, SECONDARY = 0, 1, 2
STRESS_MARKS = {PRIMARY: "ˈ", SECONDARY: "ˌ", UNSTRESSED: ""}


class Sound(NamedTuple):
    """One phone of a pronunciation."""

    symbol: str
    stress: int = UNSTRESSED


Pronunciation = tuple[Sound, ...]


def is_vowel(symbol: str) -> bool:
    return CLASS_OF[symbol] < len(VOWELS)


def parse(ipa: str) -> Pronunciation:
    """Read phones written with spaces between them, and stress marks on their vowels."""
    stress_of = {mark: stress for stress, mark in STRESS_MARKS.items()}
    return tuple(
        Sound(phone.lstrip("ˈˌ"), stress_of.get(phone[0], UNSTRESSED))
        for phone in ipa.replace("\N{COMBINING DOUBLE INVERTED BREVE}", "").split()
    )
