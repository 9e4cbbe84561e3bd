import random

import pytest

from technoir_tui.seats.door import Seats
from tests.support import CREW, script_lines


class Player:
    """One seat, which sees whatever the GM has done."""

    def __init__(self, game, name):
        self.seats = Seats.open(game.table.path, rng=random.Random(3))
        self.seat = self.seats.find(name)

    def play(self, script, token=""):
        lines = script_lines(script)
        return "\n".join(said for line in lines for said in self.seats.run(self.seat, line, token))

    def refusal(self, line, error):
        self.seats.refresh()
        before = self.seats.signature()
        with pytest.raises(error) as raised:
            self.play(line)
        assert self.seats.signature() == before
        return str(raised.value)

    @property
    def outlook(self):
        self.seats.refresh()
        return self.seats.outlook(self.seat)

    def assist(self, source):
        self.seats.refresh()
        return self.seats.assist(self.seat, source)


@pytest.fixture
def sit():
    return Player


@pytest.fixture
def fight(game):
    """Ines and Bao against two Repos, with real dice."""
    game.play(CREW + "rule realdice=on\nsession\nscene: Pier 9\ncontend ines bao vs repo")
    return game


@pytest.fixture
def bao(fight):
    return Player(fight, "bao")


@pytest.fixture
def ines(fight):
    return Player(fight, "ines")
