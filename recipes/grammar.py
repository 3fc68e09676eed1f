"""Train weights/grammar.onnx on synthetic errors, and then on NICT's error-tagged interviews."""

import random
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from more_itertools import batched
from torch import nn

from oracy.core.files import WEIGHTS
from oracy.core.words import Kind
from oracy.language.grammar import ANY, KINDS, LABELS, grammar_cues
from oracy.language.labeller import Labeller
from oracy.language.parser import Parser
from recipes.corpora import Folders
from recipes.labellers import Network, Passage, Stream, save
from recipes.networks import fit
from recipes.nict import Interview, Said, interviews, parsed
from recipes.slips import with_slips
from recipes.treebanks import Tree, as_said, spoken_gum, trees

FILE = WEIGHTS / "grammar.onnx"
FIRST_STEPS, SECOND_STEPS, ROWS, LENGTH = 1600, 600, 24, 48
TAGS = {
    "article": {"at"},
    "noun_number": {"n_num", "n_cnt", "n_inf"},
    "agreement": {"v_agr"},
    "tense": {"v_tns", "v_asp"},
    "verb_form": {"v_fml", "v_fin", "v_vo", "v_inf", "v_cmp", "v_ng", "v_qst"},
    "preposition": {"prp_lxc1", "prp_lxc2", "prp_cmp"},
}


def kinds_of(one: Said) -> set[str]:
    tags = {tag.removeprefix("missing ") for tag in one.errors}
    return {kind for kind in KINDS if tags & TAGS[kind]} | ({ANY} if tags else set())


def passage(said: Sequence[Said], parser: Parser) -> Passage:
    sentences = parsed(said, parser)
    found = [kinds_of(said[token.word]) for sentence in sentences for token in sentence.tokens]
    targets = [[label in kinds for label in LABELS] for kinds in found]
    return Passage(grammar_cues(sentences), np.array(targets, float))


def passages(sentences: Iterable[list[Said]], parser: Parser) -> list[Passage]:
    runs = ([one for said in run for one in said] for run in batched(sentences, 12))
    return [passage(run, parser) for run in runs if any(one.kind is Kind.WORD for one in run)]


def is_held_out(interview: Interview) -> bool:
    """These training interviews choose the threshold."""
    return interview.id[-1] == "3"


def report(held_out: Sequence[Passage]) -> None:
    labeller = Labeller(FILE)
    chances = [labeller(one.cues) for one in held_out]
    best = np.concatenate([np.sum([one[kind] for kind in KINDS], axis=0) for one in chances])
    wrong = np.concatenate([one.targets for one in held_out]) > 0
    for least in (0.35, 0.4, 0.45, 0.5):
        precision, recall = (
            wrong[best > least, 0].mean(),
            (best > least)[wrong[:, 1:].any(1)].mean(),
        )
        print(f"Over {least}: precision {precision:.2f}, recall {recall:.2f}")


def main(folders: Folders) -> None:
    torch.manual_seed(0)
    chance, parser = random.Random(0), Parser()
    tagged = [one for one in interviews(folders, "error_tagged") if not one.is_dev]
    real, held_out = (
        passages((t.said for one in tagged if is_held_out(one) == held for t in one.turns), parser)
        for held in (False, True)
    )
    spoken = [tree for tree in map(Tree.cleaned, spoken_gum(folders, "train")) if tree.nodes]
    edited = trees(folders, "ewt-train") + trees(folders, "gum-train") + spoken
    made = passages((with_slips(tree, chance) for tree in edited + edited), parser)
    # Without correct English among them, anything unlike an interview would pass for an error.
    correct = passages(map(as_said, spoken), parser)[::2]
    network = Network((one.cues for one in made + 2 * real), LABELS, width=96, dropout=0.3)
    first, second = Stream(network, made + real), Stream(network, real + correct + made[::40])
    fit(network, lambda: first.loss(network, ROWS, LENGTH), FIRST_STEPS, rate=6e-3, decay=0.05)
    fit(network, lambda: second.loss(network, ROWS, LENGTH), SECOND_STEPS, rate=2e-3, decay=0.1)
    save(nn.Sequential(network, nn.Sigmoid()), network, FILE)
    report(held_out)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
