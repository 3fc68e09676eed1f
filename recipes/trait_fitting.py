"""Fitting a trait so that it follows the ratings, and not the microphone or the voice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.decomposition import PCA

from oracy.features import FEATURES
from oracy.scoring.head import Head, Term
from recipes.trait_material import Example

COMPONENTS = 500
INVARIANCE = 0.025  # the price of a difference between two takes of one sentence
TAKE_WEIGHTS = {"alone": 1.0, "degraded": 0.6, "revoiced": 0.6, "paused": 0.6, "native": 0.5}
NATIVE_RATING = 9.7  # LibriSpeech has no ratings, and anchors the top of each scale


@dataclass(frozen=True)
class Design:
    rating: str
    terms: Sequence[Term]  # each with the least weight that it may have, whatever its direction
    ridge: float  # on the states
    ignores_pauses: bool = False  # whether a rating still holds once pauses are spliced in


class States:
    """The directions in which pooled states vary, and how takes of a sentence differ in them."""

    def __init__(self, examples: Sequence[Example]) -> None:
        states = np.array([example.states for example in examples], float)
        self.centre, spread = states.mean(0), states.std(0)
        self.axes = (
            PCA(COMPONENTS, random_state=0).fit(states / spread).components_.T / spread[:, None]
        )
        self.scores = (states - self.centre) @ self.axes
        alone = {
            e.clip.id: row
            for e, row in zip(examples, self.scores, strict=True)
            if e.take == "alone"
        }
        moves = np.array(
            [
                row - alone[example.clip.id]
                for example, row in zip(examples, self.scores, strict=True)
                if example.take != "alone" and example.clip.id in alone
            ]
        )
        self.nuisance = moves.T @ moves / len(moves)


def rating_of(example: Example, design: Design) -> float:
    return 10 * float(example.clip.row.get(design.rating, NATIVE_RATING))


def fit(design: Design, examples: Sequence[Example], states: States) -> Head:
    """Least squares through the logistic curve, with every feature held to its direction."""
    signs = np.array([-1 if FEATURES[t.feature].better == "lower" else 1 for t in design.terms])
    raw = np.array([[term.value(e.features) for term in design.terms] for e in examples], float)
    centres, spreads = np.nanmean(raw, 0), np.nanstd(raw, 0) * signs
    # In this basis the two penalties together are a plain sum of squares.
    penalty = design.ridge * np.eye(COMPONENTS) + INVARIANCE * states.nuisance
    basis = np.linalg.inv(np.linalg.cholesky(penalty)).T
    known = 1 + len(design.terms)
    inputs = np.column_stack(
        [np.ones(len(raw)), np.nan_to_num((raw - centres) / spreads), states.scores @ basis]
    )
    targets = np.array([rating_of(example, design) / 100 for example in examples])
    weights = np.array(
        [TAKE_WEIGHTS[e.take] * (design.ignores_pauses or e.take != "paused") for e in examples]
    )
    weights /= weights.sum()

    def loss(solution: np.ndarray) -> tuple[float, np.ndarray]:
        guesses, shrunk = expit(inputs @ solution), solution * (np.arange(len(solution)) >= known)
        slopes = weights * (guesses - targets) * guesses * (1 - guesses)
        return weights @ (guesses - targets) ** 2 + shrunk @ shrunk, 2 * (slopes @ inputs + shrunk)

    least = [
        (abs(term.weight * spread), None)
        for term, spread in zip(design.terms, spreads, strict=True)
    ]
    bounds = [(None, None), *least, *[(None, None)] * COMPONENTS]
    options = {"ftol": 1e-13, "gtol": 1e-8}
    solution = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, options=options).x
    state_weights = states.axes @ basis @ solution[known:]
    terms = zip(design.terms, centres.tolist(), (solution[1:known] / spreads).tolist(), strict=True)
    return Head(
        [replace(term, centre=centre, weight=weight) for term, centre, weight in terms],
        state_weights.tolist(),
        float(solution[0] - state_weights @ states.centre),
    )
