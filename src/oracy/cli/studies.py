"""The commands for people who have ratings."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracy.cli.exits import FAILED, check_output, explained
from oracy.cli.options import Channel, Jobs, NoCache, NoFilter, Scheduler

if TYPE_CHECKING:
    from oracy.evaluation.evaluation import Evaluation

SheetPath = Annotated[Path, typer.Argument(metavar="SHEET", help="A CSV, TSV or Excel file.")]
ScaleText = Annotated[
    str | None,
    typer.Option(
        "--scale",
        metavar="MIN:MAX[:STEP]",
        help="Or labels from the lowest up, such as fail,pass. By default the ratings show it.",
    ),
]
By = Annotated[
    list[str] | None,
    typer.Option(metavar="COLUMN", help="Compare this column's groups. May be repeated."),
]
Report = Annotated[
    Path | None,
    typer.Option(metavar="DIR", file_okay=False, help="A folder for report.html and its tables."),
]


@explained()
def train(
    sheet: SheetPath,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="MODEL", dir_okay=False, help="The file to write."),
    ],
    kind: Annotated[
        str | None,
        typer.Option(
            help="linear, calibrated, stacked, svr or boosted. Or cross-validation chooses."
        ),
    ] = None,
    score: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN", help="A rater's column. May be repeated. By default score, score2..."
        ),
    ] = None,
    scale: ScaleText = None,
    features: Annotated[
        Path | None,
        typer.Option(metavar="FILE.toml", help="Features to include, exclude or direct."),
    ] = None,
    rescale: Annotated[
        bool, typer.Option("--rescale", help="Give scores the raters' spread.")
    ] = False,
    by: By = None,
    report: Report = None,
    no_filter: NoFilter = None,
    channel: Channel = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    no_cache: NoCache = False,
) -> None:
    """Train a model on rated responses, and cross-validate it."""
    from oracy.cli.progress import stages
    from oracy.cli.resuming import resuming
    from oracy.sheets.reading import SUFFIXES
    from oracy.studies.training import train

    if output.suffix.lower() in SUFFIXES:
        raise typer.BadParameter(f"{output} is a sheet's name. Try {output.with_suffix('.oracy')}.")
    check_output(output, [sheet, *filter(None, [features])])
    with resuming(output) as kept, stages() as progress:
        training = train(
            sheet,
            kind=kind and kind.lower(),
            score=score or (),
            scale=scale,
            features=features,
            by=by or (),
            rescale=rescale,
            no_filter=no_filter or (),
            channel=channel,
            cache=not no_cache,
            jobs=jobs,
            processes=True,
            scheduler=scheduler,
            resume=kept,
            progress=progress,
        )
        training.save(output)
    _present(training.evaluation, report, output)
    if any(row["reason"] in {"unreadable", "too_long"} for row in training.evaluation["excluded"]):
        raise typer.Exit(FAILED)


@explained()
def evaluate(
    sheet: SheetPath,
    system: Annotated[str, typer.Option(metavar="COLUMN", help="The machine's scores.")],
    human: Annotated[str, typer.Option(metavar="COLUMN", help="The first rater's.")],
    human2: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Another rater's. May be repeated.")
    ] = None,
    by: By = None,
    scale: ScaleText = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.json", dir_okay=False, help="Every figure."),
    ] = None,
    report: Report = None,
) -> None:
    """Measure how well a system's scores agree with people's."""
    from oracy.core.files import replacing
    from oracy.studies.evaluating import evaluate

    if output:
        check_output(output, [sheet], [".json"])
    evaluation = evaluate(
        sheet, system=system, human=human, human2=human2 or (), by=by or (), scale=scale
    )
    if output:
        with replacing(output) as draft:
            draft.write_text(
                json.dumps(evaluation.measures, indent=1, ensure_ascii=False) + "\n", "utf-8"
            )
    _present(evaluation, report, output)


def _present(evaluation: "Evaluation", report: Path | None, output: Path | None) -> None:
    from oracy.cli.progress import say
    from oracy.reports.summary import print_evaluation

    print_evaluation(evaluation)
    written = [output] if output else []
    if report:
        from oracy.reports.evaluation import write_report

        written.append(write_report(evaluation, report))
    if written:
        say(f"Wrote {' and '.join(map(str, written))}.")
