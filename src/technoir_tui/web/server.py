"""Running the pages under uvicorn."""

import gc
from contextlib import suppress
from pathlib import Path

import uvicorn

from technoir_tui.web import limits
from technoir_tui.web.address import Listener
from technoir_tui.web.routes import application


def server_for(campaign: Path, base: str) -> uvicorn.Server:
    config = uvicorn.Config(
        application(campaign, base),
        loop="asyncio",
        http="h11",
        ws="none",
        # A request's path is a key, so nothing about requests is logged.
        access_log=False,
        log_config=None,
        log_level="critical",
        server_header=False,
        proxy_headers=False,
        limit_concurrency=limits.CONNECTIONS,
        h11_max_incomplete_event_size=limits.HEAD_BYTES,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)


def serve(campaign: Path, listener: Listener) -> None:
    """Until a signal ends it."""
    server = server_for(campaign, listener.base)
    gc.freeze()
    gc.set_threshold(700, 10)  # the usual, which `cli` raised for loading
    with suppress(KeyboardInterrupt):
        server.run([listener.socket])
