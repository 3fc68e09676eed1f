"""Worker processes, whose death costs one response at most."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import LifoQueue

from oracy.core.response import Response
from oracy.pipeline.errand import Errand, Outcome, WorkerDiedError

# A fork would copy the locks of threads that are at work.
_CONTEXT = multiprocessing.get_context("spawn")


@contextmanager
def local_workers(errand: Errand, jobs: int) -> Iterator[Callable[[Response], Outcome]]:
    """Each starts when it is first needed, so that cached work starts none."""
    workers, idle = [_Worker(errand) for _ in range(jobs)], LifoQueue[_Worker]()
    for worker in workers:
        idle.put(worker)

    def run(response: Response) -> Outcome:
        worker = idle.get()
        try:
            return worker.run(response)
        finally:
            idle.put(worker)

    try:
        yield run
    finally:
        for worker in workers:
            worker.dismiss()


class _Worker:
    """Apart from the others: in the standard library's pool, one death ends every task."""

    def __init__(self, errand: Errand) -> None:
        self._errand, self._lock, self._is_dismissed = errand, threading.Lock(), False
        self._process: multiprocessing.process.BaseProcess | None = None

    def run(self, response: Response) -> Outcome:
        with self._lock:
            if self._is_dismissed:
                raise WorkerDiedError
            if self._process is None:
                self._pipe, far_end = _CONTEXT.Pipe()
                self._process = _CONTEXT.Process(
                    target=_serve, args=(self._errand, far_end), daemon=True
                )
                with far_end:
                    self._process.start()
        try:
            self._pipe.send(response)
            outcome: Outcome = self._pipe.recv()
        except (EOFError, OSError) as error:
            self._end()
            raise WorkerDiedError from error
        return outcome

    def dismiss(self) -> None:
        self._is_dismissed = True
        self._end()

    def _end(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.join()
                self._process = None


def _serve(errand: Errand, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(errand(pipe.recv()))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
