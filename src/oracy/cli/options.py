"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

INPUT_HELP = "Recordings, folders of recordings, or sheets."
Inputs = Annotated[list[str], typer.Argument(metavar="INPUT...", help=INPUT_HELP)]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", dir_okay=False, help="A .csv, .xlsx or .jsonl file to write."),
]
Channel = Annotated[
    int | None, typer.Option(min=1, help="Use this channel alone. 1 is left, 2 is right.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, help="Recordings to work on at once. By default one a core.")
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Do the work on this Dask scheduler's workers."),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
Prompt = Annotated[
    str | None, typer.Option(help="The question's wording, for rows that have none.")
]
NoFilter = Annotated[
    list[str] | None,
    typer.Option(metavar="REASON", help="Never refuse for this reason. May be repeated."),
]
Model = Annotated[Path | None, typer.Option(help="A model that `oracy train` made.")]
Templates = Annotated[
    list[Path] | None,
    typer.Option(exists=True, help="A text that may be memorised, or a folder. May be repeated."),
]
