"""What the players may see. Every output for them is fed from `players_view` and nothing else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.rules import plot
from technoir_tui.rules.adjectives import as_players_see
from technoir_tui.rules.campaign import (
    Campaign,
    Contention,
    Favor,
    Fighter,
    Link,
    Node,
    PlotMap,
    Scene,
    Turns,
)
from technoir_tui.rules.character import Character, Debt, Object, PushDice
from technoir_tui.rules.relationships import is_public
from technoir_tui.rules.staging import watched
from technoir_tui.rules.world import World
from technoir_tui.storage.campaign.log import Log
from technoir_tui.storage.campaign.queries import Query
from technoir_tui.storage.campaign.state import Document

PLAYERS = "players"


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


def gm_view(world: World, drawings: Document, log: Log) -> View:
    drawing = drawings.get(str(world.campaign.map.story), {})
    return View(world, drawing, lambda: chronicle.newest_first(log))


def players_view(world: World, drawings: Document, log: Log) -> View:
    """Built up from what is public, never copied and then censored: a new field starts secret."""
    campaign = world.campaign
    known = {key: who for key, who in campaign.characters.items() if who.known}
    scenes = [
        Scene(id=scene.id, title=scene.title, contention=_contention(scene.contention, known))
        for scene in filter(None, [watched(campaign)])
    ]
    public = Campaign(
        name=campaign.name,
        session=campaign.session,
        in_session=campaign.in_session,
        settings=campaign.settings,
        # Whether the GM's dice are charged would tell of hidden rolls.
        gm=PushDice(charged=campaign.gm.total),
        scene=scenes[0].id if scenes else "",
        scenes=scenes,
        characters={key: _sheet(campaign, who) for key, who in known.items()},
        favors=[
            Favor(pc=each.pc, connection=each.connection, kind=each.kind, open=True)
            for each in campaign.favors
            if each.open and known.keys() >= {each.pc, each.connection}
        ],
        map=known_map(campaign.map),
    )

    passages = partial(chronicle.newest_first, log, Query(public=True))
    return View(World(public, world.shelf), drawings.get(PLAYERS, {}), passages, players=True)


def _sheet(campaign: Campaign, who: Character) -> Character:
    def known(keys: list[str]) -> list[str]:
        return [key for key in keys if campaign.characters[key].known]

    sheet = Character(
        name=who.name,
        order=who.order,
        pc=who.pc,
        group=who.group,
        shown="known",
        gone=who.gone,
        retired=who.retired,
        adjectives=[as_players_see(campaign, each) for each in who.adjectives if not each.secret],
        objects=[
            Object(
                id=thing.id,
                name=thing.name,
                tags=thing.tags,
                category=thing.category,
                vehicle=thing.vehicle,
                implant=thing.implant,
                crew=known(thing.crew),
            )
            for thing in who.objects
        ],
    )
    if who.pc:
        sheet.player, sheet.programs, sheet.kreds = who.player, who.programs, who.kreds
        sheet.verbs, sheet.primed, sheet.push = who.verbs, who.primed, who.push
        sheet.connections = known(who.connections)
        sheet.debts = [
            Debt(to=debt.to, kreds=debt.kreds) for debt in who.debts if is_public(campaign, debt.to)
        ]
        sheet.owes_lethal = who.owes_lethal and not any(each.secret for each in who.injuries)
    return sheet


def _contention(fight: Contention | None, known: dict[str, Character]) -> Contention | None:
    fighters = [each for each in fight.fighters if each.id in known] if fight else []
    if not fight or not fighters:
        return None
    return Contention(
        fighters=[Fighter(id=each.id, side=each.side, card=each.card) for each in fighters],
        turns=Turns(round=fight.seen.round, acted=fight.seen.acted, last=fight.seen.last),
        ambush=fight.ambush,
    )


def known_map(chart: PlotMap) -> PlotMap:
    nodes = {
        key: Node(name=node.name, kind=node.kind, order=node.order, shown="known")
        for key, node in chart.nodes.items()
        if node.shown == "known"
    }
    # The GM's numbers have gaps and are reused, so these are numbered afresh, oldest first.
    shown = (link for link in chart.links.values() if plot.is_public(chart, link))
    links = {
        link.id: Link(
            number=number,
            start=link.start,
            end=link.end,
            label=link.told or link.label,
            mutual=link.mutual,
            revealed=True,
        )
        for number, link in enumerate(sorted(shown, key=lambda each: (len(each.id), each.id)), 1)
    }
    return PlotMap(nodes=nodes, links=links)
