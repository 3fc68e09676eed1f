"""How an answer bears on its question and its source. Null where those were not given."""

from functools import partial

from oracy.core.analysis import Analysis
from oracy.core.statistics import mean, ratio
from oracy.features.registry import CHEN_2018, ORACY, Construct, feature
from oracy.language import meaning
from oracy.language.overlap import PASSAGE_RUN, PROMPT_RUN, copied, runs
from oracy.language.topics import names_a_topic, topic_stems

content = partial(feature, Construct.CONTENT, better="higher", source=ORACY, needs_audio=False)


@content(unit="cosine")
def relevance(response: Analysis) -> float | None:
    """Closeness in meaning to the prompt and source: the mean of the whole answer's and of its
    closest part's. Null where the prompt names no topic and there is no source."""
    task = response.task
    asked = [words for words in (task.prompt * names_a_topic(task.prompt), task.source) if words]
    if not asked or not response.fluent_texts:
        return None
    parts = meaning.pieces(response.fluent_texts)
    topics = [meaning.whole(meaning.pieces(words)) for words in asked]
    return max(float(meaning.whole(parts) @ topic + (parts @ topic).max()) / 2 for topic in topics)


@content(unit="cosine")
def coherence(response: Analysis) -> float | None:
    """Mean closeness in meaning of each stretch of up to 30 words to the next. Null without a
    prompt, which alone loads the model of meaning."""
    if not response.task.prompt or not response.fluent_texts:
        return None
    parts = meaning.pieces(response.fluent_texts)
    return mean((parts[:-1] * parts[1:]).sum(axis=1).tolist())


@content(unit="share", source=CHEN_2018)
def source_coverage(response: Analysis) -> float | None:
    """The source's different topic words that the answer uses."""
    wanted = topic_stems(response.task.source)
    return ratio(len(wanted & topic_stems(response.fluent_texts)), len(wanted))


def _copied_share(response: Analysis, text: tuple[str, ...], run: int) -> float | None:
    words = response.fluent_texts
    return ratio(len(copied(words, set(runs(text, run)), run)), len(words)) if text else None


@content(unit="share", better="lower", source=CHEN_2018)
def prompt_overlap(response: Analysis) -> float | None:
    """Words in runs of three or more that the prompt also has."""
    return _copied_share(response, response.task.prompt, PROMPT_RUN)


@content(unit="share", better=None, source=CHEN_2018)
def source_overlap(response: Analysis) -> float | None:
    """Words in runs of four or more that the source also has."""
    return _copied_share(response, response.task.source, PASSAGE_RUN)
