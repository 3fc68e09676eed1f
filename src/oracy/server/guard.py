"""What a request must pass before any of its body is kept."""

import asyncio
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

API = "/v1/"
UPLOADS = ("/v1/score", "/v1/report")
MOST_BYTES_IN_MEMORY = 20 * 10**6  # of any body but an uploaded file, which goes to disk
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; media-src data:; img-src data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
}


@dataclass(frozen=True)
class Rules:
    token: str | None = None
    hosts: Collection[str] = LOOPBACK_NAMES
    most_bytes: int = 500 * 10**6  # half an hour of a phone's video at a low setting, or of WAV
    most_waiting: int = 32
    most_idle_seconds: float = 60  # in the middle of an upload


class Guard:
    def __init__(self, app: ASGIApp, rules: Rules) -> None:
        self._app, self._rules, self._inside = app, rules, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, is_work = Headers(scope=scope), scope["path"].startswith(API)
        is_file = scope["path"] in UPLOADS and headers.get("content-type", "").startswith(
            "multipart/"
        )
        most = self._rules.most_bytes if is_file else MOST_BYTES_IN_MEMORY
        try:
            self._check_caller(headers, scope["method"])
            if is_work:
                self._check_work(headers, most)
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await answer(scope, receive, send_safely)
        self._inside += is_work
        try:
            return await self._app(scope, self._bounded(receive, most), send_safely)
        finally:
            self._inside -= is_work

    def _check_caller(self, headers: Headers, method: str) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        name = _name_in(host)
        # Another site can point its own name at this machine, but cannot be a bare address.
        if name not in self._rules.hosts and not (self._rules.token and _is_address(name)):
            raise HTTPException(400, "The Host header is not this server's. See --allow-host.")
        is_link = method == "GET" and headers.get("sec-fetch-mode") == "navigate"
        is_foreign = headers.get("sec-fetch-site") in {"cross-site", "same-site"} and not is_link
        if is_foreign or (origin is not None and origin.partition("://")[2] != host):
            raise HTTPException(403, "Pages of other sites may not call this server.")

    def _check_work(self, headers: Headers, most: int) -> None:
        token = self._rules.token
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if token and not (
            scheme.lower() == "bearer" and secrets.compare_digest(given.encode(), token.encode())
        ):
            raise HTTPException(
                401,
                "Send the token, as Authorization: Bearer TOKEN.",
                {"WWW-Authenticate": "Bearer"},
            )
        _check_size(int(headers.get("content-length", 0)), most)
        if self._inside >= self._rules.most_waiting:
            raise HTTPException(
                503, f"{self._inside} requests are waiting. Try again soon.", {"Retry-After": "5"}
            )

    def _bounded(self, receive: Receive, most: int) -> Receive:
        """A chunked upload names no length, and a stalled one would hold its place for ever."""
        size, is_coming = 0, True

        async def bounded() -> Message:
            nonlocal size, is_coming
            try:
                async with asyncio.timeout(self._rules.most_idle_seconds if is_coming else None):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, "The upload stalled. Send it again.") from None
            size, is_coming = size + len(message.get("body", b"")), message.get("more_body", False)
            _check_size(size, most)
            return message

        return bounded


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise HTTPException(413, f"The upload is over the limit of {most / 10**6:g} MB.")


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        return ip_address(name) is not None
    except ValueError:
        return False
