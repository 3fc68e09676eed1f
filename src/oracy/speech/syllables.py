"""Dividing a pronunciation into syllables."""

from itertools import pairwise

from oracy.core.phones import CONSONANTS, Pronunciation, is_vowel

_CLUSTERS = (
    "pɹ pl pj bɹ bl bj tɹ tw tj dɹ dw dj kɹ kl kw kj ɡɹ ɡl ɡw ɡj fɹ fl fj vj θɹ θw ʃɹ hj hw mj nj "
    "sp st sk sm sn sl sw sf spɹ spl spj stɹ stj skɹ skl skw skj"
)
ONSETS = frozenset([*CONSONANTS, *_CLUSTERS.split(), ""]) - {"ŋ"}


def syllable_slices(sounds: Pronunciation) -> list[slice]:
    """Each syllable takes the longest run of consonants that can begin an English word."""
    symbols = [sound.symbol for sound in sounds]
    vowels = [at for at, symbol in enumerate(symbols) if is_vowel(symbol)]
    starts = [
        next(at for at in range(last + 1, vowel + 1) if "".join(symbols[at:vowel]) in ONSETS)
        for last, vowel in pairwise(vowels)
    ]
    return [slice(start, end) for start, end in pairwise([0, *starts, len(sounds)])]
