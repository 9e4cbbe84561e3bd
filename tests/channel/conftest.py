from contextlib import closing

import pytest

from technoir_tui.channel import poster
from tests.channel.discord import Discord
from tests.support import CREW, Game


@pytest.fixture
def discord():
    with Discord() as server:
        yield server
    assert not server.breaches


class Night(Game):
    """A linked campaign, whose poster goes by a clock that only `wait` moves."""

    def __init__(self, table):
        super().__init__(table)
        self.now = 0.0
        self.poster = poster.Poster(table.path, lambda: self.now)

    def close(self):
        self.poster.close()

    def wait(self, seconds):
        """The poster does all that it would in that time."""
        end = self.now + seconds
        while self.now + (rest := self.poster.step()) <= end:
            self.now += rest
        self.now = end

    def then(self, script):
        """Play some lines, and wait until the channel has had time for them."""
        self.play(script)
        self.wait(8)

    def seat(self, pc, line):
        self.table.run_for(self.table.seat_of(pc), line)


@pytest.fixture
def night(ashen, discord):
    ashen.play(f"{CREW}\nconnect ines marrow loyal\nsession\nsay Before the link.")
    poster.link(ashen.table.path, discord.address)
    discord.requests.clear()
    with closing(Night(ashen.table)) as linked:
        yield linked
