"""How much is said, how fast, and in what runs."""

from functools import partial

from oracy.core.analysis import Analysis
from oracy.core.statistics import mean, mean_deviation, ratio
from oracy.features.registry import CHEN_2018, JOHNSON_2016, LOUKINA_2017, Construct, feature

fluency = partial(feature, Construct.FLUENCY, better="higher")


@fluency(unit="words", alias="numwds", source=CHEN_2018, needs_audio=False)
def word_count(response: Analysis) -> float | None:
    """Words, without fillers, repetitions and abandoned words."""
    return len(response.fluent_words)


@fluency(unit="s", source=LOUKINA_2017)
def speaking_time(response: Analysis) -> float | None:
    """Time from the start of the first word to the end of the last."""
    return response.speaking_time


@fluency(unit="words/s", alias="wpsecutt", source=LOUKINA_2017)
def words_per_second(response: Analysis) -> float | None:
    """Speaking rate: words over speaking time."""
    return ratio(word_count(response), response.speaking_time)


@fluency(unit="words/s", source=LOUKINA_2017)
def words_per_second_overall(response: Analysis) -> float | None:
    """Words over the whole recording, with its leading and trailing silence."""
    return ratio(word_count(response), response.duration)


@fluency(unit="words/s", alias="wpsec", source=CHEN_2018)
def articulation_rate(response: Analysis) -> float | None:
    """Words over speaking time less the pauses."""
    return ratio(word_count(response), response.phonation_time)


@fluency(unit="words/s", source=LOUKINA_2017)
def articulation_rate_overall(response: Analysis) -> float | None:
    """Words over the whole recording less the pauses between words."""
    return ratio(word_count(response), response.duration - response.pause_time)


@fluency(unit="syllables/s", source=JOHNSON_2016)
def syllable_rate(response: Analysis) -> float | None:
    """Syllables, without those of fillers, over speaking time."""
    return ratio(len(response.syllables), response.speaking_time)


@fluency(unit="syllables/s", source=JOHNSON_2016)
def syllable_articulation_rate(response: Analysis) -> float | None:
    """Syllables, without those of fillers, over speaking time less the pauses."""
    return ratio(len(response.syllables), response.phonation_time)


@fluency(unit="types/s", alias="tpsecutt", source=JOHNSON_2016)
def types_per_second(response: Analysis) -> float | None:
    """Different words over speaking time."""
    return ratio(len({word.text for word in response.fluent_words}), response.speaking_time)


@fluency(unit="types/s", alias="tpsec", source=JOHNSON_2016)
def types_per_articulated_second(response: Analysis) -> float | None:
    """Different words over speaking time less the pauses."""
    return ratio(len({word.text for word in response.fluent_words}), response.phonation_time)


@fluency(unit="words", alias="wdpchk", source=JOHNSON_2016)
def mean_chunk_words(response: Analysis) -> float | None:
    """Mean length of the chunks: runs of words with no pause or filler inside."""
    return mean(map(len, response.chunks))


@fluency(unit="words", alias="wdpchkmeandev", source=JOHNSON_2016)
def chunk_words_deviation(response: Analysis) -> float | None:
    """Mean absolute deviation of the chunks' lengths in words."""
    return mean_deviation(map(len, response.chunks))


@fluency(unit="s", alias="secpchk", source=CHEN_2018)
def mean_chunk_duration(response: Analysis) -> float | None:
    """Mean duration of the chunks."""
    return mean(chunk[-1].end - chunk[0].start for chunk in response.chunks)


@fluency(unit="s", alias="secpchkmeandev", source=CHEN_2018)
def chunk_duration_deviation(response: Analysis) -> float | None:
    """Mean absolute deviation of the chunks' durations."""
    return mean_deviation(chunk[-1].end - chunk[0].start for chunk in response.chunks)
