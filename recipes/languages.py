"""Train weights/languages.json: phone bigrams for ten languages, and the trees that judge."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from oracy.core.analysis import Analysis
from oracy.core.phones import CLASSES
from oracy.core.trees import Tree
from oracy.language.identity import FILE, PAPER, Identifier, judged_windows, measures, phones_of
from recipes.corpora import Folders
from recipes.foreign_material import ENGLISH, MODELLED, Sample, english, fleurs
from recipes.hearings import analyses

FOLDS, TREES, DEPTH = 5, 40, 5
SMOOTHING = 60  # pairs' worth of all languages together, in each row of a language's bigrams
# Theory's direction for each measure: 1 makes another language likelier, and 0 may do either.
DIRECTIONS = {"max_language": -1, "max_difference": -1, "average_difference": -1}
DIRECTIONS |= {"max_ratio": 1, "average_ratio": 1}


@dataclass(frozen=True)
class Heard:
    language: str
    analysis: Analysis


def heard(folders: Folders, samples: Sequence[Sample]) -> list[Heard]:
    found = analyses(folders, (sample.samples(folders) for sample in samples))
    return [Heard(sample.language, one) for sample, one in zip(samples, found, strict=True)]


def bigrams_of(material: Sequence[Heard]) -> np.ndarray:
    counts = np.zeros((len(MODELLED), len(CLASSES), len(CLASSES)))
    for one in (one for one in material if one.language in MODELLED):
        for phones in (phones_of(one.analysis, window) for window in one.analysis.windows):
            np.add.at(counts[MODELLED.index(one.language)], (phones[:-1], phones[1:]), 1)
    pooled = (counts / counts.sum(axis=(1, 2), keepdims=True)).sum(axis=0) + 1e-4
    counts += SMOOTHING * pooled / pooled.sum(axis=1, keepdims=True)
    return np.log(counts / counts.sum(axis=2, keepdims=True)).round(2)


def windows_of(material: Sequence[Heard], bigrams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each window's measures, and whether it is foreign."""
    pairs = [(one, window) for one in material for window in judged_windows(one.analysis)]
    values = [measures(one.analysis, window, bigrams) for one, window in pairs]
    return np.array(values, float), np.array([one.language != ENGLISH for one, _ in pairs])


def examples(material: Sequence[Heard]) -> tuple[np.ndarray, np.ndarray]:
    """No window is measured by bigrams that learnt from it."""
    parts = []
    for fold in range(FOLDS):
        others = [one for n, one in enumerate(material) if n % FOLDS != fold]
        parts.append(windows_of(material[fold::FOLDS], bigrams_of(others)))
    values, foreign = map(np.concatenate, zip(*parts, strict=True))
    return values, foreign


def training_material(folders: Folders) -> list[Heard]:
    return heard(folders, fleurs(folders, tested=False) + english(folders))


def main(folders: Folders) -> None:
    material = training_material(folders)
    values, foreign = examples(material)
    directions = [DIRECTIONS.get(name, 0) for name in PAPER]
    forest = RandomForestClassifier(
        TREES, max_depth=DEPTH, monotonic_cst=directions, oob_score=True, random_state=0
    ).fit(values[:, : len(PAPER)], foreign)
    joined = np.column_stack([forest.oob_decision_function_[:, 1], values[:, len(PAPER) :]])
    # The English bigrams learnt from sentences that recur, so the trees are trusted less.
    joint, spreads = LogisticRegression(C=0.5), joined.std(axis=0) * [2, 1, 1, 1, 1]
    chances = cross_val_predict(joint, joined / spreads, foreign, method="predict_proba")[:, 1]
    for least in (0.4, 0.5, 0.6, 0.7):
        caught, false = (chances[foreign] > least).mean(), (chances[~foreign] > least).mean()
        print(f"Out of fold, over {least}: {caught:.1%} caught, {false:.1%} of English flagged")
    weights = (joint.fit(joined / spreads, foreign).coef_[0] / spreads).tolist()
    trees = list(map(Tree.of, forest.estimators_))
    stored = Identifier(bigrams_of(material).tolist(), trees, weights, float(joint.intercept_[0]))
    FILE.write_bytes(msgspec.json.encode(stored) + b"\n")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
