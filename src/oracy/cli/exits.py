"""Exit statuses, and errors as messages in place of tracebacks."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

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
        print(f"Error: {error}", file=sys.stderr)
        raise typer.Exit(WRONG_CALL if isinstance(error, UsageError) else FAILED) from error
