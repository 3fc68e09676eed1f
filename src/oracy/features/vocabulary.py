"""How many different words are used, and how common they are."""

import math
from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from oracy.core.analysis import Analysis
from oracy.core.statistics import mean, ratio
from oracy.features.registry import CHEN_2018, ORACY, Construct, feature
from oracy.language.frequency import rank, zipf

BANDS = (0, 100, 300, 700, 1500, 3000, math.inf)
WINDOW = 25  # words; half the usual 50, so that a short answer has a value
FACTOR_RATIO = 0.72

vocabulary = partial(feature, Construct.VOCABULARY, source=CHEN_2018, needs_audio=False)


def _types(response: Analysis) -> set[str]:
    return set(response.fluent_texts)


@vocabulary(unit="types", better="higher", alias="types")
def type_count(response: Analysis) -> float | None:
    """Different words."""
    return len(_types(response))


@vocabulary(unit="types", better="higher", source=ORACY)
def common_type_count(response: Analysis) -> float | None:
    """Different words among the commonest 3,000, to which neither repeats nor rare words add."""
    return sum(rank(word) <= BANDS[-2] for word in _types(response))


def _declare_band(band: int, after: float, last: float) -> None:
    ranks = f"{after + 1:,} to {last:,}" if last < math.inf else f"over {after:,}"
    name, alias = f"frequency_band_{band}_share", f"TOP{band}"

    @vocabulary(
        name=name, unit="%", better="higher" if after else "lower", alias=alias, ranks=ranks
    )
    def share(response: Analysis) -> float | None:
        """Different words whose rank by frequency is {ranks}."""
        return mean(100 * (after < rank(word) <= last) for word in _types(response))


for _band, _ranks in enumerate(pairwise(BANDS), 1):
    _declare_band(_band, *_ranks)


@vocabulary(unit="rank", better="higher", alias="avgRank")
def mean_word_rank(response: Analysis) -> float | None:
    """Mean rank by frequency of the different words."""
    return mean(map(rank, _types(response)))


@vocabulary(unit="per million", better="lower", alias="avgFreq")
def mean_word_frequency(response: Analysis) -> float | None:
    """Mean frequency in English of the different words."""
    return mean(10 ** (zipf(word) - 3) for word in _types(response))


@vocabulary(unit="Zipf", better="lower", alias="logFreq")
def mean_log_word_frequency(response: Analysis) -> float | None:
    """Mean log frequency of the different words."""
    return mean(map(zipf, _types(response)))


@vocabulary(unit="share", better="higher", alias="MATTR", source="Covington and McFall 2010")
def moving_type_token_ratio(response: Analysis) -> float | None:
    """Different words in every run of 25, over 25."""
    words = response.fluent_texts
    runs = range(len(words) - WINDOW + 1)
    return mean(len(set(words[start : start + WINDOW])) / WINDOW for start in runs)


@vocabulary(unit="words", better="higher", alias="MTLD", source="McCarthy and Jarvis 2010")
def lexical_diversity(response: Analysis) -> float | None:
    """Mean length of the runs that keep a type-token ratio over .72, read in both directions."""
    words = response.fluent_texts
    if len(words) < WINDOW:
        return None
    return mean(ratio(len(words), _factors(order)) for order in (words, reversed(words)))


def _factors(words: Iterable[str]) -> float:
    whole, seen, length = 0, set[str](), 0
    for word in words:
        seen.add(word)
        length += 1
        if len(seen) / length <= FACTOR_RATIO:
            whole, seen, length = whole + 1, set(), 0
    return whole + ((1 - len(seen) / length) / (1 - FACTOR_RATIO) if length else 0)
