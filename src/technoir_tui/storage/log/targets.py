"""Which entries were undone, redone or amended, noted apart from the entries that did it.

If those are lost, the players are still not shown what was taken back.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from technoir_tui.storage.log.entries import Record, targets_in, with_event
from technoir_tui.storage.log.reader import Log

_FILE = ".targets"  # a line for each such entry: its number, and then its targets
_MOST_NUMBERS = 200  # in campaign.toml
_LOOK_BACK = 2000  # entries


def in_file(file: Path) -> tuple[int, ...]:
    return targets_in(file.read_bytes())


def note(campaign: Path, record: Record) -> None:
    """It is only a safeguard, so no line is refused for the want of it."""
    numbers = (record.seq, *record.targets)
    with suppress(OSError), open(campaign / _FILE, "a") as file:
        print(*numbers, file=file)


def noted(campaign: Path, missing: range) -> tuple[int, ...]:
    """The targets of these entries. A fresh clone has no such file."""
    found: set[int] = set()
    with suppress(OSError, ValueError):
        for line in (campaign / _FILE).read_bytes().splitlines():
            seq, *targets = map(int, line.split())
            if seq in missing:
                found.update(targets)
    return tuple(sorted(found))


@dataclass(frozen=True)
class Recent:
    """The newest rows of the targets file. Git ignores that, so campaign.toml has them too."""

    since: int = 0  # none is left out after this entry
    rows: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def read(cls, text: object, seq: int) -> "Recent":
        """If a hand has spoiled it, nothing is known up to entry `seq`."""
        try:
            (since,), *rows = (tuple(map(int, each.split())) for each in str(text).split(","))
            return cls(since, tuple(filter(None, rows)))
        except ValueError:
            return cls(seq)

    @classmethod
    def of(cls, log: Log) -> "Recent":
        records = list(islice(log.backward(), _LOOK_BACK))[::-1]
        recent = cls(records[0].seq - 1 if records else 0)
        for record in records:
            recent = recent.and_then(record.seq, record.targets)
        return recent

    def __str__(self) -> str:
        return ", ".join(" ".join(map(str, row)) for row in ((self.since,), *self.rows))

    def and_then(self, seq: int, targets: tuple[int, ...]) -> "Recent":
        if not targets:
            return self
        since, rows = self.since, [*self.rows, (seq, *targets)]
        while sum(map(len, rows)) > _MOST_NUMBERS:
            since = rows.pop(0)[0]
        return Recent(since, tuple(rows))


def of_lost_end(log: Log, lost: range, recent: Recent) -> tuple[int, ...]:
    """All that the entries which the log's end has lost may have taken back."""
    campaign = log.folder.parent
    found = set(noted(campaign, lost))
    found.update(each for seq, *targets in recent.rows if seq in lost for each in targets)
    if lost.start <= recent.since and not (campaign / _FILE).exists():
        found.update(_within_reach(log, len(lost)))
    return tuple(sorted(found))


def _within_reach(log: Log, lines: int) -> Iterator[int]:
    """Assume the worst of these lost lines: that each was an undo, or removed some `say`."""
    is_said = with_event("kind", ["say"])
    undoable = 0
    for record in log.backward():
        undoable = undoable or record.undo
        if lines and record.seq == undoable:
            lines, undoable = lines - 1, 0
            yield record.seq
        elif is_said(record.raw):
            yield record.seq
