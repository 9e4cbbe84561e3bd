"""Working a state out from the log alone."""

from collections.abc import Iterable
from functools import reduce

from technoir_tui.errors import StorageError
from technoir_tui.storage.campaign.state import Document
from technoir_tui.storage.log.entries import Record
from technoir_tui.storage.log.patches import patched


def rebuilt(newest_first: Iterable[Record]) -> Document:
    """The state that the entries' changes add up to, or nothing if they do not fit together."""
    patches = []
    try:
        for record in newest_first:
            patches.append(record.patch("change"))
            if record.kind == "start":
                break
        return reduce(patched, reversed(patches), {})
    except StorageError:
        return {}
