"""PocketSphinx's forced alignments, which teach the phone heads."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from joblib import Parallel, delayed
from pocketsphinx import Decoder

from oracy.core.phones import CLASS_OF
from oracy.core.units import Floats, Seconds
from oracy.speech.lexicon import pronounce
from recipes.corpora import Clip, Folders

TEACHER_FRAME: Seconds = 0.01
# PocketSphinx names a frame by the start of its 25.6 ms window, not by the 10 ms at its centre.
TEACHER_LAG: Seconds = 0.0078
# PocketSphinx's names for the phone classes, in their order.
ARPABET = (
    "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW "
    "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
).split()

Span = tuple[str, Seconds, Seconds]


@dataclass(frozen=True)
class Lesson:
    """Words and ARPAbet phones, with times as PocketSphinx gives them. Silence is left out."""

    words: list[Span]
    phones: list[Span]


@cache
def _decoder() -> Decoder:
    return Decoder(lm=None, bestpath=False, loglevel="FATAL", silprob=0.1, beam=1e-70, wbeam=1e-60)


def teach(samples: Floats, text: str) -> Lesson | None:
    """Align the text, or give None where PocketSphinx loses its way."""
    decoder, words = _decoder(), text.lower().split()
    pcm = (samples / np.abs(samples).max() * 30000).astype(np.int16).tobytes()

    def listen() -> None:
        decoder.start_utt()
        decoder.process_raw(pcm, full_utt=True)
        decoder.end_utt()

    for word in words:
        if not decoder.lookup_word(word):
            phones = [ARPABET[CLASS_OF[sound.symbol]] for sound in pronounce(word)[0]]
            decoder.add_word(word, " ".join(phones))
    try:
        decoder.set_align_text(" ".join(words))
        listen()
        decoder.set_alignment()
        listen()
    except RuntimeError:
        _decoder.cache_clear()
        return None
    lesson = Lesson([], [])
    for word in decoder.get_alignment():
        if word.name[0] not in "<[(":
            for spans, entry in [(lesson.words, word), *((lesson.phones, phone) for phone in word)]:
                start, end = entry.start, entry.start + entry.duration
                spans.append((entry.name.split("(")[0], start * TEACHER_FRAME, end * TEACHER_FRAME))
    return lesson if len(lesson.words) == len(words) else None


def _teach_clip(clip: Clip) -> Lesson | None:
    return teach(clip.samples(), clip.row["read_text"])


@cache
def lessons(folders: Folders) -> dict[str, Lesson]:
    """Alignments of LibriSpeech and of speechocean762's training split, by clip id."""

    def compute() -> dict[str, Lesson]:
        clips = folders.clips("librispeech") + folders.speechocean("train")
        taught = Parallel(n_jobs=-1)(delayed(_teach_clip)(clip) for clip in clips)
        return {clip.id: lesson for clip, lesson in zip(clips, taught, strict=True) if lesson}

    return folders.remember("lessons", compute)
