"""Workers on other machines, through a Dask scheduler."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from oracy.core.errors import ClusterError, UsageError
from oracy.core.response import Response
from oracy.pipeline.errand import Errand, Outcome, WorkerDiedError

JOBS = 256  # responses sent ahead by default, since workers may join at any time
CONNECT_SECONDS = 15


@contextmanager
def cluster_workers(errand: Errand, address: str) -> Iterator[Callable[[Response], Outcome]]:
    """They read the recordings by their paths, so none passes through the scheduler."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        advice = 'In oracy\'s folder, run: pip install ".[cluster]"'
        raise UsageError(f"--scheduler needs Dask. {advice}") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"No Dask scheduler answers at {address}: {error}") from error
    turns = count()

    def run(response: Response) -> Outcome:
        path = Path(response.audio).absolute() if response.audio else None
        was_there = bool(path and os.path.exists(path))
        sent = replace(response, audio=path, extras={})
        try:
            task = client.submit(_run, errand, sent, was_there, pure=False, priority=-next(turns))
            outcome: Outcome = task.result()
        except KilledWorker as error:
            raise WorkerDiedError from error
        except Exception as error:  # a response's own errors come back as values
            raise ClusterError(
                f"The cluster at {address} failed ({error!r}). Check that its scheduler and "
                "workers are up and have oracy, then run the same command to go on."
            ) from error
        return outcome

    with client:
        yield run


def _run(errand: Errand, response: Response, was_there: bool) -> Outcome:
    if was_there and not os.path.exists(response.audio or ""):
        return UsageError(
            f"A worker cannot see {response.audio}. Keep the recordings on a disk that every "
            "machine has at the same path."
        )
    return errand(response)
