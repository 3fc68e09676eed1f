"""How well `language_use` follows the level of NICT's `dev` interviews, and resists cheating."""

import random
import time
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import roc_auc_score

from oracy import Scorer
from oracy.core.analysis import Analysis
from oracy.core.words import Kind
from oracy.features import measure
from oracy.language.profile import Profiler
from oracy.scoring.default import DefaultModel
from recipes.cheats import CHEATS
from recipes.corpora import Folders
from recipes.hearings import read
from recipes.language_use import UNSEEN, inputs, member_files
from recipes.mishearing import misheard
from recipes.nict import Answer, Said, interviews, task_responses, written

MODEL = DefaultModel.load()
HEAD = MODEL.language.heads["language_use"]


def trait(analysis: Analysis) -> float:
    """NaN where the response is too short."""
    return MODEL.traits(analysis, measure(analysis))["language_use"] or np.nan


def correlation(ours: Sequence[float], levels: Sequence[float]) -> str:
    pairs = np.array([ours, levels])[:, np.isfinite(ours)]
    return f"r = {np.corrcoef(pairs)[0, 1]:.3f} (n {pairs.shape[1]})"


def beyond_the_prompt(answers: Sequence[Answer], ours: np.ndarray) -> None:
    """The baselines are fitted on these same responses, which flatters them."""
    given = np.isfinite(ours)
    prompts = np.array([one.prompt for one in answers])[given]
    levels = np.array([one.level for one in answers])[given]
    words = np.log([max(sum(s.kind is Kind.WORD for s in one.said), 1) for one in answers])[given]
    which = (prompts[:, None] == np.unique(prompts)).astype(float)

    def fitted(target: np.ndarray, *columns: np.ndarray) -> np.ndarray:
        table = np.column_stack(columns)
        return LinearRegression().fit(table, target).predict(table)

    within = [values - fitted(values, which) for values in (ours[given], levels)]
    print("Within prompts:", correlation(*within))
    print("Prompt and length:", correlation(fitted(levels, which, words), levels))
    print("  and the trait:", correlation(fitted(levels, which, words, ours[given]), levels))


def unseen_prompts(folders: Folders, answers: Sequence[Answer]) -> None:
    ours, levels = [], []
    for n, (_, prompts) in enumerate(UNSEEN):
        profiler = Profiler(*member_files(folders, n))
        for answer in (one for one in answers if one.prompt in prompts):
            if np.isfinite(trait(analysis := read(answer.said))):
                ours.append(HEAD(np.zeros(0), inputs(profiler, analysis)))
                levels.append(answer.level)
    print("Prompts left out, by one member each:", correlation(ours, levels))


def natives(folders: Folders) -> None:
    """On whole interviews."""
    learners = [one for one in interviews(folders, "learner") if one.is_dev and one.level]
    scored = sorted((one.level, trait(read(one.said))) for one in learners)
    own = [trait(read(one.said)) for one in interviews(folders, "native")]
    means = {level: np.mean([s for _, s in g]) for level, g in groupby(scored, lambda s: s[0])}
    print(
        "Interviews:",
        correlation(*zip(*scored, strict=True)),
        {k: round(v) for k, v in means.items()},
    )
    area = roc_auc_score([0] * len(scored) + [1] * len(own), [s for _, s in scored] + own)
    print(f"  natives: mean {np.mean(own):.0f}, lowest {min(own):.0f}, AUC {area:.3f}")


def cheating(answers: Sequence[Answer], ours: np.ndarray) -> None:
    for cheat in CHEATS:
        chance = random.Random(1)
        moves = np.array([trait(read(cheat(one.said, chance))) for one in answers]) - ours
        mean, most, rises = np.nanmean(moves), np.nanmax(moves), (moves > 0).sum()
        print(f"{cheat.__name__}: mean {mean:+.1f}, highest {most:+.1f}, {rises} rose")


def speed(said: Sequence[Said]) -> None:
    scorer = Scorer(cache=False)
    scorer.score(transcript=written(said[:50]))
    for words in (150, 300, 3000):
        times = []
        for start in range(5):
            text, began = written(said[start * words :][:words]), time.perf_counter()
            scorer.score(transcript=text)
            times.append(time.perf_counter() - began)
        print(f"{words} words: {1000 * np.median(times):.0f} ms")


def main(folders: Folders) -> None:
    answers, chance = [one for one in task_responses(folders) if one.is_dev], random.Random(0)
    levels = [one.level for one in answers]
    ours = np.array([trait(read(one.said)) for one in answers])
    print("As transcribed:", correlation(ours, levels))
    fluent = [[s for s in one.said if s.kind is Kind.WORD] for one in answers]
    print("Without disfluencies:", correlation([trait(read(said)) for said in fluent], levels))
    heard = np.array([trait(read(misheard(one.said, 1, chance))) for one in answers])
    print("Misheard (synthetic):", correlation(heard, levels), f"{np.nanmean(heard - ours):+.1f}")
    beyond_the_prompt(answers, ours)
    unseen_prompts(folders, answers)
    cheating(answers, ours)
    natives(folders)
    speed([said for one in answers for said in one.said])


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
