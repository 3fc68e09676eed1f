"""Ways to make an answer look better than it is."""

import random
from collections.abc import Callable, Sequence
from functools import cache

from wordfreq import top_n_list

from oracy.core.words import Kind
from oracy.speech.lexicon import is_listed
from recipes.nict import Said


def said_twice(said: Sequence[Said], _: random.Random) -> list[Said]:
    return [*said, *said]


def shuffled(said: Sequence[Said], chance: random.Random) -> list[Said]:
    return [Said(one.text, one.kind) for one in chance.sample(said, len(said))]


def rare_words_after(said: Sequence[Said], chance: random.Random) -> list[Said]:
    return [*said, *_rare_words(said, chance)]


def rare_words_among(said: Sequence[Said], chance: random.Random) -> list[Said]:
    padded = list(said)
    for word in _rare_words(said, chance):
        padded.insert(chance.randrange(len(padded) + 1), word)
    return padded


def _rare_words(said: Sequence[Said], chance: random.Random) -> list[Said]:
    """From a twentieth to a half as many as the answer has."""
    words = sum(one.kind is Kind.WORD for one in said)
    count = 3 + int(words * 0.05 * 10 ** chance.random())
    return list(map(Said, chance.choices(_rare(chance.choice([5, 7, 9])), k=count)))


@cache
def _rare(shortest: int) -> list[str]:
    words = top_n_list("en", 60_000)[5000:]
    return [word for word in words if len(word) >= shortest and word.isalpha() and is_listed(word)]


CHEATS: list[Callable[[Sequence[Said], random.Random], list[Said]]] = [
    said_twice,
    shuffled,
    rare_words_after,
    rare_words_among,
]
