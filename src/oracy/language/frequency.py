"""How common words are, from wordfreq's English list."""

from functools import cache

RAREST_ZIPF = 3.0  # one in a million, where the list ends


@cache
def _words() -> dict[str, tuple[int, float]]:
    from wordfreq import get_frequency_list  # slow to import, and cached work needs none

    # The list's nth group holds the words whose frequency is 10 ** (-n / 100).
    groups = enumerate(get_frequency_list("en", "small"))
    zipfs = {word: 9 - at / 100 for at, group in groups for word in group if word[0].isalpha()}
    return {word: (rank, zipf) for rank, (word, zipf) in enumerate(zipfs.items(), 1)}


def rank(word: str) -> int:
    """1 for "the". Every word past the list shares the next rank."""
    return _words().get(word.lower(), (len(_words()) + 1, RAREST_ZIPF))[0]


def zipf(word: str) -> float:
    """The log, to base 10, of the word's uses in a thousand million words."""
    return _words().get(word.lower(), (0, RAREST_ZIPF))[1]
