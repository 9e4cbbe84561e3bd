"""What stock Textual gets wrong over SSH. All use of its private names is here."""

import asyncio
import codecs
import os
import re
import select
import signal
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import constants
from textual.drivers import linux_driver

if TYPE_CHECKING:
    from textual.app import App
    from textual.widget import Widget

GRACE_SECONDS = 2.0

# On a slow link Escape arrives with the next key, and would be read as Alt and that key.
_ESCAPE_THEN_KEY = re.compile(r"\x1b(?=[^\[O\x1b\t])")
_ESCAPE = "\x1b[27u"


class _Decoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    def __init__(self) -> None:
        # One stray byte, such as an old-style mouse report, must not end the game.
        super().__init__(errors="replace")

    def decode(self, data: bytes, final: bool = False) -> str:
        return _ESCAPE_THEN_KEY.sub(_ESCAPE, super().decode(data, final))


def prepare() -> None:
    """Call once, before the app runs."""
    vars(linux_driver)["getincrementaldecoder"] = lambda _: _Decoder
    # No key of ours needs the protocol, and TERM=linux and GNU screen print its request.
    vars(constants)["DISABLE_KITTY_KEY"] = True
    threading.Thread(target=_exit_on_hang_up, daemon=True).start()


def _exit_on_hang_up() -> None:
    """Without this, a terminal that is gone reads as endless input if SIGHUP never comes."""
    poll = select.poll()
    poll.register(sys.stdin.fileno(), select.POLLHUP)
    if any(events & (select.POLLHUP | select.POLLERR) for _, events in poll.poll()):
        os._exit(0)  # every line is saved already, and there is no screen to restore


def exit_on_signals(leave: Callable[[], None]) -> None:
    """Leave the alternate screen on SIGTERM, but wait only so long for a stalled link."""
    loop = asyncio.get_running_loop()

    def handle(*_: object) -> None:
        deadline = threading.Timer(GRACE_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        loop.call_soon_threadsafe(leave)

    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, handle)


def write_through(app: "App[None]", widget: "Widget", codes: str) -> None:
    """Send changed cells at once. Textual would send whole rows, on its next tick."""
    if app._driver:
        app._driver.write(codes)
    widget._styles_cache.clear()
