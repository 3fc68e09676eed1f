"""Other languages caught, and real English refused, on speakers that nothing learnt from."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.metrics import precision_recall_fscore_support
from sklearn.tree import DecisionTreeClassifier

from benchmarks.robustness import joined_groups
from oracy.core.analysis import Analysis, Task
from oracy.features import FEATURES, measure
from oracy.filters import Case, first_objection
from oracy.filters.foreign import non_english
from oracy.language import identity
from recipes import languages
from recipes.corpora import Folders
from recipes.foreign_material import CHANNELS, ENGLISH, control, fleurs
from recipes.hearings import analyses

ABLATIONS = {
    "Top language": identity.PRLM[:1],
    "PRLM": identity.PRLM,
    "Speaking rate": identity.RATE,
    "All of the paper's": identity.PRLM + identity.RATE,
    "Whisper alone": identity.WHISPER,
    "All of the paper's, and Whisper": identity.PRLM + identity.RATE + identity.WHISPER,
}


def flagged(name: str, responses: Sequence[Analysis]) -> np.ndarray:
    flags = np.array([non_english(Case(one, {})) is not None for one in responses])
    print(f"non_english, {name}: {flags.sum()} of {len(flags)} ({flags.mean():.1%})")
    return flags


def refused(name: str, responses: Sequence[Analysis]) -> Counter[str | None]:
    found = (
        first_objection(Case(one, {"relevance": None}))
        for one in responses
        if len(one.fluent_words) >= 10
    )
    reasons = Counter(objection and objection.reason for objection in found)
    print(f"Any reason, {name}: {dict(reasons)}")
    return reasons


def ablation(folders: Folders, tested: Sequence[languages.Heard]) -> None:
    """One decision tree for each set of measures, window by window."""
    material = languages.training_material(folders)
    values, foreign = languages.examples(material)
    unseen, truth = languages.windows_of(tested, languages.bigrams_of(material))
    guesses = {"Whisper's own choice": unseen[:, identity.MEASURES.index(identity.WHISPER[0])] < 0}
    for name, measures in ABLATIONS.items():
        columns = [identity.MEASURES.index(one) for one in measures]
        tree = DecisionTreeClassifier(max_depth=4, min_samples_leaf=5, random_state=0)
        guesses[name] = tree.fit(values[:, columns], foreign).predict(unseen[:, columns])
    chances = [chance for one in tested for _, chance in identity.foreign_windows(one.analysis)]
    guesses["Shipped"] = np.array(chances) > Case(tested[0].analysis, {}).limits.foreign_chance
    print(f"{truth.sum()} foreign windows, {(~truth).sum()} English | precision | recall | F")
    for name, guess in guesses.items():
        scores = precision_recall_fscore_support(truth, guess, average="binary")[:3]
        print(f"| {name} | " + " | ".join(f"{score:.3f}" for score in scores) + " |")


def cost(responses: Sequence[Analysis]) -> None:
    """With a prompt, whose comparison of meaning is counted as the filters' own."""
    task = Task(tuple("tell me about something that you did with your friends last week".split()))
    asked = [replace(one, task=task) for one in responses]
    measure(asked.pop())
    start = time.perf_counter()
    for one in asked:
        first_objection(Case(one, {"relevance": FEATURES["relevance"](one)}))
    print(f"Filters: {1000 * (time.perf_counter() - start) / len(asked):.0f} ms for a minute")


def main(folders: Folders) -> None:
    samples = fleurs(folders, tested=True)
    foreign = languages.heard(folders, samples)
    flags = flagged("languages never trained on", [one.analysis for one in foreign])
    for channel in CHANNELS:
        own = flags[[sample.channel == channel for sample in samples]]
        print(f"  {channel}: {own.sum()} of {len(own)}")
    english = {"FLEURS en_us": [one.analysis for one in languages.heard(folders, control(folders))]}
    for name in ("accent-archive", "avalinguo", "verbatim"):
        english[name] = list(analyses(folders, [clip.path for clip in folders.clips(name)]))
    groups = joined_groups(folders)
    groups.sort(key=lambda group: np.mean([float(clip.row["total"]) for clip in group]))
    joined = (np.concatenate([clip.samples() for clip in group]) for group in groups)
    english["dev, joined"] = list(analyses(folders, joined))
    english["dev, alone"] = list(analyses(folders, [c.path for c in folders.speechocean("dev")]))
    english["LibriSpeech"] = list(
        analyses(folders, [c.path for c in folders.librispeech(held_out=True)[::2]])
    )
    for name, responses in english.items():
        flagged(name, responses)
    flagged("  the lowest-rated quarter, joined", english["dev, joined"][: len(groups) // 4])
    print("All:", sum((refused(*corpus) for corpus in english.items()), Counter()))
    learners = (
        one for name in ("accent-archive", "avalinguo", "dev, joined") for one in english[name]
    )
    ablation(folders, [*foreign, *(languages.Heard(ENGLISH, one) for one in learners)])
    cost(english["avalinguo"])


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
