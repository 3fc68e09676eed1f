"""Silent pauses between words."""

from collections.abc import Callable
from functools import partial

from oracy.core.analysis import Analysis
from oracy.core.statistics import mean, mean_deviation, ratio
from oracy.core.units import Seconds
from oracy.features.registry import CHEN_2018, JOHNSON_2016, LOUKINA_2017, Construct, feature

LONG_PAUSE: Seconds = 0.5  # Johnson et al. 2016, on SpeechRater

fluency = partial(feature, Construct.FLUENCY, better="lower")


def _declare(pause: str, which: str, keep: Callable[[Seconds], bool], *aliases: str | None) -> None:
    alias = dict(zip(("count", "rate", "per_word", "mean", "deviation"), aliases, strict=True))
    member = partial(fluency, source=CHEN_2018, which=which)

    def durations(response: Analysis) -> list[Seconds]:
        return [span.duration for span in response.pauses if keep(span.duration)]

    @member(name=f"{pause}_count", unit="pauses", alias=alias["count"])
    def count(response: Analysis) -> float | None:
        """Number of pauses {which}."""
        return len(durations(response)) if len(response.words) > 1 else None

    @member(name=f"{pause}s_per_second", unit="1/s", alias=alias["rate"])
    def per_second(response: Analysis) -> float | None:
        """Pauses {which} over speaking time."""
        return ratio(count(response), response.speaking_time)

    @member(name=f"{pause}s_per_word", unit="1/word", alias=alias["per_word"])
    def per_word(response: Analysis) -> float | None:
        """Pauses {which} over words."""
        return ratio(count(response), len(response.fluent_words))

    @member(name=f"mean_{pause}_duration", unit="s", alias=alias["mean"])
    def mean_duration(response: Analysis) -> float | None:
        """Mean duration of the pauses {which}."""
        return mean(durations(response))

    @member(name=f"{pause}_duration_deviation", unit="s", alias=alias["deviation"])
    def deviation(response: Analysis) -> float | None:
        """Mean absolute deviation of the durations of the pauses {which}."""
        return mean_deviation(durations(response))


_declare(
    "pause",
    "of over 0.145 s",
    lambda _: True,
    "numsil",
    "silpsecutt",
    None,
    "silmean",
    "silmeandev",
)
_declare(
    "long_pause",
    "of 0.5 s or more",
    lambda duration: duration >= LONG_PAUSE,
    *("numlongp", None, "longpwd", "longpmn", "longpmeandev"),
)


def _pause_time(response: Analysis) -> Seconds | None:
    return response.pause_time if len(response.words) > 1 else None


@fluency(unit="s/word", alias="silpwd", source=JOHNSON_2016)
def pause_time_per_word(response: Analysis) -> float | None:
    """Time in pauses over words."""
    return ratio(_pause_time(response), len(response.fluent_words))


@fluency(unit="ratio", source=LOUKINA_2017)
def pause_to_speech_ratio(response: Analysis) -> float | None:
    """Time in pauses over the rest of the speaking time."""
    return ratio(_pause_time(response), response.phonation_time)


@fluency(unit="share", better="higher", source=JOHNSON_2016)
def phonation_time_ratio(response: Analysis) -> float | None:
    """The share of speaking time that is not pause."""
    paused = ratio(_pause_time(response), response.speaking_time)
    return None if paused is None else 1 - paused
