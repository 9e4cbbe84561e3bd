"""Who is connected, as servers and terminal seats tell the GM's screen."""

import fcntl
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from technoir_tui.storage.seats import private

_PATTERN = "present-*.json"


@dataclass(frozen=True)
class Presence:
    base: str = ""  # the server's address, without a closing slash; empty if none runs
    seats: frozenset[str] = frozenset()  # PCs' ids
    tv: bool = False  # the table's own link is open
    others: tuple[str, ...] = ()  # addresses like `base`, on the machine's other networks
    failure: str = ""  # why the server of a running `play` has ended


class Beacon:
    """A file that counts only while it is locked, so that it goes out with a killed process.

    Where the folder cannot be written, it says nothing.
    """

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._path = campaign / private.NAME / _PATTERN.replace("*", os.urandom(6).hex())
        self._descriptor: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def announce(self, presence: Presence) -> None:
        data = json.dumps(asdict(presence), default=sorted).encode()
        with suppress(OSError):
            descriptor = self._lit()
            # One write that covers the old text, so a reader never meets an empty file.
            os.pwrite(descriptor, data.ljust(os.fstat(descriptor).st_size), 0)

    def close(self) -> None:
        if self._descriptor is not None:
            with suppress(OSError):
                self._path.unlink()
            os.close(self._descriptor)
            self._descriptor = None

    def _lit(self) -> int:
        if self._descriptor is None or not self._path.exists():
            self.close()
            folder = private.make_folder(self._campaign)
            for path in folder.glob(_PATTERN):
                if _while_locked(path) is None:
                    path.unlink(missing_ok=True)
            unseen = self._path.with_suffix(".next")  # or another could take it for a dead one
            self._descriptor = os.open(unseen, os.O_RDWR | os.O_CREAT, 0o600)
            fcntl.flock(self._descriptor, fcntl.LOCK_EX)
            os.replace(unseen, self._path)
        return self._descriptor


def read(campaign: Path) -> Presence:
    """What all the live beacons say. It writes nothing, and is cheap enough to poll."""
    heard = [_heard(path) for path in sorted((campaign / private.NAME).glob(_PATTERN))]
    return Presence(
        base=next((each.base for each in heard if each.base), ""),
        seats=frozenset(pc for each in heard for pc in each.seats),
        tv=any(each.tv for each in heard),
        others=next((each.others for each in heard if each.base), ()),
        failure=next((each.failure for each in heard if each.failure), ""),
    )


def _heard(path: Path) -> Presence:
    with suppress(ValueError, TypeError, KeyError):
        said = json.loads(_while_locked(path) or b"")
        return Presence(
            base=str(said["base"]),
            seats=frozenset(said["seats"]),
            tv=bool(said["tv"]),
            others=tuple(said["others"]),
            failure=str(said["failure"]),
        )
    return Presence()


def _while_locked(path: Path) -> bytes | None:
    """A beacon's text, or None if its process has ended."""
    with suppress(OSError), path.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return file.read()
    return None
