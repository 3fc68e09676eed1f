"""Written text, from the decoder or a person, as the words that would be said."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from oracy.core.words import Kind, Word
from oracy.engine.decoder import Token
from oracy.speech import numbers
from oracy.speech.lexicon import is_listed

# Round brackets may hold an aside that was spoken, so there a note is known by its wording.
_EVENT = (
    "laugh|giggl|chuckl|cough|sigh|sneez|sniff|throat|breath|paus|silen|nois|music|applau"
    "|inaudib|unintellig|unclear|indistinct|crosstalk|xx"
)
_NOTE = (
    rf"\[[^\[\]]*\]|<[^<>]*>|\((?:\w+ )?(?i:{_EVENT})[^() ]*(?: [^() ]+)?\)|\([0-9]*[.:][0-9:]*s?\)"
)
_LETTERS = r"[^\W\d_]+(?:'[^\W\d_]+)*"
_WRITTEN = re.compile(
    rf"{_NOTE}|{numbers.NUMBER}|(?P<symbol>[%&+=@°])"
    rf"|(?P<word>(?i:mm-hmm|uh-huh)\b|{_LETTERS})(?P<broken>-(?![\w-]))?"
)
_SYMBOLS = {"%": "percent", "&": "and", "+": "plus", "=": "equals", "@": "at", "°": "degrees"}
_FILLERS = {
    "um": re.compile("u+h*m+|e+[rh]+m+|u+r+m+|a+h+m+"),
    "uh": re.compile("u+h+|e+r+|u+rr+|e+h+|a+h+"),
    "mm": re.compile("h+m+|mm+"),
}
FILLERS = frozenset(_FILLERS)


@dataclass(frozen=True)
class Slot:
    """One written word or number, with each sequence of words that it may stand for."""

    readings: tuple[tuple[str, ...], ...]
    log_probability: float | None = None

    @property
    def is_filler(self) -> bool:
        return self.readings[0][0] in FILLERS


def slots_of_text(text: str) -> list[Slot]:
    """Capitals, punctuation and bracketed notes make no difference."""
    return [slot for slot, _ in _slots(unicodedata.normalize("NFKC", text))]


def words_of_text(text: str) -> list[Word]:
    """With no recording to time them, or to choose among the readings of a number."""
    return [
        Word(0, 0, word, (), Kind.FILLER if word in FILLERS else Kind.WORD, located=False)
        for slot in slots_of_text(text)
        for word in slot.readings[0]
    ]


def slots_of_tokens(tokens: Sequence[Token]) -> list[Slot]:
    ends = list(accumulate(len(token.text) for token in tokens))
    return [
        replace(
            slot,
            log_probability=sum(
                token.log_probability
                for token, end in zip(tokens, ends, strict=True)
                if end > match.start() and end - len(token.text) < match.end()
            ),
        )
        for slot, match in _slots("".join(token.text for token in tokens))
    ]


def _slots(text: str) -> Iterator[tuple[Slot, re.Match[str]]]:
    for match in _WRITTEN.finditer(re.sub("[‘’ʼ`]", "'", text)):
        if match["whole"]:
            yield Slot(tuple(tuple(said.split()) for said in numbers.readings(match))), match
        elif match["symbol"]:
            yield Slot(((_SYMBOLS[match["symbol"]],),)), match
        elif match["word"]:
            yield Slot(((_canonical(match["word"].lower(), broken=bool(match["broken"])),),)), match


def _canonical(word: str, *, broken: bool) -> str:
    for filler, spellings in _FILLERS.items():
        if spellings.fullmatch(word):
            return filler
    if word == "i" or word.startswith("i'"):
        return word.capitalize()
    # A dash after a whole word only marks the break. After a piece of one, it stays.
    is_whole = word == "a" or (len(word) > 1 and is_listed(word))
    return f"{word}-" if broken and not is_whole else word
