"""The secret links that open a campaign's seats."""

import hmac
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationError

from technoir_tui.errors import StorageError
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.vocabulary import Model
from technoir_tui.storage import disk
from technoir_tui.storage.campaign import lock
from technoir_tui.storage.files import read_toml
from technoir_tui.storage.log import queries
from technoir_tui.storage.log.reader import Log
from technoir_tui.storage.seats import private

TABLE = ""  # in place of a PC's id: the link that only shows
_KEY_BYTES = 18
_Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{24,100}$")]


class _Grant(Model):
    key: _Key
    # Whose it was, and the log's last entry at that time.
    name: str
    seq: int


class _KeyRing(Model):
    table: _Key
    seats: dict[str, _Grant] = Field(default_factory=dict)


@dataclass(frozen=True)
class Links:
    """The links that work now. A path follows the server's address."""

    keys: dict[str, str]  # by a PC's id, or TABLE

    @property
    def table_path(self) -> str:
        return f"/{self.keys[TABLE]}/"

    @property
    def paths(self) -> dict[str, str]:
        return {pc: f"/{key}/" for pc, key in self.keys.items() if pc != TABLE}

    def holder_of(self, key: str) -> str | None:
        """Every key is compared, each in constant time."""
        offered = key.encode(errors="replace")
        fits = [who for who, own in self.keys.items() if hmac.compare_digest(own.encode(), offered)]
        return fits[0] if fits else None


def file_of(folder: Path) -> Path:
    return folder / private.NAME / "links.toml"


def issue(folder: Path, campaign: Campaign, log: Log, *, renew: str | None = None) -> Links:
    """The links, after making any that are missing. `renew` replaces one: a PC's id, or TABLE."""
    ring = _read(folder)
    if renew is not None or not ring or _outdated(ring, campaign):
        with _locked(folder):
            ring = _read(folder) or _KeyRing(table=_new_key())
            if renew == TABLE:
                ring.table = _new_key()
            ring.seats.pop(renew or TABLE, None)
            for pc in _outdated(ring, campaign):
                ring.seats[pc.id] = _grant(pc, ring.seats.get(pc.id), log)
            _write(folder, ring)
    return Links({TABLE: ring.table} | {pc.id: ring.seats[pc.id].key for pc in campaign.pcs})


def on_file(folder: Path) -> Links:
    """Every link ever made and not replaced, for when the campaign itself cannot be read."""
    if not (ring := _read(folder)):
        return Links({})
    return Links({TABLE: ring.table} | {pc: grant.key for pc, grant in ring.seats.items()})


def _new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def _outdated(ring: _KeyRing, campaign: Campaign) -> list[Character]:
    names = {pc: grant.name for pc, grant in ring.seats.items()}
    return [pc for pc in campaign.pcs if names.get(pc.id) != pc.name]


def _grant(pc: Character, earlier: _Grant | None, log: Log) -> _Grant:
    """A renamed PC keeps their link. One who took over the id of an undone PC must not get it."""
    head = log.head()
    seq = head.seq if head else 0
    if earlier and not joined_within(seq - earlier.seq, pc, log):
        return _Grant(key=earlier.key, name=pc.name, seq=seq)
    return _Grant(key=_new_key(), name=pc.name, seq=seq)


def joined_within(entries: int, pc: Character, log: Log) -> bool:
    """Whether one of the last so many entries made this PC."""
    recent = islice(queries.search(log, queries.Query(topics=("pc-joins",))), max(entries, 0))
    events = (each for found in recent if found and not found.undone for each in found.entry.events)
    return any(each.topic == "pc-joins" and pc.id in each.about for each in events)


def _read(folder: Path) -> _KeyRing | None:
    path = file_of(folder)
    if not os.path.exists(path):
        return None
    try:
        return _KeyRing.model_validate(read_toml(path))
    except (StorageError, ValidationError):
        # The reason could quote a key.
        raise StorageError(f"{path} cannot be read. Delete it, and every link is new.") from None


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """A lock of their own, so that links never keep a line waiting."""
    try:
        with lock.locked(private.make_folder(folder)):
            yield
    except OSError as error:
        raise StorageError(f"The links cannot be kept in {folder}: {error.strerror}.") from None


def _write(folder: Path, ring: _KeyRing) -> None:
    import tomli_w

    path = file_of(folder)
    path.parent.chmod(0o700)  # a copied campaign may have lost it
    staged = disk.write_synced(path.with_suffix(".next"), tomli_w.dumps(ring.model_dump()).encode())
    staged.chmod(0o600)
    os.replace(staged, path)
    disk.sync_folder(path.parent)
