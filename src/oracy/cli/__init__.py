"""The command line. Commands import their work when they run, so that --help is quick."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from oracy.cli.exits import explained

app = typer.Typer(
    help="Score spoken English, offline.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

INPUT_HELP = "Recordings, folders of recordings, or sheets."
Inputs = Annotated[list[str], typer.Argument(metavar="INPUT...", help=INPUT_HELP)]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", dir_okay=False, help="A .csv, .xlsx or .jsonl file to write."),
]
Channel = Annotated[
    int | None, typer.Option(min=1, help="Use this channel alone. 1 is left, 2 is right.")
]
Jobs = Annotated[int | None, typer.Option(min=1, help="Recordings to work on at once.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]


class Format(StrEnum):
    TEXTGRID = "textgrid"
    JSON = "json"
    TXT = "txt"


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


@app.command()
@explained()
def score(
    inputs: Inputs,
    output: Output = None,
    prompt: Annotated[
        str | None, typer.Option(help="The question's wording, for rows that have none.")
    ] = None,
    channel: Channel = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Score recordings. Without -o, print a table."""
    from oracy.cli.batch import Batch
    from oracy.reports.rows import EVERYTHING
    from oracy.reports.terminal import print_results

    with Batch(inputs, channel, jobs, cache=not no_cache, prompt=prompt) as batch:
        if output:
            batch.write(output, EVERYTHING)
        else:
            print_results(batch.results(announce=False))


@app.command()
@explained()
def transcribe(
    inputs: Inputs,
    output: Annotated[
        Path, typer.Option("--output", "-o", file_okay=False, help="The folder to write into.")
    ],
    kind: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TEXTGRID,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace files that differ from the new ones.")
    ] = False,
    channel: Channel = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Write a verbatim, timed transcript of each recording."""
    from oracy.cli.batch import Batch

    with Batch(inputs, channel, jobs, cache=not no_cache) as batch:
        batch.transcribe(output, kind, overwrite=overwrite)


@app.command()
@explained()
def features(
    inputs: Annotated[list[str] | None, typer.Argument(metavar="INPUT...", help=INPUT_HELP)] = None,
    output: Output = None,
    listing: Annotated[bool, typer.Option("--list", help="Describe every feature.")] = False,
    channel: Channel = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Write one row of features for each recording."""
    if listing and not inputs and not output:
        from oracy.reports.catalogue import catalogue_text

        print(*catalogue_text(), sep="\n")
    elif inputs and output and not listing:
        from oracy.cli.batch import Batch
        from oracy.reports.rows import FEATURES_ONLY

        with Batch(inputs, channel, jobs, cache=not no_cache) as batch:
            batch.write(output, FEATURES_ONLY)
    else:
        raise typer.BadParameter("Give INPUT... and -o FILE, or --list alone.")


@app.command()
@explained()
def download(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", file_okay=False, help="Where to put the models."),
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option(
            "--from", exists=True, file_okay=False, help="A local copy of openai/whisper-small."
        ),
    ] = None,
) -> None:
    """Fetch and convert every model, for a machine that will be offline."""
    from oracy.engine.store import ensure_engine

    print(f"The models are in {ensure_engine(folder, source).parent}.")
    if folder:
        print("Set ORACY_MODELS to that folder, here or on the machine that you copy it to.")


@app.command()
@explained()
def cache(
    clear: Annotated[bool, typer.Option("--clear", help="Delete every entry.")] = False,
) -> None:
    """Show or clear the cache of analysed recordings."""
    from oracy.pipeline.cache import Cache

    store = Cache()
    if clear:
        store.clear()
    sizes = store.sizes()
    print(
        f"{store.folder}\n{len(sizes)} analyses, {sum(sizes) / 2**20:.1f} of {store.limit >> 20} MB"
    )
