"""The copies in a campaign's `backups` folder, which the program writes and never removes."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from technoir_tui.storage.disk import put, sync_folder, write_synced
from technoir_tui.storage.places import HOUSE_FILE, STATE_FILE


class Backups:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self.folder = campaign / "backups"

    def session_start(self, session: int) -> Path:
        return self.folder / f"session-{session:03}.toml"

    def sessions(self) -> list[int]:
        names = (each.name for each in self.folder.glob("session-*.toml"))
        found = (re.fullmatch(r"session-(\d+)\.toml", name) for name in names)
        return sorted(int(each[1]) for each in found if each)

    def keep(self, why: str, seq: int, data: bytes) -> Path:
        """Gives the copy's path within the campaign."""
        path = put(self.folder / f"{_name(why, seq, [data])}.toml", data)
        return path.relative_to(self._campaign)

    def keep_campaign(self, why: str, seq: int, files: dict[Path, bytes]) -> Path:
        """Keep a whole campaign, which can be opened where it lies. Gives its path within ours."""
        copy = self.folder / _name(why, seq, files.values())
        if not copy.exists():
            staged = self._campaign / ".next-backup"
            shutil.rmtree(staged, ignore_errors=True)
            staged.mkdir()
            for name, data in files.items():
                (staged / name).parent.mkdir(exist_ok=True)
                write_synced(staged / name, data)
            for folder in {(staged / name).parent for name in files}:
                sync_folder(folder)
            self.folder.mkdir(exist_ok=True)
            os.replace(staged, copy)
            sync_folder(self.folder)
        return copy.relative_to(self._campaign)


def campaign_files(campaign: Path) -> dict[Path, bytes]:
    """All that a campaign is made of, by its path within the folder."""
    return {path.relative_to(campaign): path.read_bytes() for path in _paths(campaign)}


def _paths(campaign: Path) -> Iterator[Path]:
    for pattern in (STATE_FILE, HOUSE_FILE, "log/*.toml", "cities/*.toml"):
        yield from sorted(each for each in campaign.glob(pattern) if each.is_file())


def _name(why: str, seq: int, contents: Iterable[bytes]) -> str:
    """By its contents too, since entries are numbered afresh if the log is lost."""
    return f"{why}-{seq:06}-{hashlib.sha256(b''.join(contents)).hexdigest()[:6]}"
