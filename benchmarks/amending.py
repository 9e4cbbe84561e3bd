"""How long `amend` takes 200 entries back, from the typed line to the saved campaign."""

import statistics
import tempfile
import time
from itertools import count, islice
from pathlib import Path

from benchmarks.campaigns import build
from technoir_tui import Table

BACK = 200
ENTRIES = 20_000
ROUNDS = 5
SEATS_LINES = 5
TARGET = 2.0  # seconds


def evening(number: int) -> list[str]:
    """Ten lines of play: half of them a fight, and two that change the map."""
    return [
        f"scene: Alley {number}",
        "contend noor bao wren vs mark",
        "! act bao shoot mark dice=665: pinned",
        "! act mark fight noor dice=66",
        "apply: winded",
        "pass wren",
        f'node event "Clue {number}"',
        f'link "Clue {number}" > mark: points to',
        f". Mark knows about clue {number}.",
        f"say Shots in alley {number}.",
    ]


def timed(table: Table, line: str) -> tuple[float, float]:
    """Seconds on the clock, and of the processor. The mend is then undone."""
    clock, processor = time.perf_counter(), time.process_time()
    table.run(line)
    taken = time.perf_counter() - clock, time.process_time() - processor
    table.undo()
    return taken


def undo_under_the_seats(table: Table) -> float:
    """Seconds of the processor."""
    table.run("adj mark: soaked")
    for number in range(SEATS_LINES):
        table.run_for(table.seat_of("bao"), f"say Line {number}.")
    start = time.process_time()
    table.undo()
    return time.process_time() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = build(Path(folder, "campaign"), ENTRIES)
        table.run("npc Mark fight=2")
        first = table.seq
        for line in islice((each for number in count() for each in evening(number)), BACK):
            table.run(line)
        cases = {
            "a rating, so that every later line is played again": "npc Mark fight=2 move=2",
            "a name on the map, so that it is drawn again too": "npc Marcus fight=2",
        }
        print(f"Amending {BACK} entries back, in a log of {ENTRIES:,}; the median of {ROUNDS}.")
        for title, line in cases.items():
            rounds = [timed(table, f"amend {first}: {line}") for _ in range(ROUNDS)]
            clock, processor = map(statistics.median, zip(*rounds, strict=True))
            verdict = "within" if clock <= TARGET else "OVER"
            print(f"{title}: {clock:.2f} s ({processor:.2f} s of processor), {verdict} {TARGET} s")
        taken = statistics.median(undo_under_the_seats(table) for _ in range(ROUNDS))
        print(f"An undo from under {SEATS_LINES} lines of a seat's: {taken * 1000:.0f} ms.")


if __name__ == "__main__":
    main()
