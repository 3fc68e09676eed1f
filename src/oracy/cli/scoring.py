"""The commands that take recordings."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from oracy.cli.exits import explained
from oracy.cli.options import (
    INPUT_HELP,
    Channel,
    Inputs,
    Jobs,
    Model,
    NoCache,
    NoFilter,
    Output,
    Prompt,
    Scheduler,
    Templates,
)


class Format(StrEnum):
    TEXTGRID = "textgrid"
    JSON = "json"
    TXT = "txt"


@explained()
def score(
    inputs: Inputs,
    output: Output = None,
    model: Model = None,
    prompt: Prompt = None,
    by_speaker: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Also write each speaker's mean."),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            help="Also write a page for the class and for each response.",
        ),
    ] = None,
    templates: Templates = None,
    shared: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", dir_okay=False, help="Also write the passages that speakers share."
        ),
    ] = None,
    no_filter: NoFilter = None,
    channel: Channel = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    no_cache: NoCache = False,
) -> None:
    """Score recordings. Without -o, print a table."""
    from oracy.cli.batch import Batch
    from oracy.reports.rows import EVERYTHING
    from oracy.sheets.templates import read_templates

    options = {
        "model": model,
        "no_filter": no_filter or (),
        "templates": read_templates(templates or ()),
    }
    with Batch(
        inputs,
        prompt,
        jobs=jobs,
        scheduler=scheduler,
        channel=channel,
        cache=not no_cache,
        **options,
    ) as batch:
        batch.check(output, by_speaker, shared)
        batch.also_shared_passages(shared)
        if report:
            batch.also_report(report, channel)
        if by_speaker:
            batch.also_by_speaker(by_speaker)
        if output:
            batch.write(output, EVERYTHING)
        else:
            batch.print()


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
    scheduler: Scheduler = None,
    no_cache: NoCache = False,
) -> None:
    """Write a verbatim, timed transcript of each recording."""
    from oracy.cli.batch import Batch

    with Batch(
        inputs, jobs=jobs, scheduler=scheduler, channel=channel, cache=not no_cache
    ) as batch:
        batch.transcribe(output, kind, overwrite=overwrite)


@explained()
def features(
    inputs: Annotated[list[str] | None, typer.Argument(metavar="INPUT...", help=INPUT_HELP)] = None,
    output: Output = None,
    listing: Annotated[bool, typer.Option("--list", help="Describe every feature.")] = False,
    prompt: Prompt = None,
    no_filter: NoFilter = None,
    channel: Channel = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    no_cache: NoCache = False,
) -> None:
    """Write one row of features for each recording."""
    if listing and not inputs and not output:
        from oracy.reports.catalogue import catalogue_text

        print(*catalogue_text(), sep="\n")
    elif inputs and output and not listing:
        from oracy.cli.batch import Batch
        from oracy.reports.rows import FEATURES_ONLY

        with Batch(
            inputs,
            prompt,
            jobs=jobs,
            scheduler=scheduler,
            no_filter=no_filter or (),
            channel=channel,
            cache=not no_cache,
        ) as batch:
            batch.check(output)
            batch.write(output, FEATURES_ONLY)
    else:
        raise typer.BadParameter("Give INPUT... and -o FILE, or --list alone.")
