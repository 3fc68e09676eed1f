"""Train weights/traits.json: pronunciation, fluency and prosody, with no reference text."""

from dataclasses import replace

import msgspec
import numpy as np
from scipy.optimize import fsolve
from scipy.special import expit, logit

from oracy.scoring.default import DELIVERY_FILE, SHARES, Part
from oracy.scoring.head import Head, Term
from recipes.corpora import ADULT_AGE, FOLDS, RATING_OF, Folders, fold_of
from recipes.trait_fitting import Design, States, fit, rating_of
from recipes.trait_material import Example, examples

# No term grows with length. Read sentences hold few fillers or repetitions and their raters barely
# heard pitch, so a least weight, set by judgement, keeps each of those in its trait.
DESIGNS = {
    "pronunciation": Design(
        RATING_OF["pronunciation"],
        [
            Term("mean_word_score", 30, 99.5, log_offset=-101),
            Term("acoustic_score", -90, -8, log_offset=-5),
            Term("recogniser_confidence", 0.2, 1),
        ],
        ridge=0.11,
        ignores_pauses=True,
    ),
    "fluency": Design(
        RATING_OF["fluency"],
        [
            Term("phonation_time_ratio", 0.15, 1),
            Term("syllable_rate", 0.4, 5, log_offset=0, weight=0.3),
            Term("long_pauses_per_word", 0, 1, log_offset=0.2, weight=0.05),
            Term("fillers_per_word", 0, 0.3, weight=0.9),
            Term("repetitions_per_word", 0, 0.3, weight=0.6),
        ],
        ridge=0.16,
    ),
    "prosody": Design(
        RATING_OF["prosody"],
        [
            Term("pitch_range", 0.5, 10, log_offset=1, weight=0.25),
            Term("pitch_movement", 0, 3, log_offset=0.5, weight=0.1),
            Term("stress_contrast", -5, 8, weight=0.004),
            Term("mean_stress_interval", 0.4, 3, log_offset=0, weight=0.1),
            Term("stress_interval_deviation", 0.1, 2, log_offset=0.1),
            Term("vowel_duration_shift", 0.03, 0.25, log_offset=0),
        ],
        ridge=0.11,
    ),
}


def fit_all(material: list[Example]) -> dict[str, Head]:
    states = States(material)
    return {trait: fit(design, material, states) for trait, design in DESIGNS.items()}


def stretch(guesses: np.ndarray, ratings: np.ndarray) -> tuple[float, float]:
    """The slope and shift, before the curve, that give the scores the raters' mean and spread.

    Least squares draws everyone towards the middle, which marks down any group that does well.
    """

    def gaps(line: np.ndarray) -> list[float]:
        scores = 100 * expit(line[0] * logit(guesses / 100) + line[1])
        return [scores.mean() - ratings.mean(), scores.std() - ratings.std()]

    slope, shift = fsolve(gaps, [1, 0]).tolist()
    return slope, shift


def stretched(head: Head, slope: float, shift: float) -> Head:
    terms = [replace(term, weight=slope * term.weight) for term in head.terms]
    weights = [float(f"{slope * weight:.6g}") for weight in head.state_weights]
    return Head(terms, weights, slope * head.bias + shift)


def main(folders: Folders) -> None:
    material = folders.remember("trait-examples", lambda: examples(folders))
    by_fold = [fit_all([e for e in material if fold_of(e.clip) != fold]) for fold in range(FOLDS)]
    heads, errors = fit_all(material), []
    alone = [example for example in material if example.take == "alone"]
    children = np.array([int(example.clip.row["age"]) < ADULT_AGE for example in alone])
    for trait, design in DESIGNS.items():
        ratings = np.array([rating_of(example, design) for example in alone])
        guesses = np.array([by_fold[fold_of(e.clip)][trait](e.states, e.features) for e in alone])
        slope, shift = stretch(guesses, ratings)
        heads[trait] = stretched(heads[trait], slope, shift)
        scores = 100 * expit(slope * logit(guesses / 100) + shift)
        errors.append(scores - ratings)
        r, bias = np.corrcoef(scores, ratings)[0, 1], errors[-1][children].mean() / ratings.std()
        print(f"{trait}, out of fold: r = {r:.3f}, children's mean residual {bias:+.2f} SD")
    margin = np.percentile(np.abs(np.dot([SHARES[trait] for trait in DESIGNS], errors)), 90)
    DELIVERY_FILE.write_bytes(msgspec.json.encode(Part(heads, round(float(margin), 1))) + b"\n")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
