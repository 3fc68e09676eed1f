"""What the wording suggests as a whole."""

from oracy.core.analysis import Analysis
from oracy.core.statistics import ratio
from oracy.features.registry import ORACY, Construct, feature
from oracy.language.overlap import repeated
from oracy.language.profile import disorder_of, level_of


@feature(Construct.GRAMMAR, unit="SST level", better="higher", source=ORACY, needs_audio=False)
def language_profile(response: Analysis) -> float | None:
    """The level, from 1 to 9, that networks read from grammar, kinds of word and stumbles."""
    return level_of(response)


@feature(Construct.GRAMMAR, unit="share", better="lower", source=ORACY, needs_audio=False)
def misplaced_word_share(response: Analysis) -> float | None:
    """Words that a network takes to be shuffled or thrown in."""
    return disorder_of(response)


@feature(Construct.DISCOURSE, unit="share", better="lower", source=ORACY, needs_audio=False)
def repeated_passage_share(response: Analysis) -> float | None:
    """Words in a run of six or more that has been said before."""
    words = response.fluent_texts
    return ratio(len(repeated(words)), len(words))
