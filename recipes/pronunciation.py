"""Train weights/pronunciation.onnx: the scores of phones and words, and the flag on a word.

Each fold's network is kept in the work folder, so that the traits learn from scores that are as
uncertain as a new speaker's.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as surprise

from oracy.core.files import WEIGHTS
from oracy.core.phones import CLASSES
from oracy.speech.align import align
from oracy.speech.assessment import phone_inputs
from oracy.speech.text import slots_of_text
from recipes.corpora import FOLDS, Folders, fold_of
from recipes.listening import over_plans, sentences
from recipes.networks import export, fit
from recipes.phone_ratings import MISPRONOUNCED_BELOW, phone_ratings, word_ratings
from recipes.plans import learner_plans, native_sample
from recipes.takes import Plan, seeded

HIDDEN, REACH = 96, 12  # the reach, in phones to each side, is about a sentence
BATCH, CROP, STEPS = 16, 96, 1200
FLAG_PRECISION = 0.75
INPUTS = ("states", "expected", "evidence")


@dataclass(frozen=True)
class Rated:
    """Arrays with a row for each phone, sentence after sentence, speaker after speaker."""

    arrays: dict[str, np.ndarray]

    @classmethod
    def join(cls, parts: list[dict[str, np.ndarray]]) -> "Rated":
        return cls({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})

    def tensors(self, rows: np.ndarray) -> dict[str, Tensor]:
        picked = {name: torch.from_numpy(array[rows]) for name, array in self.arrays.items()}
        return picked | {"states": picked["states"].float()}


class PhoneScorer(nn.Module):
    def __init__(self, states: int, evidence: int) -> None:
        super().__init__()
        self.sound = nn.Sequential(nn.Dropout(0.2), nn.Linear(states, HIDDEN))
        self.expected = nn.Embedding(len(CLASSES), 2 * HIDDEN)
        self.evidence = nn.Linear(evidence, HIDDEN)
        self.mix = nn.Sequential(
            nn.GELU(), nn.Dropout(0.2), nn.Linear(2 * HIDDEN, HIDDEN), nn.GELU()
        )
        self.near = nn.Conv1d(HIDDEN, HIDDEN, 5, padding=2)
        self.around = nn.AvgPool1d(2 * REACH + 1, 1, REACH, count_include_pad=False)
        self.far = nn.Linear(HIDDEN, HIDDEN)
        self.judge = nn.Sequential(nn.GELU(), nn.Dropout(0.2), nn.Linear(HIDDEN, 3))
        nn.init.normal_(self.expected.weight, std=0.3)

    def logits(self, states: Tensor, expected: Tensor, evidence: Tensor) -> Tensor:
        heard = torch.cat([self.sound(states), self.evidence(evidence / 4)], -1)
        own = self.mix(heard + self.expected(expected))
        return self.judge(
            own
            + self.near(own.transpose(1, 2)).transpose(1, 2)
            + self.far(self.around(own.transpose(1, 2)).transpose(1, 2))
        )

    def forward(self, states: Tensor, expected: Tensor, evidence: Tensor) -> Tensor:
        logits = self.logits(states, expected, evidence)
        return torch.cat([logits[..., :2].sigmoid(), logits[..., 2:]], -1)


def rated_phones(plan: Plan, folders: Folders) -> list[dict[str, np.ndarray]]:
    found = []
    for sentence in sentences(plan, folders):
        clip, slots = sentence.clip, slots_of_text(sentence.clip.row["read_text"])
        words = align(slots, sentence.hearing.aligner).words
        symbols = [sound.symbol for word in words for sound in word.sounds]
        if "accuracy" in clip.row:
            of_word, of_phone = word_ratings(clip, folders), phone_ratings(clip, folders, symbols)
        else:  # a native speaker is right by definition
            of_word, of_phone = [1.0] * len(slots), np.ones(len(symbols), np.float32)
        if len(of_word) == len(slots):
            inputs = phone_inputs(words, sentence.hearing)
            each = [word for word in words for _ in word.sounds]
            found.append(
                inputs
                | {
                    "states": inputs["states"].astype(np.float16),
                    "phone": of_phone,
                    "word": np.array([of_word[word.slot] for word in each], np.float32),
                    "share": np.array([1 / len(word.sounds) for word in each], np.float32),
                    "first": np.array([at == 0 for w in words for at in range(len(w.sounds))]),
                    "fold": np.full(len(each), fold_of(clip)),
                    "alone": np.full(len(each), len(plan.clips) == 1),
                }
            )
    return found


def train(rated: Rated, rows: np.ndarray) -> PhoneScorer:
    torch.manual_seed(0)
    random = seeded("phones")
    scorer = PhoneScorer(*(rated.arrays[name].shape[1] for name in ("states", "evidence")))

    def loss() -> Tensor:
        starts = random.integers(len(rows) - CROP, size=(BATCH, 1))
        batch = rated.tensors(rows[starts + np.arange(CROP)])
        with torch.autocast("cpu", torch.bfloat16):
            phone, word, flag = scorer.logits(*(batch[name] for name in INPUTS)).float().unbind(-1)
        known, wrong = ~batch["phone"].isnan(), (batch["word"] < MISPRONOUNCED_BELOW).float()
        return (
            surprise(phone[known], batch["phone"][known])
            + surprise(word, batch["word"], 3 * batch["share"])
            + surprise(flag, wrong, batch["share"])
        )

    fit(scorer, loss, STEPS, rate=2e-3, decay=0.3)
    return scorer


@torch.no_grad()
def verdicts(scorer: PhoneScorer, rated: Rated, rows: np.ndarray) -> np.ndarray:
    batch = rated.tensors(rows[None])
    return scorer(*(batch[name] for name in INPUTS))[0].numpy()


def flag_threshold(votes: np.ndarray, wrong: np.ndarray) -> float:
    """The lowest at which enough of the flags are right."""
    order = np.argsort(-votes)
    precision = np.cumsum(wrong[order]) / np.arange(1, len(order) + 1)
    last = np.flatnonzero(precision >= FLAG_PRECISION)[-1]
    print(f"flags, out of fold: recall {wrong[order[: last + 1]].sum() / wrong.sum():.2f}")
    return float(votes[order[last]])


def fold_weights(folders: Folders, fold: int) -> Path:
    return folders.work / f"pronunciation-{fold}.onnx"


def material(folders: Folders) -> Rated:
    learners = [plan for plans in learner_plans(folders).values() for plan in plans]
    return Rated.join(over_plans(rated_phones, learners + native_sample(folders), folders))


def main(folders: Folders) -> None:
    rated = material(folders)
    folds, alone = rated.arrays["fold"], rated.arrays["alone"]
    scorers = [train(rated, np.flatnonzero(folds != fold)) for fold in range(FOLDS + 1)]
    held_out = np.zeros((len(folds), 3))
    for fold in range(FOLDS):
        rows = np.flatnonzero(alone & (folds == fold))
        held_out[rows] = verdicts(scorers[fold], rated, rows)
    phone, word, share, first = (
        rated.arrays[n][alone] for n in ("phone", "word", "share", "first")
    )
    known = ~np.isnan(phone)
    print(
        f"phones, out of fold: r = {np.corrcoef(held_out[alone][known, 0], phone[known])[0, 1]:.3f}"
    )
    votes = np.add.reduceat(held_out[alone, 2] * share, np.flatnonzero(first))
    threshold = flag_threshold(votes, word[first] < MISPRONOUNCED_BELOW)
    example = rated.tensors(np.arange(CROP)[None])
    paths = [
        *(fold_weights(folders, fold) for fold in range(FOLDS)),
        WEIGHTS / "pronunciation.onnx",
    ]
    for scorer, path in zip(scorers, paths, strict=True):
        scorer.judge[-1].bias.data[2] -= threshold
        export(scorer, {name: example[name] for name in INPUTS}, ["verdicts"], path)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
