"""A class's report as a folder of pages."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from oracy.core.files import replacing
from oracy.core.response import Response
from oracy.core.result import Result
from oracy.feedback.pages import Pages
from oracy.filters.sharing import SharedPassages
from oracy.reports.transcripts import file_stems

OVERVIEW, RESPONSES = "index.html", "responses"


class ClassReport:
    """Each page is written as its result comes, in the order of `responses`."""

    def __init__(self, folder: Path, responses: Sequence[Response], pages: Pages) -> None:
        self._folder, self._stems, self._pages = folder, file_stems(responses), pages
        self._rows: list[tuple[str, Result]] = []
        (folder / RESPONSES).mkdir(parents=True, exist_ok=True)

    def add(self, response: Response, result: Result) -> None:
        address = f"{RESPONSES}/{next(self._stems)}.html"
        self._write(address, self._pages.report(response, result, "response.html"))
        self._rows.append((quote(address), result.summary()))

    def finish(self, shared: SharedPassages) -> Path:
        return self._write(OVERVIEW, self._pages.overview(self._rows, shared))

    def _write(self, address: str, html: str) -> Path:
        with replacing(self._folder / address) as draft:
            draft.write_text(html, "utf-8", errors="replace")
        return self._folder / address
