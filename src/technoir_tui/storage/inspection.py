"""`technoir check`: whether a transmission or a whole campaign can be used."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from technoir_tui.errors import StorageError
from technoir_tui.rules.goods.economy import DICE_PER_PC, dice_in_play
from technoir_tui.rules.model.world import World
from technoir_tui.storage import places
from technoir_tui.storage.campaign import recovery
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.cities import checks
from technoir_tui.storage.cities.transmissions import Report, check_city, find_city
from technoir_tui.storage.log import entries, gaps
from technoir_tui.storage.log.reader import Log


def inspect(path: str) -> Report:
    if os.path.isfile(path) and Path(path).name != places.STATE_FILE:
        return check_city(Path(path))
    try:
        folder = places.locate(path)
        return _campaign(folder) if places.is_campaign(folder) else check_city(find_city(path))
    except StorageError as error:
        return Report(str(error).splitlines(), [])


def _campaign(path: Path) -> Report:
    folder, report = Folder(path), Report([], [])

    def attempt(read: Callable[[], object], found: list[str]) -> bool:
        try:
            read()
        except StorageError as error:
            found += str(error).splitlines()
            return False
        return True

    report.warnings.extend(_conflict_copies(folder))
    attempt(FolderShelf(path).handbook, report.faults)
    if not attempt(folder.load, report.faults):
        return report
    playable = not report.faults
    attempt(lambda: report.faults.extend(_log_faults(folder.log)), report.faults)
    if lost := recovery.lost_ending(folder):
        report.faults.append(f"{lost} Put its last file back from git or a backup, if you can.")
    attempt(lambda: report.warnings.extend(_log_warnings(folder)), [])
    campaign = folder.state.campaign
    files = (path / "cities" / copy.file for copy in campaign.cities if copy.file)
    if faults := [fault for file in files for fault in check_city(file).faults]:
        report.faults.extend(faults)
        playable = False
    else:
        for city in World(campaign, FolderShelf(path)).cities.values():
            report.warnings.extend(f"{city.name}: {gap}" for gap in checks.gaps(city))
    held, due = dice_in_play(campaign), DICE_PER_PC * len(campaign.pcs)
    if held != due:
        report.warnings.append(f"The table holds {held} push dice, and its PCs bring {due}.")
    return replace(report, playable=playable)


def _conflict_copies(folder: Folder) -> Iterator[str]:
    """Dropbox, Syncthing, iCloud and the like each add something of their own to the name."""
    ours = {folder.file, folder.path / places.HOUSE_FILE, *folder.log.files()}
    for pattern in ("campaign*.toml", "house*.toml", "log/session-*.toml"):
        for file in sorted(set(folder.path.glob(pattern)) - ours):
            yield (
                f"{file.relative_to(folder.path)} looks like a sync tool's conflict copy. "
                "It is not read, and may hold play that the campaign lacks."
            )


def _log_faults(log: Log) -> Iterator[str]:
    yield from gaps.faults(log)
    for record in log.backward():
        for each in (record, *record.revisions()):
            _ = each.entry  # which raises if it is damaged


def _log_warnings(folder: Folder) -> Iterator[str]:
    last = folder.log.last_file()
    if last and entries.unfinished_end(last):
        yield f"{last.name} ends in an unfinished entry; the next command moves it to backups."
    if not folder.head:
        yield "There is no log; the next command starts one."
    elif folder.hand_edited and not folder.lost:
        yield "campaign.toml was edited by hand; the next command logs that."
