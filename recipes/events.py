"""Train weights/events.onnx: abandoned words, interruption points and the ends of clauses."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from more_itertools import batched
from torch import nn

from oracy.core.files import WEIGHTS
from oracy.core.words import Kind
from oracy.language.events import LABELS, event_cues
from oracy.language.parser import Parser
from recipes.corpora import Folders
from recipes.labellers import Network, Passage, Stream, save
from recipes.mishearing import misheard
from recipes.networks import fit
from recipes.nict import Said, as_words, interviews, parsed, sentence_ends
from recipes.treebanks import as_said, spoken_gum, trees

STEPS, ROWS, LENGTH = 6000, 24, 64
SEVERITIES = (0, 0, 0.3, 1.0)  # of mishearing
TURNS, SENTENCES = 5, 8  # in a passage
SPOKEN_COPIES = 2


def passage(said: Sequence[Said], parser: Parser, *, pauses: bool) -> Passage:
    ends = sentence_ends(said)
    spoken = {at: one for at, one in enumerate(said) if one.kind is not Kind.FILLER}
    targets = [
        (0, 0, at in ends, one.ends_clause)
        if one.kind is Kind.WORD
        else (1, one.interrupted, np.nan, np.nan)
        for at, one in spoken.items()
    ]
    tags = parser.tag([one.text for one in spoken.values()])
    cues = event_cues(as_words(said, pauses=pauses), tags)
    return Passage(cues, np.array(targets, float).reshape(-1, len(LABELS)))


def with_clauses(said: Sequence[Said], parser: Parser) -> list[Said]:
    """NICT has no clause tags, so these are the parser's, within the transcribers' sentences."""
    ends = {at for sentence in parsed(said, parser) for at in sentence.clause_ends}
    return [replace(one, ends_clause=at in ends) for at, one in enumerate(said)]


def texts(folders: Folders, parser: Parser, chance: random.Random) -> Iterator[list[Said]]:
    for interview in interviews(folders, "learner"):
        for turns in batched(interview.turns, TURNS) if not interview.is_dev else ():
            said = with_clauses([one for turn in turns for one in turn.said], parser)
            yield misheard(said, chance.choice(SEVERITIES), chance)
    # Edited text teaches what is no stumble, on topics that the interviews lack.
    edited = trees(folders, "ewt-train") + trees(folders, "gum-train")
    for run in batched(edited + SPOKEN_COPIES * spoken_gum(folders, "train"), SENTENCES):
        yield [one for tree in run for one in as_said(tree)]


def main(folders: Folders) -> None:
    torch.manual_seed(0)
    chance, parser = random.Random(0), Parser()
    passages = [
        passage(s, parser, pauses=chance.random() < 0.5) for s in texts(folders, parser, chance)
    ]
    chance.shuffle(passages)
    network = Network((one.cues for one in passages), LABELS, width=128, dropout=0.25)
    stream = Stream(network, passages)
    fit(network, lambda: stream.loss(network, ROWS, LENGTH), STEPS, rate=5e-3, decay=0.05)
    save(nn.Sequential(network, nn.Sigmoid()), network, WEIGHTS / "events.onnx")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
