"""speechocean762's word and phone ratings, matched to the phones that oracy expects."""

import gzip
import json
from difflib import SequenceMatcher
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np

from oracy.core.phones import CLASS_OF
from oracy.core.units import Floats
from recipes.corpora import Clip, Folders
from recipes.teacher import ARPABET

# On the raters' scale, under 7 means that a phone of the word was wrong, and not just accented.
MISPRONOUNCED_BELOW = 0.7


@cache
def _ratings(folders: Folders) -> dict[str, dict[str, Any]]:
    with gzip.open(folders.data / "speechocean762" / "words.jsonl.gz") as file:
        return {line["id"]: line for line in map(json.loads, file)}


def word_ratings(clip: Clip, folders: Folders) -> list[float]:
    """From 0 to 1, for each word of the text."""
    return [fmean(word["accuracy"]) / 10 for word in _ratings(folders)[clip.id]["words"]]


def phone_ratings(clip: Clip, folders: Folders, expected: list[str]) -> Floats:
    """From 0 to 1, for each expected phone. NaN where the corpus's dictionary has none to match."""
    rated = _ratings(folders)[clip.id]
    ours = [ARPABET[CLASS_OF[symbol]] for symbol in expected]
    ratings = np.full(len(ours), np.nan, np.float32)
    for _, start, end, first, last in SequenceMatcher(
        None, ours, rated["phones"], False
    ).get_opcodes():
        if end - start == last - first:
            ratings[start:end] = np.array(rated["phone_scores"][first:last]) / 2
    return ratings
