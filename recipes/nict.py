"""The NICT JLE interviews, read from their tags."""

import csv
import gzip
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate

from oracy.core.syntax import Sentence
from oracy.core.words import Kind, Word
from oracy.language.parser import Parser
from oracy.speech.text import FILLERS, words_of_text
from recipes.corpora import Folders

DEV_ENDINGS = "16"  # of the ids of interviews that nothing learns from
PAUSES = {".": 2.5, "..": 4.0}  # seconds
KINDS = {"R": Kind.REPETITION, "SC": Kind.REPAIR}
# Tagged as fillers, but a recogniser writes them as words.
INTERJECTIONS = {"oh", "well", "wow"}
HIDDEN_NAMES = ("morgan", "valencia", "ravi", "kingston", "mina", "olenka", "darwin")
_MARKUP = re.compile(r"<(/?)([^ >]+)([^>]*)>|([.?!,])|([^<.?!,]+)")


@dataclass(frozen=True)
class Said:
    text: str
    kind: Kind = Kind.WORD
    pause: float = 0.0  # before it
    mark: str = ""  # the transcriber's punctuation after it
    interrupted: bool = False
    ends_clause: bool = False  # known only in the treebanks
    errors: tuple[str, ...] = ()  # the tags around it, and those of anything missing before it
    new_errors: int = 0  # how many of those begin here


@dataclass(frozen=True)
class Turn:
    stage: int
    is_task: bool
    question: str  # what the examiner said before
    said: list[Said]
    is_plain: bool  # with no names blanked out, no Japanese, and nothing that was inaudible


@dataclass(frozen=True)
class Interview:
    id: str
    level: int | None
    prompts: dict[int, str]  # by stage
    turns: list[Turn]

    @property
    def is_dev(self) -> bool:
        return self.id[-1] in DEV_ENDINGS

    @property
    def said(self) -> list[Said]:
        return [one for turn in self.turns for one in turn.said]


@cache
def interviews(folders: Folders, kind: str) -> list[Interview]:
    """`kind` is learner, error_tagged or native."""
    with gzip.open(folders.data / "nict-jle" / "interviews.jsonl.gz") as file:
        records = [record for record in map(json.loads, file) if record["kind"] == kind]
    return [
        Interview(
            record["id"],
            _level(record["text"]),
            _prompts(record["text"]),
            list(_turns(record["text"])),
        )
        for record in records
    ]


@dataclass(frozen=True)
class Answer:
    """One response to a picture or a story."""

    interview: str
    prompt: str
    level: int
    said: list[Said]

    @property
    def is_dev(self) -> bool:
        return self.interview[-1] in DEV_ENDINGS


@cache
def task_responses(folders: Folders) -> list[Answer]:
    path = folders.data / "nict-jle" / "task_responses.csv.gz"
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return [
            Answer(row["interview"], f"{row['prompt']} {row['stage']}", int(row["sst_level"]), said)
            for row in csv.DictReader(file)
            if (said := read(row["tagged_text"]))
        ]


def _level(text: str) -> int | None:
    found = re.search(r"<SST_level>(\d)", text)
    return int(found[1]) if found else None


def _prompts(text: str) -> dict[int, str]:
    return {int(n): f"{name} {n}" for n, name in re.findall(r"<SST_task(\d)>([^<]*)", text)}


def _turns(text: str) -> Iterator[Turn]:
    stage, is_task, question = 1, False, ""
    parts = r"<stage(\d)>|<(/?task)>|<A>(.*?)</A>|<B>(.*?)</B>"
    for number, task, examiner, learner in re.findall(parts, text, re.DOTALL):
        stage, is_task = int(number or stage), task == "task" if task else is_task
        if examiner:
            question = written(one for one in read(examiner) if one.kind is Kind.WORD)
        elif said := read(learner):
            yield Turn(stage, is_task, question, said, not re.search(r"<(H|JP|\?\?)[ >]", learner))
            question = ""


