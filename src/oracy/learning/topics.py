"""Chen et al. 2018's topicality classifier, for the prompts that a model has rated answers to."""

from collections.abc import Sequence
from typing import Self

import msgspec
import numpy as np
from scipy import sparse

from oracy.core.units import Values
from oracy.learning.lesson import Lesson
from oracy.learning.likeness import LEAST_FOR_A_PROMPT, Rarity, well_rated_prompts
from oracy.learning.table import Table
from oracy.learning.terms import WORDS, Rows, counts

FALSE_ALARMS = 0.005  # of the rated answers, out of fold
LEAST_CAUGHT = 0.6  # of other prompts' answers; under it, the prompts are too alike to tell apart
MOST_EXAMPLES, GAMMA = 1500, 0.1


class References(msgspec.Struct, frozen=True):
    """A tf-idf vector of each prompt's best answers, of all its answers, and of its wording."""

    prompts: list[str]
    rarity: Rarity
    best: Rows
    every: Rows
    asked: Rows
    prompt_words: list[list[str]]

    @classmethod
    def fit(cls, lesson: Lesson, wordings: dict[str, Sequence[str]]) -> Self:
        terms, members = lesson.table.terms(WORDS), lesson.table.prompts == np.c_[list(wordings)]
        rarity, is_good = Rarity.fit(terms), lesson.ratings >= np.median(lesson.ratings)
        sums = (
            sparse.csr_array(rows, dtype=np.float32) @ terms
            for rows in (members & is_good, members)
        )
        best, every, asked = (
            Rows.of(rarity.weigh(bag)) for bag in (*sums, counts(wordings.values()))
        )
        return cls(
            list(wordings), rarity, best, every, asked, [sorted({*w}) for w in wordings.values()]
        )

    def measures(self, table: Table, prompts: np.ndarray) -> Values:
        """Of each response, taken as an answer to the prompt with that number."""
        terms, rows = self.rarity.weigh(table.terms(WORDS)), np.arange(len(table))
        best, every, asked = (part.products(terms) for part in (self.best, self.every, self.asked))
        own = every[rows, prompts]
        rivals = np.where(np.arange(len(self.prompts)) == prompts[:, None], 0, every).max(axis=1)
        overlaps = [
            [len({*words} & {*self.prompt_words[prompt]}) / len({*words}) for words in sentences]
            or [0]
            for sentences, prompt in zip(table.sentences, prompts, strict=True)
        ]
        by_sentence = np.array([(max(shares), np.mean(shares)) for shares in overlaps])
        return np.column_stack(
            [best[rows, prompts], own, own - rivals, asked[rows, prompts], by_sentence]
        )


class Topics(msgspec.Struct, frozen=True):
    references: References
    centre: Values
    spread: Values
    support: Values
    weights: Values
    threshold: float

    def topicality(self, table: Table) -> float | None:
        """Of one response. Under 0 is off the topic, and None a prompt that training lacked."""
        if (prompt := str(table.prompts[0])) not in self.references.prompts:
            return None
        values = self.references.measures(table, np.array([self.references.prompts.index(prompt)]))
        squares = np.square((values - self.centre) / self.spread - self.support).sum(axis=1)
        return float(np.exp(-GAMMA * squares) @ self.weights - self.threshold)


def fit_topics(lesson: Lesson, wordings: dict[str, Sequence[str]]) -> Topics | None:
    """An answer to one prompt, offered for another, is the example of being off the topic."""
    from sklearn.svm import SVC

    prompts = well_rated_prompts(lesson.table, LEAST_FOR_A_PROMPT)
    if len(prompts) < 2 or not lesson.table.has_words:
        return None
    asked = {prompt: wordings.get(prompt, ()) for prompt in prompts}
    lesson = lesson[np.isin(lesson.table.prompts, prompts)]
    own = np.searchsorted(prompts, lesson.table.prompts)
    other = (own + np.random.default_rng(0).integers(1, len(prompts), len(own))) % len(prompts)
    parts = []
    for held in lesson.folds:
        references = References.fit(lesson[~held], asked)
        parts.append(
            [references.measures(lesson.table[held], which[held]) for which in (own, other)]
        )
    on, off = (np.concatenate(part) for part in zip(*parts, strict=True))
    centre, spread = on.mean(axis=0), np.concatenate([on, off]).std(axis=0) + 1e-9
    on, off, every = (on - centre) / spread, (off - centre) / spread, len(on) // MOST_EXAMPLES + 1
    examples = np.concatenate([on[::every], off[::every]])
    svm = SVC(gamma=GAMMA).fit(examples, np.arange(len(examples)) < len(examples) / 2)
    least = min(float(np.quantile(svm.decision_function(on), FALSE_ALARMS, method="lower")), 0)
    if np.mean(svm.decision_function(off) < least) < LEAST_CAUGHT:
        return None
    kept = svm.support_vectors_, svm.dual_coef_[0], least - float(svm.intercept_[0]) - 1e-6
    return Topics(References.fit(lesson, asked), centre, spread, *kept)
