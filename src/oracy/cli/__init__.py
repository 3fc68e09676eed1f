"""The command line. Commands import their work when they run, so that --help is quick."""

import io
import sys
from typing import Annotated

import typer

from oracy.cli import scoring, serving, storage, studies

app = typer.Typer(
    help="Score spoken English, offline.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback(invoke_without_command=True)
def main(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name in a script that the terminal lacks
    if version:
        from importlib import metadata

        print(metadata.version("oracy"))
        raise typer.Exit


for _command in (
    *(scoring.score, scoring.transcribe, scoring.features, studies.train, studies.evaluate),
    *(serving.serve, storage.download, storage.cache),
):
    app.command()(_command)
