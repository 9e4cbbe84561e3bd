"""Textual's driver, mended where tests/terminal/test_stock_driver.py shows it at fault."""

import codecs
import os
import re
import select
import sys
import threading
import time

from textual import events
from textual.drivers.linux_driver import LinuxDriver
from typing_extensions import override

from technoir_tui.ui.host import hangup
from technoir_tui.ui.host.decoder import Decoder, Gesture, Input, Pasted, Pointed
from technoir_tui.ui.host.sequences import key_names

ESCAPE_SECONDS = 0.05  # of silence, after which Escape stands alone
PASTE_SECONDS = 2.0  # of silence, after which a paste has lost its end mark
IDLE_SECONDS = 0.2  # between looks at whether to stop

# Questions and modes that no page uses. The Linux console and GNU screen print some of them, and
# with 1003 the terminal would report every move of the mouse over the link.
_UNWANTED = re.compile(r"\x1b\[(\?\d+\$p|[<>]\d*u|\?(1003|1015)[hl])|\x1b\]22;\w*\x07")
_MOUSE_EVENTS: dict[Gesture, type[events.MouseEvent]] = {
    "click": events.MouseDown,
    "wheel up": events.MouseScrollUp,
    "wheel down": events.MouseScrollDown,
}


class Driver(LinuxDriver):
    @override
    def write(self, data: str) -> None:
        if not _UNWANTED.fullmatch(data):
            super().write(data)

    @override
    def stop_application_mode(self) -> None:
        self.write(hangup.CLEAR)
        super().stop_application_mode()

    @override
    def run_input_thread(self) -> None:
        decoder = Decoder(key_names(os.environ.get("TERM")))
        # One stray byte, such as an old-style mouse report, must not end the game.
        characters = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="replace")
        heard = time.monotonic()
        # After SIGSTOP and SIGCONT, Textual starts a second reader and leaves the first running.
        self._reader = this_reader = threading.current_thread()
        while not self.exit_event.is_set():
            patience = ESCAPE_SECONDS if decoder.undecided else IDLE_SECONDS
            # Unlike poll, select works on a terminal under macOS too.
            ready, _, _ = select.select([self.fileno], [], [], patience)
            if self._reader is not this_reader:
                return
            if ready:
                if not (data := _read(self.fileno)):
                    hangup.end()
                    return
                heard = time.monotonic()
                self._hand_on(*decoder.read(characters.decode(data)))
            elif decoder.undecided:
                self._hand_on(*decoder.read("", paused=True))
            elif decoder.in_paste and time.monotonic() - heard > PASTE_SECONDS:
                self._hand_on(decoder.end_paste())

    def _hand_on(self, *inputs: Input) -> None:
        for each in inputs:
            self.send_message(_event(each))


def _read(terminal: int) -> bytes:
    """Nothing, once the terminal is gone."""
    try:
        return os.read(terminal, 65536)
    except OSError:
        return b""


def _event(given: Input) -> events.Event:
    if isinstance(given, Pasted):
        return events.Paste(given.text)
    if isinstance(given, Pointed):
        event = _MOUSE_EVENTS[given.gesture]
        return event(None, given.x, given.y, 0, 0, button=1, shift=False, meta=False, ctrl=False)
    return events.Key(given, None)
