"""Train weights/parser: a spaCy tagger and parser for lower-case, unpunctuated speech."""

import random
from collections.abc import Sequence

import spacy
from more_itertools import constrained_batches
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam, NumpyOps, set_current_ops

from oracy.core.files import WEIGHTS
from recipes.corpora import Folders
from recipes.nict import DEV_ENDINGS
from recipes.treebanks import Tree, spoken_gum, trees

EPOCHS = 16
WIDTH = 128
RATE, DROPOUT, BATCH_WORDS = 0.0015, 0.15, 700
LEARNER_COPIES, SPOKEN_COPIES = 3, 1  # besides the one in GUM as a whole
# Sentences run together in training, so that the parser can mend a missed boundary.
MOST_SENTENCES = 3
_EMBED = {
    "@architectures": "spacy.MultiHashEmbed.v2",
    "width": WIDTH,
    "attrs": ["ORTH", "PREFIX", "SUFFIX"],
    "rows": [7000, 100, 1500],
    "include_static_vectors": False,
}
_ENCODE = {
    "@architectures": "spacy.MaxoutWindowEncoder.v2",
    "width": WIDTH,
    "depth": 4,
    "window_size": 1,
    "maxout_pieces": 2,
}
_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": WIDTH, "upstream": "*"}


def pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("tok2vec", config={"model": _tok2vec()})
    nlp.add_pipe("tagger", config={"model": {"tok2vec": _LISTENER}})
    model = {"tok2vec": _LISTENER, "hidden_width": 96}
    nlp.add_pipe("parser", config={"model": model, "update_with_oracle_cut_size": 1000})
    return nlp


def _tok2vec() -> dict:
    return {"@architectures": "spacy.Tok2Vec.v2", "embed": _EMBED, "encode": _ENCODE}


def example(nlp: Language, sentences: Sequence[Tree]) -> Example:
    nodes, heads = [], []
    for tree in sentences:
        heads += [len(nodes) + node.head for node in tree.nodes]
        nodes += tree.nodes
    words = [node.text for node in nodes]
    relations = ["ROOT" if node.relation == "root" else node.relation for node in nodes]
    truth = Doc(nlp.vocab, words, tags=[node.tag for node in nodes], heads=heads, deps=relations)
    return Example(Doc(nlp.vocab, words), truth)


def material(folders: Folders) -> list[Tree]:
    """Without the learners of NICT's dev split or of ESLSpok's test set."""
    tested = {tree.document for tree in trees(folders, "eslspok-test")}
    learners = [
        tree
        for tree in trees(folders, "eslspok-train")
        if tree.document not in tested and tree.document[-1] not in DEV_ENDINGS
    ]
    written = trees(folders, "ewt-train") + trees(folders, "gum-train")
    spoken = SPOKEN_COPIES * spoken_gum(folders, "train") + LEARNER_COPIES * learners
    return [tree for tree in map(Tree.cleaned, written + spoken) if tree.nodes]


def passages(nlp: Language, sentences: list[Tree]) -> list[Example]:
    runs, start = [], 0
    while start < len(sentences):
        runs.append(sentences[start : (start := start + random.randint(1, MOST_SENTENCES))])
    return [example(nlp, run) for run in runs]


def batches(examples: list[Example]) -> list[tuple[Example, ...]]:
    """Of like length, since the parser takes a step for each word of the longest."""
    ordered = sorted(examples, key=lambda one: len(one) * random.uniform(1, 1.5))
    found = list(constrained_batches(ordered, BATCH_WORDS))
    return random.sample(found, len(found))


def main(folders: Folders) -> None:
    fix_random_seed(0)
    set_current_ops(NumpyOps(use_blis=False))  # NumPy's own products are three times as fast
    nlp = pipeline()
    examples = passages(nlp, material(folders))
    optimiser = Adam(RATE, L2=0.01, use_averages=True)
    nlp.initialize(lambda: examples, sgd=optimiser)
    for epoch in range(EPOCHS):
        optimiser.learn_rate = RATE * min(1, 1.5 * (1 - epoch / EPOCHS))
        for batch in batches(examples):
            nlp.update(batch, drop=DROPOUT, sgd=optimiser)
        with nlp.use_params(optimiser.averages):
            scores = nlp.evaluate([example(nlp, [t]) for t in trees(folders, "eslspok-dev")])
            nlp.to_disk(WEIGHTS / "parser", exclude=["vocab", "tokenizer"])
        print(f"Epoch {epoch + 1}: ESLSpok dev LAS {scores['dep_las']:.3f}", flush=True)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
