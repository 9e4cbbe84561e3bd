"""All that is known of one node: what its city says, and what play has added."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from technoir_tui.reports import chronicle
from technoir_tui.rules import favors, leads, roster
from technoir_tui.rules.city import Connection, StatBlock, Threat
from technoir_tui.rules.world import Thing, World
from technoir_tui.storage.campaign.log import Log
from technoir_tui.storage.campaign.queries import Query
from technoir_tui.text import listed

HISTORY = 30


class Detail(NamedTuple):
    """A row of a dossier."""

    title: str
    text: str


def _stats(block: StatBlock) -> str:
    traits = ", ".join(block.adjectives).capitalize()
    gear = ", ".join(kit.name for kit in block.objects)
    return " ".join([roster.outline(block), *(f"{each}." for each in (traits, gear) if each)])


def tied_pcs(world: World, key: str) -> str:
    ties = []
    for pc in world.campaign.pcs:
        how = [each.text for each in pc.adjectives if any(ref.id == key for ref in each.toward)]
        how += [f"owes {debt.kreds}" for debt in pc.debts if debt.to.id == key]
        if how or key in pc.connections:
            ties.append(f"{pc.name} ({', '.join(how)})" if how else pc.name)
    return listed(ties)


def entry(world: World, thing: Thing) -> Iterator[Detail]:
    written, node = world.in_city(thing.id), world.campaign.map.nodes.get(thing.id)
    yield Detail(thing.kind.title(), world.description(thing.id) or "-")
    if node and node.notes:
        yield Detail("Notes", node.notes)
    if ties := tied_pcs(world, thing.id):
        yield Detail("Tied to", ties)
    if offers := favors.offered_in_words(world, thing):
        yield Detail("Favors", ", ".join(offers))
    if isinstance(written, Connection):
        yield Detail("Stats", _stats(written))
    if isinstance(written, Threat):
        for member in written.members:
            title = f"{member.name} x{member.count}" if member.count > 1 else member.name
            yield Detail(title, _stats(member))
    yield from _lead_table(world, thing)


def _lead_table(world: World, thing: Thing) -> Iterator[Detail]:
    for name, column in leads.lead_rows(world, thing.id).model_dump().items():
        things = enumerate((world.thing(key) for key in column), 1)
        if rows := [f"{row} {each.name}" for row, each in things if each]:
            yield Detail(name.title(), ", ".join(rows))


def history(log: Log, key: str) -> list[Detail]:
    """Its latest lines in the log, in order."""
    about = chronicle.newest_first(log, Query(about=key), undone=False)
    return [Detail(f"Session {each.session}", each.text) for each in islice(about, HISTORY)][::-1]
