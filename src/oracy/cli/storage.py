"""The commands for what oracy keeps on disk: its models and its cache."""

from pathlib import Path
from typing import Annotated

import typer

from oracy.cli.exits import explained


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
    from oracy.engine.store import ensure_engine, ensure_meaning

    home = ensure_engine(folder, source).parent
    if source:
        print("The model that compares answers with their prompts is fetched when first needed.")
    else:
        ensure_meaning(folder)
    print(f"The models are in {home}.")
    if folder:
        print("Set ORACY_MODELS to that folder, here or on the machine that you copy it to.")


@explained()
def cache(
    clear: Annotated[bool, typer.Option("--clear", help="Delete every entry.")] = False,
) -> None:
    """Show or clear the cache of analysed recordings."""
    from oracy.core.analysis import Analysis
    from oracy.pipeline.cache import LIMIT, Cache, Features

    store = Cache()
    if clear:
        store.clear()
    sizes = store.sizes(Analysis)
    used = sum(sizes + store.sizes(Features)) / 2**20
    print(f"{store.folder}\n{len(sizes)} analyses, {used:.1f} of {LIMIT >> 20} MB")
