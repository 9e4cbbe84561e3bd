"""Which entries were undone, redone or amended, noted apart from the entries that did it.

If those are lost, the players are still not shown what was taken back.
"""

from contextlib import suppress
from pathlib import Path

from technoir_tui.storage.log.entries import Record, targets_in

_FILE = ".targets"  # a line for each such entry: its number, and then its targets


def in_file(file: Path) -> tuple[int, ...]:
    return targets_in(file.read_bytes())


def note(campaign: Path, record: Record) -> None:
    """It is only a safeguard, so no line is refused for the want of it."""
    numbers = (record.seq, *record.targets)
    with suppress(OSError), open(campaign / _FILE, "a") as file:
        print(*numbers, file=file)


def noted(campaign: Path, missing: range) -> tuple[int, ...]:
    """The targets of these entries. A fresh clone knows none."""
    found: set[int] = set()
    with suppress(OSError, ValueError):
        for line in (campaign / _FILE).read_bytes().splitlines():
            seq, *targets = map(int, line.split())
            if seq in missing:
                found.update(targets)
    return tuple(sorted(found))
