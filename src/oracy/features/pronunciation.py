"""How closely the sounds of the words match English as it is understood.

A word's likelihood is the sum, over its frames, of the log posterior of its phones under the
phone head that learnt from native speakers alone.
"""

import json
import math
from functools import cache, partial

from oracy.core.analysis import Analysis
from oracy.core.files import WEIGHTS
from oracy.core.statistics import mean, ratio
from oracy.core.units import Seconds
from oracy.features.registry import CHEN_2018, JOHNSON_2016, LOUKINA_2017, ORACY, Construct, feature

pronunciation = partial(feature, Construct.PRONUNCIATION, better="higher", source=CHEN_2018)


def _letters(response: Analysis) -> int:
    return sum(letter.isalpha() for word in response.timed_words for letter in word.text)


def _letter_rate(response: Analysis) -> float | None:
    return ratio(_letters(response), response.speaking_time)


def _word_time(response: Analysis) -> Seconds:
    return sum(word.duration for word in response.timed_words)


@pronunciation(unit="nats", alias="L1")
def native_likelihood(response: Analysis) -> float | None:
    """Sum of the words' log likelihoods under the native phone head."""
    words = response.timed_words
    return sum(word.native_log_likelihood for word in words) if words else None


@pronunciation(unit="nats/word", alias="L2")
def native_likelihood_per_word(response: Analysis) -> float | None:
    """L1 over words."""
    return ratio(native_likelihood(response), len(response.timed_words))


@pronunciation(unit="nats/letter", alias="L3")
def native_likelihood_per_letter(response: Analysis) -> float | None:
    """L1 over letters."""
    return ratio(native_likelihood(response), _letters(response))


@pronunciation(unit="nats/s", alias="L4")
def native_likelihood_per_second(response: Analysis) -> float | None:
    """L1 over the words' total duration."""
    return ratio(native_likelihood(response), _word_time(response))


@pronunciation(unit="nats/s", alias="L5")
def native_likelihood_density(response: Analysis) -> float | None:
    """Mean of each word's log likelihood over its duration."""
    return mean(word.native_log_likelihood / word.duration for word in response.timed_words)


@pronunciation(unit="nats/letter", alias="L6")
def native_likelihood_per_second_by_rate(response: Analysis) -> float | None:
    """L4 over letters per second of speaking time."""
    return ratio(native_likelihood_per_second(response), _letter_rate(response))


@pronunciation(unit="nats/letter", alias="L7")
def native_likelihood_density_by_rate(response: Analysis) -> float | None:
    """L5 over letters per second of speaking time."""
    return ratio(native_likelihood_density(response), _letter_rate(response))


@pronunciation(unit="nats/s", alias="amscore")
def acoustic_score(response: Analysis) -> float | None:
    """L4 under the phone head that also learnt from learners, which stands in for the
    recogniser's acoustic model."""
    total = sum(word.acoustic_log_likelihood for word in response.timed_words)
    return ratio(total, _word_time(response))


def _log_probabilities(response: Analysis) -> list[float]:
    return [w.log_probability for w in response.spoken_words if w.log_probability is not None]


@pronunciation(unit="probability", alias="confavg", source=LOUKINA_2017)
def recogniser_confidence(response: Analysis) -> float | None:
    """Mean probability that the decoder gave its words. Null under a supplied transcript."""
    return mean(map(math.exp, _log_probabilities(response)))


@pronunciation(unit="nats/word", alias="lmscore", source=JOHNSON_2016)
def language_model_score(response: Analysis) -> float | None:
    """Mean log probability that the decoder gave its words. It stands in for a language model's
    score, though the decoder also hears the audio. Null under a supplied transcript."""
    return mean(_log_probabilities(response))


@cache
def _native_vowels() -> dict[str, Seconds]:
    norms: dict[str, Seconds] = json.loads((WEIGHTS / "vowel_norms.json").read_bytes())
    return norms


def _vowels(response: Analysis) -> list[tuple[Seconds, Seconds]]:
    """Each vowel's duration, and its mean in native speech."""
    phones = [phone for word in response.timed_words for phone in word.phones]
    return [(p.duration, _native_vowels()[p.expected]) for p in phones if p.is_vowel]


@pronunciation(unit="s", better="lower", alias="S")
def vowel_duration_shift(response: Analysis) -> float | None:
    """Mean distance of each vowel's duration from that vowel's native mean."""
    return mean(abs(own - native) for own, native in _vowels(response))


@pronunciation(unit="ratio", better="lower", alias="phn_shift")
def normalised_vowel_duration_shift(response: Analysis) -> float | None:
    """The same, with the speaker's and the natives' durations each over their mean vowel's."""
    vowels = _vowels(response)
    if len(vowels) < 2:
        return None
    own_mean, native_mean = sum(own for own, _ in vowels) / len(vowels), _native_vowels()["all"]
    return mean(abs(own / own_mean - native / native_mean) for own, native in vowels)


@pronunciation(unit="0-100", source=ORACY)
def mean_phone_score(response: Analysis) -> float | None:
    """Mean of the phones' pronunciation scores."""
    return mean(phone.score for word in response.spoken_words for phone in word.phones)


@pronunciation(unit="0-100", source=ORACY)
def mean_word_score(response: Analysis) -> float | None:
    """Mean of the words' pronunciation scores."""
    return mean(word.pronunciation for word in response.spoken_words)


@pronunciation(unit="share", better="lower", source=ORACY)
def mispronounced_word_share(response: Analysis) -> float | None:
    """The share of words flagged as mispronounced."""
    return mean(w.mispronounced for w in response.spoken_words if w.pronunciation is not None)


@pronunciation(unit="share", source=ORACY)
def phone_match_share(response: Analysis) -> float | None:
    """The share of phones that were heard as expected."""
    return mean(p.heard == p.expected for word in response.spoken_words for p in word.phones)


@pronunciation(unit="share", better="lower", source=ORACY)
def unclear_speech_share(response: Analysis) -> float | None:
    """The share of speech in which no word was recognised."""
    unclear = sum(span.duration for span in response.unclear)
    return ratio(unclear, unclear + _word_time(response))
