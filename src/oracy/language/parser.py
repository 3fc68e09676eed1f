"""The spaCy tagger and parser, on words that have no capitals or punctuation."""

import threading
from collections.abc import Sequence
from itertools import pairwise

import spacy
from spacy.tokens import Doc

from oracy.core.files import WEIGHTS
from oracy.core.syntax import Sentence, Token
from oracy.language.clitics import split_clitics

FOLDER = WEIGHTS / "parser"


class Parser:
    def __init__(self) -> None:
        self._nlp = spacy.load(FOLDER, exclude=["vocab", "tokenizer"])
        for label in self._nlp.pipe_labels["tagger"]:
            self._nlp.vocab.strings.add(label)
        # In a memory zone, the vocabulary forgets users' words. Threads cannot share one.
        self._lock = threading.Lock()

    def tag(self, words: Sequence[str]) -> list[list[str]]:
        """Each word's tag, and its clitic's."""
        parts = [split_clitics(word) for word in words]
        with self._lock, self._nlp.memory_zone():
            doc = Doc(self._nlp.vocab, [part for word in parts for part in word])
            tags = iter([token.tag_ for token in self._nlp(doc, disable=["parser"])])
        return [[next(tags) for _ in word] for word in parts]

    def parse(self, words: dict[int, str], starts: Sequence[bool | None]) -> list[Sentence]:
        """`words` by their places. The parser decides whether a sentence starts at a None."""
        parts = [(at, part) for at, word in words.items() for part in split_clitics(word)]
        given = dict(zip(words, starts, strict=True))
        opens = [True, *(given[b] if a != b else False for (a, _), (b, _) in pairwise(parts))]
        with self._lock, self._nlp.memory_zone():
            doc = self._nlp(Doc(self._nlp.vocab, [text for _, text in parts], sent_starts=[*opens]))
            return [
                Sentence(
                    tuple(
                        Token(t.text, parts[t.i][0], t.tag_, t.dep_.lower(), t.head.i - span.start)
                        for t in span
                    )
                )
                for span in doc.sents
            ]
