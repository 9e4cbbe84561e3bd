"""What a roll on a city's table has found, for a GM who must speak of it at once."""

from collections.abc import Iterable, Iterator

from technoir_tui.reports import briefing, dossier
from technoir_tui.reports.at_names import for_the_gm
from technoir_tui.reports.leads import given as leads_given
from technoir_tui.reports.leads import in_entry
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.rules.mystery import leads, notes, plot
from technoir_tui.rules.people import relationships
from technoir_tui.rules.story import plans
from technoir_tui.storage.log.reader import Log
from technoir_tui.text import listed


def found(world: World, keys: Iterable[str]) -> list[Reply]:
    """For each of these ids: what it is, who cares about it, and any plan on it."""
    things = filter(None, map(world.thing, keys))
    return [row for thing in things for row in _rows(world, thing)]


def of_a_lead(world: World, log: Log, number: int | None) -> list[Reply]:
    """The one in this entry, or else the last."""
    given = in_entry(world, log, number) if number else next(leads_given(world, log), None)
    return found(world, [given.lead.node]) if given else []


def _rows(world: World, thing: Thing) -> Iterator[Reply]:
    description = world.description(thing.id)
    yield Reply(f"{thing.name}. {description}" if description else thing.name, thing.kind.title())
    if jotted := notes.notes_on(world, thing.id).strip():
        yield Reply(for_the_gm(world, jotted), "Notes")
    if cares := "; ".join(_who_cares(world, thing)):
        yield Reply(cares, "Who cares")
    for plan in plans.concerning(world, thing.id):
        yield Reply(briefing.plan_in_words(world, plan), f"Plan {plan.number}")


def _who_cares(world: World, thing: Thing) -> Iterator[str]:
    chart = world.campaign.map
    if pcs := dossier.tied_pcs(world, thing.id):
        yield pcs
    feelings = relationships.feelings(world.campaign).get(thing.id, ())
    yield from (f"{who.name} is {each.text}" for who, each in feelings if not who.pc)
    yield from (plot.sentence(chart, link) for link in chart.links_of(thing.id) if link.label)
    if knowing := [who.name for who in world.things() if _has_a_lead_to(world, who, thing)]:
        yield f"known to {listed(knowing)}"


def _has_a_lead_to(world: World, who: Thing, thing: Thing) -> bool:
    if who.id == thing.id or not world.is_person(who):
        return False
    rows = leads.lead_rows(world, who.id)
    return thing.id in (*rows.unconnected, *rows.connected)
