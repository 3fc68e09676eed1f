"""What a worker is sent, here or on another machine, and what comes back."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

from oracy.core.errors import OracyError, UnreadableError, UsageError
from oracy.core.response import Response
from oracy.pipeline.analyser import Analysed, Analyser
from oracy.pipeline.cache import fingerprint

Outcome = Analysed | OracyError
ATTEMPTS = 2  # a second death on one response is taken to be that response's doing
_choosing = threading.Lock()


class WorkerDiedError(Exception):
    pass


@dataclass(frozen=True)
class Errand:
    """Analyses a response with the models of whichever process calls it, loaded there once."""

    channel: int | None
    threads: int
    sender: bytes = field(default_factory=fingerprint)

    def __call__(self, response: Response) -> Outcome:
        if self.sender != fingerprint():
            return UsageError("A worker has another version of oracy. Install this one on each.")
        with _choosing:
            analyser = _analyser(self.threads)
        try:
            analysis, features = analyser.analyse(response, self.channel)
        except Exception as error:
            return explained(error, response)
        return replace(analysis), features  # a copy, without what measuring remembered


@cache
def _analyser(threads: int) -> Analyser:
    return Analyser(threads)


def explained(error: Exception, response: Response) -> OracyError:
    """A fault of oracy's own must not cost the rest of the batch."""
    if isinstance(error, OracyError):
        return error
    logging.getLogger("oracy").error("Scoring %r failed", response.id, exc_info=error)
    return UnreadableError(f"oracy failed on this response ({error!r}). Please report it.")


def delegate(run: Callable[[Response], Outcome], response: Response) -> Analysed:
    for _ in range(ATTEMPTS):
        try:
            outcome = run(response)
        except WorkerDiedError:
            continue
        if isinstance(outcome, OracyError):
            raise outcome
        return outcome
    raise UnreadableError(
        "The worker died each time it took this response. If memory is short, lower --jobs."
    )
