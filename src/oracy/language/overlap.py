"""Runs of words that two texts share, or that one text says twice."""

from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

from more_itertools import consecutive_groups, sliding_window

Run = tuple[str, ...]
REPEATED_RUN = 6  # words; people say "I think it is" again without meaning to
PROMPT_RUN, PASSAGE_RUN = 3, 4  # a long passage shares shorter runs with any text
MISHEARD = 2


def runs(words: Sequence[str], length: int) -> list[Run]:
    return list(sliding_window(words, length))


def repeated(words: Sequence[str]) -> set[int]:
    """The places of the words in runs that have come before."""
    first: dict[Run, int] = {}
    found = enumerate(runs(words, REPEATED_RUN))
    return _covered((at for at, run in found if first.setdefault(run, at) != at), REPEATED_RUN)


def copied(words: Sequence[str], known: Container[Run], length: int) -> set[int]:
    """The places of the words in known runs, and of one or two misheard words between them."""
    places = _covered((at for at, run in enumerate(runs(words, length)) if run in known), length)
    gaps = (range(a + 1, b) for a, b in pairwise(sorted(places)) if b - a <= MISHEARD + 1)
    return places.union(*gaps)


def longest_passage(words: Sequence[str], places: Iterable[int]) -> str:
    stretches = map(list, consecutive_groups(sorted(places)))
    return " ".join(words[at] for at in max(stretches, key=len, default=[]))


def _covered(starts: Iterable[int], length: int) -> set[int]:
    return {at for start in starts for at in range(start, start + length)}
