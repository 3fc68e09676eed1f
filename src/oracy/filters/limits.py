"""The filters' thresholds. A trained model carries its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    off: tuple[str, ...] = ()  # reasons that are never given
    loudest_floor_db: float = -8.0  # from the level of speech
    most_clipping: float = 0.3
    foreign_chance: float = 0.6  # over which a window counts as another language
    most_foreign_share: float = 0.5  # of the speech
    least_common_share: float = 0.5  # of a transcript's words, among the commonest in English
    least_words: int = 10
    most_copied_share: float = 0.65
    most_canned_share: float = 0.5
    most_repeated_share: float = 0.4
    least_topic_words: int = 2
    least_topic_share: float = 0.04  # different topic words, over words
    # A question that says more about its topic lets less pass. These refuse about 1.5% of the
    # real answers in NICT's training interviews.
    least_relevance: float = 0.08
    relevance_per_topic_word: float = 0.025
