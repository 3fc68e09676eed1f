"""Exit statuses, and errors as messages in place of tracebacks."""

import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from oracy.core.errors import OracyError, UsageError

FAILED = 1
WRONG_CALL = 2


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # typer ends quietly when a reader such as `head` has had enough
    except (OracyError, OSError) as error:
        print(f"Error: {_in_words(error)}", file=sys.stderr)
        raise typer.Exit(WRONG_CALL if isinstance(error, UsageError) else FAILED) from error


def _in_words(error: Exception) -> str:
    if not isinstance(error, OSError) or not error.filename:
        return str(error)
    advice = " If another program has it open, close that." * isinstance(error, PermissionError)
    return f"{error.filename2 or error.filename}: {error.strerror}.{advice}"


def check_output(path: Path, taken: Iterable[Path], suffixes: Collection[str] = ()) -> None:
    """Before the work, that `path` can be written and that nothing would be lost."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise UsageError(f"{path} must end in {' or '.join(', '.join(suffixes).rsplit(', ', 1))}.")
    for other in taken:
        if (
            other.samefile(path)
            if other.exists() and path.exists()
            else other.resolve() == path.resolve()
        ):
            raise UsageError(
                f"{path} is an input or another output, and would be lost. Choose another name."
            )
    path.parent.mkdir(parents=True, exist_ok=True)
