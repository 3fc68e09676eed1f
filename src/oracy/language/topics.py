"""Which words name a topic."""

import re
from collections.abc import Iterable

# Grammar words, and those that fit any answer or any question.
_EMPTY = """
alright wow sounds
a about actually after again ah all almost already also although always am an and another any
anybody anyone anything anyway are around as at back basically be because been before being bit
both but by can cannot could definitely did do does doing done down during each either else
enough even ever every everybody everyone everything exactly few first for from get go going
gonna got had has have having he her here him his how however i if in into is it its itself just
kind last let like little lot lots make many may maybe me might more most much must my myself
never next no nor not nothing now of off oh ok okay on once one only or other others our out
over own perhaps please pretty probably quite rather really right same second see several shall
she should so some somebody someone something sometimes sort still such than that the their them
then there therefore these they thing things third this those though three through to too two up
us usually very want was way ways we well were what whatever when where whether which while who
whom whose why will with would yeah yes yet you your yourself don't doesn't didn't can't
couldn't won't wouldn't isn't aren't wasn't haven't sorry thank thanks excuse hello hi bye
pardon
"""
_ABOUT_THE_TASK = """
advantage afraid agree answer apologize ask aspect bad begin believe best better big choice
choose clue come comment complete complicated conclude conclusion consider depend describe
detail different difficult disadvantage disagree discuss easy end english example explain fact
feel finally fine finish firstly forget forgot general generally give good great guess hard help
honest honestly hope idea important include interesting issue know listen long matter mean mind
minute moment need nervous nice opinion overall pass people person personally point prepare
problem question ready reason remember repeat response said say secondly sense side simple
situation skip speak specific start statement stop subject sum support sure talk task tell test
think thought time topic tough true try understand use various view wait word
"""
_EMPTY_WORDS = frozenset(_EMPTY.split())
# The topic is then in something that oracy cannot see, or is left to the speaker.
_POINTERS = re.compile(
    r"\b(pictures?|photo(graph)?s?|images?|drawings?|cartoons?|graphs?|charts?|diagrams?|cards?"
    r"|yourself|any (topic|subject)|anything|free(ly)? talk|topic of your)\b"
)
_SOURCES = frozenset(
    "passage text lecture article reading conversation recording story summariz summaris".split()
)


def stem(word: str) -> str:
    """Crude, but the same for a question and for its answer."""
    return re.sub(r"(?<=...)(ied?|ing|ed|[ey])$", "", re.sub(r"(?<=..[^s])s$", "", word))


_TASK_STEMS = frozenset(map(stem, _ABOUT_THE_TASK.split()))
_SOURCE_STEMS = frozenset(map(stem, _SOURCES))


def content_words(words: Iterable[str]) -> list[str]:
    bare = (re.sub(r"'(s|m|re|ve|d|ll)$", "", word.lower()) for word in words)
    return [word for word in bare if word not in _EMPTY_WORDS]


def content_stems(words: Iterable[str]) -> set[str]:
    return set(map(stem, content_words(words)))


def topic_stems(words: Iterable[str]) -> set[str]:
    """Without talk of the task itself, such as "question" and "difficult"."""
    return content_stems(words) - _TASK_STEMS


def names_a_topic(prompt: Iterable[str]) -> bool:
    words = list(prompt)
    return not _POINTERS.search(" ".join(words)) and bool(topic_stems(words) - _SOURCE_STEMS)
