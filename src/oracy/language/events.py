"""Structural events: abandoned words, interruption points and the ends of clauses and sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from oracy.core.syntax import Sentence
from oracy.core.units import Floats, Seconds
from oracy.core.words import Kind, Word
from oracy.language.labeller import Cues

LABELS = ("abandoned", "interrupted", "last", "ends clause")
MARKED_PAUSE: Seconds = 2.0  # NICT's transcribers marked nothing shorter
REACH = 12  # words, within which a saying is looked for again
SHARED_LETTERS = 3  # at the start of two forms of a word, as in "go" and "going"
LIKELY = 0.5
# Doubled in telephone numbers, which the interviews lack.
DIGITS = frozenset("zero oh one two three four five six seven eight nine".split())
# Between these chances of a full stop, the parser decides.
UNLIKELY_END, LIKELY_END = 0.2, 0.65
TREE_SAY = 0.2  # what a clause boundary in the parse adds to its chance, or its absence takes
LONGEST_SENTENCE = 80  # words


def event_cues(words: Sequence[Word], tags: Sequence[list[str]]) -> list[Cues]:
    """For each word but the fillers, which `tags` also leaves out."""
    places = [at for at, word in enumerate(words) if word.kind is not Kind.FILLER]
    texts = [words[at].text.lower() for at in places]
    stems = [text.rstrip("-").partition("'")[0] for text in texts]
    found = []
    for n, (at, text) in enumerate(zip(places, texts, strict=True)):
        cues = [f"word {text}", f"ending {text[-2:]}", *(f"tag {tag}" for tag in tags[n])]
        cues += _gap(words[at : places[n + 1] + 1] if n + 1 < len(places) else words[at:])
        for other in range(max(n - REACH, 0), min(n + REACH + 1, len(texts))):
            if other != n and stems[other][:1] == stems[n][:1]:
                cues += _likeness(stems[n], stems[other], other - n)
        cues += [f"tag again {k}" for k, t in enumerate(tags[n + 1 : n + 5], 1) if t == tags[n]]
        found.append(cues)
    return found


def _gap(words: Sequence[Word]) -> Cues:
    """What lies between a word and the next."""
    fillers = sum(word.kind is Kind.FILLER for word in words)
    silence = words[-1].start - words[0].end - sum(word.duration for word in words[1:-1])
    return [f"fillers {min(fillers, 2)}", *["pause"] * (silence >= MARKED_PAUSE)]


def _likeness(word: str, other: str, distance: int) -> Cues:
    if word == other:
        return [f"same {distance}"]
    earlier, later = (word, other) if distance > 0 else (other, word)
    if later.startswith(earlier) and (len(earlier) > 1 or abs(distance) <= 2):
        return [f"piece {distance}"]
    return [f"like {distance}"] if word[:SHARED_LETTERS] == other[:SHARED_LETTERS] else []


def mark_restarts(words: Sequence[Word], abandoned: Floats, interrupted: Floats) -> list[Word]:
    """The chances are for each word but the fillers. A broken-off word is always abandoned."""
    places = [at for at, word in enumerate(words) if word.kind is not Kind.FILLER]
    texts = [words[at].text for at in places]
    dropped = [bool(p > LIKELY) or t.endswith("-") for p, t in zip(abandoned, texts, strict=True)]
    marked, start = list(words), 0
    for n, goes_on in enumerate([*dropped[1:], False][: len(dropped)]):
        if dropped[n] and goes_on and interrupted[n] <= LIKELY:
            continue
        if dropped[n]:
            again = texts[start : n + 1] == texts[n + 1 : 2 * (n + 1) - start]
            kind = Kind.REPETITION if again and not texts[n].endswith("-") else Kind.REPAIR
            for at in (
                [] if again and DIGITS.issuperset(texts[start : n + 1]) else places[start : n + 1]
            ):
                marked[at] = replace(words[at], kind=kind, interrupted=at == places[n])
        start = n + 1
    return marked


def sentence_starts(last: Floats) -> list[bool | None]:
    """From each word's chance of being a sentence's last. None where it is in doubt."""
    chances = np.concatenate([[1.0], last[:-1]])
    start = 0
    for at in range(len(chances)):
        if chances[at] > LIKELY_END:
            start = at
        elif at - start >= LONGEST_SENTENCE:
            start += 1 + int(chances[start + 1 : at + 1].argmax())
            chances[start] = 1.0
    return [None if UNLIKELY_END < p <= LIKELY_END else p > LIKELY_END for p in chances.tolist()]


def mark_clauses(
    words: Sequence[Word], sentences: Sequence[Sentence], chances: Mapping[int, float]
) -> list[Word]:
    """`chances` are the network's, for each fluent word by its place."""
    parsed = {at for sentence in sentences for at in sentence.clause_ends}
    ends = {
        at for at, p in chances.items() if p + (TREE_SAY if at in parsed else -TREE_SAY) > LIKELY
    }
    ends.add(max(chances))
    return [
        replace(word, ends_clause=True) if at in ends else word for at, word in enumerate(words)
    ]
