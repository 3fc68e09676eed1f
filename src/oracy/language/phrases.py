"""Phrase structure in the Penn Treebank's manner, built from a dependency tree."""

from collections.abc import Iterator
from dataclasses import dataclass

from oracy.core.syntax import AUXILIARIES, SIDE_BY_SIDE, SUBJECTS, Sentence

# A head takes in its dependents layer by layer, and each layer that has any is a phrase.
CORE, MODIFIERS, CONJUNCTS, PREPOSITION, AUXILIARY, CLAUSE, SUBORDINATOR, CLAUSES = range(8)
_LAYERS = {
    **dict.fromkeys(["nmod", "acl", "acl:relcl", "appos"], MODIFIERS),
    **dict.fromkeys(AUXILIARIES, AUXILIARY),
    **dict.fromkeys(SUBJECTS, CLAUSE),
}
_INSIDE = {"det", "amod", "compound", "nummod", "nmod:poss", "flat", "fixed", "compound:prt"}
_PHRASES = {"VB": "VP", "MD": "VP", "JJ": "ADJP", "RB": "ADVP", "UH": "INTJ", "IN": "PP"}
_BARE = {"det", "amod", "compound", "nummod", "flat", "fixed", "compound:prt", "case", "mark", "cc"}


@dataclass(frozen=True)
class Phrase:
    label: str  # a tag, where there are no parts
    start: int
    parts: tuple["Phrase", ...] = ()

    def walk(self) -> Iterator["Phrase"]:
        """This phrase and every one inside it, without the words."""
        if self.parts:
            yield self
            for part in self.parts:
                yield from part.walk()

    @property
    def levels(self) -> int:
        return 1 + max((part.levels for part in self.parts), default=0)


def phrase_tree(sentence: Sentence) -> Phrase:
    return _project(sentence, sentence.root)


def _project(sentence: Sentence, at: int) -> Phrase:
    token, children = sentence.tokens[at], sentence.children(at)
    phrase, label = Phrase(token.tag, at), _PHRASES.get(token.tag[:2], "NP")
    is_bare = token.relation in _BARE or _LAYERS.get(token.relation) == AUXILIARY
    if (is_bare or token.tag == "PRP$" or token.text in {"not", "n't"}) and len(
        sentence.children(at, "fixed")
    ) == len(children):
        return phrase
    is_shared = token.relation == "conj" and at not in sentence.clauses
    needed = {CORE, *[CLAUSE] * (sentence.is_predicate(at) and not is_shared)}
    needed |= {SUBORDINATOR} if token.relation == "acl:relcl" else set()
    layers = {child: _layer(sentence, at, child) for child in children}
    layers |= dict.fromkeys(sentence.children(at, "cc"), max({*layers.values(), *needed}))
    for layer in sorted({*layers.values(), *needed}):
        parts = [_project(sentence, child) for child in children if layers[child] == layer]
        label = {PREPOSITION: "PP", AUXILIARY: "VP", SUBORDINATOR: "SBAR"}.get(layer, label)
        label = "S" if layer in {CLAUSE, CLAUSES} else label
        for group in [[part] for part in parts[::-1]] if layer == AUXILIARY else [parts]:
            ordered = sorted([phrase, *group], key=lambda part: part.start)
            phrase = Phrase(label, ordered[0].start, tuple(ordered))
    return phrase


def _layer(sentence: Sentence, head: int, at: int) -> int:
    token = sentence.tokens[at]
    if token.relation in SIDE_BY_SIDE:
        return CLAUSES if at in sentence.clauses else CONJUNCTS
    if token.relation == "mark":
        return AUXILIARY if token.tag == "TO" else SUBORDINATOR
    if token.relation == "case":
        return CORE if token.tag == "POS" else PREPOSITION
    if token.relation in _LAYERS or token.relation in _INSIDE:
        return _LAYERS.get(token.relation, CORE)
    verbs = sentence.children(head, *AUXILIARIES)
    return CLAUSE if sentence.is_predicate(head) and at < min([head, *verbs]) else CORE
