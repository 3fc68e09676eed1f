"""The inputs of one command, scored under a progress bar."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, Self

import typer

from oracy.cli.exits import FAILED, check_output
from oracy.cli.inputs import responses_in
from oracy.cli.progress import say, stages
from oracy.cli.resuming import resuming
from oracy.core.errors import UsageError
from oracy.core.names import folded
from oracy.core.response import Response
from oracy.core.result import Result, Status
from oracy.engine.store import ensure_engine, ensure_meaning
from oracy.filters.sharing import Shared, SharedPassages
from oracy.pipeline.scorer import Scorer
from oracy.reports import transcripts
from oracy.reports.rows import write_results
from oracy.reports.speakers import Speakers
from oracy.reports.terminal import print_results
from oracy.sheets import writing

MOST_SHARED_SHOWN = 10


class Batch:
    """On leaving the block, exits with 1 if an input could not be read."""

    def __init__(self, inputs: Sequence[str], prompt: str | None = None, **options: Any) -> None:
        """`options` are the scorer's."""
        self._inputs = [Path(name) for name in inputs]
        self._scorer = Scorer(processes=True, **options)
        model = self._scorer.judge.model
        found = (response for name in inputs for response in responses_in(name, model))
        self._responses = [response.with_defaults(prompt_text=prompt) for response in found]
        self._counts = Counter[Status]()
        self._open = ExitStack()
        self._passages = self._open.enter_context(closing(SharedPassages()))
        self._report: Path | None = None
        self._watchers: list[Callable[[Response, Result], None]] = []
        self._endings: list[Callable[[], None]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: Any) -> None:
        if failure:
            self._open.__exit__(failure, *details)
            return
        with self._open:
            for ending in self._endings:
                ending()
        if self._counts[Status.ERROR]:
            raise typer.Exit(FAILED)

    def check(self, *outputs: Path | None) -> None:
        """That none would take the place of an input, or of another."""
        for at, path in enumerate(outputs):
            if path:
                check_output(path, [*self._inputs, *filter(None, outputs[:at])], writing.SUFFIXES)

    def also_by_speaker(self, path: Path) -> None:
        if not any(response.speaker for response in self._responses):
            raise UsageError("--by-speaker needs a sheet with a column named speaker.")
        speakers = Speakers(self._scorer.judge.scale)
        self._watchers.append(speakers.add)
        self._endings.append(lambda: speakers.write(path))

    def also_report(self, folder: Path, channel: int | None) -> None:
        from oracy.feedback.folder import ClassReport
        from oracy.feedback.pages import Pages

        report = ClassReport(folder, self._responses, Pages(self._scorer.judge.scale, channel))
        self._watchers.append(report.add)
        self._endings.append(lambda: say(f"Open {report.finish(self._passages)}"))
        self._report = folder

    def also_shared_passages(self, path: Path | None) -> None:
        passages = self._passages

        def watch(response: Response, result: Result) -> None:
            if result.analysis:
                passages.add(result.id, folded(response.speaker or result.id), result.analysis)

        self._watchers.append(watch)
        self._endings.append(lambda: _report_shared(passages, path))

    def print(self) -> None:
        kept = self._open.enter_context(resuming(self._report)) if self._report else None
        print_results(self._results(kept, announce=False))

    def _results(self, kept: Path | None, *, announce: bool = True) -> Iterator[Result]:
        # A first download draws its own bar, so it comes before this one.
        if any(response.audio for response in self._responses):
            ensure_engine()
        if any(response.prompt_text or response.source_text for response in self._responses):
            ensure_meaning()
        results = self._open.enter_context(
            closing(self._scorer.score_many(self._responses, resume=kept))
        )
        with stages() as stage:
            advance = stage("Listening", len(self._responses))
            for response, result in zip(self._responses, results, strict=True):
                advance()
                self._counts[result.status] += 1
                for watch in self._watchers:
                    watch(response, result)
                if announce and result.status is Status.ERROR:
                    say(f"{result.id}: {result.message}")
                yield result

    def write(self, path: Path, fields: Sequence[str]) -> None:
        kept = self._open.enter_context(resuming(path))
        write_results(path, self._responses, self._results(kept), fields, kept)
        counts = (f"{count} {status.replace('_', ' ')}" for status, count in self._counts.items())
        say(f"Wrote {path}: {', '.join(counts)}.")

    def transcribe(self, folder: Path, kind: str, *, overwrite: bool) -> None:
        stems = transcripts.file_stems(self._responses)
        paths = [folder / f"{stem}{transcripts.SUFFIXES[kind]}" for stem in stems]
        if kind == "textgrid" and (
            typed := [one.id for one in self._responses if one.transcript and not one.audio]
        ):
            raise UsageError(
                f"{typed[0]} has no recording, so it has no TextGrid. Try --format json."
            )
        folder.mkdir(parents=True, exist_ok=True)
        kept, written = self._open.enter_context(resuming(folder)), 0
        for path, result in zip(paths, self._results(kept), strict=True):
            if result.analysis:
                used = transcripts.write_transcript(path, result, overwrite=overwrite)
                written += 1
                if used != path:
                    say(f"{path} differs and was kept. Wrote {used.name}.")
        say(f"Wrote {written} of {len(paths)} transcripts to {folder}.")


def _report_shared(found: SharedPassages, path: Path | None) -> None:
    if path:
        writing.write_rows(path, [field.name for field in fields(Shared)], map(asdict, found))
    for one in found.longest(MOST_SHARED_SHOWN):
        say(f'For review: {one.id} shares {one.words} words with {one.other_id}: "{one.passage}"')
    if len(found) > MOST_SHARED_SHOWN:
        say(f"{len(found)} passages are shared. {path or '--shared FILE'} lists them all.")
