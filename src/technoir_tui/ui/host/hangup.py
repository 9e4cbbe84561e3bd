"""Ending when the terminal hangs up or a signal says so, however stalled the link is."""

import os
import select
import signal
import termios
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from technoir_tui.ui.host.canvas import CLEAR

GRACE_SECONDS = 1.0
_KEYBOARD, _SCREEN = 0, 2  # Textual draws on standard error
# Textual's modes, its alternate screen and the cursor.
_RESTORE = f"{CLEAR}\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[?1049l\x1b[?25h".encode()

# Held while a key is handled, so that the command in hand is finished first.
busy = threading.Lock()


@contextmanager
def guarded(clean_up: Callable[[], object]) -> Iterator[None]:
    """A thread stands guard, since a stalled link blocks the event loop."""
    modes = termios.tcgetattr(_KEYBOARD)
    signalled, bell = os.pipe()
    poll = select.poll()
    poll.register(signalled, select.POLLIN)
    poll.register(_KEYBOARD, select.POLLHUP)  # SIGHUP may be ignored, or never come

    def stand_guard() -> None:
        poll.poll()
        busy.acquire(timeout=GRACE_SECONDS)
        with suppress(OSError):
            clean_up()
        threading.Timer(GRACE_SECONDS, os._exit, [0]).start()
        with suppress(OSError, termios.error):
            screen = os.dup(_SCREEN)
            os.dup2(os.open(os.devnull, os.O_WRONLY), _SCREEN)
            termios.tcflush(screen, termios.TCOFLUSH)  # makes room on a stalled link
            termios.tcsetattr(screen, termios.TCSANOW, modes)
            os.write(screen, _RESTORE)
        os._exit(0)  # every line is saved already

    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: os.write(bell, b"!"))
    threading.Thread(target=stand_guard, daemon=True).start()
    try:
        yield
    finally:
        # After a SIGSTOP and a SIGCONT, Textual takes its own raw mode for the shell's.
        with suppress(termios.error):
            termios.tcsetattr(_KEYBOARD, termios.TCSANOW, modes)
