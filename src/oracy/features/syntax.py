"""Syntactic complexity, and grammatical errors."""

from collections import Counter
from functools import lru_cache, partial

from oracy.core.analysis import Analysis
from oracy.core.statistics import ratio
from oracy.features.registry import CHEN_2011, CHEN_2018, ORACY, Construct, Direction, feature
from oracy.language.structures import count_structures

THOUSAND = "1,000 words"

grammar = partial(feature, Construct.GRAMMAR, needs_audio=False)


@lru_cache(maxsize=8)  # thirty features ask for one response's counts in a row
def _counts(response: Analysis) -> Counter[str]:
    return count_structures(response.sentences)


def _declare(
    source: str, name: str, alias: str, what: str, per: str = "", better: Direction = "higher"
) -> None:
    unit = "count" if not per else f"per {THOUSAND}" if per == THOUSAND else "ratio"
    wording = what[0].upper() + what[1:] + (f" over {per}" if per not in {"", THOUSAND} else "")

    @grammar(name=name, unit=unit, better=better, alias=alias, source=source, wording=wording)
    def formula(response: Analysis) -> float | None:
        """{wording}."""
        counts = _counts(response)
        if per == THOUSAND:
            return ratio(1000 * counts[what], counts["words"])
        return ratio(counts[what], counts[per] if per else bool(counts))


for _row in [
    ("mean_sentence_length", "MLS", "words", "sentences"),
    ("mean_t_unit_length", "MLT", "words in T-units", "T-units"),
    ("dependent_clauses_per_clause", "DC/C", "dependent clauses", "clauses"),
    ("mean_simple_sentence_length", "MLSS", "words in simple sentences", "simple sentences"),
    ("adjective_clause_rate", "ADJCfreq", "adjective clauses", THOUSAND),
    ("mean_coordinate_clause_length", "MLCC", "words in coordinate clauses", "coordinate clauses"),
    ("complex_t_unit_ratio", "CT/T", "complex T-units", "T-units"),
    ("prepositional_phrases_per_sentence", "PP_ling/S", "whole prepositional phrases", "sentences"),
    ("noun_phrases_per_sentence", "NP/S", "noun phrases", "sentences"),
    ("complex_nominals_per_sentence", "CN/S", "complex nominals", "sentences"),
    ("verb_phrases_per_t_unit", "VP_ling/T", "whole verb phrases", "T-units"),
    ("passives_per_sentence", "PAS/S", "passives", "sentences"),
    ("infinitives_per_t_unit", "DI/T", "dependent infinitives", "T-units"),
    ("mean_tree_levels", "MLev", "tree levels", "sentences"),
    ("mean_left_branching", "MPSam", "left branching", "sentences"),
]:
    _declare(CHEN_2011, *_row)
_declare(CHEN_2011, "simple_sentence_rate", "SSfreq", "simple sentences", THOUSAND, "lower")
_declare(CHEN_2011, "fragment_rate", "Ffreq", "fragments", THOUSAND, "lower")
for _row in [
    ("coordinate_clause_count", "coord_clauses", "coordinate clauses", ""),
    ("coordinate_clauses_per_clause", "coord_clauses_per_clause", "coordinate clauses", "clauses"),
    ("dependent_clause_count", "dep_clauses", "dependent clauses", ""),
    ("coordinate_phrase_count", "coor_phrases", "coordinate phrases", ""),
    ("coordinate_phrases_per_clause", "coor_phrases_per_clause", "coordinate phrases", "clauses"),
    ("complex_nominal_count", "cx_nominals", "complex nominals", ""),
    ("complex_nominals_per_noun_phrase", "cx_nominals_per_np", "complex nominals", "noun phrases"),
    ("infinitive_count", "dep_inf", "dependent infinitives", ""),
    ("infinitives_per_clause", "dep_inf_per_clause", "dependent infinitives", "clauses"),
    ("noun_phrase_count", "np", "noun phrases", ""),
    ("prepositional_phrase_count", "pp", "prepositional phrases", ""),
    ("verb_phrase_count", "vp", "verb phrases", ""),
]:
    _declare(CHEN_2018, *_row)


@grammar(unit="per 100 words", better="lower", source=ORACY)
def grammar_errors_per_100_words(response: Analysis) -> float | None:
    """Words flagged as grammatical errors. Only the likely ones are, so the true rate is higher."""
    words = response.fluent_words
    return ratio(100 * sum(bool(word.grammar_error) for word in words), len(words))


@grammar(unit="per 100 words", better="lower", source=ORACY)
def expected_errors_per_100_words(response: Analysis) -> float | None:
    """The sum of each word's chance of being part of a mistake, of grammar or of wording."""
    chances = {t.word: t.error for sentence in response.sentences for t in sentence.tokens}
    return ratio(100 * sum(chances.values()), len(chances))
