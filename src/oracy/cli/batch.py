"""The inputs of one command, scored under a progress bar."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from oracy.audio.decode import SUFFIXES as AUDIO_SUFFIXES
from oracy.cli.exits import FAILED
from oracy.core.errors import UsageError
from oracy.core.response import Response
from oracy.core.result import Result, Status
from oracy.pipeline.scorer import Scorer
from oracy.pipeline.workers import default_jobs
from oracy.reports import transcripts
from oracy.reports.rows import COMPUTED, write_results
from oracy.reports.terminal import plain
from oracy.sheets import writing
from oracy.sheets.responses import is_sheet, responses_in_folder, responses_in_sheet


class Batch:
    """On leaving the block, exits with 1 if an input could not be read."""

    def __init__(
        self,
        inputs: Sequence[str],
        channel: int | None,
        jobs: int | None,
        *,
        cache: bool,
        prompt: str | None = None,
    ) -> None:
        self._inputs = [Path(name) for name in inputs]
        self._responses = [_asked(one, prompt) for name in inputs for one in _responses(name)]
        self._jobs = min(jobs or default_jobs(), len(self._responses))
        self._channel, self._cache = channel, cache
        self._console = Console(stderr=True, highlight=False, soft_wrap=True)
        self._counts = Counter[Status]()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type | None, *_: object) -> None:
        if failure is None and self._counts[Status.ERROR]:
            raise typer.Exit(FAILED)

    def results(self, *, announce: bool = True) -> Iterator[Result]:
        scorer = Scorer(channel=self._channel, cache=self._cache, jobs=self._jobs)
        columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
        shown = self._console.is_terminal
        with Progress(*columns, console=self._console, transient=True, disable=not shown) as bar:
            results = scorer.score_many(self._responses)
            for result in bar.track(results, len(self._responses), description="Listening"):
                self._counts[result.status] += 1
                if announce and result.status is Status.ERROR:
                    self._console.print(plain(f"{result.id}: {result.message}"))
                yield result

    def write(self, path: Path, fields: Sequence[str]) -> None:
        if path.suffix.lower() not in writing.SUFFIXES:
            raise UsageError(f"{path} must end in .csv, .xlsx or .jsonl.")
        if path.exists() and any(one.exists() and one.samefile(path) for one in self._inputs):
            raise UsageError(f"{path} is an input, and would be lost. Choose another name for -o.")
        write_results(path, self._responses, self.results(), fields)
        counts = (f"{count} {status.replace('_', ' ')}" for status, count in self._counts.items())
        self._console.print(plain(f"Wrote {path}: {', '.join(counts)}."))

    def transcribe(self, folder: Path, kind: str, *, overwrite: bool) -> None:
        stems = transcripts.file_stems(self._responses)
        paths = [folder / f"{stem}{transcripts.SUFFIXES[kind]}" for stem in stems]
        folder.mkdir(parents=True, exist_ok=True)
        written = 0
        for path, result in zip(paths, self.results(), strict=True):
            if result.analysis:
                used = transcripts.write_transcript(path, result, overwrite=overwrite)
                written += 1
                if used != path:
                    self._console.print(plain(f"{path} differs and was kept. Wrote {used.name}."))
        self._console.print(plain(f"Wrote {written} of {len(paths)} transcripts to {folder}."))


def _responses(name: str) -> list[Response]:
    path = Path(name)
    if not path.is_dir():
        return responses_in_sheet(path, COMPUTED) if is_sheet(path) else [Response.of(name)]
    if found := responses_in_folder(path, AUDIO_SUFFIXES):
        return found
    raise UsageError(f"{name} holds no recordings, such as .wav, .mp3 or .m4a files.")


def _asked(response: Response, prompt: str | None) -> Response:
    if prompt is None or response.prompt_text:
        return response
    return replace(response, prompt_text=prompt, extras={**response.extras, "prompt_text": prompt})
