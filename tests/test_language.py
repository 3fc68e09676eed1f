"""Reading typed answers with the real models, and counting structures in trees drawn by hand."""

import random

import pytest

from oracy.core.syntax import Sentence, Token
from oracy.core.words import Kind
from oracy.features import FEATURES
from oracy.language.clitics import split_clitics
from oracy.language.connectives import links
from oracy.language.phrases import phrase_tree
from oracy.language.structures import count_structures
from tests.answers import ADVANCED, BEGINNER, INTERMEDIATE
from tests.commands import lines_of, oracy_command, write_sheet

RARE = "ubiquitous paradigm ephemeral juxtaposition serendipity meticulous quintessential obfuscate"


def tree(drawn):
    """Each token is text/tag/relation/head, and heads count from 1."""
    parts = [token.split("/") for token in drawn.split()]
    return Sentence(
        tuple(Token(t, at, tag, r, int(h) - 1) for at, (t, tag, r, h) in enumerate(parts))
    )


def bracketed(phrase):
    return (
        f"({phrase.label} {' '.join(map(bracketed, phrase.parts))})"
        if phrase.parts
        else phrase.label
    )


def language_use(scorer, text):
    return scorer.score(transcript=text).traits["language_use"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("I I I go there", "RRwww"),
        ("we play in the uh in the park", "wwRRfwww"),
        ("my fav- favourite food", "wAww"),
        ("he go he goes to school", "AAwwww"),
        ("it is very very good", "wwwww"),
        ("my number is one one zero", "wwwwww"),
    ],
)
def test_restarts_are_marked(scorer, text, kinds):
    letters = {Kind.WORD: "w", Kind.FILLER: "f", Kind.REPETITION: "R", Kind.REPAIR: "A"}
    assert "".join(letters[word.kind] for word in scorer.score(transcript=text).words) == kinds


def test_clauses_and_sentences_are_found_without_punctuation(scorer):
    text = "I live with my parents my father is a doctor I like him because he is very kind"
    result = scorer.score(transcript=text)
    assert [word.text for word in result.words if word.ends_clause] == [
        "parents",
        "doctor",
        "him",
        "kind",
    ]
    assert [sentence.length for sentence in result.analysis.sentences] == [5, 5, 8]


def test_errors_are_flagged_in_place_and_good_english_is_left(scorer):
    result = scorer.score(transcript="my sister is teacher and every day she go to work by bus")
    flags = {word.text: word.grammar_error for word in result.words if word.grammar_error}
    assert flags.items() >= {("go", "agreement"), ("teacher", "article")}
    assert scorer.score(transcript=ADVANCED).features["grammar_errors_per_100_words"] == 0


def test_language_use_puts_answers_in_order(scorer):
    low, middle, high = (language_use(scorer, text) for text in (BEGINNER, INTERMEDIATE, ADVANCED))
    assert low + 8 < middle < high - 8


@pytest.mark.parametrize("text", [BEGINNER, INTERMEDIATE, ADVANCED])
def test_cheating_does_not_pay(lenient_scorer, text):
    words, rare = text.split(), RARE.split()
    among = [
        f"{word} {rare[at // 7 % 8]}" if at % 7 == 3 else word for at, word in enumerate(words)
    ]
    cheats = [words * 2, random.Random(0).sample(words, len(words)), words + rare, among]
    honest = language_use(lenient_scorer, text)
    assert max(language_use(lenient_scorer, " ".join(cheat)) for cheat in cheats) < honest


def test_a_typed_transcript_reads_like_a_plain_one(scorer):
    typed = "Well, I’m 25 [laughs] — I DON’T like “big” cities (long pause); my town (a port) is…"
    plain = "well i'm twenty five i don't like big cities my town a port is"
    assert scorer.score(transcript=typed).to_dict() == scorer.score(transcript=plain).to_dict()


def test_a_row_without_audio_is_assessed_on_language_alone(tmp_path):
    sheet = write_sheet(
        tmp_path / "a.csv", id=[1, 2, 3], transcript=[INTERMEDIATE, "", "[silence]"]
    )
    assert oracy_command("score", sheet, "-o", tmp_path / "a.jsonl").exit_code == 0
    full, *empty = lines_of(tmp_path / "a.jsonl")
    assert (full["status"], full["score"], full["words"][0]["start"]) == ("scored", None, None)
    assert [trait for trait, value in full["traits"].items() if value] == ["language_use"]
    assert {full["features"][name] for name, one in FEATURES.items() if one.needs_audio} == {None}
    assert [(line["status"], line["reason"]) for line in empty] == [
        ("not_scorable", "too_short")
    ] * 2


def test_an_endless_sentence_is_cut_and_an_endless_transcript_refused(lenient_scorer):
    endless = lenient_scorer.score(transcript=" ".join(f"the {n} cats of" for n in range(400)))
    assert max(sentence.length for sentence in endless.analysis.sentences) <= 80
    assert lenient_scorer.score(transcript="word " * 10_001).reason == "too_long"


def test_clitics_are_split():
    words = ["I'm", "can't", "cannot", "o'clock", "gonna"]
    assert list(map(split_clitics, words)) == [
        ["i", "'m"],
        ["ca", "n't"],
        ["can", "not"],
        ["o'clock"],
        ["gon", "na"],
    ]


COMPLEX = tree(
    "the/DT/det/2 man/NN/nsubj:pass/6 who/WP/nsubj/4 left/VBD/acl:relcl/2 was/VBD/aux:pass/6 "
    "told/VBN/root/6 to/TO/mark/8 wait/VB/xcomp/6 and/CC/cc/11 she/PRP/nsubj/11 sang/VBD/conj/6 "
    "and/CC/cc/13 danced/VBD/conj/11"
)
IN_FRONT = tree(
    "she/PRP/nsubj/2 stood/VBD/root/2 in/IN/case/4 front/NN/obl/2 "
    "of/IN/case/7 a/DT/det/7 house/NN/nmod/4"
)


def test_clauses_on_paper():
    expected = {
        "clauses": 3,
        "T-units": 2,
        "dependent clauses": 1,
        "adjective clauses": 1,
        "complex T-units": 1,
        "coordinate clauses": 2,
        "words in coordinate clauses": 13,
        "coordinate phrases": 1,
        "complex nominals": 1,
        "passives": 1,
        "dependent infinitives": 1,
        "whole verb phrases": 4,
        "simple sentences": 0,
        "fragments": 0,
    }
    assert {name: count_structures([COMPLEX])[name] for name in expected} == expected
    assert COMPLEX.clause_ends == [1, 3, 7, 12]
    assert count_structures([tree("very/RB/advmod/2 nice/JJ/root/2")])["fragments"] == 1


def test_phrases_on_paper():
    expected = "(S (NP PRP) (VP VBD (PP IN (NP (NP NN) (PP IN (NP DT NN))))))"
    assert bracketed(phrase_tree(IN_FRONT)) == expected
    counts = count_structures([IN_FRONT])
    assert (counts["prepositional phrases"], counts["whole prepositional phrases"]) == (2, 1)


def test_and_is_a_connective_only_between_predicates():
    nouns = tree("cats/NNS/nsubj/4 and/CC/cc/3 dogs/NNS/conj/1 run/VBP/root/4")
    assert list(links([nouns])) == [("and", {"conjunction"})]
    assert [text for text, roles in links([COMPLEX]) if "connective" in roles] == ["and", "and"]
