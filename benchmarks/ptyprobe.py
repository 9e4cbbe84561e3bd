"""Run a full-screen program on a pty, to measure or test it. Linux only.

Output is timestamped when read and emulated afterwards, so pyte's own cost is not in the figures.
CPU time covers the program's threads but not its children.
"""

import fcntl
import os
import re
import select
import subprocess
import tempfile
import termios
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import pyte

TIMEOUT = 60  # seconds
# Kitty keyboard and DECRQM sequences: pyte would print part of them as text.
UNSUPPORTED = re.compile(rb"\x1b\[(?:[<>=][\d;]*[um]|\?\d+\$p)")


class ProbeError(RuntimeError):
    """The program exited, or the expected screen never came."""


@dataclass
class Sample:
    ms: float  # until what was expected is on the screen
    bytes: int  # until the program falls quiet


class Session:
    """One program on one pty. Use as a context manager."""

    def __init__(
        self,
        command: Sequence[str],
        size: tuple[int, int] = (80, 24),
        env: Mapping[str, str] | None = None,
    ) -> None:
        columns, rows = size
        self.screen = pyte.Screen(columns, rows)
        self.raw = bytearray()
        self._stream = pyte.ByteStream(self.screen)
        self._home = tempfile.TemporaryDirectory(prefix="ptyprobe-")
        self.fd, child_fd = os.openpty()
        self.device = os.ttyname(child_fd)
        self.resize(columns, rows)
        base_env = {
            "PATH": os.environ.get("PATH", os.defpath),
            "HOME": self._home.name,
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
        }
        self._started = time.perf_counter()
        try:
            self.process = subprocess.Popen(
                command,
                stdin=child_fd,
                stdout=child_fd,
                stderr=child_fd,
                env={**base_env, **(env or {})},
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        finally:
            os.close(child_fd)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()
        self._home.cleanup()

    @property
    def text(self) -> str:
        # Not screen.display, which can raise on a half-overwritten wide cell.
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return "\n".join(
            "".join(buffer[y][x].data for x in columns) for y in range(self.screen.lines)
        )

    def cpu_ms(self) -> float:
        """CPU time so far; the clock id is Linux's clock_getcpuclockid()."""
        return time.clock_gettime((~self.process.pid << 3) | 2) * 1000

    def rss_mb(self) -> float:
        with open(f"/proc/{self.process.pid}/statm") as statm:
            return int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.fd, (rows, columns))

    def hang_up(self) -> None:
        """Close the master side, as sshd does when the connection ends."""
        if self.fd >= 0:
            os.close(self.fd)
            self.fd = -1

    def send(self, keys: str | bytes) -> None:
        os.write(self.fd, keys.encode() if isinstance(keys, str) else keys)

    def drain(self, seconds: float) -> bytes:
        """Read for a fixed time and update the screen."""
        data = b"".join(chunk for _, chunk in self._read(seconds, seconds))
        self._feed(data)
        return data

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.perf_counter() + TIMEOUT
        while not condition():
            if time.perf_counter() > deadline:
                raise ProbeError(f"timed out, exit status {self.process.poll()}:\n{self.text}")
            self.drain(0.01)

    def see(self, *texts: str) -> None:
        self.until(lambda: all(each in self.text for each in texts))

    def wait_ready(self, text: str, quiet: float = 0.4) -> Sample:
        """Measure from the program's start."""
        return self.measure(self._started, text, quiet)

    def press(self, keys: str, expect: str = "", quiet: float = 0.05) -> Sample:
        """Send keys; wait for `expect`, or else for any output."""
        if expect and expect in self.text:
            raise ProbeError(f"{expect!r} is on screen before the key:\n{self.text}")
        start = time.perf_counter()
        self.send(keys)
        return self.measure(start, expect, quiet)

    def measure(self, start: float, expect: str, quiet: float) -> Sample:
        hit, total = None, 0
        while hit is None:
            if self.process.poll() is not None or time.perf_counter() - start > TIMEOUT:
                raise ProbeError(f"not seen, exit status {self.process.poll()}:\n{self.text}")
            for when, data in self._read(quiet, limit=5):
                self._feed(data)
                total += len(data)
                if hit is None and expect in self.text:
                    hit = when
        return Sample((hit - start) * 1000, total)

    def _read(self, quiet: float, limit: float) -> list[tuple[float, bytes]]:
        chunks = []
        deadline = time.perf_counter() + limit
        while (left := deadline - time.perf_counter()) > 0:
            if not select.select([self.fd], [], [], min(quiet, left))[0]:
                break
            try:
                data = os.read(self.fd, 65536)
            except OSError:  # EIO: the program closed the terminal
                break
            chunks.append((time.perf_counter(), data))
        return chunks

    def _feed(self, data: bytes) -> None:
        self.raw += data
        self._stream.feed(UNSUPPORTED.sub(b"", data))
