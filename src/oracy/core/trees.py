"""A fitted decision tree as plain numbers."""

from typing import Any, Self

import msgspec
import numpy as np

from oracy.core.units import Values


class Tree(msgspec.Struct, frozen=True):
    """Each list has an entry for each node. A leaf has no `left`, which is -1."""

    column: list[int]
    threshold: list[float]
    left: list[int]
    right: list[int]
    shares: list[list[float]]  # of each class

    @classmethod
    def of(cls, classifier: Any) -> Self:
        """From scikit-learn's."""
        tree = classifier.tree_
        parts = (
            tree.feature,
            tree.threshold,
            tree.children_left,
            tree.children_right,
            tree.value[:, 0],
        )
        return cls(*(part.tolist() for part in parts))

    def __call__(self, values: Values) -> Values:
        """The shares of the classes in the leaf that each row reaches."""
        column, threshold, left, right = map(
            np.array, (self.column, self.threshold, self.left, self.right)
        )
        rows, nodes = np.arange(len(values)), np.zeros(len(values), int)
        while (going := left[nodes] >= 0).any():
            # scikit-learn compares in single precision.
            is_low = values[rows, column[nodes] * going].astype(np.float32) <= threshold[nodes]
            nodes = np.where(going, np.where(is_low, left[nodes], right[nodes]), nodes)
        return np.asarray(np.array(self.shares)[nodes])
