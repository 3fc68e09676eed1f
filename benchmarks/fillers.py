"""Filled pauses found in real spontaneous speech, and invented in read speech."""

import csv
from collections import Counter
from collections.abc import Sequence

import jiwer

from benchmarks.outputs import peer_words, scored_clips
from benchmarks.peer import TimedWord
from oracy.speech.text import slots_of_text
from recipes.corpora import Clip, Folders

SLACK = 0.2  # seconds, since the corpus's word times are machine-aligned
FILLER = "<filler>"


def is_filler(text: str) -> bool:
    return any(slot.is_filler for slot in slots_of_text(text))


def by_time(truth: Sequence[dict[str, str]], words: Sequence[TimedWord]) -> Counter[str]:
    """In a meeting. Overlapped speech and words cut by the clip's edge count for neither side."""

    def touches(row: dict[str, str], start: float, end: float, slack: float) -> bool:
        return float(row["start"]) < end + slack and start - slack < float(row["end"])

    unfair = [row for row in truth if "1" in (row["overlapped"], row["cut_by_clip"])]
    waiting = [row for row in truth if row["filler"] == "1" and row not in unfair]
    counts = Counter(said=len(waiting))
    for _, start, end in (word for word in words if is_filler(word[0])):
        if match := next((row for row in waiting if touches(row, start, end, SLACK)), None):
            waiting.remove(match)
            counts["found"] += 1
        elif not any(touches(row, start, end, 0) for row in unfair):
            counts["false"] += 1
    return counts


def by_text(clip: Clip, words: Sequence[TimedWord]) -> Counter[str]:
    """In a monologue, by aligning the two transcripts."""
    truth, ours = (
        [FILLER if slot.is_filler else slot.readings[0][0] for slot in slots_of_text(text)]
        for text in (clip.row["human_text"], " ".join(word for word, *_ in words))
    )
    chunks = jiwer.process_words(" ".join(truth), " ".join(ours)).alignments[0]
    found = sum(
        truth[c.ref_start_idx : c.ref_end_idx].count(FILLER) for c in chunks if c.type == "equal"
    )
    return Counter(said=truth.count(FILLER), found=found, false=ours.count(FILLER) - found)


def count(folders: Folders, transcripts: Sequence[Sequence[TimedWord]]) -> Counter[str]:
    with (folders.data / "verbatim" / "ami_words.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    counts = Counter[str]()
    for clip, words in zip(folders.clips("verbatim"), transcripts, strict=True):
        truth = [row for row in rows if row["id"] == clip.id]
        counts += by_time(truth, words) if clip.row["source"] == "ami" else by_text(clip, words)
    return counts


def main(folders: Folders) -> None:
    clips = folders.clips("verbatim")
    ours = [[(w.text, w.start, w.end) for w in r.words] for r in scored_clips(folders, clips)]
    for name, transcripts in {"oracy": ours, "peer": peer_words(folders, clips)}.items():
        counts = count(folders, transcripts)
        print(
            f"{name}: {counts['found']} of {counts['said']} fillers found, {counts['false']} false"
        )
    read = scored_clips(folders, folders.librispeech(held_out=True)[::2])
    minutes = sum(result.analysis.duration for result in read) / 60
    false = sum(len(result.analysis.fillers) for result in read)
    print(f"LibriSpeech, unseen speakers: {false} fillers in {minutes:.0f} minutes")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
