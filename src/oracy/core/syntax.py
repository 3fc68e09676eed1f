"""Sentences as dependency trees, and the clauses in them."""

from dataclasses import dataclass
from functools import cached_property

FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
AUXILIARIES = ("aux", "aux:pass", "cop")
SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "expl")
SIDE_BY_SIDE = ("conj", "parataxis")


@dataclass(frozen=True)
class Token:
    """A word or a clitic, with a Penn tag and a Universal Dependencies relation."""

    text: str
    word: int  # its place among the response's words
    tag: str
    relation: str
    head: int  # a place in the sentence: its own, for the root
    error: float = 0.0  # the chance that it is, or follows, a mistake


@dataclass(frozen=True)
class Sentence:
    """Without fillers or abandoned words. A token is named by its place, and so is its clause."""

    tokens: tuple[Token, ...]

    @cached_property
    def root(self) -> int:
        return next(at for at, token in enumerate(self.tokens) if token.head == at)

    @cached_property
    def _children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.tokens]
        for at, token in enumerate(self.tokens):
            if token.head != at:
                children[token.head].append(at)
        return children

    def children(self, at: int, *relations: str) -> list[int]:
        """All of them, or those that bear one of the relations."""
        found = self._children[at]
        return [c for c in found if self.tokens[c].relation in relations] if relations else found

    def is_predicate(self, at: int) -> bool:
        token = self.tokens[at]
        is_verb = token.tag.startswith(("VB", "MD")) and token.relation not in AUXILIARIES
        is_word_part = token.relation in {"amod", "compound", "case", "fixed"}
        return (is_verb and not is_word_part) or bool(self.children(at, *AUXILIARIES))

    def is_infinitive(self, at: int) -> bool:
        return any(self.tokens[mark].tag == "TO" for mark in self.children(at, "mark"))

    @cached_property
    def clauses(self) -> list[int]:
        """Predicates with a subject of their own, and orders. "He go" and "he going" count."""
        return [at for at in range(len(self.tokens)) if self._heads_clause(at)]

    def _heads_clause(self, at: int) -> bool:
        if not self.is_predicate(at) or self.is_infinitive(at):
            return False
        tags = {self.tokens[verb].tag for verb in [at, *self.children(at, *AUXILIARIES)]}
        is_main = at == self.root and not tags.isdisjoint({"VB", *FINITE})
        return is_main or bool(self.children(at, *SUBJECTS))

    @cached_property
    def t_units(self) -> list[int]:
        """The main clauses. A T-unit is one of them with all that depends on it."""
        return [at for at in self.clauses if self.first_conjunct(at) == self.root]

    @cached_property
    def dependent_clauses(self) -> list[int]:
        """A clause set beside another part of the sentence, as an aside is, depends on nothing."""
        loose = {
            *self.t_units,
            *(c for c in self.clauses if self.tokens[c].relation == "parataxis"),
        }
        return [at for at in self.clauses if at not in loose]

    def first_conjunct(self, at: int) -> int:
        while self.tokens[at].relation in SIDE_BY_SIDE:
            at = self.tokens[at].head
        return at

    def owners(self, heads: list[int]) -> list[int]:
        """For each token, the nearest of `heads` at or above it, or else the root."""
        stops, found = {*heads, self.root}, []
        for at in range(len(self.tokens)):
            while at not in stops:
                at = self.tokens[at].head
            found.append(at)
        return found

    @cached_property
    def length(self) -> int:
        """In words: "don't" is one."""
        return len({token.word for token in self.tokens})

    def lengths(self, heads: list[int]) -> list[int]:
        """The words under each of `heads`, less those under another of them."""
        owners = dict(zip((t.word for t in self.tokens), self.owners(heads), strict=True))
        return [list(owners.values()).count(head) for head in heads]

    @cached_property
    def clause_ends(self) -> list[int]:
        """The words after which a clause opens or closes, the sentence's last among them."""
        owners = dict(zip((t.word for t in self.tokens), self.owners(self.clauses), strict=True))
        following = [*list(owners.values())[1:], None]
        return [
            w for (w, own), after in zip(owners.items(), following, strict=True) if own != after
        ]
