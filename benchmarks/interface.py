"""Measure the interface through a pty: `python -m benchmarks.interface [--rounds N]`.

Each round runs the floor app and then each trial once, so that all share the machine's moods.
"""

import argparse
import compileall
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

import technoir_tui
from benchmarks import campaigns
from benchmarks.ptyprobe import Session
from benchmarks.rows import HEAD, ratio, row
from technoir_tui import Table
from technoir_tui.ui.host import app

ROUNDS = 5
STARTS = 5  # in a round, since these times vary the most
IDLE_SECONDS = 10
FLOOR = [sys.executable, str(Path(__file__).with_name("floor_app.py"))]
TECHNOIR = [str(Path(sys.executable).with_name("technoir"))]
READY = "q quit"
TAB_KEYS = ("\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~", "\x1b[17~", "\x1b[18~")
NOTE, COMMAND = ". The ferry comes in with no lights", "act bao shoot repo1 +watchful"
LINES = (
    "say The door gives way.",
    f"{COMMAND} dice=521/6",
    "apply sticky: winged",
    "pass wren",
    "adj noor: soaked",
    "npc Guard x2 fight=2",
    "node threat Informer",
    "link informer > marrow: reports to",
)

Readings = Iterator[tuple[str, float]]


def play(table: Table) -> Session:
    return Session([*TECHNOIR, "play", str(table.path)])


def starting(session: Session, ready: str = READY) -> Readings:
    with session:
        yield "start", session.wait_ready(ready, quiet=0.05).ms


def first_memory(session: Session, ready: str = READY) -> Readings:
    with session:
        session.wait_ready(ready, quiet=0.002)
        yield "first memory", session.rss_mb()


def typing(session: Session) -> Readings:
    for name, line in (("note", NOTE), ("command", COMMAND)):
        for key in line:
            sample = session.press(key, quiet=0.03)
            yield from ((name, sample.ms), (f"{name} bytes", sample.bytes))
        session.press("\x15")


def floor() -> Readings:
    with Session(FLOOR) as session:
        session.wait_ready("READY")
        yield from typing(session)
        yield "memory", session.rss_mb()


def evening(table: Table) -> Readings:
    """Type, run lines and take them back, and visit every tab."""
    with play(table) as session:
        session.wait_ready(READY)
        yield from typing(session)
        table.refresh()
        seq = table.seq
        for line in [*LINES, *["undo"] * len(LINES)]:
            session.press(f"\x15{line}")
            yield "enter", session.press("\r").ms
        table.refresh()
        assert table.seq == seq + 2 * len(LINES), session.text
        for key in TAB_KEYS:
            sample = session.press(key)
            yield from (("tab", sample.ms), ("tab bytes", sample.bytes))
        yield "memory", session.rss_mb()


def in_a_hurry(table: Table) -> Readings:
    """Keys at the very first frame would wait for any work that start-up had put off."""
    with play(table) as session:
        session.wait_ready(READY, quiet=0.001)
        yield "first key", session.press("s", "> s", quiet=0.001).ms


def during_rehearsals(table: Table) -> Readings:
    """Each key arrives just after the pause that sets the sign's rehearsal going."""
    with play(table) as session:
        session.wait_ready(READY)
        session.press(f"{COMMAND}: ")
        for key in "outflanked":
            start = time.perf_counter()
            yield "rehearsal key", session.press(key, quiet=0.03).ms
            session.drain(start + app.IDLE_SECONDS + 0.006 - time.perf_counter())


def opening_the_log(table: Table) -> Readings:
    with play(table) as session:
        session.wait_ready(READY)
        yield "open", session.press(TAB_KEYS[4], "[5 Log]", quiet=0.05).ms


def searching(table: Table) -> Readings:
    with play(table) as session:
        session.wait_ready(READY)
        session.press(TAB_KEYS[4], "[5 Log]")
        session.press("\x1b/")
        yield "oldest", session.press(campaigns.OLDEST_WORD, "to start with").ms
        session.press("\x15")
        for count in range(2, 12):  # each key starts a search that would read the whole log
            yield "key", session.press("qq" if count == 2 else "q", "q" * count, quiet=0.001).ms


