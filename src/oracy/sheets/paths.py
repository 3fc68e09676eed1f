"""The files that a sheet's cells name, though it was written on another system."""

import ntpath
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from oracy.core.names import folded

MOST_TRIED = 200  # rows, to learn where another computer's folder now lies


def locate(cells: Iterable[str], folder: Path) -> dict[str, Path]:
    """Each as written, or else as Windows or macOS would have read it. A file that is not there
    keeps its path as written, and is reported when it is opened."""
    found, finder = {cell: folder / cell for cell in cells if cell}, _Finder(folder)
    if not (lost := [cell for cell, path in found.items() if not os.path.exists(path)]):
        return found
    # "Copy as path" in Windows adds the quotes.
    paths = {cell: PureWindowsPath(cell.strip('"')) for cell in found}
    moved = _moved_parts([path for path in paths.values() if path.drive], finder)
    for cell in lost:
        path = paths[cell]
        anchor = [path.anchor.replace("\\", "/")] if path.anchor else []
        parts = [*anchor, *path.parts[len(anchor) :]]
        found[cell] = finder.find(parts[moved if path.drive else 0 :]) or found[cell]
    return found


class _Finder:
    def __init__(self, folder: Path) -> None:
        self._folder, self._listings = folder, dict[Path, dict[str, list[str]]]()

    def find(self, parts: Sequence[str]) -> Path | None:
        """Whatever its letters' case and its accents' form, where that leaves only one file."""
        path = self._folder
        for part in parts:
            names = [part] if os.path.exists(path / part) else self._like(part, path)
            if len(names) != 1:
                return None
            path /= names[0]
        return path

    def _like(self, name: str, folder: Path) -> list[str]:
        if folder not in self._listings:
            names = self._listings[folder] = {}
            with suppress(OSError):
                for path in folder.iterdir():
                    names.setdefault(folded(path.name), []).append(path.name)
        return self._listings[folder].get(folded(name), [])


def _moved_parts(paths: list[PureWindowsPath], finder: _Finder) -> int:
    """How many parts of a path that starts with a drive the sheet's own folder now stands for.

    It is the same for every row, so that two folders' files of one name are never taken for one.
    """
    try:
        common = PureWindowsPath(ntpath.commonpath([path.parent for path in paths]))
    except ValueError:  # there are none, or they are on several drives
        return 0
    return max(
        range(len(common.parts) + 1),
        key=lambda count: sum(bool(finder.find(p.parts[count:])) for p in paths[:MOST_TRIED]),
    )
