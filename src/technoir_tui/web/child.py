"""The server as a child of the GM's program.

In a process of its own it never holds up a key, and killing it costs the GM nothing.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from technoir_tui.web.address import Listener

_NICENESS = 5  # on a busy machine, the GM's keys come first


@contextmanager
def serving(campaign: Path, listener: Listener) -> Iterator[None]:
    """The child holds one end of a pipe, which closes however this program ends."""
    descriptor = listener.socket.fileno()
    with listener.socket:
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, campaign, str(descriptor), listener.base],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[descriptor],
            start_new_session=True,  # out of reach of the terminal's Ctrl+C and Ctrl+Z
        )
    with child:
        try:
            yield
        finally:
            child.kill()  # a line is saved whole or not at all


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _main(campaign: str, descriptor: str, base: str) -> None:
    import socket
    import threading

    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.nice(_NICENESS)
    try:
        from technoir_tui.web.server import serve

        serve(Path(campaign), Listener(socket.socket(fileno=int(descriptor)), base))
    except Exception as error:
        from technoir_tui.storage.bugs import report_bug

        report_bug(error, "running the server")


if __name__ == "__main__":
    _main(*sys.argv[1:])
