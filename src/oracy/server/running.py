"""Starting the server, safely."""

import os
import socket
from collections.abc import Callable, Collection
from ipaddress import ip_address

import uvicorn

from oracy.core.errors import UsageError
from oracy.pipeline.scorer import Scorer
from oracy.server.app import create_app
from oracy.server.guard import LOOPBACK_NAMES, Rules

SHORTEST_TOKEN = 16


def serve(
    scorer: Scorer,
    host: str,
    port: int,
    names: Collection[str],
    jobs: int,
    announce: Callable[[str], None],
) -> None:
    """`names` are further ones that callers may know this machine by."""
    token = os.environ.get("ORACY_TOKEN") or None
    try:
        family, *_, address = min(
            socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda found: found[0]
        )
        is_open = bool(names) or not ip_address(address[0]).is_loopback
        if (is_open or token) and not (
            len(token or "") >= SHORTEST_TOKEN and (token or "").isascii()
        ):
            raise UsageError(
                f"To serve other machines, set ORACY_TOKEN to a secret of {SHORTEST_TOKEN} or more "
                "letters and digits."
            )
        listening = socket.create_server(address, family=family)
    except OSError as error:
        raise UsageError(
            f"Port {port} of {host} cannot be used: {error.strerror}. Try another --port."
        ) from error
    with listening:
        if (model := scorer.judge.model) and model.own_columns:
            raise UsageError("That model scores tables of your own features, and no recordings.")
        scorer.load()
        rules = Rules(token, {*LOOPBACK_NAMES, host.lower(), *map(str.lower, names)})
        settings = uvicorn.Config(
            create_app(scorer, rules, jobs), log_level="warning", server_header=False
        )
        announce(f"http://{f'[{host}]' if ':' in host else host}:{listening.getsockname()[1]}")
        uvicorn.Server(settings).run([listening])
