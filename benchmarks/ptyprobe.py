#!/usr/bin/env python3
r"""Measure a full-screen terminal program through a pty (Linux; needs pyte).

    ptyprobe.py --ready READY --type abcdefghij \
        --step 'tab:\eOQ=>Pane 2' --step 'tab:\eOP=>Pane 1' --repeat 3 \
        --runs 5 -- python app.py

Each run: start, idle, type, steps. Prints medians over the runs as JSON.

    start.ms, .cpu_ms, .bytes   spawn until every --ready text is on screen
    start.settled_cpu_ms        CPU used once start-up output has stopped
    rss_mb, end_rss_mb          resident memory after start-up / at the end
    idle.cpu_pct, .bytes        over --idle seconds without input
    key.*, NAME.*               per typed character / per --step NAME:
        ms          write until the expected text is on screen
        done_ms     write until the last byte of the response
        cpu_ms      CPU until output has been quiet for --quiet seconds
        bytes       output in that window
      With --repeat > 1 the first pass of the steps is reported as NAME_first.

Output is timestamped when read and emulated afterwards, so pyte's own cost is
not in the figures. CPU covers all threads of the spawned process but not its
children: run the program directly, not through a forking wrapper. The child
gets a minimal environment and a throwaway HOME; add to it with --env.
Terminal queries are not answered. `Session` can be imported for experiments.
"""

from __future__ import annotations

import argparse
import fcntl
import json
import os
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import pyte

# Kitty keyboard and DECRQM sequences: pyte would print part of them as text.
UNSUPPORTED = re.compile(rb"\x1b\[(?:[<>=][\d;]*[um]|\?\d+\$p)")


class ProbeError(RuntimeError):
    """The program exited, or the expected screen never came."""


@dataclass
class Sample:
    ms: float
    done_ms: float
    cpu_ms: float
    bytes: int
    shown_cpu_ms: float
    shown_bytes: int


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
        winsize = struct.pack("HHHH", rows, columns, 0, 0)
        fcntl.ioctl(child_fd, termios.TIOCSWINSZ, winsize)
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

    def __enter__(self) -> Session:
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
        try:
            return time.clock_gettime((~self.process.pid << 3) | 2) * 1000
        except OSError:
            return float("nan")

    def rss_mb(self) -> float:
        with open(f"/proc/{self.process.pid}/statm") as statm:
            return int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def hang_up(self) -> None:
        """Close the master side, as sshd does when the connection ends."""
        if self.fd >= 0:
            os.close(self.fd)
            self.fd = -1

    def send(self, keys: str | bytes) -> None:
        os.write(self.fd, keys.encode() if isinstance(keys, str) else keys)

    def drain(self, seconds: float) -> bytes:
        """Read for a fixed time (or until exit) and update the screen."""
        data = b"".join(chunk for _, _, chunk in self._read(seconds, seconds))
        self._feed(data)
        return data

    def wait_ready(self, *texts: str, quiet: float = 0.4) -> Sample:
        """Measure from spawn until all `texts` are on screen."""
        return self._measure(self._started, 0.0, lambda now: all(t in now for t in texts), quiet)

    def press(self, keys: str | bytes, expect: str | None = None, quiet: float = 0.15) -> Sample:
        """Send keys; wait for `expect`, or else for any change in the text."""
        before = self.text
        if expect and expect in before:
            raise ProbeError(f"{expect!r} is on screen before the key:\n{before}")
        cpu, start = self.cpu_ms(), time.perf_counter()
        self.send(keys)
        return self._measure(
            start, cpu, lambda now: expect in now if expect else now != before, quiet
        )

    def _read(self, quiet: float, limit: float) -> list[tuple[float, float, bytes]]:
        chunks = []
        deadline = time.perf_counter() + limit
        while (left := deadline - time.perf_counter()) > 0:
            if not select.select([self.fd], [], [], min(quiet, left))[0]:
                break
            try:
                data = os.read(self.fd, 65536)
            except OSError:  # EIO: the program closed the terminal
                break
            chunks.append((time.perf_counter(), self.cpu_ms(), data))
        return chunks

    def _feed(self, data: bytes) -> None:
        self.raw += data
        self._stream.feed(UNSUPPORTED.sub(b"", data))

    def _measure(
        self,
        start: float,
        cpu: float,
        shown: Callable[[str], bool],
        quiet: float,
        timeout: float = 30,
    ) -> Sample:
        hit, total, last = None, 0, start
        while hit is None:
            if self.process.poll() is not None:
                raise ProbeError(f"exit {self.process.returncode}:\n{self.text}")
            if time.perf_counter() - start > timeout:
                raise ProbeError(f"timed out:\n{self.text}")
            for last, cpu_now, data in self._read(quiet, limit=5):
                self._feed(data)
                total += len(data)
                if hit is None and shown(self.text):
                    hit = (last, cpu_now, total)
        return Sample(
            ms=(hit[0] - start) * 1000,
            done_ms=(last - start) * 1000,
            cpu_ms=self.cpu_ms() - cpu,
            bytes=total,
            shown_cpu_ms=hit[1] - cpu,
            shown_bytes=hit[2],
        )


