"""The papers' studies, rerun on the data at hand. docs/papers.md sets the results beside theirs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
from statsmodels.formula.api import mixedlm

import oracy
from oracy.core.scale import Scale
from oracy.evaluation.agreement import agreement
from oracy.evaluation.correlations import feature_correlations
from oracy.evaluation.groups import means, numbered
from oracy.features import FEATURES
from oracy.learning.choices import Choices
from oracy.learning.kinds import KINDS
from oracy.learning.lesson import Lesson
from oracy.learning.likeness import with_likeness
from oracy.learning.table import Evidence, Table
from oracy.sheets.responses import response_sheet, responses_in_sheet
from recipes.corpora import Folders
from recipes.sheets import nict_sheet, speechocean_sheet

# These learnt from the same ratings, and are no part of any paper.
OURS = [
    "traits",
    "language_profile",
    "mean_phone_score",
    "mean_word_score",
    "mispronounced_word_share",
    "phone_match_share",
]
SPEECH = ["fluency", "structural events", "pronunciation", "rhythm", "prosody"]
SOURCES = {
    "text": ["verbatim text"],
    "text_without_disfluencies": ["text"],
    "speech": SPEECH,
    "text_and_speech": ["verbatim text", *SPEECH],
}
LEAST_FOR_A_UNIT = 15  # responses


def lesson_of(sheet: Path, rating: str, scale: Scale) -> Lesson:
    responses = responses_in_sheet(response_sheet(sheet))
    results = oracy.Scorer(no_filter=["too_short"]).score_many(responses)
    pairs = [
        (one, r)
        for one, r in zip(responses, results, strict=True)
        if r.status == "scored" and r.words
    ]
    table = Table.of([Evidence.of(result, one.prompt_name) for one, result in pairs])
    ratings = np.array([one.extras[rating] for one, _ in pairs], float)
    return Lesson(
        table, ratings, numbered([one.speaker for one, _ in pairs])[1], scale, Choices(exclude=OURS)
    )


def only(lesson: Lesson, groups: Sequence[str]) -> Lesson:
    return replace(lesson, choices=msgspec.structs.replace(lesson.choices, only=list(groups)))


def report(name: str, guesses: np.ndarray, dev: Lesson) -> None:
    own, speakers = dev.scale.trim(guesses), np.unique(dev.speakers, return_inverse=True)[1]
    for level, pair in {
        "response": (own, dev.ratings),
        "speaker": (means(own, speakers), means(dev.ratings, speakers)),
    }.items():
        print(
            f"{name}, by {level}:",
            "n {n}, r {r:.3f}, R2 {r2:.3f}, SMD {smd:+.3f}".format(**agreement(*pair, dev.scale)),
        )


def correlations(dev: Lesson) -> None:
    columns = dev.table.columns
    for row in feature_correlations(columns, dev.ratings, columns["word_count"]):
        alias = FEATURES[name].alias if (name := row["feature"]) in FEATURES else name
        if alias and np.isfinite(row["r"]):
            print(f"  {alias} {row['r']:.2f} ({row['r_given_length']:.2f})", end="")
    print()


def hybrid(train: Lesson, dev: Lesson) -> None:
    model = KINDS["linear"](train)
    shares = sorted(
        zip(
            np.divide(model.weights, sum(model.weights)),
            (s.feature for s in model.standards),
            strict=True,
        )
    )
    print("Hybrid:", ", ".join(f"{name} {share:.2f}" for share, name in reversed(shares)))
    report("Hybrid", model.predict(dev.table), dev)


def text_against_speech(train: Lesson, dev: Lesson, units: np.ndarray) -> None:
    """The paper's random factor is the question. For sentences, the speaker stands in."""
    rows = []
    for name, groups in SOURCES.items():
        guesses = dev.scale.trim(KINDS["svr"](only(train, groups)).predict(dev.table))
        report(name, guesses, dev)
        for unit in (
            unit for unit in np.unique(units) if (units == unit).sum() >= LEAST_FOR_A_UNIT
        ):
            error = np.square(guesses - dev.ratings)[units == unit].mean()
            rows.append({"model": name, "unit": unit, "r2": 1 - error / dev.ratings.var()})
    frame = pd.DataFrame(rows)
    fitted = mixedlm("r2 ~ C(model, Treatment('text'))", frame, groups=frame["unit"]).fit()
    for term in list(fitted.fe_params.index)[1:]:
        gain, p = fitted.params[term], fitted.pvalues[term]
        print(f"  R2 beside text, {term.partition('T.')[2][:-1]}: {gain:+.3f}, p = {p:.2g}")


def genetic(train: Lesson, dev: Lesson) -> None:
    for name, groups in {"The paper's 11": ["johnson2016"], "Genetic": ["suprasegmental"]}.items():
        model = KINDS["boosted"](only(train, groups))
        print(f"{name}:", ", ".join(sorted(model.inputs)))
        report(name, model.predict(dev.table), dev)


def main(folders: Folders) -> None:
    corpora = {
        "speechocean762": [
            lesson_of(speechocean_sheet(folders, s), "total", Scale(0, 10))
            for s in ("train", "dev")
        ],
        "NICT": [
            lesson_of(nict_sheet(folders, dev=dev), "human_score", Scale(1, 9))
            for dev in (False, True)
        ],
    }
    for name, (train, dev) in corpora.items():
        print(f"\n{name}")
        train, likeness = with_likeness(train)
        dev = replace(dev, table=likeness.added_to(dev.table))
        correlations(dev)
        hybrid(train, dev)
        text_against_speech(train, dev, dev.table.prompts if name == "NICT" else dev.speakers)
        if train.table.has_states:
            genetic(train, dev)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
