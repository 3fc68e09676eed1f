"""The routes. Nothing is kept from one request to the next."""

import asyncio
import shutil
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import Body, Depends, FastAPI, File, Form, HTTPException, Request, UploadFile
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.responses import Response as Answer
from fastapi.security import HTTPBearer

from oracy.core.errors import OracyError
from oracy.core.html import templates_of
from oracy.core.response import Response
from oracy.core.result import Result, Status
from oracy.feedback.pages import ASSETS, Pages
from oracy.pipeline.scorer import Scorer
from oracy.reports.rows import write_sheet
from oracy.server.guard import Guard, Rules
from oracy.server.schema import Refusal, ReportBody, ResultBody

STATIC = Path(__file__).parent / "static"
FILES = {"/": STATIC / "index.html"} | {
    f"/{path.name}": path
    for path in (STATIC / "app.js", STATIC / "app.css", ASSETS / "report.js", ASSETS / "report.css")
}
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        401: "The token is missing or wrong.",
        413: "The upload is too large.",
        422: "The recording is unreadable or too long. The body is then also a result.",
        503: "The queue is full. Retry-After says how long to wait.",
    }.items()
}
Finish = Callable[[Response, Result], dict[str, Any]]


class Upload:
    def __init__(
        self,
        request: Request,
        audio: Annotated[UploadFile, File(description="A recording in any ordinary format.")],
        prompt: Annotated[str | None, Form(description="The question's wording.")] = None,
        transcript: Annotated[str | None, Form(description="It replaces recognition.")] = None,
        source: Annotated[
            str | None, Form(description="A passage that the question is based on.")
        ] = None,
        prompt_id: Annotated[str | None, Form(description="As a trained model knows it.")] = None,
    ) -> None:
        self.request, self.file = request, audio.file
        self.name, self.prompt, self.source, self.prompt_id = (
            audio.filename or "audio",
            prompt,
            source,
            prompt_id,
        )
        self.transcript = transcript if transcript and transcript.strip() else None

    def saved_in(self, folder: str) -> Response:
        """The file's name is only ever an id."""
        with (path := Path(folder, "upload")).open("wb") as file:
            shutil.copyfileobj(self.file, file)
        return Response(
            self.name,
            path,
            self.transcript,
            self.prompt,
            source_text=self.source,
            prompt=self.prompt_id,
        )


def create_app(scorer: Scorer, rules: Rules, jobs: int = 1) -> FastAPI:
    """The scorer is loaded, and has no cache."""
    app = FastAPI(title="oracy", version=metadata.version("oracy"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard, rules=rules)
    pages, turns = Pages(scorer.judge.scale), asyncio.Semaphore(jobs)
    # The guard checks the token. This only puts it in the OpenAPI document.
    post: dict[str, Any] = {
        "responses": REFUSALS,
        "dependencies": [Depends(HTTPBearer(auto_error=False))],
    }

    def work(upload: Upload, finish: Finish) -> JSONResponse:
        with TemporaryDirectory(prefix="oracy-") as folder:
            response = upload.saved_in(folder)
            result = scorer.score(response)
            body = finish(response, result)
        is_error = result.status is Status.ERROR
        return (
            JSONResponse(body | {"detail": result.message}, 422) if is_error else JSONResponse(body)
        )

    async def in_turn(upload: Upload, finish: Finish) -> JSONResponse:
        async with turns:
            if await upload.request.is_disconnected():
                raise HTTPException(408, "The caller has gone.")
            return await run_in_threadpool(work, upload, finish)

    @app.exception_handler(OracyError)
    def explain(_: Request, error: OracyError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    def name_the_field(_: Request, error: RequestValidationError) -> JSONResponse:
        """Without echoing what was sent."""
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]}: {first['msg']}"}, 422)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the models are loaded, and while recordings are being scored."""
        return {"status": "ok", "model": scorer.judge.name}

    @app.post("/v1/score", response_model=ResultBody, **post)
    async def score(upload: Annotated[Upload, Depends()]) -> JSONResponse:
        """Score one recording. A response that is not scorable is still a 200."""
        return await in_turn(upload, lambda _, result: result.to_dict())

    @app.post("/v1/report", response_model=ReportBody, **post)
    async def report(upload: Annotated[Upload, Depends()]) -> JSONResponse:
        """Score one recording, and also give its report as HTML."""
        return await in_turn(
            upload,
            lambda given, result: {"result": result.to_dict(), "html": pages.report(given, result)},
        )

    @app.post("/v1/sheet", response_class=Answer, **post)
    def sheet(results: Annotated[list[ResultBody], Body()]) -> Answer:
        """Turn a list of results into an Excel workbook."""
        with TemporaryDirectory(prefix="oracy-") as folder:
            write_sheet(
                path := Path(folder, "scores.xlsx"),
                (one.model_dump(mode="json") for one in results),
            )
            return Answer(path.read_bytes(), media_type=XLSX)

    @app.get("/docs", include_in_schema=False)
    def docs() -> HTMLResponse:
        """FastAPI's own page would fetch its scripts from another site."""
        templates = templates_of("oracy.server", "static")
        return HTMLResponse(templates.get_template("docs.html").render(api=app.openapi()))

    @app.get("/", include_in_schema=False)
    @app.get("/{name}", include_in_schema=False)
    async def file(name: str = "") -> FileResponse:
        if f"/{name}" not in FILES:
            raise HTTPException(404, "There is no such page. See /docs.")
        return FileResponse(FILES[f"/{name}"])

    return app
