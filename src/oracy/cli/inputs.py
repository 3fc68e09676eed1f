"""The responses that a command's arguments name."""

from pathlib import Path
from typing import TYPE_CHECKING

from oracy.audio.decode import SUFFIXES as AUDIO_SUFFIXES
from oracy.cli.progress import say
from oracy.cli.resuming import UNFINISHED
from oracy.core.errors import UsageError
from oracy.core.response import Response
from oracy.reports.rows import COMPUTED
from oracy.sheets.responses import (
    files_in_folder,
    has_responses,
    is_sheet,
    response_sheet,
    responses_in_sheet,
    responses_in_table,
)

if TYPE_CHECKING:
    from oracy.learning.model import Model

MOST_NAMED = 5
# What lies beside recordings, and is plainly not one.
COMPANIONS = frozenset(".textgrid .json .jsonl .html .oracy .ini .db".split())


def responses_in(name: str, model: "Model | None") -> list[Response]:
    path = Path(name)
    if path.is_dir():
        return _in_folder(path)
    if not is_sheet(path):
        return [Response.of(name)]
    sheet = response_sheet(path, COMPUTED, model.own_columns if model else ())
    if model and (model.own_columns or not has_responses(sheet)):
        return responses_in_table(sheet, sorted(model.predictor.inputs))
    return responses_in_sheet(sheet)


def _in_folder(folder: Path) -> list[Response]:
    """A learner whose file has a strange suffix must not go missing unnoticed."""
    recordings, others = [], []
    for path in files_in_folder(folder):
        if path.suffix.lower() in AUDIO_SUFFIXES:
            recordings.append(Response.of(path))
        elif not (is_sheet(path) or path.suffix.lower() in COMPANIONS or UNFINISHED in str(path)):
            others.append(Response.of(path).id)
    if others:
        more = f", and {len(others) - MOST_NAMED} more" if others[MOST_NAMED:] else ""
        say(f"Left out, as not named like a recording: {', '.join(others[:MOST_NAMED])}{more}.")
    if not recordings:
        raise UsageError(f"{folder} holds no recordings, such as .wav, .mp3 or .m4a files.")
    return recordings
