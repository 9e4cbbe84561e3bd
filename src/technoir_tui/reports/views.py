"""The two sides of the GM's screen. Every output for the players is fed from `players_view`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from technoir_tui.errors import MalformedError, StorageError
from technoir_tui.reports import at_names, chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.map_history import MapMoment, session_ends
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character
from technoir_tui.rules.model.events import Topic
from technoir_tui.rules.model.plot_map import Link, PlotMap
from technoir_tui.rules.model.world import World
from technoir_tui.rules.people import relationships
from technoir_tui.rules.seat.suspense import Suspense, for_players, what_would_stop_it
from technoir_tui.storage.campaign.state import Document, State
from technoir_tui.storage.log import old_entries
from technoir_tui.storage.log.queries import EVERYTHING, Query
from technoir_tui.storage.log.reader import Log

PLAYERS = "players"
# Gives the state after the log's last entry, which a hand edit may have left behind.
Saved = Callable[[], Document]


class SessionMap(NamedTuple):
    """A map as it stood at the end of a session, or stands now if that is still going on."""

    session: int
    chart: PlotMap
    drawing: Document


@dataclass(frozen=True)
class View:
    """A campaign as one side of the GM's screen sees it."""

    world: World
    drawing: Document  # of the current map
    passages: Callable[[], Iterator[Passage]]  # the newest first
    # The same, but quicker: it may leave out those with these topics.
    skim: Callable[[frozenset[Topic]], Iterator[Passage]]
    of_topics: Callable[[tuple[Topic, ...]], Iterator[Passage]]  # the same, but only these
    # The newest first. A log that has a gap, or was changed by hand, ends them in a StorageError.
    session_maps: Callable[[], Iterator[SessionMap]]
    players: bool = False
    suspense: Callable[[], Suspense | None] = lambda: None

    @cached_property
    def waiting(self) -> Suspense | None:
        """The waiting action as the players follow it, on either side of the screen."""
        return self.suspense()

    @property
    def campaign(self) -> Campaign:
        return self.world.campaign

    def map_after(self, session: int) -> SessionMap:
        if session > self.campaign.session:
            raise MalformedError(f"There has been no session {session}.")
        for each in self.session_maps():
            if each.session == session:
                return each._replace(chart=self._without_the_withdrawn(each.chart))
        raise StorageError(f"The log does not go back to session {session}.")

    def _without_the_withdrawn(self, chart: PlotMap) -> PlotMap:
        nodes = {key: e for key, e in chart.nodes.items() if [e.name] not in self.withdrawn}
        links = {
            key: link
            for key, link in chart.links.items()
            if nodes.keys() >= {link.start, link.end}
            if not self.withdraws_link(_ends(chart, link), link.label)
        }
        return chart.model_copy(update={"nodes": nodes, "links": links})

    def withdraws_link(self, ends: set[str], label: str) -> bool:
        """Where one between these two is hidden, only what is on their map now is left."""
        if not any(ends.issubset(each) for each in self.withdrawn):
            return False
        chart, ends = self.campaign.map, {self.later_names.get(name, name) for name in ends}
        return not any((_ends(chart, e), e.label) == (ends, label) for e in chart.links.values())

    @cached_property
    def later_names(self) -> dict[str, str]:
        """What each former name has become, as far as this side was told."""
        later: dict[str, str] = {}
        for passage in self.of_topics(("renamed", "merged")):
            if (facts := passage.facts) and facts.what and not passage.undone:
                later.setdefault(facts.who, later.get(facts.what, facts.what))
        return later

    @cached_property
    def withdrawn(self) -> list[list[str]]:
        """What the GM has made a secret again, under each name that its person has gone by."""
        withdrawn = self.campaign.withdrawn
        if not (self.players and withdrawn):
            return []
        return withdrawn + [
            [old if name == new else name for name in each]
            for old, new in self.later_names.items()
            for each in withdrawn
            if new in each
        ]

    @cached_property
    def feelings(self) -> dict[str, list[tuple[Character, Adjective]]]:
        """Gathered once, for a report that writes every sheet."""
        return relationships.feelings(self.campaign)


def _ends(chart: PlotMap, link: Link) -> set[str]:
    return {chart.nodes[link.start].name, chart.nodes[link.end].name}


def gm_view(world: World, drawings: Document, log: Log, saved: Saved | None = None) -> View:
    def session_maps() -> Iterator[SessionMap]:
        for end in _session_ends(world, drawings, log, saved):
            yield SessionMap(end.session, end.chart, end.drawings.get(str(end.chart.story), {}))

    def skim(skipped: frozenset[Topic]) -> Iterator[Passage]:
        found = chronicle.newest_first(log, Query(skipped=skipped) if skipped else EVERYTHING)
        return (at_names.named(world, each) for each in found)

    def of_topics(topics: tuple[Topic, ...]) -> Iterator[Passage]:
        return chronicle.newest_first(log, Query(topics=topics))

    drawing = drawings.get(str(world.campaign.map.story), {})
    passages, waiting = partial(skim, frozenset()), partial(for_players, world)
    return View(world, drawing, passages, skim, of_topics, session_maps, suspense=waiting)


def players_view(world: World, drawings: Document, log: Log, saved: Saved | None = None) -> View:
    def session_maps() -> Iterator[SessionMap]:
        for end in _session_ends(world, drawings, log, saved):
            chart = secrecy.known_map(end.chart, world.campaign.characters.values())
            yield SessionMap(end.session, chart, end.drawings.get(PLAYERS, {}))

    public = World(secrecy.public_campaign(world.campaign), world.shelf)
    drawing, waiting = drawings.get(PLAYERS, {}), partial(for_players, world)

    def passages() -> Iterator[Passage]:
        return _with_what_waits(chronicle.newest_first(log, Query(public=True)), waiting())

    return View(
        public,
        drawing,
        passages,
        lambda skipped: chronicle.newest_first(log, Query(skipped=skipped, public=True)),
        lambda topics: chronicle.newest_first(log, Query(topics=topics, public=True)),
        session_maps,
        players=True,
        suspense=waiting,
    )


def _with_what_waits(passages: Iterator[Passage], waiting: Suspense | None) -> Iterator[Passage]:
    """The last roll says what would stop it, for as long as something could."""
    needs = what_would_stop_it(waiting) if waiting else ""
    for passage in passages:
        if needs and passage.topic == "action":
            yield replace(passage, text=f"{old_entries.bare_roll(passage.text)} It waits: {needs}.")
            needs = ""
        else:
            yield passage


def _session_ends(
    world: World, drawings: Document, log: Log, saved: Saved | None
) -> Iterator[MapMoment]:
    document = saved() if saved else State.of(world.campaign, drawings).document
    return session_ends(log, document)
