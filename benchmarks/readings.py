"""Synthetic speech with known disfluencies and errors: NICT's transcripts, read by Piper."""

import gzip
import json
import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from oracy.core.units import SAMPLE_RATE, Floats
from oracy.speech.text import FILLERS, slots_of_text
from recipes.corpora import Folders
from recipes.takes import seeded
from recipes.voices import VOICES, speak

WORDS = 110  # about a minute
# Turns with names blanked out, Japanese, or words that the transcriber could not make out.
UNREADABLE = re.compile(r"<(H|JP|\?\?)[ >]")
BREAKS = {"R", "SC", "F"}


class Said(NamedTuple):
    text: str
    tag: str  # F, R or SC from NICT; E inside a tagged error; empty otherwise


@dataclass(frozen=True)
class Reading:
    samples: Floats
    truth: list[Said]


def readings(folders: Folders, count: int, *, dev: bool) -> list[Reading]:
    """The longest turns of `count` error-tagged interviews."""

    def compute() -> list[Reading]:
        with gzip.open(folders.data / "nict-jle" / "interviews.jsonl.gz") as file:
            interviews = [json.loads(line) for line in file]
        chosen = [
            i for i in interviews if i["kind"] == "error_tagged" and (i["id"][-1] in "16") == dev
        ]
        return [_read(i["id"], i["text"], VOICES[n % 3]) for n, i in enumerate(chosen[:count])]

    return folders.remember(f"readings-{'dev' if dev else 'train'}-{count}", compute)


def _read(name: str, interview: str, voice: str) -> Reading:
    random, sounds, truth = seeded(name), [], []
    turns = [
        t for t in re.findall(r"<B>(.*?)</B>", interview, re.DOTALL) if not UNREADABLE.search(t)
    ]
    text = re.sub(r"<(nvs|ctxt)>.*?</\1>", "", " ".join(sorted(turns, key=len, reverse=True)))
    for sentence in re.split(r"(?<=[.?])\s+(?=[A-Z<])", text):
        script, said = _parse(sentence)
        if len(said) > 2 and len(truth) < WORDS:
            silence = np.zeros(int(random.uniform(0.3, 0.9) * SAMPLE_RATE), np.float32)
            sounds += [speak(script, voice, slowness=random.uniform(1.05, 1.35)), silence]
            truth += said
    return Reading(np.concatenate(sounds), truth)


def _parse(sentence: str) -> tuple[str, list[Said]]:
    """What the voice is given, with a comma at each break, and the words with their tags."""
    script, said, opened = "", [], []
    for closing, tag, attributes, text in re.findall(r"<(/?)([^ >]+)([^>]*)>|([^<]+)", sentence):
        if text:
            if "F" in opened:
                text = ", um" if "m" in text.lower() else ", uh"
            script += text.replace('"', "")
            role = next((t for t in ("F", "R", "SC", "E") if t in opened), "")
            words = [word for slot in slots_of_text(text) for word in slot.readings[0]]
            said += [Said(word, "F" if word in FILLERS else role) for word in words]
        elif not closing:
            opened.append("E" if "crr=" in attributes else tag.rstrip("?"))
        elif opened and opened.pop() in BREAKS:
            script += ","
    return re.sub(r"(\s*,)+", ",", script).replace(",.", ".").strip(" ,"), said
