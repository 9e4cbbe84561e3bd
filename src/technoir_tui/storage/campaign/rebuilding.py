"""Working a state out from the log alone."""

from collections.abc import Iterable

from technoir_tui.errors import StorageError
from technoir_tui.storage.campaign.entries import Record
from technoir_tui.storage.campaign.patches import patched
from technoir_tui.storage.campaign.state import Document


def rebuilt(newest_first: Iterable[Record]) -> Document:
    """The state that the entries' changes add up to, or nothing if they do not fit together."""
    patches = []
    document: Document = {}
    try:
        for record in newest_first:
            patches.append(record.patch("change"))
            if record.kind == "start":
                break
        for patch in filter(None, reversed(patches)):
            patched(document, patch, in_place=True)
    except StorageError:
        return {}
    return document
