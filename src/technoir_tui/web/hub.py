"""What all requests share: the campaign as it stands, its links, and who is following it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from math import inf
from pathlib import Path
from time import monotonic, sleep

from technoir_tui.errors import StorageError
from technoir_tui.seats.door import Seats
from technoir_tui.storage.bugs import report_bug
from technoir_tui.storage.disk import stamp
from technoir_tui.storage.seats import keys
from technoir_tui.storage.seats.beacons import Beacon, Presence
from technoir_tui.storage.seats.keys import TABLE, Links
from technoir_tui.web import limits
from technoir_tui.web.address import Listener
from technoir_tui.web.worker import Worker

POLL_SECONDS = 0.08
RETRY_SECONDS = 2.0  # trouble can pass without any file changing
GRACE_SECONDS = 3.0  # a player who turns to another page has not left


class Hub:
    def __init__(self, campaign: Path, listener: Listener) -> None:
        self.worker = Worker(campaign)
        self.slow_worker = Worker(campaign)  # for searches and maps, which must not delay a roll
        self.links = Links({})
        self.readable = False
        self.changed = asyncio.Event()  # is set, and replaced, whenever the files change
        self._campaign, self._listener = campaign, listener
        self._links_file = keys.file_of(campaign)
        self._seen: object = None
        self._read_again_at = inf
        self._reading = asyncio.Lock()
        self._beacon = Beacon(campaign)
        self._streams = Counter[str]()
        self._present = Counter[str]()
        self._followed = asyncio.Event()
        self._started = secrets.token_hex(4)
        self._lines_run = Counter[str]()

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        await self.catch_up()
        self._announce()
        polling = asyncio.create_task(self._poll())
        try:
            yield
        finally:
            polling.cancel()
            self._followed.clear()
            self._beacon.close()
            self.worker.close()
            self.slow_worker.close()

    # Following the files

    async def catch_up(self) -> None:
        """Every request starts here, so a replaced link is refused at once."""
        async with self._reading:
            if not self._is_behind():
                return
            self._seen, self._read_again_at, earlier = self._signature(), inf, self.links
            self.links, self.readable = await self._read()
            if self.links != earlier:
                self._announce()  # the beacon's file may have been deleted along with them
            self.changed.set()
            self.changed = asyncio.Event()

    def _is_behind(self) -> bool:
        return self._signature() != self._seen or monotonic() >= self._read_again_at

    def _signature(self) -> object:
        return self.worker.signature(), stamp(self._links_file)

    async def _read(self) -> tuple[Links, bool]:
        try:
            return await self.worker.do(Seats.links), True
        except StorageError:
            self._read_again_at = monotonic() + RETRY_SECONDS
        except Exception as error:
            report_bug(error, "reading the campaign for the players")
        with suppress(StorageError):
            return keys.on_file(self._campaign), False
        return Links({}), False

    async def _poll(self) -> None:
        with suppress(Exception):  # the first visit will meet it too, and report it
            await self.worker.do(lambda seats: seats.outlook(TABLE))  # reads a long log in advance
        while True:
            await self._followed.wait()
            await asyncio.to_thread(self._wait_for_a_change)
            await self.catch_up()

    def _wait_for_a_change(self) -> None:
        """On a thread, which is cheaper to wake than the event loop."""
        sleep(POLL_SECONDS)
        while self._followed.is_set() and not self._is_behind():
            sleep(POLL_SECONDS)

    # Lines

    def ticket(self, seat: str) -> str:
        """For a browser without scripts: a form sent twice has the same ticket, and runs once."""
        return f"{self._started}.{self._lines_run[seat]}"

    async def run(self, seat: str, line: str, ticket: str) -> list[str]:
        said = await self.worker.do(lambda seats: seats.run(seat, line, ticket))
        self._lines_run[seat] += 1
        await self.catch_up()
        return said

    # Streams

    def has_room_for(self, seat: str) -> bool:
        streams = self._streams
        return streams[seat] < limits.STREAMS_A_LINK and streams.total() < limits.STREAMS

    @contextmanager
    def following(self, seat: str) -> Iterator[None]:
        self._streams[seat] += 1
        self._followed.set()
        self._count_present(seat, 1)
        try:
            yield
        finally:
            self._streams[seat] -= 1
            if not self._streams.total():
                self._followed.clear()
            asyncio.get_running_loop().call_later(GRACE_SECONDS, self._count_present, seat, -1)

    def _count_present(self, seat: str, step: int) -> None:
        self._present[seat] += step
        self._announce()

    def _announce(self) -> None:
        present = frozenset(+self._present)
        base, others = self._listener.base, self._listener.others
        self._beacon.announce(Presence(base, present - {TABLE}, TABLE in present, others))
