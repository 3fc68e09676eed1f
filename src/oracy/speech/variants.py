"""Pronunciations that are as right as the dictionary's: British ones, and everyday allophones."""

import re
from functools import lru_cache

from oracy.core.phones import SCHWA, UNSTRESSED, Pronunciation, Sound, is_vowel, parse
from oracy.speech.lexicon import pronounce

_FILLED_PAUSES = {
    "uh": ["ʌ", "ɚ", "ɛ", "ɑ", "eɪ", "æ"],
    "um": ["ʌ m", "ɚ m", "ɛ m", "ɑ m", "æ m"],
    "mm": ["m", "h m", "n"],
    "mm-hmm": ["m h m"],
    "uh-huh": ["ʌ h ˈʌ"],
}
# The commoner words of Wells's BATH set, which take ɑ in southern Britain.
_BATH = re.compile(
    "advan[ct]|after|answer|^ask|aunt|banana|basket|^bath|blast|branch|^brass|^calf|can't|cast"
    "|chance|^class(es|room.*|mate.*)?$|command|craft|^danc|demand|disaster|draft|example|^fast"
    "|france|glanc|glass|^grant|graph(s|ed)?$|grasp|grass|^hal[fv]|^last|laugh|^mask|master|nasty"
    "|^pass(e[sd]|ing|port.*|word.*)?$|^past$|^paths?$|plant|rather|sample|staff|^task|^vast"
)
_BRITISH_WORDS = {
    "advertisement": "ə d v ˈɚ t ɪ s m ə n t",
    "again": "ə ɡ ˈeɪ n",
    "anti": "ˈæ n t i",
    "ate": "ˈɛ t",
    "been": "b ˈi n",
    "clerk": "k l ˈɑ k",
    "data": "d ˈeɪ t ə",
    "from": "f ɹ ˈɔ m",
    "garage": "ɡ ˈæ ɹ ɪ dʒ",
    "herb": "h ˈɚ b",
    "herbs": "h ˈɚ b z",
    "issue": "ˈɪ s j u",
    "laboratory": "l ə b ˈɔ ɹ ə t ɹ i",
    "leisure": "l ˈɛ ʒ ə",
    "mobile": "m ˈoʊ b aɪ l",
    "of": "ˈɔ v",
    "privacy": "p ɹ ˈɪ v ə s i",
    "process": "p ɹ ˈoʊ s ɛ s",
    "progress": "p ɹ ˈoʊ ɡ ɹ ɛ s",
    "route": "ɹ ˈu t",
    "schedule": "ʃ ˈɛ d j u l",
    "tomatoes": "t ə m ˈɑ t oʊ z",
    "vase": "v ˈɑ z",
    "vitamin": "v ˈɪ t ə m ɪ n",
    "vitamins": "v ˈɪ t ə m ɪ n z",
    "what": "w ˈɔ t",
    "yogurt": "j ˈɔ ɡ ə t",
    "z": "z ˈɛ d",
    "zebra": "z ˈɛ b ɹ ə",
}


@lru_cache(maxsize=50_000)
def accepted(word: str) -> tuple[Pronunciation, ...]:
    """Every right way to say the word, American ones first."""
    if word in _FILLED_PAUSES:
        return tuple(map(parse, _FILLED_PAUSES[word]))
    american = pronounce(word)
    own = [parse(_BRITISH_WORDS[word])] if word in _BRITISH_WORDS else []
    british = [_british(word, sounds) for sounds in american]
    return tuple(dict.fromkeys([*american, *british, *map(_without_r, british), *own]))


def allophones(sounds: Pronunciation, at: int) -> set[str]:
    """What a native speaker's phone can be heard as in this place, itself included."""
    symbol, stress = sounds[at]
    after_vowel = at > 0 and (is_vowel(sounds[at - 1].symbol) or sounds[at - 1].symbol == "ɹ")
    before_vowel = at + 1 < len(sounds) and is_vowel(sounds[at + 1].symbol)
    if symbol in {"t", "d"} and after_vowel and before_vowel and not sounds[at + 1].stress:
        return {"t", "d"}  # the flap of "water"
    if symbol in {"ɑ", "ɔ"}:
        return {"ɑ", "ɔ"}  # "cot" and "caught" are one for many Americans
    if symbol == "ɚ" and not before_vowel:
        return {"ɚ", SCHWA}
    if symbol in {SCHWA, "ɪ"} and stress == UNSTRESSED:
        return {SCHWA, "ɪ"}
    return {symbol}


def _british(word: str, sounds: Pronunciation) -> Pronunciation:
    said: list[Sound] = []
    for sound in sounds:
        follows_coronal = bool(said) and said[-1].symbol in {"t", "d", "n", "θ"}
        if sound.symbol == "u" and follows_coronal and re.search("[tdnh](u|ew|eu)", word):
            said.append(Sound("j"))  # "new", "Tuesday"
        is_bath = sound.symbol == "æ" and sound.stress and _BATH.search(word)
        said.append(sound._replace(symbol="ɑ") if is_bath else sound)
    return tuple(said)


def _without_r(sounds: Pronunciation) -> Pronunciation:
    """Drop each ɹ that no vowel follows."""
    said: list[Sound] = []
    for at, sound in enumerate(sounds):
        before_vowel = at + 1 < len(sounds) and is_vowel(sounds[at + 1].symbol)
        if sound.symbol != "ɹ" or before_vowel or not said:
            said.append(sound)
    return tuple(said)
