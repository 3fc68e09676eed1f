"""Texts that candidates are known to memorise."""

from collections.abc import Iterable
from pathlib import Path

from oracy.core.errors import UsageError
from oracy.sheets.grids import encoding_of


def read_templates(paths: Iterable[Path]) -> dict[str, str]:
    """Each text file, or each one in a folder, by its name."""
    texts: dict[str, str] = {}
    for path in paths:
        files = sorted(path.rglob("[!.]*.[tT][xX][tT]")) if path.is_dir() else [path]
        found = {str(file): file.read_text(encoding_of(file)) for file in files}
        if not any(map(str.strip, found.values())):
            raise UsageError(
                f"{path} holds no template. Give a text file, or a folder of .txt files."
            )
        texts |= found
    return texts
