"""Working on several items at once, and giving their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
# Finished results wait behind a slow one, so that short recordings go on beside a long one.
WAITING_PER_JOB, MOST_WAITING = 30, 500


def in_order(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Reads only a little ahead, so memory does not grow with the number of items."""
    pool = ThreadPoolExecutor(jobs)
    waiting: deque[Future[R]] = deque()
    room = jobs + min(WAITING_PER_JOB * jobs, MOST_WAITING)
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            while len(waiting) > room or (waiting and waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
