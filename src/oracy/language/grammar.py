"""Grammatical errors. A missing word is placed on the word that would follow it."""

from collections.abc import Mapping, Sequence

import numpy as np

from oracy.core.syntax import AUXILIARIES, SUBJECTS, Sentence
from oracy.core.units import Floats
from oracy.language.labeller import Cues

KINDS = ("article", "noun_number", "agreement", "tense", "verb_form", "preposition")
ANY = "any"  # these, and mistakes of wording or order
LABELS = (ANY, *KINDS)
LEAST_CHANCE = 0.45  # of a flag: 71% were right in training interviews that were held out
# NICT is full of stories, where "she go" lacks a past. Elsewhere it more likely lacks an s.
TENSE_OUTSIDE_STORIES = 0.5
BEFORE_NOUN = ("det", "nmod:poss", "nummod", "amod", "compound")


def grammar_cues(sentences: Sequence[Sentence]) -> list[Cues]:
    return [_cues(sentence, at) for sentence in sentences for at in range(len(sentence.tokens))]


def flags(sentences: Sequence[Sentence], chances: Mapping[str, Floats]) -> dict[int, str]:
    """The kind of error at each flagged word. A slip may be sure, though its kind is not."""
    tokens = [token for sentence in sentences for token in sentence.tokens]
    by_kind = np.array([chances[kind] for kind in KINDS])
    flagged = np.flatnonzero(by_kind.sum(axis=0) > LEAST_CHANCE)
    if not any(token.tag == "VBD" for token in tokens):
        by_kind[KINDS.index("tense")] *= TENSE_OUTSIDE_STORIES
    return {tokens[at].word: KINDS[by_kind[:, at].argmax()] for at in flagged}


def _cues(sentence: Sentence, at: int) -> Cues:
    tokens = sentence.tokens
    token, head = tokens[at], tokens[tokens[at].head]
    cues = [f"word {token.text}", f"ending {token.text[-2:]}", f"tag {token.tag}"]
    cues += [f"relation {token.relation}", f"head {head.tag}", *["first"] * (at == 0)]
    noun = token.head if token.relation in BEFORE_NOUN else at
    if tokens[noun].tag.startswith("NN") and at == min(
        [noun, *sentence.children(noun, *BEFORE_NOUN)]
    ):
        determined = bool(sentence.children(noun, "det", "nmod:poss", "nummod"))
        cues.append(f"opens {tokens[noun].tag} {determined}")
        cues += [f"bare {tokens[noun].text}"] * (not determined)
    verb = token.head if token.relation in AUXILIARIES else at
    if token.tag.startswith("VB") and at == min([verb, *sentence.children(verb, *AUXILIARIES)]):
        for subject in sentence.children(verb, *SUBJECTS) or sentence.children(
            token.head, *SUBJECTS
        ):
            who = tokens[subject].text if tokens[subject].tag == "PRP" else tokens[subject].tag
            cues.append(f"agrees {who} {token.tag}")
    return cues
