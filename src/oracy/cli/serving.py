"""The command that starts the server."""

from typing import Annotated

import typer

from oracy.cli.exits import explained
from oracy.cli.options import Model, NoFilter, Templates


@explained()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs ORACY_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    model: Model = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A name that callers know this server by. May be repeated."
        ),
    ] = None,
    templates: Templates = None,
    no_filter: NoFilter = None,
    jobs: Annotated[int, typer.Option(min=1, help="Recordings to work on at once.")] = 1,
) -> None:
    """Serve a page for recording and scoring, and an HTTP API."""
    from oracy.cli.progress import say
    from oracy.pipeline.scorer import Scorer
    from oracy.server.running import serve
    from oracy.sheets.templates import read_templates

    known = read_templates(templates or ())
    scorer = Scorer(model, no_filter=no_filter or (), templates=known, cache=False, jobs=jobs)
    serve(
        scorer, host, port, allow_host or (), jobs, lambda url: say(f"Open {url} (Ctrl+C stops it)")
    )
