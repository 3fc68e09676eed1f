"""From a response's words to its disfluencies, sentences and grammatical errors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from oracy.core.files import WEIGHTS
from oracy.core.syntax import Sentence
from oracy.core.words import Kind, Word
from oracy.language import grammar
from oracy.language.events import event_cues, mark_clauses, mark_restarts, sentence_starts
from oracy.language.labeller import Labeller
from oracy.language.parser import Parser


class Reader:
    def __init__(self) -> None:
        self._parser = Parser()
        self._events = Labeller(WEIGHTS / "events.onnx")
        self._grammar = Labeller(WEIGHTS / "grammar.onnx")

    def read(self, words: Sequence[Word]) -> tuple[tuple[Word, ...], tuple[Sentence, ...]]:
        """The words come with only their fillers marked."""
        places = [at for at, word in enumerate(words) if word.kind is not Kind.FILLER]
        tags = self._parser.tag([words[at].text for at in places])
        events = self._events(event_cues(words, tags))
        marked = mark_restarts(words, events["abandoned"], events["interrupted"])
        is_fluent = np.array([marked[at].kind is Kind.WORD for at in places], bool)
        if not is_fluent.any():
            return tuple(marked), ()
        fluent = {at: word.text for at, word in enumerate(marked) if word.kind is Kind.WORD}
        sentences = self._parser.parse(fluent, sentence_starts(events["last"][is_fluent]))
        chances = dict(zip(fluent, events["ends clause"][is_fluent].tolist(), strict=True))
        return self._with_errors(mark_clauses(marked, sentences, chances), sentences)

    def _with_errors(
        self, words: list[Word], sentences: list[Sentence]
    ) -> tuple[tuple[Word, ...], tuple[Sentence, ...]]:
        chances = self._grammar(grammar.grammar_cues(sentences))
        for at, kind in grammar.flags(sentences, chances).items():
            words[at] = replace(words[at], grammar_error=kind)
        errors = iter(chances[grammar.ANY].tolist())
        return tuple(words), tuple(
            Sentence(tuple(replace(token, error=next(errors)) for token in sentence.tokens))
            for sentence in sentences
        )
