"""The versions of all that a trained model rests on.

Raise one when its numbers move by more than the stored models in tests/ allow. A model that was
trained on another version is refused, so the old one must then stay, or be migrated.
"""

from collections.abc import Iterable

from oracy.core.result import TRAIT_COLUMNS
from oracy.features import FEATURES
from oracy.learning.catalogue import is_learnt
from oracy.learning.table import STATES
from oracy.learning.terms import VIEWS

STATES_VERSION = 1  # the encoder, its windows and the pooling
TRAITS_VERSION = 1  # the default model's heads
TERMS_VERSION = 1  # the words, tags and trees, and the terms and likenesses made of them


def versions_of(names: Iterable[str]) -> dict[str, int]:
    """A column of the user's own has none."""
    known = {
        **{name: one.version for name, one in FEATURES.items()},
        **dict.fromkeys(TRAIT_COLUMNS, TRAITS_VERSION),
        **dict.fromkeys(VIEWS, TERMS_VERSION),
        STATES: STATES_VERSION,
    }
    return {n: known.get(n, TERMS_VERSION) for n in sorted(names) if n in known or is_learnt(n)}
