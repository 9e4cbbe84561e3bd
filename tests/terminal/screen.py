"""The program on a real pty, and what a terminal sends for its keys."""

import os
import termios
from contextlib import suppress

from benchmarks.ptyprobe import Session
from technoir_tui import Table

ESC, QUIT, UNDO, EDITOR, CLEAR_LINE = "\x1b", "\x11", "\x1a", "\x18", "\x15"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{each}" for each in "ABCD")
F1, F2, F3, F4, F5, F6 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~", "\x1b[17~"
LEAVES_THE_SCREEN = b"\x1b[?1049l"
READY = "q quit"  # in the last row of a frame


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def lines_of(game):
    """Every line that is on disk, the oldest first."""
    records = Table.open(game.table.path).log.backward()
    return [each.entry.line for each in records if each.kind == "line"][::-1]


class Terminal(Session):
    def type(self, keys, *expected):
        self.send(keys)
        self.see(*expected)

    def status(self):
        """Wait for the exit, and read the last words."""
        self.until(lambda: self.process.poll() is not None)
        self.until(lambda: not self.drain(0.05))
        return self.process.returncode

    def stall(self):
        """Fill the link, so that the program's next write waits until something is read."""
        device = os.open(self.device, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
        with suppress(BlockingIOError):
            while True:
                os.write(device, b"\0" * 256)
        os.close(device)

    @property
    def cooked(self):
        return bool(termios.tcgetattr(self.fd)[3] & termios.ICANON)

    @property
    def cells(self):
        screen = self.screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
