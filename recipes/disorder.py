"""Train weights/disorder.onnx to find words that were shuffled or thrown in."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from more_itertools import batched
from torch import nn

from oracy.core.analysis import Analysis
from oracy.language.profile import DISORDER_FILE, MISPLACED, profile_cues
from recipes import cheats
from recipes.corpora import Folders
from recipes.hearings import read
from recipes.labellers import Network, Passage, Stream, save
from recipes.language_material import pieces
from recipes.networks import fit
from recipes.nict import Said
from recipes.treebanks import as_said, trees

STEPS, ROWS, LENGTH = 1800, 24, 64
BEGINNER_COPIES = 3
CHEATED, WORDS = 2400, 70  # pieces, and the words taken from each


def passage(analysis: Analysis, misplaced: Sequence[bool] | None = None) -> Passage:
    places = [token.word for sentence in analysis.sentences for token in sentence.tokens]
    targets = [[bool(misplaced and misplaced[at])] for at in places]
    return Passage(profile_cues(analysis), np.array(targets, float).reshape(-1, 1))


def cheated(honest: Sequence[Analysis], chance: random.Random) -> Iterator[Passage]:
    for analysis in chance.sample(honest, CHEATED):
        said = [Said(word.text, word.kind) for word in analysis.words[:WORDS]]
        cheat = chance.choice(
            [cheats.shuffled, cheats.rare_words_after, *2 * [cheats.rare_words_among]]
        )
        changed, own = cheat(said, chance), set(map(id, said))
        yield passage(read(changed), [id(one) not in own for one in changed])


def main(folders: Folders) -> None:
    torch.manual_seed(0)
    chance = random.Random(0)
    # Beginners say little, and are the likeliest to be taken for cheats.
    copies = (
        (p, BEGINNER_COPIES if p.level <= 3 else n % 2) for n, p in enumerate(pieces(folders))
    )
    honest = [piece.analysis for piece, count in copies for _ in range(count)]
    # Edited text shows that a rare word in its right place is no fault.
    edited = batched(trees(folders, "gum-train"), 6)
    honest += [read([one for tree in run for one in as_said(tree)]) for run in edited]
    passages = [*map(passage, honest), *cheated(honest, chance)]
    chance.shuffle(passages)
    network = Network((one.cues for one in passages), [MISPLACED], width=48, dropout=0.15)
    stream = Stream(network, passages)
    fit(network, lambda: stream.loss(network, ROWS, LENGTH), STEPS, rate=8e-3, decay=0.05)
    save(nn.Sequential(network, nn.Sigmoid()), network, DISORDER_FILE)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
