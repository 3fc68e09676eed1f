"""The level that a response's wording suggests, with the words of its topic hidden."""

import math
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import msgspec
from more_itertools import sliding_window

from oracy.core.analysis import Analysis
from oracy.core.files import WEIGHTS
from oracy.core.syntax import Token
from oracy.core.words import Kind, Word
from oracy.language.frequency import rank, zipf
from oracy.language.labeller import Cues, Labeller

NETWORKS_FILE, BAG_FILE = WEIGHTS / "profile.onnx", WEIGHTS / "profile.json"
DISORDER_FILE = WEIGHTS / "disorder.onnx"
LEVEL, MISPLACED, HIDDEN = "level", "misplaced", "hidden"
BAG_SHARE = 0.3  # of the level; the best mix on training interviews that were held out
# The rarest word that is read as itself, by the start of its tag. Most nouns name a topic.
RAREST_SHOWN = {"NN": 250, "CD": 0, "FW": 0, "UH": 1500, "JJ": 1500, "VB": 3000}
RAREST_FUNCTION_WORD = 6000
RECENT = 30  # tokens


@lru_cache(maxsize=4)  # two features read them
def profile_cues(response: Analysis) -> list[Cues]:
    found, recent, last = [], deque[str](maxlen=RECENT), -1
    for sentence in response.sentences:
        for at, token in enumerate(sentence.tokens):
            cues = [f"word {token.text}" if _is_shown(token) else HIDDEN, f"tag {token.tag}"]
            cues += [f"relation {token.relation}", f"frequency {int(2 * zipf(token.text))}"]
            cues += [f"error {int(8 * token.error**0.5)}", f"again {token.text in recent}"]
            cues += [f"head {max(min(token.head - at, 6), -6)}", *["first"] * (at == 0)]
            found.append(cues + _stumbles(response.words[last + 1 : token.word]))
            recent.append(token.text)
            last = token.word
    return found


def _stumbles(words: Sequence[Word]) -> Cues:
    """How often the speaker stopped before a word. No filler is told from another."""
    stops = Counter(word.kind for word in words if word.interrupted or word.kind is Kind.FILLER)
    return [f"{kind} {min(count, 3)}" for kind, count in stops.items()]


def _is_shown(token: Token) -> bool:
    is_clitic = "'" in token.text[:2]
    return is_clitic or rank(token.text) <= RAREST_SHOWN.get(token.tag[:2], RAREST_FUNCTION_WORD)


def terms_of(words: Sequence[Cues]) -> list[str]:
    """Each cue, each pair of words and each run of three tags."""
    tags = [cues[1] for cues in words]
    shown = [cues[1] if cues[0] == HIDDEN else cues[0] for cues in words]
    runs = [*sliding_window(shown, 2), *sliding_window(tags, 3)]
    return [*chain.from_iterable(words), *map("+".join, runs)]


@dataclass(frozen=True)
class Bag:
    """A ridge regression on tf-idf vectors."""

    intercept: float
    terms: dict[str, tuple[float, float]]  # each with its idf and its weight

    def __call__(self, words: Sequence[Cues]) -> float:
        counts = Counter(term for term in terms_of(words) if term in self.terms)
        values = {term: (1 + math.log(n)) * self.terms[term][0] for term, n in counts.items()}
        total = sum(value * self.terms[term][1] for term, value in values.items())
        return self.intercept + total / math.hypot(*values.values())


class Profiler:
    def __init__(self, networks: Path, bag: Path) -> None:
        self._networks = Labeller(networks)
        self._bag = msgspec.json.decode(bag.read_bytes(), type=Bag)

    def __call__(self, words: Sequence[Cues]) -> float:
        read = float(self._networks(words)[LEVEL].mean())
        return (1 - BAG_SHARE) * read + BAG_SHARE * self._bag(words)


def level_of(response: Analysis) -> float | None:
    return _shipped()[0](profile_cues(response)) if response.sentences else None


def disorder_of(response: Analysis) -> float | None:
    """Only a word that is likelier than not to be out of place counts, and then by how much."""
    if not response.sentences:
        return None
    chances = _shipped()[1](profile_cues(response))[MISPLACED]
    return float((2 * chances - 1).clip(0).mean())


@cache
def _shipped() -> tuple[Profiler, Labeller]:
    return Profiler(NETWORKS_FILE, BAG_FILE), Labeller(DISORDER_FILE)
