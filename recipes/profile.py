"""The networks and the ridge that read a level from a response's wording."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from torch import Tensor, nn

from oracy.core.words import Kind
from oracy.language.labeller import EDGE, Cues, encode
from oracy.language.profile import LEVEL, Bag, profile_cues, terms_of
from recipes.labellers import Network, save
from recipes.language_material import Piece
from recipes.networks import fit

STEPS, ROWS, LENGTHS = 1700, 24, (48, 112)
WIDTH, DROPOUT = 64, 0.15
MIDDLE, SPREAD = 5.0, 2.0  # levels
TIDIED_SHARE = 0.08  # of the pieces, which lose every stumble as a typed transcript may
SHORTEST_FOR_THE_BAG, FULL_WEIGHT = 25, 150  # tokens


@dataclass(frozen=True)
class Text:
    speaker: str
    prompt: str
    level: float
    cues: list[Cues]


class Committee(nn.Module):
    def __init__(self, members: Sequence[Network]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, cues: Tensor) -> Tensor:
        return MIDDLE + SPREAD * torch.stack([member(cues) for member in self.members]).mean(0)


def texts_of(pieces: Iterable[Piece]) -> list[Text]:
    chance, found = random.Random(0), []
    for piece in pieces:
        analysis = piece.analysis
        if chance.random() < TIDIED_SHARE:
            tidy = (replace(word, kind=Kind.WORD, interrupted=False) for word in analysis.words)
            analysis = replace(analysis, words=tuple(tidy))
        found.append(Text(piece.speaker, piece.prompt, piece.level, profile_cues(analysis)))
    return found


def untrained(texts: Sequence[Text]) -> Network:
    return Network((text.cues for text in texts), [LEVEL], WIDTH, DROPOUT)


def train(network: Network, texts: Sequence[Text]) -> Network:
    """Each speaker is drawn as often, and each run is as long, however much they said."""
    own = defaultdict(list)
    for text in texts:
        own[text.speaker, text.level] += [EDGE, *text.cues]
    rings = [encode(cues, network.ids) for cues in own.values()]
    levels = torch.tensor([float(level) for _, level in own])

    def loss() -> Tensor:
        rows, places = torch.randint(len(rings), (ROWS,)), np.arange(np.random.randint(*LENGTHS))
        runs = [rings[r].take(places + np.random.randint(10**6), 0, mode="wrap") for r in rows]
        guesses = MIDDLE + SPREAD * network(torch.from_numpy(np.stack(runs))).mean((1, 2))
        return nn.functional.mse_loss(guesses, levels[rows])

    fit(network, loss, STEPS, rate=5e-3, decay=0.1)
    return network


def fit_bag(texts: Sequence[Text]) -> Bag:
    long = [text for text in texts if len(text.cues) > SHORTEST_FOR_THE_BAG]
    vectors = TfidfVectorizer(analyzer=terms_of, sublinear_tf=True, min_df=8)
    weights = [min(len(text.cues), FULL_WEIGHT) / 100 for text in long]
    ridge = Ridge(0.7).fit(
        vectors.fit_transform(t.cues for t in long), [t.level for t in long], weights
    )
    numbers = zip(vectors.idf_.round(2).tolist(), ridge.coef_.round(3).tolist(), strict=True)
    return Bag(
        float(ridge.intercept_),
        dict(zip(vectors.get_feature_names_out().tolist(), numbers, strict=True)),
    )


def write(members: Sequence[Network], bag: Bag, networks_file: Path, bag_file: Path) -> None:
    save(Committee(members), members[0], networks_file)
    bag_file.write_bytes(msgspec.json.encode(bag) + b"\n")