def watching(table: Table) -> Readings:
    with Session([*TECHNOIR, "watch", str(table.path)]) as session:
        session.wait_ready(READY)
        for number in range(5):
            session.drain(number * 0.04)  # to fall at each point between two polls
            start = time.perf_counter()
            table.run(f"say Shot {table.seq}.")
            yield "follow", session.measure(start, f"Shot {table.seq - 1}.", 0.05).ms


def idle(table: Table) -> Readings:
    with play(table) as session:
        session.wait_ready(READY, quiet=1)
        cpu = session.cpu_ms()
        yield "bytes", len(session.drain(IDLE_SECONDS))
        yield "cpu", (session.cpu_ms() - cpu) / IDLE_SECONDS / 10


def gather(folder: Path, rounds: int) -> dict[str, list[float]]:
    tiny, usual, long, huge = (
        campaigns.build(folder / str(size), size) for size in (200, 1_000, 20_000, 200_000)
    )
    found = defaultdict(list)

    def take(trial: str, readings: Readings) -> None:
        for name, value in readings:
            found[f"{trial} {name}"].append(value)

    for _ in range(rounds):
        for _ in range(STARTS):
            take("usual floor", starting(Session(FLOOR), "READY"))
            take("usual", starting(play(usual)))
            take("huge", starting(play(huge)))
            take("tiny", opening_the_log(tiny))
            take("long", opening_the_log(long))
        take("usual floor", floor())
        take("usual floor", first_memory(Session(FLOOR), "READY"))
        take("usual", first_memory(play(usual)))
        take("usual", evening(usual))
        take("huge", evening(huge))
        take("usual", in_a_hurry(usual))
        take("usual", during_rehearsals(usual))
        take("long", searching(long))
        take("watch", watching(usual))
    take("idle", idle(usual))
    return found


def report(found: dict[str, list[float]]) -> Iterator[str]:
    mid = {name: median(values) for name, values in found.items()}

    def p95(name: str) -> float:
        return quantiles(found[name], n=20, method="inclusive")[-1]

    key = median(found["usual floor note"] + found["usual floor command"])

    def against_the_floor(what: str, name: str, unit: str, target: float) -> str:
        return ratio(what, mid[f"usual {name}"], mid[f"usual floor {name}"], unit, target)

    yield HEAD
    yield against_the_floor("first frame", "start", "ms", 1.8)
    yield row("a key sent at the first frame", mid["usual first key"], " ms", None)
    yield against_the_floor("memory at the first frame", "first memory", "MB", 1.7)
    yield against_the_floor("memory after every tab", "memory", "MB", 1.85)
    yield row("idle: output", mid["idle bytes"], " B", 0)
    yield row("idle: CPU", mid["idle cpu"], "%", 0.5)
    for line in ("note", "command"):
        yield against_the_floor(f"a key in a {line}", line, "ms", 1.2)
    yield row("a key's output", max(mid["usual note bytes"], mid["usual command bytes"]), " B", 100)
    yield ratio("a key during a rehearsal", mid["usual rehearsal key"], key, "ms", None)
    yield row("a tab's output", max(found["usual tab bytes"]), " B", 6000)
    yield ratio("Enter, 95th percentile", p95("usual enter"), key, "ms", 10)
    yield ratio("200,000 entries: first frame", mid["huge start"], mid["usual start"], "ms", 1.2)
    yield ratio("200,000 entries: Enter", mid["huge enter"], mid["usual enter"], "ms", 1.2)
    yield ratio("20,000 entries: the Log tab", mid["long open"], mid["tiny open"], "ms", 1.2)
    yield row("20,000 entries: a full search", mid["long oldest"], " ms", 200)
    yield row("a key during that search", mid["long key"], " ms", None)
    yield row("`watch` follows", max(found["watch follow"]), " ms", 500)


def main(rounds: int = ROUNDS) -> None:
    compileall.compile_dir(Path(technoir_tui.__file__).parent, quiet=1)  # as an installer does
    with tempfile.TemporaryDirectory() as folder:
        print(*report(gather(Path(folder), rounds)), sep="\n", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    main(parser.parse_args().rounds)
