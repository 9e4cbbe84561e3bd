"""Ending when the terminal hangs up or a signal says so, however stalled the link is."""

import os
import signal
import termios
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

GRACE_SECONDS = 1.0
# GNU screen and the Linux console have no alternate screen to leave, and the GM's would stay up.
CLEAR = "\x1b[m\x1b[H\x1b[2J"
_KEYBOARD, _SCREEN = 0, 2  # Textual draws on standard error
# Textual's modes, the mouse, its alternate screen and the cursor.
_RESTORE = f"{CLEAR}\x1b[?2004l\x1b[?1004l\x1b[?1000l\x1b[?1006l\x1b[?7h\x1b[?1049l\x1b[?25h"

# Held while a key is handled, so that the command in hand is finished first.
busy = threading.Lock()
_endings: SimpleQueue[None] = SimpleQueue()  # a queue that a signal handler may safely put to


def end() -> None:
    """Have the guard end the program. Any thread may ask."""
    _endings.put(None)


@contextmanager
def guarded(clean_up: Callable[[], object]) -> Iterator[None]:
    """A thread stands guard, since a stalled link blocks the event loop."""
    modes = termios.tcgetattr(_KEYBOARD)

    def stand_guard() -> None:
        _endings.get()
        busy.acquire(timeout=GRACE_SECONDS)
        with suppress(OSError):
            clean_up()
        threading.Timer(GRACE_SECONDS, os._exit, [0]).start()
        with suppress(OSError, termios.error):
            screen = os.dup(_SCREEN)
            os.dup2(os.open(os.devnull, os.O_WRONLY), _SCREEN)
            termios.tcflush(screen, termios.TCOFLUSH)  # makes room on a stalled link
            termios.tcsetattr(screen, termios.TCSANOW, modes)
            os.write(screen, _RESTORE.encode())
        os._exit(0)  # every line is saved already

    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: end())
    threading.Thread(target=stand_guard, daemon=True).start()
    try:
        yield
    finally:
        # After a SIGSTOP and a SIGCONT, Textual takes its own raw mode for the shell's.
        with suppress(termios.error):
            termios.tcsetattr(_KEYBOARD, termios.TCSANOW, modes)
