"""The parser, clause boundaries, the L2SCA samples, and what the syntax features say of level."""

import csv
import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from more_itertools import batched
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from oracy.core.analysis import Analysis
from oracy.features import FEATURES
from oracy.features.registry import CHEN_2011
from oracy.language.parser import Parser
from oracy.language.structures import count_structures
from oracy.speech.text import words_of_text
from recipes.corpora import Folders
from recipes.hearings import read
from recipes.nict import Said, as_words, parsed, task_responses
from recipes.treebanks import Tree, as_said, spoken_gum, trees, turns

L2SCA = {
    "W": "words",
    "S": "sentences",
    "VP": "whole verb phrases",
    "C": "clauses",
    "T": "T-units",
    "DC": "dependent clauses",
    "CT": "complex T-units",
    "CP": "coordinate phrases",
    "CN": "complex nominals",
}


def f1(counts: Counter[str]) -> str:
    precision, recall = counts["right"] / counts["found"], counts["right"] / counts["true"]
    harmonic = 2 * counts["right"] / (counts["found"] + counts["true"])
    return f"F1 {harmonic:.3f}, precision {precision:.3f}, recall {recall:.3f}, n {counts['true']}"


def tally(found: set[int], true: set[int]) -> Counter[str]:
    return Counter(right=len(found & true), found=len(found), true=len(true))


def attachment(parser: Parser, sentences: Sequence[Tree]) -> str:
    """On the treebank's own tokens and sentences. As in CoNLL 2018, subtypes do not count."""
    right = []
    for tree in sentences:
        words = dict(enumerate(node.text for node in tree.nodes))
        [parsed] = parser.parse(words, [True] + [False] * (len(words) - 1))
        tokens = {token.word: token for token in reversed(parsed.tokens)}
        for node, token in zip(tree.nodes, map(tokens.get, words), strict=True):
            is_placed = parsed.tokens[token.head].word == node.head
            is_named = token.relation.partition(":")[0] == node.relation.partition(":")[0]
            right.append([is_placed and is_named, is_placed, token.tag == node.tag])
    return "LAS {:.1f}, UAS {:.1f}, tags {:.1f}".format(*100 * np.mean(right, axis=0))


def clause_boundaries(passages: Sequence[Sequence[Tree]]) -> str:
    """From the bare words of each passage. Its last boundary is given, and does not count."""
    counts = Counter[str]()
    for passage in passages:
        said = [one for tree in passage for one in as_said(tree)]
        found, true = (
            [at for at, w in enumerate(s) if w.ends_clause] for s in (read(said).words, said)
        )
        counts += tally(set(found[:-1]), set(true[:-1]))
    return f1(counts)


def as_transcribed(said: Sequence[Said], parser: Parser) -> Analysis:
    return Analysis(0, tuple(as_words(said)), sentences=tuple(parsed(said, parser)))


def multiple_correlation(folders: Folders, parser: Parser) -> None:
    """Fitted on `train` as transcribed, as in the paper, or with the same boundaries."""
    formulas = [one for one in FEATURES.values() if one.source == CHEN_2011]
    responses = task_responses(folders)
    levels, dev = (np.array([getattr(r, a) for r in responses]) for a in ("level", "is_dev"))
    speakers = np.unique([r.interview for r in responses if r.is_dev], return_inverse=True)[1]
    tables = {
        name: np.array([[f(one) for f in formulas] for one in found], float)
        for name, found in {
            "transcribers'": (as_transcribed(r.said, parser) for r in responses),
            "automatic": (read(r.said) for r in responses),
        }.items()
    }
    for trained, tested in [(a, b) for a in tables for b in tables if a >= b]:
        model = make_pipeline(SimpleImputer(), LinearRegression())
        guesses = model.fit(tables[trained][~dev], levels[~dev]).predict(tables[tested][dev])
        means = [np.bincount(speakers, x) / np.bincount(speakers) for x in (guesses, levels[dev])]
        r, by_speaker = np.corrcoef(guesses, levels[dev])[0, 1], np.corrcoef(means)[0, 1]
        print(
            f"{len(formulas)} features, fitted on {trained} boundaries and given {tested}:", end=""
        )
        print(f" R {r:.3f}, by speaker {by_speaker:.3f}")


def samples(folders: Folders, parser: Parser) -> None:
    with (folders.data / "l2sca" / "samples_output").open() as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        text = (folders.data / "l2sca" / row["Filename"]).read_text()
        said = [
            Said(word.text, mark="." * (word is words[-1]))
            for words in map(words_of_text, text.split("."))
            for word in words
        ]
        print(row["Filename"], "L2SCA", {name: int(row[name]) for name in L2SCA})
        for how, one in {"given": as_transcribed(said, parser), "found": read(said)}.items():
            counts = count_structures(one.sentences)
            print(f"  sentences {how}", {name: counts[own] for name, own in L2SCA.items()})


def main(folders: Folders) -> None:
    parser, learners = Parser(), trees(folders, "eslspok-test")
    spoken = spoken_gum(folders, "test")
    print("ESLSpok test:", attachment(parser, learners))
    print("Spoken GUM test:", attachment(parser, spoken))
    print("  cleaned:", attachment(parser, [t for t in map(Tree.cleaned, spoken) if t.nodes]))
    print("Clause boundaries, spoken GUM test:", clause_boundaries(list(turns(spoken))))
    joined = list(batched(random.Random(0).sample(learners, len(learners)), 8))
    print("Clause boundaries, ESLSpok test joined:", clause_boundaries(joined))
    samples(folders, parser)
    multiple_correlation(folders, parser)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
