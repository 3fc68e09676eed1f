"""Train weights/profile.* and weights/language_use.json on NICT's interviews."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np
import torch
from scipy.optimize import least_squares

from oracy.core.analysis import Analysis
from oracy.features import FEATURES
from oracy.language.profile import BAG_FILE, NETWORKS_FILE, Profiler, profile_cues
from oracy.scoring.default import LANGUAGE_FILE, LEAST_WORDS, SHARES, Part
from oracy.scoring.head import Head, Term
from recipes import profile
from recipes.corpora import Folders
from recipes.hearings import read
from recipes.labellers import Network
from recipes.language_material import SEVERITIES, pieces
from recipes.mishearing import misheard
from recipes.nict import Answer, task_responses

# Each of two members never sees some interviews, and half of the prompts. The head is fitted on
# what they make of those interviews, and the prompts show how the trait travels to new topics.
UNSEEN = [
    ("38", "room 2,ski 2,classroom 2,department store 4,zoo 4,movie 4,car accident 4".split(",")),
    ("49", "restaurant 2,neighborhood 2,stray cat 4,restaurant 4,grocery store 4".split(",")),
]
FULL_MEMBERS = 4
PROFILE = "language_profile"
# Length counts only within the limits that NICT's answers show.
LENGTH = Term("common_type_count", 10, 110, log_offset=0)
# The profile leans towards level 4, where most speakers are, so each stretch has its own slope.
FITTED = [*(Term(PROFILE, low, high) for low, high in pairwise([0, 3, 4.5, 6, 11])), LENGTH]
LEAST_WEIGHT = 0.15
# Set by judgement: an answer said twice, or one word in ten thrown in, costs about a level.
PENALTIES = [
    Term("repeated_passage_share", 0.1, 1, centre=0.1, weight=-1.0),
    Term("misplaced_word_share", 0.01, 0.3, centre=0.01, weight=-4.0),
]


def member_files(folders: Folders, n: int) -> tuple[Path, Path]:
    return folders.work / f"profile-{n}.onnx", folders.work / f"profile-{n}.json"


def member(folders: Folders, texts: Sequence[profile.Text], n: int) -> Network:
    torch.manual_seed(n)
    np.random.seed(n)
    endings, prompts = UNSEEN[n] if n < len(UNSEEN) else ("", [])
    seen = [one for one in texts if one.speaker[-1] not in endings and one.prompt not in prompts]
    network = profile.train(profile.untrained(texts), seen)
    if endings:
        profile.write([network], profile.fit_bag(seen), *member_files(folders, n))
    return network


def inputs(profiler: Profiler, analysis: Analysis) -> dict[str, float | None]:
    """The head's features, with the profile of a member in place of the shipped one."""
    others = {t.feature: FEATURES[t.feature](analysis) for t in [LENGTH, *PENALTIES]}
    return {PROFILE: profiler(profile_cues(analysis)), **others}


def held_out(folders: Folders, answers: Sequence[Answer]) -> list[tuple[dict, float]]:
    chance, found = random.Random(0), []
    for n, (endings, _) in enumerate(UNSEEN):
        profiler = Profiler(*member_files(folders, n))
        for answer in (one for one in answers if one.interview[-1] in endings):
            analysis = read(misheard(answer.said, chance.choice(SEVERITIES), chance))
            if len(analysis.fluent_words) >= LEAST_WORDS:
                found.append((inputs(profiler, analysis), 10 * answer.level))
    return found


def fit_head(examples: Sequence[tuple[dict, float]]) -> Part:
    centres = [float(np.mean([term.value(f) for f, _ in examples])) for term in FITTED]

    def head(solution: np.ndarray) -> Head:
        bias, *weights = solution.tolist()
        fitted = zip(FITTED, centres, weights, strict=True)
        return Head([*(replace(t, centre=c, weight=w) for t, c, w in fitted), *PENALTIES], [], bias)

    def errors(solution: np.ndarray) -> np.ndarray:
        own = head(solution)
        return np.array([own(np.zeros(0), features) - level for features, level in examples])

    least = [-np.inf, *[LEAST_WEIGHT] * len(FITTED)]
    solution = least_squares(errors, np.full(1 + len(FITTED), 0.3), bounds=(least, np.inf)).x
    margin = SHARES["language_use"] * float(np.percentile(np.abs(errors(solution)), 90))
    levels = np.array([level for _, level in examples])
    print(f"Held out: r = {np.corrcoef(errors(solution) + levels, levels)[0, 1]:.3f}", solution)
    return Part({"language_use": head(solution)}, round(margin, 1))


def main(folders: Folders) -> None:
    texts = profile.texts_of(pieces(folders))
    members = [
        folders.remember(f"profile-{n}", lambda n=n: member(folders, texts, n))
        for n in range(len(UNSEEN) + FULL_MEMBERS)
    ]
    profile.write(members, profile.fit_bag(texts), NETWORKS_FILE, BAG_FILE)
    part = fit_head(held_out(folders, task_responses(folders)))
    LANGUAGE_FILE.write_bytes(msgspec.json.encode(part) + b"\n")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
