"""Training the networks that oracy.language.labeller runs."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from oracy.language.labeller import EDGE, MOST_CUES, Cues, encode
from recipes.networks import export

WORD_DROPOUT = 0.08  # of a word's first cue, so that unknown words are no surprise


@dataclass(frozen=True)
class Passage:
    cues: list[Cues]
    targets: np.ndarray  # a row for each word, and a column for each label; NaN where unknown


class Network(nn.Module):
    def __init__(
        self, passages: Iterable[list[Cues]], labels: Sequence[str], width: int, dropout: float
    ) -> None:
        super().__init__()
        counts = Counter(cue for words in passages for cues in words for cue in cues)
        known = [*EDGE, *sorted(cue for cue, count in counts.items() if count >= 4)]
        self.ids, self.labels = {cue: at for at, cue in enumerate(known, 1)}, labels
        self.table = nn.EmbeddingBag(len(known) + 1, width * 3 // 4, mode="sum", padding_idx=0)
        self.table.weight.data *= 0.15
        self.dropout = nn.Dropout(dropout)
        self.reader = nn.LSTM(width * 3 // 4, width, 2, batch_first=True, bidirectional=True)
        self.out = nn.Linear(2 * width, len(labels))

    def forward(self, cues: Tensor) -> Tensor:
        if not self.training:  # ONNX would write a bag as a loop
            return self.out(self.reader(nn.functional.embedding(cues, self.table.weight).sum(2))[0])
        cues = cues.clone()
        cues[..., 0] *= torch.rand(cues.shape[:2]) > WORD_DROPOUT
        words = self.dropout(self.table(cues.flatten(0, 1)).unflatten(0, cues.shape[:2]))
        with torch.autocast("cpu", torch.bfloat16):
            return self.out(self.dropout(self.reader(words)[0])).float()


def save(whole: nn.Module, network: Network, path: Path) -> None:
    """`whole` gives what the runtime is to read, from the cues and labels of `network`."""
    export(whole, {"cues": torch.zeros(1, 5, MOST_CUES, dtype=torch.int32)}, ["values"], path)
    model = onnx.load(path)
    notes = {"cues": json.dumps(list(network.ids)), "labels": json.dumps(list(network.labels))}
    onnx.helper.set_model_props(model, notes)
    onnx.save(model, path)


class Stream:
    """Passages end to end, from which rows of one length are drawn, so that none needs padding."""

    def __init__(self, network: Network, passages: Sequence[Passage]) -> None:
        unknown = np.full((1, len(network.labels)), np.nan)
        cues = [encode([EDGE, *passage.cues], network.ids) for passage in passages]
        targets = [part for passage in passages for part in (unknown, passage.targets)]
        self._cues = torch.from_numpy(np.concatenate(cues))
        self._targets = torch.from_numpy(np.concatenate(targets, dtype=np.float32))

    def loss(self, network: Network, rows: int, length: int) -> Tensor:
        """Each label is a yes or a no."""
        places = torch.randint(len(self._cues) - length, (rows, 1)) + torch.arange(length)
        targets = self._targets[places]
        known = ~targets.isnan()
        logits = network(self._cues[places])
        return nn.functional.binary_cross_entropy_with_logits(logits[known], targets[known])
