"""Word errors beside the peer, and how much of a verbatim transcript survives recognition."""

from collections.abc import Sequence
from itertools import groupby

import jiwer
from transformers.models.whisper.english_normalizer import EnglishTextNormalizer

from benchmarks.outputs import peer_words, scored, scored_clips
from benchmarks.readings import readings
from oracy.core.words import Kind, Word
from recipes.corpora import Clip, Folders
from recipes.nict import Said

ERROR = "grammar error"
normalise = EnglishTextNormalizer({})


def word_error_rate(clips: Sequence[Clip], transcripts: Sequence[str | None]) -> float:
    """Both sides go through Whisper's own normaliser, which drops fillers and keeps repeats."""
    truth = [normalise(clip.row["read_text"]) for clip in clips]
    return jiwer.wer(truth, [normalise(transcript or "") for transcript in transcripts])


def kept(truth: Sequence[Said], words: Sequence[Word]) -> list[bool]:
    """For each word that was said, whether the transcript has it in its place."""
    found = jiwer.process_words(" ".join(s.text for s in truth), " ".join(w.text for w in words))
    return [
        chunk.type == "equal"
        for chunk in found.alignments[0]
        for _ in range(chunk.ref_start_idx, chunk.ref_end_idx)
    ]


def tag_of(one: Said) -> str:
    is_wrong = any(not error.startswith("missing") for error in one.errors)
    return ERROR if one.kind is Kind.WORD and is_wrong else one.kind


def survival(truth: Sequence[Said], words: Sequence[Word], tag: str) -> list[bool]:
    """For each run of words with the tag, whether all of it is kept.

    A repetition counts only if what follows it is kept too, since either saying could be the one
    that an alignment of the two texts drops. NICT also tags a broken-off word as a repetition, and
    those are left out: the voice does not say them as a person would.
    """
    right, runs, start = kept(truth, words), [], 0
    for found, run in groupby(truth, tag_of):
        length = len(list(run))
        if found == tag:
            after = [
                at for at in range(start + length, len(truth)) if truth[at].kind != Kind.FILLER
            ]
            again = after[:length] if tag == Kind.REPETITION else []
            own = range(start, start + length)
            if not again or {truth[at].text for at in own} <= {truth[at].text for at in again}:
                runs.append(all(right[at] for at in [*own, *again]))
        start += length
    return runs


def main(folders: Folders) -> None:
    for name, clips, every in [
        ("dev", folders.speechocean("dev"), 4),
        ("accent-archive", folders.clips("accent-archive"), 2),
    ]:
        results = scored_clips(folders, clips)
        ours = [result.transcript for result in results]
        print(f"WER, {name}, all {len(clips)} clips: {word_error_rate(clips, ours):.1%}")
        clips, ours = clips[::every], ours[::every]  # the peer takes an hour over them all
        theirs = ["".join(word for word, *_ in words) for words in peer_words(folders, clips)]
        rates = word_error_rate(clips, ours), word_error_rate(clips, theirs)
        print("  {} of them: {:.1%}, peer {:.1%}".format(len(clips), *rates))
        fluent = [" ".join(result.analysis.fluent_texts) for result in results[::every]]
        print(f"  without the words marked as restarts: {word_error_rate(clips, fluent):.1%}")
    material = readings(folders, dev=True)
    results = scored(folders, [reading.samples for reading in material])
    for tag in (Kind.REPETITION, Kind.REPAIR, ERROR, Kind.FILLER):
        pairs = zip(material, results, strict=True)
        runs = [run for one, result in pairs for run in survival(one.truth, result.words, tag)]
        print(f"Synthetic {tag}s kept: {sum(runs)} of {len(runs)} ({sum(runs) / len(runs):.0%})")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
