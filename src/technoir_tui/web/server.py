"""Running the pages under uvicorn."""

import asyncio
import gc
from contextlib import suppress
from pathlib import Path

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from technoir_tui.web import limits
from technoir_tui.web.address import Listener
from technoir_tui.web.routes import application


class _Connection(H11Protocol):
    """uvicorn waits without end for a request's headers, so silent connections would fill it."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._set_deadline()

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._set_deadline()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _set_deadline(self) -> None:
        self._deadline = self.loop.call_later(limits.HEAD_SECONDS, self._close_if_silent)

    def _close_if_silent(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


def server_for(campaign: Path, listener: Listener) -> uvicorn.Server:
    config = uvicorn.Config(
        application(campaign, listener),
        loop="asyncio",
        http=_Connection,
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
    server = server_for(campaign, listener)
    gc.freeze()
    gc.set_threshold(700, 10)  # the usual, which `cli` raised for loading
    with suppress(KeyboardInterrupt):
        server.run([listener.socket])
