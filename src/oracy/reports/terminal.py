"""Results as a table for a person."""

import re
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from oracy.core.result import TRAITS, Result


def plain(text: str) -> Text:
    """A user's text, in which neither markup nor control codes have any effect."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))


def print_results(results: Iterable[Result]) -> None:
    rows = list(results)
    traits = [trait for trait in TRAITS if any(row.traits[trait] is not None for row in rows)]
    headings = ["Score", "90% range", *(trait.replace("_", " ").capitalize() for trait in traits)]
    table = Table(
        Column("Recording", overflow="fold"),
        *(Column(heading, justify="right", no_wrap=True) for heading in headings),
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    for row in rows:
        interval = "{:.0f}-{:.0f}".format(*row.interval) if row.interval else ""
        numbers = [_whole(row.traits[trait]) for trait in traits]
        table.add_row(plain(row.id), row.reason or _whole(row.score), interval, *numbers)
    console = Console(highlight=False)
    console.print(table)
    for row in rows:
        if row.message:
            console.print(plain(f"{row.id}: {row.message}"), soft_wrap=True)
    if len(rows) == 1 and rows[0].transcript:
        console.print(plain(f"Heard: {rows[0].transcript}"))
    if any(row.interval for row in rows):
        console.print(
            "Scores run 0-100. The range is an estimate, and is not calibrated.", style="dim"
        )


def _whole(value: float | None) -> str:
    return "-" if value is None else f"{value:.0f}"
