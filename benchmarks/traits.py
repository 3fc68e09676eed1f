"""Agreement with experts' ratings, fairness, and sanity checks on corpora never trained on."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.outputs import scored_clips
from oracy import Result
from recipes.corpora import ADULT_AGE, RATING_OF, Clip, Folders


def values(results: Sequence[Result], trait: str) -> np.ndarray:
    """NaN where there is none."""
    return np.array([result.traits[trait] for result in results], float)


def agreement(clips: Sequence[Clip], results: Sequence[Result]) -> None:
    given = ~np.isnan(values(results, "fluency"))
    print(f"{given.sum()} of {len(clips)} sentences have traits")
    rows = [clip.row for clip, has in zip(clips, given, strict=True) if has]
    groups = {
        "children": np.array([int(row["age"]) < ADULT_AGE for row in rows]),
        "female": np.array([row["gender"] == "f" for row in rows]),
    }
    groups |= {"adults": ~groups["children"], "male": ~groups["female"]}
    speakers = np.unique([row["speaker"] for row in rows], return_inverse=True)[1]
    for trait, rating in RATING_OF.items():
        ours, theirs = (
            values(results, trait)[given],
            np.array([10 * float(r[rating]) for r in rows]),
        )
        means = [np.bincount(speakers, scores) / np.bincount(speakers) for scores in (ours, theirs)]
        residuals = (ours - theirs) / theirs.std(ddof=1)
        r, by_speaker = np.corrcoef(ours, theirs)[0, 1], np.corrcoef(means)[0, 1]
        error = np.sqrt(np.mean((ours - theirs) ** 2))
        print(f"{trait}: r = {r:.3f}, by speaker {by_speaker:.3f}, RMSE {error:.1f}")
        cells = [f"{name} {residuals[members].mean():+.2f}" for name, members in groups.items()]
        print("  standardised mean residual:", ", ".join(cells))


def correlations(name: str, results: Sequence[Result]) -> None:
    table = np.array([values(results, trait) for trait in RATING_OF])
    matrix = np.corrcoef(table[:, ~np.isnan(table).any(axis=0)])
    pairs = zip(combinations(RATING_OF, 2), matrix[np.triu_indices(len(matrix), 1)], strict=True)
    print(f"{name}:", ", ".join(f"{first}-{second} {r:.2f}" for (first, second), r in pairs))


def natives_first(clips: Sequence[Clip], results: Sequence[Result]) -> None:
    ours, native = (
        values(results, "pronunciation"),
        np.array([c.row["l1"] == "english" for c in clips]),
    )
    given = ~np.isnan(ours)
    area = roc_auc_score(native[given], ours[given])
    print(f"Accent archive, {given.sum()} of {len(clips)} scored: AUC {area:.3f}")
    print(f"  natives {np.nanmean(ours[native]):.0f}, others {np.nanmean(ours[~native]):.0f}")


def groups_in_order(clips: Sequence[Clip], results: Sequence[Result]) -> None:
    levels = np.array([clip.row["fluency"] for clip in clips])
    for level in dict.fromkeys(levels):
        own = [values(results, trait)[levels == level] for trait in ("fluency", "language_use")]
        files = f"{np.isfinite(own[0]).sum()} of {len(own[0])} files"
        fluency, language = np.nanmean(own, axis=1)
        print(f"Avalinguo, {level}: fluency {fluency:.0f}, language use {language:.0f} ({files})")


def main(folders: Folders) -> None:
    for name, clips, report in [
        ("dev", folders.speechocean("dev"), agreement),
        ("accent-archive", folders.clips("accent-archive"), natives_first),
        ("avalinguo", folders.clips("avalinguo"), groups_in_order),
    ]:
        results = scored_clips(folders, clips)
        report(clips, results)
        correlations(name, results)


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
