"""Errors whose messages name the cause and say what to do."""

from typing import ClassVar


class OracyError(Exception):
    """Anything that a user can put right."""


class ModelError(OracyError):
    """A model cannot be fetched, converted or opened."""


class ClusterError(OracyError):
    """A Dask scheduler or its workers cannot do the work."""


class UsageError(OracyError):
    """A call that cannot be carried out as it stands."""


class SheetError(UsageError):
    """A sheet cannot be read or written."""


class UnreadableError(OracyError):
    """One input cannot be read. In a batch it becomes an error row."""

    reason: ClassVar[str] = "unreadable"


class TooLongError(UnreadableError):
    """One input is past the limit on length."""

    reason = "too_long"
