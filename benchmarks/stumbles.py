"""Edit disfluencies, sentence ends and grammatical errors, against NICT's transcribers."""

import random
from collections import Counter
from collections.abc import Callable, Sequence

from benchmarks.syntax import f1, tally
from oracy.core.words import Kind
from recipes.corpora import Folders
from recipes.grammar import ANY, kinds_of
from recipes.hearings import read
from recipes.mishearing import misheard
from recipes.nict import Said, interviews, sentence_ends, task_responses
from recipes.treebanks import as_said, spoken_gum, turns

EDITS = {Kind.REPETITION, Kind.REPAIR}


def where(items: Sequence, holds: Callable) -> set[int]:
    return {at for at, item in enumerate(items) if holds(item)}


def events(name: str, passages: Sequence[Sequence[Said]]) -> None:
    edits, points, ends = Counter[str](), Counter[str](), Counter[str]()
    for said in passages:
        found = read(said)
        edits += tally(*(where(s, lambda one: one.kind in EDITS) for s in (found.words, said)))
        points += tally(*(where(s, lambda one: one.interrupted) for s in (found.words, said)))
        stops = {sentence.tokens[-1].word for sentence in found.sentences[:-1]}
        ends += tally(stops, set(sorted(sentence_ends(said))[:-1]))
    print(f"{name}\n  edits: {f1(edits)}\n  interruptions: {f1(points)}\n  sentences: {f1(ends)}")


def errors(passages: Sequence[Sequence[Said]]) -> None:
    counts = Counter[str]()
    for said in passages:
        for word, one in zip(read(said).words, said, strict=True):
            flag, kinds = word.grammar_error, kinds_of(one)
            counts.update(flags=bool(flag), right=bool(flag and kinds), named=flag in kinds)
            if one.kind is Kind.WORD and one.new_errors:
                counts.update(
                    errors=1, grammar=kinds != {ANY}, caught=bool(flag and kinds != {ANY})
                )
    print(
        f"Grammar flags: {counts['flags']}, precision {counts['right'] / counts['flags']:.3f}, "
        f"of the right kind {counts['named'] / counts['flags']:.3f}; "
        f"recall {counts['caught'] / counts['grammar']:.3f} of {counts['grammar']} grammatical "
        f"errors, {counts['caught'] / counts['errors']:.3f} of all {counts['errors']} errors"
    )


def main(folders: Folders) -> None:
    tasks, chance = [one.said for one in task_responses(folders) if one.is_dev], random.Random(0)
    events("NICT dev tasks", tasks)
    events("  misheard (synthetic)", [misheard(said, 1, chance) for said in tasks])
    spoken = turns(spoken_gum(folders, "test"))
    events("Spoken GUM test", [[one for t in turn for one in as_said(t)] for turn in spoken])
    errors([t.said for one in interviews(folders, "error_tagged") if one.is_dev for t in one.turns])
    words = [w for one in interviews(folders, "native") for w in read(one.said).fluent_words]
    print(f"Native speakers: {100 * sum(bool(w.grammar_error) for w in words) / len(words):.2f}%")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
