"""What each system makes of some recordings, kept in the work folder so that a rerun is quick."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from joblib import Parallel, delayed

from benchmarks.peer import Peer, TimedWord, convert
from oracy import Response, Result, Scorer
from oracy.features import measure
from oracy.filters import REASONS
from recipes.corpora import Clip, Folders
from recipes.hearings import Recording, analyses


def scored(folders: Folders, recordings: Iterable[Recording]) -> list[Result]:
    """Joined sentences are no answers, so only the filters that judge the sound are on."""
    judge = Scorer(no_filter=REASONS[REASONS.index("too_short") + 1 :]).judge
    return [judge(Response("", None), one, measure(one)) for one in analyses(folders, recordings)]


def scored_clips(folders: Folders, clips: Sequence[Clip]) -> list[Result]:
    return scored(folders, [clip.path for clip in clips])


@cache
def _peer(folders: Folders) -> Peer:
    return Peer(convert(folders.work), threads=1)


def _peer_words(folders: Folders, clip: Clip) -> list[TimedWord]:
    return folders.remember(f"peer/{clip.id}", lambda: _peer(folders).transcribe(clip.path))


def peer_words(folders: Folders, clips: Sequence[Clip]) -> list[list[TimedWord]]:
    convert(folders.work)
    return Parallel(n_jobs=-1)(map(delayed(partial(_peer_words, folders)), clips))
