"""An analysis as a Praat TextGrid."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from more_itertools import split_after
from praatio.textgrid import IntervalTier, Textgrid

from oracy.core.analysis import Analysis
from oracy.core.words import Kind, Phone, Span, Word
from oracy.intonation.units import tone_units

SHORTEST = 0.01  # seconds; Praat opens no TextGrid without a duration


def textgrid_of(analysis: Analysis) -> bytes:
    end = max(analysis.duration, SHORTEST)
    grid = Textgrid(0, end)
    for name, labels in _tiers(analysis).items():
        grid.addTier(IntervalTier(name, [(s.start, s.end, text) for s, text in labels], 0, end))
    with TemporaryDirectory() as folder:  # praatio writes only to a path
        path = Path(folder, "draft")
        grid.save(str(path), "long_textgrid", includeBlankSpaces=True)
        return path.read_bytes()


def _tiers(analysis: Analysis) -> dict[str, Iterable[tuple[Span, str]]]:
    words, units = analysis.words, tone_units(analysis)
    phones = [phone for word in words for phone in word.phones]
    prominences = [prominence for unit in units for prominence in unit.prominences]
    return {
        "words": [(word, word.text) for word in words],
        "syllables": [(s, s.text) for word in words for s in word.syllables],
        "phones": [(phone, phone.expected) for phone in phones],
        "pauses": [(pause, f"{pause.duration:.2f}") for pause in analysis.pauses],
        "disfluencies": [(word, word.kind.value) for word in words if word.kind is not Kind.WORD],
        "clauses": list(_clauses(analysis)),
        "grammar": [(word, word.grammar_error) for word in words if word.grammar_error],
        "pronunciation": [(w, _verdict(w)) for w in words if w.pronunciation is not None],
        "heard": [(phone, _heard(phone)) for phone in phones if phone.heard != phone.expected],
        "tone units": [(unit, " ".join(word.text for word in unit.words)) for unit in units],
        "prominence": [(p.syllable, p.syllable.text) for p in prominences],
        "tone choice": [
            (Span(unit.prominences[-1].syllable.start, unit.end), unit.tone.replace("_", "-"))
            for unit in units
            if unit.tone
        ],
        "relative pitch": [(p.syllable, p.relative_pitch.value) for p in prominences],
    }


def _clauses(analysis: Analysis) -> Iterable[tuple[Span, str]]:
    for words in split_after(analysis.fluent_words, lambda word: word.ends_clause):
        yield Span(words[0].start, words[-1].end), " ".join(word.text for word in words)


def _verdict(word: Word) -> str:
    return f"{word.pronunciation:.0f}" + " mispronounced" * word.mispronounced


def _heard(phone: Phone) -> str:
    return phone.heard or "\N{EMPTY SET}"
