"""Train weights/pronunciation.onnx: the scores of phones and words, and the flag on a word.

Each fold's network is kept in the work folder, so that the traits learn from scores that are as
uncertain as a new speaker's.
"""

import numpy as np
import torch
from joblib import Parallel, delayed
from more_itertools import chunked

from oracy.core.files import WEIGHTS
from oracy.speech.align import align
from oracy.speech.assessment import phone_inputs
from oracy.speech.text import slots_of_text
from recipes.corpora import FOLDS, Folders, fold_of
from recipes.listening import over_plans, sentences
from recipes.networks import export
from recipes.phone_ratings import MISPRONOUNCED_BELOW, phone_ratings, word_ratings
from recipes.phone_scorer import Committee, squeezer, train
from recipes.plans import learner_plans, native_sample
from recipes.remembering import fold_weights
from recipes.takes import Plan

MEMBERS = 3
FLAG_PRECISION = 0.75
INPUTS = ("states", "expected", "evidence")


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


def flag_threshold(votes: np.ndarray, wrong: np.ndarray) -> float:
    """The lowest at which enough of the flags are right."""
    order = np.argsort(-votes)
    precision = np.cumsum(wrong[order]) / np.arange(1, len(order) + 1)
    last = np.flatnonzero(precision >= FLAG_PRECISION)[-1]
    print(f"flags, out of fold: recall {wrong[order[: last + 1]].sum() / wrong.sum():.2f}")
    return float(votes[order[last]])


def material(folders: Folders) -> dict[str, np.ndarray]:
    """Arrays with a row for each phone, sentence after sentence, speaker after speaker."""
    learners = [plan for plans in learner_plans(folders).values() for plan in plans]
    parts = over_plans(rated_phones, learners + native_sample(folders), folders)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def committees(rated: dict[str, np.ndarray]) -> list[Committee]:
    """One without each fold, and then one that learns from all."""
    squeeze = squeezer(rated["states"][::8].astype(np.float32))
    tensors = {name: torch.from_numpy(array) for name, array in rated.items()}
    tensors["sound"] = torch.cat(
        [squeeze(part.float()) for part in tensors.pop("states").split(9999)]
    )
    members = Parallel(n_jobs=-1)(
        delayed(train)(tensors, torch.where(tensors["fold"] != fold)[0], seed)
        for fold in range(FOLDS + 1)
        for seed in range(MEMBERS)
    )
    return [Committee(squeeze, own) for own in chunked(members, MEMBERS)]


def inputs_of(rated: dict[str, np.ndarray], rows: np.ndarray) -> dict[str, torch.Tensor]:
    inputs = {name: torch.from_numpy(rated[name][rows][None]) for name in INPUTS}
    return inputs | {"states": inputs["states"].float()}


def main(folders: Folders) -> None:
    rated = folders.remember("rated-phones", lambda: material(folders))
    scorers, alone = committees(rated), rated["alone"]
    held_out = np.zeros((len(alone), 3))
    for fold in range(FOLDS):
        rows = alone & (rated["fold"] == fold)
        held_out[rows] = scorers[fold](**inputs_of(rated, rows))[0].detach().numpy()
    known = alone & ~np.isnan(rated["phone"])
    r = np.corrcoef(held_out[known, 0], rated["phone"][known])[0, 1]
    print(f"phones, out of fold: r = {r:.3f}")
    word, share, first = (rated[name][alone] for name in ("word", "share", "first"))
    votes = np.add.reduceat(held_out[alone, 2] * share, np.flatnonzero(first))
    threshold = flag_threshold(votes, word[first] < MISPRONOUNCED_BELOW)
    paths = [
        *(fold_weights(folders, fold) for fold in range(FOLDS)),
        WEIGHTS / "pronunciation.onnx",
    ]
    for scorer, path in zip(scorers, paths, strict=True):
        scorer.threshold = threshold
        export(scorer, inputs_of(rated, np.arange(50)), ["verdicts"], path)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
