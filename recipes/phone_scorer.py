"""The network that scores phones and words, and how it learns."""

import numpy as np
import torch
from sklearn.decomposition import PCA
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as surprise

from oracy.core.phones import CLASSES, SILENCE, VOWELS
from recipes.networks import fit
from recipes.phone_ratings import MISPRONOUNCED_BELOW

# More of the states than this, and the network learns the training speakers by heart.
COMPONENTS = 64
HIDDEN, REACH = 96, 12  # the reach, in phones to each side, is about a sentence
BATCH, CROP, STEPS = 16, 64, 700
# Outright substitutions are rare in the ratings, so a few are made by changing the phone expected.
SWAPPED_SHARE, SWAPPED_PHONE, SWAPPED_WORD = 0.01, 0.2, 0.4
OWN = 2 * len(CLASSES)  # the evidence from here on is about the expected phone

Batch = dict[str, Tensor]


class Member(nn.Module):
    """Gives three logits for each phone: its score, its word's score, and its word's flag."""

    def __init__(self, evidence: Tensor) -> None:
        super().__init__()
        self.centre, self.spread = evidence.mean(0), evidence.std(0) + 1e-3
        self.spread[OWN:] /= 3
        self.sound = nn.Sequential(nn.Dropout(0.25), nn.Linear(COMPONENTS, HIDDEN))
        self.expected = nn.Embedding(len(CLASSES), 2 * HIDDEN)
        self.evidence = nn.Linear(evidence.shape[1], HIDDEN)
        self.mix = nn.Sequential(
            nn.GELU(), nn.Dropout(0.25), nn.Linear(2 * HIDDEN, HIDDEN), nn.GELU()
        )
        self.near = nn.Conv1d(HIDDEN, HIDDEN, 5, padding=2)
        self.around = nn.AvgPool1d(2 * REACH + 1, 1, REACH, count_include_pad=False)
        self.far = nn.Conv1d(HIDDEN, HIDDEN, 1)
        self.judge = nn.Sequential(nn.GELU(), nn.Dropout(0.25), nn.Linear(HIDDEN, 3))
        nn.init.normal_(self.expected.weight, std=0.3)

    def forward(self, sound: Tensor, expected: Tensor, evidence: Tensor) -> Tensor:
        heard = [self.sound(sound), self.evidence((evidence - self.centre) / self.spread)]
        own = self.mix(torch.cat(heard, -1) + self.expected(expected)).transpose(1, 2)
        return self.judge((own + self.near(own) + self.far(self.around(own))).transpose(1, 2))


class Committee(nn.Module):
    def __init__(self, squeeze: nn.Linear, members: list[Member]) -> None:
        super().__init__()
        self.squeeze, self.members = squeeze, nn.ModuleList(members)
        self.threshold = 0.0  # of the flag

    def forward(self, states: Tensor, expected: Tensor, evidence: Tensor) -> Tensor:
        sound = self.squeeze(states)
        logits = sum(member(sound, expected, evidence) for member in self.members) / len(
            self.members
        )
        return torch.cat([logits[..., :2].sigmoid(), logits[..., 2:] - self.threshold], -1)


def squeezer(states: np.ndarray) -> nn.Linear:
    """The principal components of the standardised states, half whitened."""
    centre, spread = states.mean(0), states.std(0)
    found = PCA(COMPONENTS, random_state=0).fit((states - centre) / spread)
    deviations = np.sqrt(found.explained_variance_)
    weight = found.components_ / np.sqrt(deviations * deviations.mean())[:, None] / spread
    layer = nn.Linear(states.shape[1], COMPONENTS).requires_grad_(False)
    layer.weight[:], layer.bias[:] = torch.from_numpy(weight), torch.from_numpy(-weight @ centre)
    return layer


def train(rated: Batch, rows: Tensor, seed: int) -> Member:
    torch.manual_seed(seed)
    member = Member(rated["evidence"][rows])

    def loss() -> Tensor:
        crops = rows[torch.randint(len(rows) - CROP, (BATCH, 1)) + torch.arange(CROP)]
        batch = _with_swaps({name: values[crops] for name, values in rated.items()})
        with torch.autocast("cpu", torch.bfloat16):
            logits = member(batch["sound"], batch["expected"], batch["evidence"])
        phone, word, flag = logits.float().unbind(-1)
        known, wrong = ~batch["phone"].isnan(), (batch["word"] < MISPRONOUNCED_BELOW).float()
        return (
            surprise(phone[known], batch["phone"][known])
            + surprise(word, batch["word"], 1.5 * batch["share"])
            + surprise(flag, wrong, 0.5 * batch["share"])
        )

    fit(member, loss, STEPS, rate=2e-3, decay=0.3)
    return member


def _with_swaps(batch: Batch) -> Batch:
    expected, evidence = batch["expected"], batch["evidence"]
    vowels = torch.randint_like(expected, len(VOWELS))
    other = torch.where(
        expected < len(VOWELS), vowels, torch.randint_like(expected, len(VOWELS), SILENCE)
    )
    swapped = (
        (torch.rand(expected.shape) < SWAPPED_SHARE) & (batch["phone"] > 0.9) & (other != expected)
    )
    expected[swapped], batch["phone"][swapped] = other[swapped], SWAPPED_PHONE
    batch["word"][swapped] = SWAPPED_WORD
    columns = torch.stack([expected, expected + len(CLASSES)], -1)
    evidence[..., OWN : OWN + 2] = evidence.gather(-1, columns)
    return batch
