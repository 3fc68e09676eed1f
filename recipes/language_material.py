"""What language use learns from: response-sized pieces of interviews, as the product reads them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from more_itertools import batched, constrained_batches

from oracy.core.analysis import Analysis
from recipes.corpora import Folders
from recipes.hearings import read
from recipes.mishearing import misheard
from recipes.nict import Interview, Said, interviews
from recipes.treebanks import as_said, spoken_gum

NATIVE_LEVEL = 9.5  # GUM's speakers have no rating, and anchor the top of the scale
SHORTEST_TURN, LONGEST_PIECE = 4, 400  # words; a shorter turn is only a yes or a thank you
SEVERITIES = (0, 0, 0.3, 0.6, 1.0, 1.4)


@dataclass(frozen=True)
class Piece:
    speaker: str
    prompt: str
    level: float
    analysis: Analysis


def stretches(interview: Interview) -> Iterator[tuple[str, list[Said]]]:
    """The learner's turns, run together within each part of the interview."""
    for (stage, _), turns in groupby(interview.turns, lambda turn: (turn.stage, turn.is_task)):
        long = [turn.said for turn in turns if len(turn.said) >= SHORTEST_TURN]
        for group in constrained_batches(long, LONGEST_PIECE, strict=False):
            yield interview.prompts.get(stage, ""), [one for said in group for one in said]


def pieces_of(speaker: str, level: float, parts: Sequence[tuple[str, list[Said]]]) -> list[Piece]:
    chance = random.Random(speaker)
    heard = ((prompt, misheard(said, chance.choice(SEVERITIES), chance)) for prompt, said in parts)
    found = (Piece(speaker, prompt, level, read(said)) for prompt, said in heard)
    return [piece for piece in found if piece.analysis.sentences]


def pieces(folders: Folders) -> list[Piece]:
    speakers = [
        (one.id, one.level, list(stretches(one)))
        for one in interviews(folders, "learner")
        if not one.is_dev and one.level
    ]
    for document, own in groupby(spoken_gum(folders, "train"), lambda tree: tree.document):
        runs = [[one for tree in run for one in as_said(tree)] for run in batched(own, 12)]
        speakers.append((document, NATIVE_LEVEL, [("", run) for run in runs]))
    return [
        piece
        for n, group in enumerate(batched(speakers, 50))
        for piece in folders.remember(
            f"pieces/{n}", lambda group=group: [p for one in group for p in pieces_of(*one)]
        )
    ]
