"""A transcriber's words, changed in the ways that oracy's recogniser changes speech."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from wordfreq import top_n_list, zipf_frequency

from oracy.core.words import Kind
from oracy.speech.text import FILLERS
from recipes.nict import Said

# At a severity of 1. They follow the word errors and the synthetic readings in docs/figures.md.
SUBSTITUTED, DELETED, INSERTED = 0.055, 0.012, 0.012
FILLERS_LOST, RESTARTS_LOST = 0.2, 0.2
SMALL_WORDS = ("a", "the", "and", "to", "in", "is", "of", "it")
RARE_ZIPF = 3.5


def misheard(said: Sequence[Said], severity: float, chance: random.Random) -> list[Said]:
    heard: list[Said] = []
    for one in _with_fewer_restarts(said, severity, chance):
        draw = chance.random() / max(severity, 1e-9)
        if draw < (FILLERS_LOST if one.kind is Kind.FILLER else DELETED) and not one.interrupted:
            if heard and (one.mark or one.ends_clause):
                ends = one.ends_clause or heard[-1].ends_clause
                heard[-1] = replace(heard[-1], mark=one.mark or heard[-1].mark, ends_clause=ends)
            continue
        if one.kind is not Kind.FILLER and draw < DELETED + INSERTED:
            heard.append(Said(chance.choice(SMALL_WORDS), one.kind))
        elif one.kind is not Kind.FILLER and draw < DELETED + INSERTED + SUBSTITUTED:
            one = replace(
                one, text=chance.choice(_sounding_alike().get(_outline(one.text), [one.text]))
            )
        heard.append(one)
    return heard


def is_fragment(said: Sequence[Said], at: int) -> bool:
    """NICT writes a broken-off word without a dash."""
    text = said[at].text.lower()
    later = (one.text.lower() for one in said[at + 1 : at + 8])
    is_piece = any(word != text and word.startswith(text) and "'" not in word for word in later)
    zipf = zipf_frequency(text, "en")
    is_letter = len(text) == 1 and text not in "ai"
    return said[at].interrupted and (is_letter or zipf < RARE_ZIPF + 1.5 * is_piece)


def _with_fewer_restarts(
    said: Sequence[Said], severity: float, chance: random.Random
) -> Iterator[Said]:
    run: list[Said] = []
    for at, one in enumerate(said):
        if severity and is_fragment(said, at):
            if chance.random() < 0.5:
                run.append(replace(one, text=f"{one.text.rstrip('-')}-"))
            elif run:
                run[-1] = replace(run[-1], interrupted=run[-1].kind is not Kind.FILLER)
        else:
            run.append(one)
        if one.interrupted or one.kind is Kind.WORD or (run == [one] and one.kind is Kind.FILLER):
            if not one.interrupted or chance.random() >= RESTARTS_LOST * severity:
                yield from run
            run = []
    yield from run


def _outline(word: str) -> tuple[str, int]:
    return word[:2].lower(), len(word) // 3


@cache
def _sounding_alike() -> dict[tuple[str, int], list[str]]:
    """Common words by their first letters and length, the commonest several times over."""
    alike = defaultdict(list)
    for rank, word in enumerate(top_n_list("en", 4000)):
        if word.isalpha() and len(word) > 1 and word not in FILLERS:
            alike[_outline(word)] += [word] * (1 + 300 // (rank + 30))
    return dict(alike)
