"""Keeping an open page up to date, by server-sent events."""

import json
from collections.abc import AsyncIterator

from sse_starlette import EventSourceResponse, ServerSentEvent

from technoir_tui.errors import TechnoirError
from technoir_tui.storage.bugs import report_bug
from technoir_tui.web import pages
from technoir_tui.web.pages import Regions
from technoir_tui.web.visits import Visit

# By the clock alone, so it tells nothing. The page takes a long silence for a lost connection.
BEAT_SECONDS = 15
_SEND_SECONDS = 20


def stream(visit: Visit, page: str, seen: str) -> EventSourceResponse:
    """`seen` is the digest of what the browser shows already."""
    return EventSourceResponse(
        _events(visit, page, seen),
        ping=BEAT_SECONDS,
        ping_message_factory=lambda: ServerSentEvent("", event="beat"),
        send_timeout=_SEND_SECONDS,
    )


async def _events(visit: Visit, page: str, seen: str) -> AsyncIterator[ServerSentEvent]:
    hub = visit.hub
    shown: Regions = {}
    if not hub.has_room_for(visit.seat):  # others may have come since it was let in
        return
    with hub.following(visit.seat):
        while visit.stands:
            changed = hub.changed
            regions = await _regions(visit, page, shown)
            digest = pages.digest(regions)
            if digest != seen and visit.stands:
                fresh = {name: html for name, html in regions.items() if shown.get(name) != html}
                data = json.dumps(fresh, ensure_ascii=False)
                yield ServerSentEvent(data, event="regions", id=digest)
            shown, seen = regions, digest
            await changed.wait()
    yield ServerSentEvent("", event="gone")


async def _regions(visit: Visit, page: str, shown: Regions) -> Regions:
    """While the campaign cannot be read, the page stays as it is, with a word about it."""
    try:
        return pages.regions(page, await visit.outlook(), visit.ticket)
    except TechnoirError:
        pass
    except Exception as error:
        report_bug(error, "updating a player's page")
    return shown | pages.paused()
