"""Progress bars and messages, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from oracy.reports.terminal import plain

# It looks up sys.stderr at each use.
_CONSOLE = Console(stderr=True, highlight=False, soft_wrap=True)


def say(message: str) -> None:
    _CONSOLE.print(plain(message))


@contextmanager
def stages() -> Iterator[Callable[[str, int], Callable[[], None]]]:
    """Name a stage and its number of steps, and get what to call after each step."""
    columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
    with Progress(
        *columns, console=_CONSOLE, transient=True, disable=not _CONSOLE.is_terminal
    ) as bar:
        yield lambda name, steps: partial(bar.advance, bar.add_task(name, total=steps))
