"""Mending a log of 20,000 entries: `python -m benchmarks.amending`.

Times are CPU time, from the typed line to the saved campaign, and the median of three.
"""

import tempfile
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median

from benchmarks.campaigns import build
from benchmarks.growth import milliseconds
from benchmarks.rows import HEAD, row
from technoir_tui import Table

BACK = 200
ENTRIES = 20_000
ROUNDS = 3
SEATS_LINES = 5
TARGET = 2_000  # milliseconds
MENDS = {"a rating": "npc Mark fight=2 move=2", "a name on the map": "npc Marcus fight=2"}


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


def mending(table: Table, line: str) -> float:
    taken = milliseconds(partial(table.run, line))
    table.undo()
    return taken


def undo_under_the_seats(table: Table) -> float:
    table.run("adj mark: soaked")
    for number in range(SEATS_LINES):
        table.run_for(table.seat_of("bao"), f"say Line {number}.")
    return milliseconds(table.undo)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = build(Path(folder, "campaign"), ENTRIES)
        table.run("npc Mark fight=2")
        first = table.seq
        for line in islice((each for number in count() for each in evening(number)), BACK):
            table.run(line)
        print(HEAD)
        for what, line in MENDS.items():
            taken = median(mending(table, f"amend {first}: {line}") for _ in range(ROUNDS))
            print(row(f"amending {what}, {BACK} entries back", taken, " ms", TARGET))
        taken = median(undo_under_the_seats(table) for _ in range(ROUNDS))
        print(row(f"an undo under {SEATS_LINES} lines of a seat's", taken, " ms", None))


if __name__ == "__main__":
    main()
