"""A real server on a free port of this machine."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from oracy.server.app import create_app
from oracy.server.guard import Rules


@contextmanager
def serving(scorer, **rules):
    """Gives its address. Requests wait in the socket's queue until it has started."""
    server = uvicorn.Server(uvicorn.Config(create_app(scorer, Rules(**rules)), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        thread = threading.Thread(target=server.run, args=([listening],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
