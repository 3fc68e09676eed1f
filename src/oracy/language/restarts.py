"""Which words are repetitions, and which are broken off."""

from collections.abc import Sequence
from dataclasses import replace

from oracy.core.words import Kind, Word

LONGEST_PHRASE = 5
_DIGITS = "zero oh one two three four five six seven eight nine twenty"
# Words that fluent speakers double on purpose. Said straight on, they are no stumble.
DOUBLED = frozenset(f"{_DIGITS} very really many much far long that had bye no yes yeah".split())
STRAIGHT_ON = 0.1  # seconds


def mark_restarts(words: Sequence[Word]) -> list[Word]:
    """Mark every saying of a repeated phrase but the last. Fillers may come between them."""
    marked = [replace(w, kind=Kind.REPAIR) if w.text.endswith("-") else w for w in words]
    whole = [at for at, word in enumerate(marked) if word.kind is Kind.WORD]
    texts = [marked[at].text for at in whole]
    for start in range(len(whole)):
        for size in range(1, LONGEST_PHRASE + 1):
            first, second = slice(start, start + size), slice(start + size, start + 2 * size)
            if texts[first] == texts[second]:
                gap = words[whole[second.start]].start - words[whole[first.stop - 1]].end
                if gap > STRAIGHT_ON or not DOUBLED.issuperset(texts[first]):
                    for at in whole[first]:
                        marked[at] = replace(marked[at], kind=Kind.REPETITION)
    return marked
