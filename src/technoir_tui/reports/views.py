"""The two sides of the GM's screen. Every output for the players is fed from `players_view`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.rules import relationships, secrecy
from technoir_tui.rules.campaign import (
    Campaign,
)
from technoir_tui.rules.character import Adjective, Character
from technoir_tui.rules.world import World
from technoir_tui.storage.campaign.log import Log
from technoir_tui.storage.campaign.queries import Query
from technoir_tui.storage.campaign.state import Document

PLAYERS = "players"
known_map = secrecy.known_map


@dataclass(frozen=True)
class View:
    """A campaign as one side of the GM's screen sees it."""

    world: World
    drawing: Document  # of the current map
    passages: Callable[[], Iterator[Passage]]  # the newest first
    players: bool = False

    @property
    def campaign(self) -> Campaign:
        return self.world.campaign

    @cached_property
    def feelings(self) -> dict[str, list[tuple[Character, Adjective]]]:
        """Gathered once, for a report that writes every sheet."""
        return relationships.feelings(self.campaign)


def gm_view(world: World, drawings: Document, log: Log) -> View:
    drawing = drawings.get(str(world.campaign.map.story), {})
    return View(world, drawing, lambda: chronicle.newest_first(log))


def players_view(world: World, drawings: Document, log: Log) -> View:
    public = World(secrecy.public_campaign(world.campaign), world.shelf)
    passages = partial(chronicle.newest_first, log, Query(public=True))
    return View(public, drawings.get(PLAYERS, {}), passages, players=True)
