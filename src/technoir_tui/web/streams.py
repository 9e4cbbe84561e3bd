"""Keeping an open page up to date: by server-sent events, or by one answer for each change.

`seen` is the digest of what the browser shows already.
"""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, nullcontext, suppress

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.responses import StreamingResponse

from technoir_tui.errors import TechnoirError
from technoir_tui.storage.bugs import report_bug
from technoir_tui.web import pages
from technoir_tui.web.pages import Place, Regions
from technoir_tui.web.visits import Visit

# By the clock alone, so it tells nothing. The page takes a long silence for a lost connection.
BEAT_SECONDS = 15
_SEND_SECONDS = 20


def stream(visit: Visit, place: Place, seen: str) -> EventSourceResponse:
    return EventSourceResponse(
        _events(visit, place, seen),
        ping=BEAT_SECONDS,
        ping_message_factory=_beat,
        send_timeout=_SEND_SECONDS,
    )


def poll(visit: Visit, place: Place, seen: str, *, wait: bool) -> StreamingResponse:
    """Streamed only so that a browser which hangs up frees its place at once."""
    return StreamingResponse(_answer(visit, place, seen, wait), media_type="application/json")


def _beat() -> ServerSentEvent:
    return ServerSentEvent("", event="beat")


async def _events(visit: Visit, place: Place, seen: str) -> AsyncIterator[ServerSentEvent]:
    if not visit.hub.has_room_for(visit.seat):  # others may have come since it was let in
        return
    with visit.hub.following(visit.seat):
        yield _beat()  # if this one is held back, the page polls
        async for digest, fresh in _looks(visit, place, seen):
            if fresh:
                data = json.dumps(fresh, ensure_ascii=False)
                yield ServerSentEvent(data, event="regions", id=digest)
    yield ServerSentEvent("", event="gone")


async def _answer(visit: Visit, place: Place, seen: str, wait: bool) -> AsyncIterator[str]:
    fresh: Regions = {}
    # A page out of sight asks without waiting, and its player does not count as connected.
    following = visit.hub.following(visit.seat) if wait else nullcontext()
    with following, suppress(TimeoutError):
        async with asyncio.timeout(BEAT_SECONDS), aclosing(_looks(visit, place, seen)) as looks:
            async for digest, fresh in looks:
                seen = digest
                if fresh or not wait:
                    break
    yield json.dumps({"seen": seen, "regions": fresh}, ensure_ascii=False)


async def _looks(
    visit: Visit, place: Place, seen: str
) -> AsyncGenerator[tuple[str, Regions], None]:
    """The page's digest, and the regions that the browser lacks: now, and as the files change."""
    shown: Regions = {}
    while visit.stands:
        changed = visit.hub.changed
        regions = await _regions(visit, place, shown)
        if not visit.stands:
            return
        digest = pages.digest(regions)
        fresh = {name: html for name, html in regions.items() if shown.get(name) != html}
        yield digest, fresh if digest != seen else {}
        shown, seen = regions, digest
        await changed.wait()


async def _regions(visit: Visit, place: Place, shown: Regions) -> Regions:
    """While the campaign cannot be read, the page stays as it is, with a word about it."""
    try:
        return pages.regions(place, await visit.outlook(), visit.ticket)
    except TechnoirError:
        pass
    except Exception as error:
        report_bug(error, "updating a player's page")
    return shown | pages.paused()
