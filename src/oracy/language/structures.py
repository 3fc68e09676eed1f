"""Counting a response's sentences, clauses and phrases, after Lu 2010 and Chen and Zechner 2011."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from oracy.core.syntax import SUBJECTS, Sentence
from oracy.language.phrases import Phrase, phrase_tree

_ELABORATIONS = ("amod", "nmod:poss", "nmod", "acl", "acl:relcl", "appos")
_NOMINAL = ("NN", "PRP", "CD", "DT")


def count_structures(sentences: Iterable[Sentence]) -> Counter[str]:
    counts = Counter[str]()
    for sentence in sentences:
        for part in (_clauses(sentence), _dependencies(sentence), _phrases(phrase_tree(sentence))):
            counts.update(part)
    return counts


def _clauses(sentence: Sentence) -> dict[str, float]:
    tokens, clauses, t_units = sentence.tokens, sentence.clauses, sentence.t_units
    joined = [at for at in clauses if tokens[at].relation == "conj"]
    coordinate = sorted({*joined, *(tokens[at].head for at in joined)} & {*clauses})
    owners = sentence.owners(t_units)
    is_simple = len(clauses) == len(t_units) == 1
    return {
        "words": sentence.length,
        "sentences": 1,
        "fragments": not t_units,
        "simple sentences": is_simple,
        "words in simple sentences": is_simple * sentence.length,
        "T-units": len(t_units),
        "words in T-units": sum(sentence.lengths(t_units)),
        "complex T-units": len({owners[at] for at in sentence.dependent_clauses} & {*t_units}),
        "clauses": len(clauses),
        "dependent clauses": len(sentence.dependent_clauses),
        "adjective clauses": sum(tokens[at].relation == "acl:relcl" for at in range(len(tokens))),
        "coordinate clauses": len(coordinate),
        "words in coordinate clauses": sum(sentence.lengths(coordinate)),
    }


def _dependencies(sentence: Sentence) -> dict[str, float]:
    tokens, places = sentence.tokens, range(len(sentence.tokens))
    joined = [at for at in places if tokens[at].relation == "conj" and at not in sentence.clauses]
    predicates = [at for at in places if sentence.is_predicate(at)]
    return {
        "coordinate phrases": len({tokens[at].head for at in joined}),
        "complex nominals": sum(_is_complex_nominal(sentence, at) for at in places),
        "passives": sum(bool(sentence.children(at, "aux:pass")) for at in places),
        "dependent infinitives": sum(sentence.is_infinitive(at) for at in places),
        # A verb with its auxiliaries is one, and so are verbs that share a subject.
        "whole verb phrases": sum(at not in joined for at in predicates),
    }


def _is_complex_nominal(sentence: Sentence, at: int) -> bool:
    """An elaborated noun, a clause in a noun's place, or a verb that is a subject."""
    token = sentence.tokens[at]
    is_elaborated = token.tag.startswith(_NOMINAL) and bool(sentence.children(at, *_ELABORATIONS))
    is_noun_clause = token.relation == "ccomp" and at in sentence.clauses
    return (
        is_elaborated
        or is_noun_clause
        or (token.relation in SUBJECTS and sentence.is_predicate(at))
    )


def _phrases(tree: Phrase) -> dict[str, float]:
    phrases = list(tree.walk())
    labels = Counter(phrase.label for phrase in phrases)
    left_branching = [
        sum(bool(part.parts) for part in p.parts[:-1]) / len(p.parts) for p in phrases
    ]
    return {
        "noun phrases": labels["NP"],
        "verb phrases": labels["VP"],
        "prepositional phrases": labels["PP"],
        "whole prepositional phrases": labels["PP"] - sum(map(_is_long_preposition, phrases)),
        "tree levels": tree.levels,
        "left branching": fmean(left_branching) if phrases else 0.0,
    }


def _is_long_preposition(phrase: Phrase) -> bool:
    """As in "in front of a house": a preposition, a lone noun, and another such phrase."""
    parts = phrase.parts[-1].parts
    if phrase.label != "PP" or [part.label for part in parts] != ["NP", "PP"]:
        return False
    return [word.label for word in parts[0].parts] == ["NN"]
