"""Pronouns, conjunctions and connectives."""

from functools import lru_cache, partial

from oracy.core.analysis import Analysis
from oracy.core.statistics import ratio
from oracy.features.registry import CHEN_2018, Construct, feature
from oracy.language.connectives import CONJUNCTION, CONNECTIVE, PRONOUN, links

discourse = partial(
    feature, Construct.DISCOURSE, better="higher", source=CHEN_2018, needs_audio=False
)


@lru_cache(maxsize=8)
def _links(response: Analysis) -> list[tuple[str, set[str]]]:
    return list(links(response.sentences))


def _words(response: Analysis, role: str) -> list[str]:
    return [text for text, roles in _links(response) if role in roles]


@discourse(unit="words", alias="num_pronouns")
def pronoun_count(response: Analysis) -> float | None:
    """Personal, possessive and wh-pronouns."""
    return len(_words(response, PRONOUN))


@discourse(unit="ratio", better="lower", alias="ratio_pronoun_nountype")
def pronouns_per_noun_type(response: Analysis) -> float | None:
    """Pronouns over different nouns."""
    nouns = {t.text for one in response.sentences for t in one.tokens if t.tag.startswith("NN")}
    return ratio(pronoun_count(response), len(nouns))


@discourse(unit="words", alias="num_conjunctions")
def conjunction_count(response: Analysis) -> float | None:
    """Coordinating and subordinating conjunctions."""
    return len(_words(response, CONJUNCTION))


@discourse(unit="types", alias="num_connective_types")
def connective_type_count(response: Analysis) -> float | None:
    """Different discourse connectives."""
    return len(set(_words(response, CONNECTIVE)))


@discourse(unit="connectives", alias="num_connective_tokens")
def connective_count(response: Analysis) -> float | None:
    """Discourse connectives."""
    return len(_words(response, CONNECTIVE))
