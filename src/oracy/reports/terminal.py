"""Results as a table for a person."""

import re
from collections.abc import Iterable
from os.path import commonprefix

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from oracy.core.result import TRAITS, Result


def plain(text: str) -> Text:
    """A user's text, in which neither markup nor control codes have any effect."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))


def shown(cell: object) -> str:
    """A cell of an evaluation's table."""
    if isinstance(cell, bool):
        return "pass" if cell else "FAIL"
    if isinstance(cell, int | float):
        return f"{cell:,}" if isinstance(cell, int) else f"{cell:z.3f}"
    return "" if cell is None else str(cell)


def print_results(results: Iterable[Result]) -> None:
    rows, transcript = [], None
    for result in results:
        rows.append(result.summary())
        transcript = result.transcript
    traits = [trait for trait in TRAITS if any(row.traits[trait] is not None for row in rows)]
    is_trained = any(row.level for row in rows)
    headings = [
        "Score",
        "Range",
        *["Level"] * is_trained,
        *(trait.replace("_", " ").capitalize() for trait in traits),
    ]
    table = Table(
        Column("Recording", overflow="fold"),
        *(
            Column(heading.replace(" use", ""), justify="right", no_wrap=True)
            for heading in headings
        ),
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    folder = _common_folder([row.id for row in rows])
    for row in rows:
        digits = ".2f" if is_trained else ".0f"
        interval = "-".join(format(end, digits) for end in row.interval or ())
        score = (row.reason or "").replace("_", " ") or (
            "-" if row.score is None else format(row.score, digits)
        )
        cells = [
            score,
            interval,
            *[row.level or ""] * is_trained,
            *(_whole(row.traits[t]) for t in traits),
        ]
        table.add_row(*map(plain, [row.id.removeprefix(folder), *cells]))
    console = Console(highlight=False)
    console.print(table)
    for row in rows:
        if row.message:
            console.print(plain(f"{row.id}: {row.message}"), soft_wrap=True)
    if len(rows) == 1 and transcript:
        console.print(plain(f"Heard: {transcript}"))
    if any(row.interval for row in rows) and not is_trained:
        console.print(
            "Scores run 0-100. The 90% range is an estimate, and is not calibrated.", style="dim"
        )


def _common_folder(names: list[str]) -> str:
    """It would crowd out the names."""
    start = commonprefix(names)  # noqa: RUF071, since ids need not be paths
    return start[: max(start.rfind("/"), start.rfind("\\")) + 1]


def _whole(value: float | None) -> str:
    return "-" if value is None else f"{value:.0f}"