def unescape(keys: str) -> str:
    r"""Expand \e, \t, \r, \n and \xNN."""
    named = {"e": "\x1b", "t": "\t", "r": "\r", "n": "\n"}
    return re.sub(
        r"\\(x[0-9a-fA-F]{2}|[etrn])",
        lambda m: named.get(m[1]) or chr(int(m[1][1:], 16)),
        keys,
    )


def run_once(args: argparse.Namespace) -> dict[str, float]:
    env = dict(pair.split("=", 1) for pair in args.env)
    columns, rows = map(int, args.size.split("x"))
    samples: dict[str, list[Sample]] = defaultdict(list)
    with Session(args.command, (columns, rows), env) as session:
        start = session.wait_ready(*args.ready)
        result = {
            "start.ms": start.ms,
            "start.cpu_ms": start.shown_cpu_ms,
            "start.bytes": start.shown_bytes,
            "start.settled_cpu_ms": start.cpu_ms,
            "rss_mb": session.rss_mb(),
        }
        if args.idle:
            session.drain(1)
            cpu = session.cpu_ms()
            result["idle.bytes"] = len(session.drain(args.idle))
            result["idle.cpu_pct"] = (session.cpu_ms() - cpu) / args.idle / 10
        for count, character in enumerate(args.type, 1):
            expect = args.type[:count] if count >= 4 else None
            samples["key"].append(session.press(character, expect, args.quiet))
        for keys in args.setup:
            session.send(unescape(keys))
            session.drain(1)
        for lap in range(args.repeat):
            for step in args.step:
                name, _, rest = step.partition(":")
                keys, _, expect = rest.partition("=>")
                if lap == 0 and args.repeat > 1:
                    name += "_first"
                samples[name].append(session.press(unescape(keys), expect, args.quiet))
        result["end_rss_mb"] = session.rss_mb()
        if args.show:
            print(session.text, file=sys.stderr)
    for name, group in samples.items():
        for field in ("ms", "done_ms", "cpu_ms", "bytes"):
            values = [getattr(sample, field) for sample in group]
            result[f"{name}.{field}"] = statistics.median(values)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--ready", action="append", required=True, help="text of a full frame")
    add("--size", default="80x24", help="COLUMNSxROWS")
    add("--runs", type=int, default=5)
    add("--idle", type=float, default=10, help="seconds; 0 skips")
    add("--type", default="", help="text to type; must fit the focused input")
    add("--setup", action="append", default=[], help="unmeasured keys before steps")
    add("--step", action="append", default=[], metavar="NAME:KEYS[=>EXPECT]")
    add("--repeat", type=int, default=1, help="passes over the steps")
    add("--quiet", type=float, default=0.15, help="silence that ends a response, s")
    add("--env", action="append", default=[], metavar="NAME=VALUE")
    add("--show", action="store_true", help="print the last screen to stderr")
    add("--label", default="")
    add("command", nargs="+", help="the program, after --")
    args = parser.parse_args()
    try:
        runs = [run_once(args) for _ in range(args.runs)]
    except ProbeError as error:
        sys.exit(f"ptyprobe: {error}")
    medians = {k: round(statistics.median(r[k] for r in runs), 2) for k in runs[0]}
    print(json.dumps({"label": args.label, "runs": args.runs, **medians}))


if __name__ == "__main__":
    main()
