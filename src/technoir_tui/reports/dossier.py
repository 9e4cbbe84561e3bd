"""All that is known of a person or a node: what its city says, and what play has added."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from technoir_tui.reports import at_names, briefing, chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.replies import Reply
from technoir_tui.reports.table import sheets
from technoir_tui.reports.table.sheets import RowKind
from technoir_tui.reports.views import View
from technoir_tui.rules.goods import favors
from technoir_tui.rules.goods.money import kreds
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.city import Connection, StatBlock, Threat
from technoir_tui.rules.model.events import Topic
from technoir_tui.rules.model.plot_map import Link, PlotMap
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.rules.mystery import leads, notes, plot
from technoir_tui.rules.people import roster, whereabouts
from technoir_tui.rules.story import plans
from technoir_tui.storage.files import DATA, read_toml
from technoir_tui.storage.log.queries import EVERYTHING, Query
from technoir_tui.storage.log.reader import Log
from technoir_tui.text import listed

# The latest so many, since a dossier must open at once however long the log is.
MENTIONS, LEADS = 100, 20
_LEAD_TOPICS: tuple[Topic, ...] = ("lead", "told")
# Rows of a sheet that a dossier has in its own words.
_TOLD_OTHERWISE: tuple[RowKind, ...] = ("about", "notes", "felt", "offers")


class Detail(NamedTuple):
    """A row of a dossier."""

    title: str
    text: str


class Belief(NamedTuple):
    """A link as it is, beside what the players make of it."""

    title: str
    truth: str
    believed: str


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


def entry(world: World, thing: Thing, *, stats: bool = True) -> Iterator[Detail]:
    """The short form, from its city."""
    written = world.in_city(thing.id)
    yield Detail(thing.kind.title(), world.description(thing.id) or "-")
    if jotted := notes.notes_on(world, thing.id):
        yield Detail("Notes", at_names.for_the_gm(world, jotted))
    if ties := tied_pcs(world, thing.id):
        yield Detail("Tied to", ties)
    if offers := favors.offered_in_words(world, thing):
        yield Detail("Favors", ", ".join(offers))
    if stats and isinstance(written, Connection):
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


def details(view: View, thing: Thing) -> list[Detail]:
    """All that the campaign holds on it, but for its links."""
    world, who = view.world, view.campaign.characters.get(thing.id)
    rows = list(entry(world, thing, stats=not who))  # a sheet has its own
    if who:
        standing = sheets.standing(who, players=False)
        description = world.description(thing.id)
        rows[0] = Detail("Who", f"{standing}. {description}" if description else standing)
        rows += sheet_rows(view, who, without=_TOLD_OTHERWISE)
    return [*rows, *_ties(view, thing), *_prepared(world, thing), *_known(world, thing)]


def sheet_rows(
    view: View, who: Character, *, without: Collection[RowKind], severities: bool = True
) -> list[Detail]:
    """A sheet in plain words, with one row for each of its headings."""
    texts: dict[str, str] = {}
    for row in sheets.sheet(view, who):
        if row.kind in without:
            continue
        hushed = not severities and row.kind in ("adjective", "felt")
        said = f"{row.words} [{row.aside}]" if row.aside and not hushed else str(row.words)
        between = "\n" if row.kind == "object" else ", "
        texts[row.title] = between.join(filter(None, [texts.get(row.title), said]))
    return [Detail(title, text) for title, text in texts.items()]


def _ties(view: View, thing: Thing) -> Iterator[Detail]:
    """Those of the PCs are in its entry."""
    campaign = view.campaign
    feelings = view.feelings.get(thing.id, ())
    if felt := [f"{who.name} is {each.text}" for who, each in feelings if not who.pc]:
        yield Detail("Felt", "; ".join(felt))
    for who in campaign.characters.values():
        for debt in who.debts:
            if debt.to.id == thing.id and (who.retired or not who.pc):
                yield Detail("Is owed", f"{kreds(debt.kreds)} by {who.name}")
    if thing.kind == "threat" and (members := whereabouts.members_of(view.world, thing.id)):
        yield Detail("In play", roster.names(members))


def _prepared(world: World, thing: Thing) -> Iterator[Detail]:
    for plan in plans.concerning(world, thing.id):
        yield Detail(f"Plan {plan.number}", briefing.plan_in_words(world, plan))
    who = world.campaign.characters.get(thing.id)
    if not (notes.notes_on(world, thing.id) or (who and who.pc)):
        yield Detail("Ask", " ".join(read_toml(DATA / "prompts.toml")[thing.kind]))


def _known(world: World, thing: Thing) -> Iterator[Detail]:
    who, node = world.campaign.characters.get(thing.id), world.campaign.map.nodes.get(thing.id)
    if who and who.pc:
        return
    if node and node.shown == "known":
        yield Detail("Players", "have it on their map")
    elif who and who.known:
        yield Detail("Players", "have met them")
    elif any(each and each.shown == "hidden" for each in (who, node)):
        yield Detail("Players", "are kept from knowing of it")
    else:
        yield Detail("Players", "have not heard of it")


def beliefs(world: World, key: str) -> list[Belief]:
    """The links of the latest map that has it."""
    charts = (world.campaign.map, *reversed(world.campaign.old_maps))
    chart = next((each for each in charts if key in each.nodes), charts[0])
    return [
        Belief(f"Link {link.number}", plot.sentence(chart, link), believed(chart, link))
        for link in chart.links_of(key)
    ]


def believed(chart: PlotMap, link: Link) -> str:
    if not secrecy.is_public_link(chart, link):
        return "They do not know."
    if (words := link.as_heard.words) == link.label:
        return "They know."
    return f"They believe: {words}" if words else "They know of the link, and not its label."


def mentions(
    world: World, log: Log, thing: Thing, query: Query = EVERYTHING
) -> Iterator[list[Passage]]:
    """A list for each entry looked at, the newest first, so that a screen can pause between them.

    Those under the ids of whoever proved to be this thing count too.
    """
    masks = [old for old, new in world.campaign.merged.items() if new == thing.id]
    queries = [replace(query, about=thing.id, name=thing.name)]
    queries += [replace(query, about=old) for old in masks]
    searches = [chronicle.backward(log, each, undone=False) for each in queries]
    entries = (dict.fromkeys(chain(*found)) for found in zip(*searches, strict=True))
    return ([at_names.named(world, each) for each in entry] for entry in entries)


def _latest(entries: Iterator[list[Passage]], most: int) -> list[Passage]:
    return list(islice((each for entry in entries for each in reversed(entry)), most))


def leads_about(world: World, log: Log, thing: Thing) -> Iterator[list[Passage]]:
    """Those that it gave, got or was the subject of, and the words told."""
    return mentions(world, log, thing, Query(topics=_LEAD_TOPICS))


def as_replies(view: View, log: Log, thing: Thing) -> list[Reply]:
    world = view.world
    rows = [Reply(each.text, each.title) for each in details(view, thing)]
    for link in beliefs(world, thing.id):
        rows.append(Reply(f"{link.truth}\n{link.believed}", link.title))
    found = _latest(mentions(world, log, thing), MENTIONS + 1)
    given = [each for each in found if each.topic in _LEAD_TOPICS]
    if len(found) > MENTIONS:
        given = _latest(leads_about(world, log, thing), LEADS)
    rows += [Reply(each.text, f"Lead {each.seq}") for each in reversed(given)]
    if len(found) > MENTIONS:
        rows.append(Reply(f"The last {MENTIONS} follow. The key I in a tab has all.", "Mentions"))
    others = (each for each in reversed(found[:MENTIONS]) if each not in given)
    return [Reply(thing.name), *rows, *(Reply(each.text, f"Entry {each.seq}") for each in others)]
