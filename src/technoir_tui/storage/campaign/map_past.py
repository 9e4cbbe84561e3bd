"""The plot map's past, rebuilt by taking back the log's patches from the present."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from technoir_tui.errors import StorageError
from technoir_tui.storage.campaign.state import Document
from technoir_tui.storage.log import gaps
from technoir_tui.storage.log.entries import Record, changing
from technoir_tui.storage.log.patches import MISFIT, Patch, patched
from technoir_tui.storage.log.reader import Log
from technoir_tui.storage.log.standing import unbroken

_PARTS = ("map", "drawing", "session", "in_session")
_IN_A_PART = re.compile(rf"/(?:{'|'.join(_PARTS)})\b")


class MapStep(NamedTuple):
    """An entry, with the map, its drawings and the session as they were on each side of it."""

    record: Record
    before: Document
    after: Document


def steps_back(log: Log, saved: Document) -> Iterator[MapStep]:
    """The entries that changed any of those, the newest first; none that is undone or struck.

    `saved` is the state after the log's last entry.
    """
    after = {part: saved[part] for part in _PARTS if part in saved}
    for record, stands, *_ in unbroken(log, changing(_PARTS)):
        if record.kind == "start":
            yield MapStep(record, {}, after)
        elif stands and not record.is_mend and (patch := _back_patch(record)):
            try:
                before = patched(after, patch)
            except StorageError:
                raise gaps.explained(MISFIT, log) from None
            yield MapStep(record, before, after)
            after = before


def _back_patch(record: Record) -> Patch:
    return [step for step in record.patch("back") if _IN_A_PART.match(step["path"])]
