"""The API's answers, as its OpenAPI document describes them."""

from typing import Any

from pydantic import BaseModel, Field

from oracy.core.result import Explanation, Status


class ResultBody(BaseModel):
    """A score and its evidence, or the reason why there is none. A missing value is null."""

    id: str = Field(description="The uploaded file's name.")
    status: Status
    reason: str | None = Field(description="Why there is no score.")
    message: str | None = Field(description="The cause, and what to do.")
    evidence: dict[str, float | str] | None
    score: float | None
    interval: tuple[float, float] | None = Field(description="A 90% range around the score.")
    level: str | None
    traits: dict[str, float | None]
    explanation: Explanation | None
    features: dict[str, float | None]
    transcript: str | None
    words: list[dict[str, Any]] = Field([], description="With their times, kinds and phones.")
    model: str


class ReportBody(BaseModel):
    result: ResultBody
    html: str = Field(description="The report, with the recording inside it.")


class Refusal(BaseModel):
    detail: str = Field(description="The cause, and what to do.")
