"""The server as a child of the GM's program.

In a process of its own it never holds up a key, and killing it costs the GM nothing.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from technoir_tui.storage.seats.beacons import Beacon, Presence
from technoir_tui.web.address import Listener

_NICENESS = 5  # on a busy machine, the GM's keys come first


@contextmanager
def serving(campaign: Path, listener: Listener) -> Iterator[None]:
    """The child holds one end of a pipe, which closes however this program ends."""
    descriptor = listener.socket.fileno()
    words = [str(campaign), str(descriptor), listener.base, *listener.others]
    with listener.socket:
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pass_fds=[descriptor],
            start_new_session=True,  # out of reach of the terminal's Ctrl+C and Ctrl+Z
            errors="replace",
        )
    with child, Beacon(campaign) as beacon:
        watcher = threading.Thread(target=_tell_of_its_end, args=(child, beacon), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            child.kill()  # a line is saved whole or not at all
            watcher.join()


def _tell_of_its_end(child: "subprocess.Popen[str]", beacon: Beacon) -> None:
    """The child prints nothing but the error that ends it."""
    error = child.stdout.read().strip() if child.stdout else ""
    status = child.wait()
    if status < 0:
        error = f"a signal ended it ({signal.strsignal(-status)})."
    beacon.announce(Presence(failure=error or f"it ended with status {status}."))


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _main(campaign: str, descriptor: str, base: str, *others: str) -> None:
    import socket

    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.nice(_NICENESS)
    try:
        from technoir_tui.web.server import serve

        serve(Path(campaign), Listener(socket.socket(fileno=int(descriptor)), base, others))
    except Exception as error:
        from technoir_tui.storage.bugs import report_bug

        cause = str(error).partition("\n")[0].rstrip(".")
        print(f"{type(error).__name__}: {cause}.", report_bug(error, "running the server"))


if __name__ == "__main__":
    _main(*sys.argv[1:])
