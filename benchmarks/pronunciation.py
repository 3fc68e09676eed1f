"""Phone scores and word flags against experts' ratings, with the text given as the transcript."""

import numpy as np

from benchmarks.outputs import scored
from oracy import Response
from recipes.corpora import Folders
from recipes.phone_ratings import MISPRONOUNCED_BELOW, phone_ratings, word_ratings


def main(folders: Folders) -> None:
    clips = folders.speechocean("dev")
    responses = [Response(clip.id, clip.path, clip.row["read_text"]) for clip in clips]
    phones, words = [], []
    for clip, result in zip(clips, scored(folders, responses), strict=True):
        if len(result.words) == len(rated := word_ratings(clip, folders)):
            own = [phone for word in result.words for phone in word.phones]
            ratings = phone_ratings(clip, folders, [phone.expected for phone in own])
            phones += zip([phone.score for phone in own], ratings, strict=True)
            words += [
                (w.pronunciation, w.mispronounced, r)
                for w, r in zip(result.words, rated, strict=True)
            ]
    phone_table, word_table = (np.array(table, float) for table in (phones, words))
    ours, theirs = phone_table[~np.isnan(phone_table).any(axis=1)].T
    print(f"Phones: r = {np.corrcoef(ours, theirs)[0, 1]:.3f}, n = {len(ours)} of {len(phones)}")
    ours, flagged, theirs = word_table[~np.isnan(word_table).any(axis=1)].T
    print(f"Words: r = {np.corrcoef(ours, theirs)[0, 1]:.3f}, n = {len(ours)}")
    wrong = theirs < MISPRONOUNCED_BELOW
    right = flagged[wrong].sum()
    print(f"Flags: {right:.0f} right of {flagged.sum():.0f} raised, of {wrong.sum()} mispronounced")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
