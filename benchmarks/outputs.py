"""What each system makes of a corpus, kept in the work folder so that a rerun is quick."""

from collections.abc import Sequence
from functools import cache, partial

from benchmarks.peer import Peer, convert
from recipes.corpora import Clip, Folders


@cache
def _peer(folders: Folders) -> Peer:
    return Peer(convert(folders.work), threads=1)


def peer_words(folders: Folders, clips: Sequence[Clip]) -> list[list[tuple[str, float, float]]]:
    def transcribe(clip: Clip) -> list[tuple[str, float, float]]:
        return _peer(folders).transcribe(clip.path)

    return [folders.remember(f"peer/{clip.id}", partial(transcribe, clip)) for clip in clips]
