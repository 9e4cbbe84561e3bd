"""What a campaign keeps of its chat channel: the link to it, and a ledger of what it holds.

The GM's commands write the one, and whoever posts the other, so no key waits for the network.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field, ValidationError

from technoir_tui.errors import StorageError
from technoir_tui.storage import disk
from technoir_tui.storage.seats import private

# Of a line of the channel: its entry's number, and which piece of a long entry it is.
Place = tuple[int, int]
T = TypeVar("T", bound=BaseModel)
_LEDGERS = "channel-*.json"


def after_entry(number: int) -> Place:
    """Past all its pieces, and before the next entry's first."""
    return number + 1, -1


def _new_mark() -> str:
    return os.urandom(8).hex()


class RecapOrder(BaseModel):
    session: int
    mark: str = Field(default_factory=_new_mark)


class Link(BaseModel):
    address: str = Field(repr=False)  # whoever has it can post
    name: str  # the webhook's
    since: int  # the log's last entry when posting was last switched on
    on: bool = True
    recap: RecapOrder | None = None  # the last that was asked for
    mark: str = Field(default_factory=_new_mark, pattern="^[0-9a-f]+$")  # names its ledger


class Posted(BaseModel):
    """A message. It holds the lines after those of the message before, as far as `end`."""

    id: str
    end: Place
    digest: str  # of those lines, as they were sent
    call: str = ""  # its last line, if that says who is up


class Ledger(BaseModel):
    since: int  # the link's, when it was last looked at
    start: Place  # nothing up to here is followed
    messages: list[Posted] = Field(default_factory=list)
    # The lines after one place and up to another: posting was off, or a moderator deleted them.
    left_out: list[tuple[Place, Place]] = Field(default_factory=list)
    recap: str = ""  # the mark of the last order that was taken
    outbox: list[str] = Field(default_factory=list)  # a recap's messages that are yet to go
    not_before: float = 0.0  # by the clock: the service's rate limit
    trouble: str = ""  # with the last request
    dead: bool = False  # the webhook must not be used again

    @property
    def end(self) -> Place:
        return self.messages[-1].end if self.messages else self.start


def _ledger_file(campaign: Path, link: Link) -> Path:
    """Each link has its own, so that one is never read with another's."""
    return campaign / private.NAME / _LEDGERS.replace("*", link.mark)


def _ledger_files(campaign: Path) -> list[Path]:
    return sorted((campaign / private.NAME).glob(_LEDGERS))


def signature(campaign: Path) -> object:
    """Changes when either file does, since each is replaced whole."""
    return list(map(disk.stamp, [private.channel_file(campaign), *_ledger_files(campaign)]))


def read_link(campaign: Path) -> Link | None:
    return _read(private.channel_file(campaign), Link)


def write_link(campaign: Path, link: Link) -> None:
    _write(campaign, private.channel_file(campaign), link)


def replace_link(campaign: Path, link: Link | None) -> None:
    """With another, or with none. What was posted by the old one is forgotten."""
    old_ledgers = _ledger_files(campaign)
    with _explained(campaign):
        if link:
            write_link(campaign, link)
        else:
            private.channel_file(campaign).unlink(missing_ok=True)
        for path in old_ledgers:
            path.unlink(missing_ok=True)


def read_ledger(campaign: Path, link: Link) -> Ledger:
    ledger = _read(_ledger_file(campaign, link), Ledger)
    return ledger or Ledger(since=link.since, start=after_entry(link.since))


def write_ledger(campaign: Path, link: Link, ledger: Ledger) -> None:
    _write(campaign, _ledger_file(campaign, link), ledger)


@contextmanager
def turn_to_post(campaign: Path) -> Iterator[bool]:
    """Held for one request and its record. It gives False if another program has the turn."""
    from filelock import FileLock, Timeout

    with _explained(campaign):
        try:
            held = FileLock(private.make_folder(campaign) / "channel.lock").acquire(blocking=False)
        except Timeout:
            held = None
    if not held:
        yield False
        return
    with held:
        yield True


def _read(path: Path, shape: type[T]) -> T | None:
    try:
        return shape.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError):
        # The reason could quote the address.
        raise StorageError(
            f"{path} cannot be read. Link the channel again: technoir discord CAMPAIGN --link"
        ) from None


def _write(campaign: Path, path: Path, value: BaseModel) -> None:
    with _explained(campaign):
        private.make_folder(campaign).chmod(0o700)  # a copied campaign may have lost it
        staged = disk.write_synced(path.with_suffix(".next"), value.model_dump_json().encode())
        staged.chmod(0o600)
        os.replace(staged, path)
        disk.sync_folder(path.parent)


@contextmanager
def _explained(campaign: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"The channel's records cannot be kept in {campaign}: {error.strerror}."
        ) from None
