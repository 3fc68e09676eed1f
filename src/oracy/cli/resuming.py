"""The work of a long run, kept beside its output until that is whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from oracy.cli.progress import say
from oracy.core.errors import UsageError
from oracy.pipeline.stores import has_work

UNFINISHED = ".oracy-unfinished"


@contextmanager
def resuming(output: Path) -> Iterator[Path]:
    """A folder for this run alone. It goes at the end, unless it holds work to go on from."""
    folder = output / UNFINISHED if output.is_dir() else output.with_name(output.name + UNFINISHED)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    lock, is_done = FileLock(folder / "lock", blocking=False), False
    try:
        lock.acquire()
    except Timeout as error:
        raise UsageError(f"Another run is writing {output}. Wait, or name another.") from error
    if has_work(folder):
        say(f"Going on from the work in {folder}.")
    try:
        yield folder
        is_done = True
    finally:
        lock.release()
        if is_done or not has_work(folder):
            shutil.rmtree(folder, ignore_errors=True)
        else:
            say(f"The work so far is in {folder}. The same command goes on from it.")
