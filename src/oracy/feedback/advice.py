"""A few things to work on, each tied to a moment of the response."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from more_itertools import sliding_window, split_at

from oracy.core.analysis import Analysis
from oracy.core.phones import is_vowel
from oracy.core.result import Result
from oracy.core.statistics import standard_deviation
from oracy.core.words import Kind, Word
from oracy.language.topics import content_words, topic_stems

MOST, LEAST = 3, 2
LONG_PAUSE = 0.8  # seconds, inside a clause
MANY_FILLERS, MANY_RESTARTS = 0.05, 0.04  # a word
FLAT_RANGE = 4.0  # semitones
SHORT_SENTENCE, OVERUSED = 7, 4  # words; uses
GRAMMAR = {
    "article": "“A”, “an” or “the” may be missing or wrong",
    "noun_number": "The noun may need to be plural, or singular",
    "agreement": "The verb may not match its subject (I go, but he goes)",
    "tense": "The verb may be in the wrong tense",
    "verb_form": "The verb may need another form, or a word such as “to” or “is”",
    "preposition": "A word such as “in”, “at” or “to” may be missing or wrong",
}


@dataclass(frozen=True)
class Advice:
    title: str
    text: str
    words: Sequence[Word]  # the moment


def advice_for(result: Result) -> list[Advice]:
    """The weakest traits come first, and each has its turn before any has a second."""
    response = result.analysis
    if response is None or result.reason not in {None, "too_short"} or not response.fluent_words:
        return []
    traits = sorted((value, name) for name, value in result.traits.items() if value is not None)
    found = [
        (turn, advice)
        for _, name in traits
        for turn, advice in enumerate(a for find in _FINDERS[name] for a in find(response, result))
    ]
    chosen = [advice for _, advice in sorted(found, key=lambda pair: pair[0])][:MOST]
    return chosen + list(_strengths(response))[: max(LEAST - len(chosen), 0)]


def _around(words: Sequence[Word], at: int) -> Sequence[Word]:
    return words[max(at - 2, 0) : at + 3]


def _sounds(response: Analysis, _: Result) -> Iterator[Advice]:
    """A small word such as "yeah" is often swallowed, and is not worth practising."""
    words = (word for word in response.fluent_words if word.located and content_words([word.text]))
    if doubtful := [word for word in words if word.mispronounced]:
        word = min(doubtful, key=lambda word: word.pronunciation or 0)
        phone = min(word.phones, key=lambda phone: phone.score or 0)
        heard = f"sounded like /{phone.heard}/" if phone.heard else "was not heard"
        # A vowel heard as a consonant is a slip of the alignment, and not of the tongue.
        is_alike = not phone.heard or is_vowel(phone.heard) == phone.is_vowel
        is_telling = is_alike and phone.heard != phone.expected
        detail = f" Its /{phone.expected}/ {heard}." if is_telling else ""
        text = f"This word was hard to make out.{detail} Listen, and say it slowly a few times."
        yield Advice(f"Practise “{word.text}”", text, [word])


def _pauses(response: Analysis, _: Result) -> Iterator[Advice]:
    pause = max(response.pauses_within_clauses, key=lambda pause: pause.duration, default=None)
    if pause and pause.duration >= LONG_PAUSE:
        before = [word for word in response.fluent_words if word.end <= pause.start]
        text = (
            f"You stopped for {pause.duration:.1f} seconds after “{before[-1].text}”, in the "
            "middle of an idea. Plan the whole idea, say it in one go, and pause after it."
        )
        yield Advice("Pause between ideas", text, response.fluent_words[: len(before) + 2][-5:])


def _densest(response: Analysis, holds: Callable[[Word], bool]) -> Sequence[Word]:
    stretches = sliding_window(response.words, min(len(response.words), 8))
    return max(stretches, key=lambda words: (sum(map(holds, words)), holds(words[len(words) // 2])))


def _stumbles(response: Analysis, result: Result) -> Iterator[Advice]:
    fillers, restarts = len(response.fillers), sum(word.interrupted for word in response.words)
    if fillers > 1 and (result.features["fillers_per_word"] or 0) > MANY_FILLERS:
        text = f"You said “um” or “uh” {fillers} times. A short silence is easier to listen to."
        yield Advice("Use fewer fillers", text, _densest(response, lambda w: w.kind is Kind.FILLER))
    if restarts > 1 and (result.features["interruptions_per_word"] or 0) > MANY_RESTARTS:
        text = f"You went back and started again {restarts} times. After a small slip, keep going."
        yield Advice("Keep going", text, _densest(response, lambda word: word.interrupted))


def _melody(response: Analysis, result: Result) -> Iterator[Advice]:
    def movement(chunk: Sequence[Word]) -> float:
        return standard_deviation(p for word in chunk for p in response.contour(word)) or FLAT_RANGE

    long = [chunk for chunk in response.chunks if len(chunk) > 2]
    if long and (result.features["pitch_range"] or FLAT_RANGE) < FLAT_RANGE:
        text = "Your voice stays on one note here. Make the most important word higher and longer."
        yield Advice("Let your voice move", text, min(long, key=movement)[:12])


def _grammar(response: Analysis, _: Result) -> Iterator[Advice]:
    words = response.fluent_words
    for kind, count in Counter(filter(None, (w.grammar_error for w in words))).most_common(2):
        at = next(at for at, word in enumerate(words) if word.grammar_error == kind)
        more = f" The transcript marks {count - 1} more like it." if count > 1 else ""
        text = f"{GRAMMAR[kind]} at “{words[at].text}”.{more}"
        yield Advice("Check your grammar", text, _around(words, at))


def _range(response: Analysis, _: Result) -> Iterator[Advice]:
    for first, second in pairwise(response.sentences):
        if all(len(one.clauses) == 1 and one.length <= SHORT_SENTENCE for one in (first, second)):
            text = (
                "These two sentences are short. Try joining them with “because”, “when” or “but”."
            )
            yield Advice(
                "Join your ideas",
                text,
                response.words[first.tokens[0].word : second.tokens[-1].word + 1],
            )
            break
    words = response.fluent_words
    uses = Counter(word.text for word in words if topic_stems([word.text]))
    for text, count in uses.most_common(1):
        if count >= max(OVERUSED, len(words) / 20):
            last = max(at for at, word in enumerate(words) if word.text == text)
            advice = f"You said “{text}” {count} times. Try another word for it, or a pronoun."
            yield Advice("Vary your words", advice, _around(words, last))


def _strengths(response: Analysis) -> Iterator[Advice]:
    if response.has_audio:
        runs = (
            split_at(chunk, lambda word: word.kind is not Kind.WORD) for chunk in response.chunks
        )
        run = max(chain.from_iterable(runs), key=len)
        yield Advice(
            "Keep this up",
            f"Here you said {len(run)} words without a break. Aim for more runs like it.",
            run[:20],
        )
    sentence = max(response.sentences, key=lambda one: (len(one.clauses), one.length))
    words = response.words[sentence.tokens[0].word : sentence.tokens[-1].word + 1]
    yield Advice(
        "Build on this",
        "This is your fullest sentence. Give your other ideas a reason or an example too.",
        words[:30],
    )


_FINDERS: dict[str, list[Callable[[Analysis, Result], Iterator[Advice]]]] = {
    "pronunciation": [_sounds],
    "fluency": [_pauses, _stumbles],
    "prosody": [_melody],
    "language_use": [_grammar, _range],
}
