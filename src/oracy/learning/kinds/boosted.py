"""Johnson et al. 2016: boosted trees that classify levels from suprasegmental measures."""

import msgspec
import numpy as np

from oracy.core.trees import Tree
from oracy.core.units import Indices, Values
from oracy.learning.catalogue import PRESETS, SUPRASEGMENTAL
from oracy.learning.genetic import Subset, best_subset
from oracy.learning.lesson import Lesson
from oracy.learning.standardising import Standard, standardised, standards_of
from oracy.learning.table import Table

DEPTH, TREES, TREES_IN_SEARCH, RATE = 3, 60, 12, 0.3
LEAST_LEAF_SHARE = 0.03
MOST_FOR_THE_SEARCH = 1000  # responses
MOST_WITHOUT_SEARCH = len(PRESETS["johnson2016"])  # measures that the expert has named


class Boosted(msgspec.Struct, frozen=True, tag=True):
    standards: list[Standard]
    trees: list[Tree]
    votes: list[float]  # each tree's
    ratings: list[float]  # the mean of each level

    @property
    def inputs(self) -> set[str]:
        return {standard.feature for standard in self.standards}

    def predict(self, table: Table) -> Values:
        return self.vote(standardised(table, self.standards))

    def vote(self, values: Values) -> Values:
        """The mean of the levels that the trees choose, which is finer than the winning one."""
        chosen = [np.array(self.ratings)[tree(values).argmax(axis=1)] for tree in self.trees]
        mean = np.full(len(values), np.mean(self.ratings))
        return np.asarray(np.average(chosen, axis=0, weights=self.votes) if chosen else mean)


def fit_boosted(lesson: Lesson) -> Boosted:
    choices, preset = lesson.choices, PRESETS[SUPRASEGMENTAL]
    wanted = choices if choices.only else msgspec.structs.replace(choices, only=[SUPRASEGMENTAL])
    has_preset = any(name in lesson.table.columns for name in preset)
    names = (
        lesson.usable(wanted.among(list(lesson.table.columns))) if has_preset else lesson.features
    )
    standards = standards_of(lesson, names)
    if len(standards) > (MOST_WITHOUT_SEARCH if choices.only else 1):
        standards = _search(lesson.sample(MOST_FOR_THE_SEARCH), standards)
    values = standardised(lesson.table, standards)
    return msgspec.structs.replace(
        _boost(values, lesson.levels, lesson.ratings, TREES), standards=standards
    )


def _search(lesson: Lesson, standards: list[Standard]) -> list[Standard]:
    values, levels, ratings = standardised(lesson.table, standards), lesson.levels, lesson.ratings
    required = {at for at, one in enumerate(standards) if lesson.choices.requires(one.feature)}
    half = np.any(lesson.folds[::2], axis=0)

    def fitness(subset: Subset) -> float:
        own, error = values[:, sorted({*subset, *required})], 0.0
        for held in (half, ~half):
            model = _boost(own[~held], levels[~held], ratings[~held], TREES_IN_SEARCH)
            error += np.square(model.vote(own[held]) - ratings[held]).sum()
        return -error

    return [standards[at] for at in sorted({*best_subset(len(standards), fitness), *required})]


def _boost(values: Values, levels: Indices, ratings: Values, trees: int) -> Boosted:
    from sklearn.ensemble import AdaBoostClassifier
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(max_depth=DEPTH, min_samples_leaf=LEAST_LEAF_SHARE)
    try:
        model = AdaBoostClassifier(tree, n_estimators=trees, learning_rate=RATE, random_state=0)
        model.fit(values, levels)
    except ValueError:  # there is no measure, or none that does better than chance
        return Boosted([], [], [], [float(ratings.mean())])
    votes = model.estimator_weights_[: len(model.estimators_)].tolist()
    means = [float(ratings[levels == level].mean()) for level in model.classes_]
    return Boosted([], list(map(Tree.of, model.estimators_)), votes, means)
