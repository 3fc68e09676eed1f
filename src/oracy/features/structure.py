"""Structural events: where speech is interrupted, and whether silences fall inside clauses."""

from functools import partial

from oracy.core.analysis import Analysis
from oracy.core.statistics import mean, ratio
from oracy.features.pauses import LONG_PAUSE
from oracy.features.registry import CHEN_2018, Construct, feature

event = partial(feature, Construct.STRUCTURAL_EVENTS, better="lower", source=CHEN_2018)


@event(unit="points", alias="ipcount", needs_audio=False)
def interruption_count(response: Analysis) -> float | None:
    """Interruption points: the ends of repetitions and of abandoned words."""
    return sum(word.interrupted for word in response.words)


@event(unit="boundaries", better="higher", alias="clausecount", needs_audio=False)
def clause_boundary_count(response: Analysis) -> float | None:
    """Places where a clause or a fragment ends, or gives way to one inside it."""
    return sum(word.ends_clause for word in response.words)


@event(unit="1/clause", alias="IPC", needs_audio=False)
def interruptions_per_clause(response: Analysis) -> float | None:
    """Interruption points over clause boundaries."""
    return ratio(interruption_count(response), clause_boundary_count(response))


@event(unit="1/word", alias="IPW", needs_audio=False)
def interruptions_per_word(response: Analysis) -> float | None:
    """Interruption points over words."""
    return ratio(interruption_count(response), len(response.fluent_words))


@event(unit="share", alias="longSilRatio")
def long_within_clause_pause_ratio(response: Analysis) -> float | None:
    """The share of pauses inside clauses that last 0.5 s or more."""
    return mean(pause.duration >= LONG_PAUSE for pause in response.pauses_within_clauses)


@event(unit="s", alias="withinClauseSilMean")
def mean_within_clause_pause(response: Analysis) -> float | None:
    """Mean duration of the pauses inside clauses."""
    return mean(pause.duration for pause in response.pauses_within_clauses)
