"""How the durations of vowels, consonants and syllables vary (Chen et al. 2018, table 3)."""

from collections.abc import Callable
from functools import partial
from itertools import chain, groupby, pairwise

from oracy.core.analysis import Analysis
from oracy.core.statistics import mean, ratio, standard_deviation
from oracy.core.units import Seconds
from oracy.core.words import Word
from oracy.features.registry import CHEN_2018, Construct, Direction, feature


def _phone_runs(words: list[Word], *, vowels: bool) -> list[Seconds]:
    runs = groupby((phone for word in words for phone in word.phones), lambda p: p.is_vowel)
    return [sum(phone.duration for phone in run) for is_vowel, run in runs if is_vowel == vowels]


def _syllables(words: list[Word]) -> list[Seconds]:
    return [syllable.duration for word in words for syllable in word.syllables]


def _declare(kind: str, find: Callable[[list[Word]], list[Seconds]], contrast: Direction) -> None:
    member = partial(feature, Construct.RHYTHM, source=CHEN_2018, kind=kind)
    letter = kind[0]

    def by_chunk(response: Analysis) -> list[list[Seconds]]:
        return [find([word for word in chunk if word.located]) for chunk in response.chunks]

    def intervals(response: Analysis) -> list[Seconds]:
        return list(chain.from_iterable(by_chunk(response)))

    def neighbours(response: Analysis) -> list[tuple[Seconds, Seconds]]:
        return [pair for chunk in by_chunk(response) for pair in pairwise(chunk)]

    def percent(response: Analysis) -> float | None:
        """Share of the words' time in {kind} intervals."""
        return ratio(100 * sum(intervals(response)), sum(_syllables(response.timed_words)))

    if kind != "syllabic":
        member(name=f"{kind}_percent", unit="%", better=None, alias=f"percent{letter}")(percent)

    @member(name=f"{kind}_sd", unit="s", better="lower", alias=f"stddev{letter}")
    def deviation(response: Analysis) -> float | None:
        """Standard deviation of the {kind} intervals."""
        return standard_deviation(intervals(response))

    @member(name=f"{kind}_varco", unit="%", better=contrast, alias=f"varco{letter}")
    def varco(response: Analysis) -> float | None:
        """Standard deviation of the {kind} intervals over their mean."""
        return ratio(deviation(response), ratio(mean(intervals(response)), 100))

    @member(name=f"{kind}_rpvi", unit="s", better="lower", alias=f"rpvi{letter}")
    def raw_variability(response: Analysis) -> float | None:
        """Mean difference between successive {kind} intervals within a chunk."""
        return mean(abs(first - second) for first, second in neighbours(response))

    @member(name=f"{kind}_npvi", unit="%", better=contrast, alias=f"npvi{letter}")
    def normalised_variability(response: Analysis) -> float | None:
        """Mean difference between successive {kind} intervals within a chunk, over their mean."""
        return mean(200 * abs(a - b) / (a + b) for a, b in neighbours(response))


# English sets long stressed vowels against short reduced ones. Raw measures grow with slowness.
_declare("vocalic", partial(_phone_runs, vowels=True), contrast="higher")
_declare("consonantal", partial(_phone_runs, vowels=False), contrast=None)
_declare("syllabic", _syllables, contrast="higher")