def read(tagged: str) -> list[Said]:
    """The words of one stretch of tagged text."""
    said: list[Said] = []
    opened: list[tuple[str, int]] = []  # each tag, with the number of words before it
    pause, missing = 0.0, ()
    for closing, tag, attributes, mark, text in _MARKUP.findall(_spelt(tagged)):
        if text:
            kind = next((KINDS[name] for name, _ in reversed(opened) if name in KINDS), Kind.WORD)
            errors = {(name, at) for name, at in opened if name.startswith("error ")}
            for word in _words(text, is_filler=any(name == "F" for name, _ in opened)):
                if word in FILLERS:
                    said.append(Said(word, Kind.FILLER, pause))
                else:
                    names = (*missing, *sorted(name.removeprefix("error ") for name, _ in errors))
                    new = len(missing) + sum(not _spoken(said[at:]) for _, at in errors)
                    said.append(Said(word, kind, pause, errors=names, new_errors=new))
                    missing = () if kind is Kind.WORD else missing
                pause = 0.0
        elif mark and said and said[-1].mark in {"", ","}:
            said[-1] = replace(said[-1], mark=mark)
        elif tag and not closing:
            pause += PAUSES.get(tag, 0.0)
            opened.append((f"error {tag}" if "odr=" in attributes else tag.rstrip("?"), len(said)))
        elif tag and opened:
            name, at = opened.pop()
            inside = _spoken(said[at:])
            if name in KINDS and inside:
                said[at + inside[-1]] = replace(said[at + inside[-1]], interrupted=True)
            elif name.startswith("error ") and not inside:
                missing += (f"missing {name.removeprefix('error ')}",)
    return said


def _spoken(said: Sequence[Said]) -> list[int]:
    return [at for at, one in enumerate(said) if one.kind is not Kind.FILLER]


def _spelt(tagged: str) -> str:
    """As a recogniser spells: no noises, "TV" for "T V", and a name where one was blanked out."""
    text = re.sub(r"<(nvs|ctxt)>.*?</\1>", "", tagged, flags=re.DOTALL)
    text = re.sub(r"XXX(\d+)", lambda name: HIDDEN_NAMES[int(name[1]) % len(HIDDEN_NAMES)], text)
    text = re.sub(r"\b(Mrs?|Ms|Dr|Mt)\.", r"\1", text).replace("O K", "okay")
    return re.sub(r"\b(?!I I\b)[A-Z](?: [A-Z]\b(?!'))+", lambda run: run[0].replace(" ", ""), text)


def _words(text: str, *, is_filler: bool) -> list[str]:
    words = [word.text for word in words_of_text(text)]
    if is_filler and words and not INTERJECTIONS.issuperset(words):
        return [words[0] if words[0] in FILLERS else "um" if "m" in words[0] else "uh"]
    return words


def written(said: Iterable[Said]) -> str:
    return " ".join(one.text + one.mark for one in said)


def as_words(said: Sequence[Said], *, pauses: bool = True) -> list[Word]:
    """As a recogniser gives them, with only fillers marked. Speech itself takes no time."""
    times = accumulate(one.pause * pauses for one in said)
    return [
        Word(
            time,
            time,
            one.text,
            (),
            Kind.FILLER if one.kind is Kind.FILLER else Kind.WORD,
            located=False,
        )
        for one, time in zip(said, times, strict=True)
    ]


def parsed(said: Sequence[Said], parser: Parser) -> list[Sentence]:
    """With the transcriber's own disfluencies and sentences."""
    words, ends = (
        {at: s.text for at, s in enumerate(said) if s.kind is Kind.WORD},
        sentence_ends(said),
    )
    return parser.parse(words, [True, *(at in ends for at in list(words)[:-1])]) if words else []


def sentence_ends(said: Sequence[Said]) -> set[int]:
    """The fluent words after which the transcriber ended a sentence."""
    ends, last = set(), None
    for at, one in enumerate(said):
        last = at if one.kind is Kind.WORD else last
        if last is not None and (one.mark in {".", "?", "!"} or at == len(said) - 1):
            ends.add(last)
    return ends
