"""The leads that have been given, found in the log."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from technoir_tui.reports import chronicle
from technoir_tui.rules.model.prep import Lead
from technoir_tui.rules.model.world import World
from technoir_tui.rules.mystery import clues
from technoir_tui.storage.log import old_entries
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log

_LEADS = Query(topics=("lead",))
_OF_FORMAT_1 = Query(kinds=("plot",), text=old_entries.LEAD_WORDS)


class GivenLead(NamedTuple):
    seq: int
    lead: Lead


def given(world: World, log: Log) -> Iterator[GivenLead]:
    """The newest first."""
    older = (e for e in chronicle.newest_first(log, _OF_FORMAT_1, undone=False) if not e.facts)
    for passage in chain(chronicle.newest_first(log, _LEADS, undone=False), older):
        if passage.topic == "lead" and (found := in_entry(world, log, passage.seq)):
            yield found


def in_entry(world: World, log: Log, seq: int) -> GivenLead | None:
    entries = chronicle.backward(log, Query(newest=seq), undone=False)
    passages = [each for each in next(filter(None, entries), []) if each.kind != "remark"]
    asking = next((each for each in passages if each.topic == "lead"), None)
    if not asking or asking.seq != seq:
        return None
    pc, connection, *_ = (*asking.about, "")
    chart = world.campaign.map
    node, link = asking.mentions[:2] or old_entries.format_1_lead(chart, passages[-1].about)
    return GivenLead(seq, Lead(pc=pc, connection=connection, node=node, link=link))


def has_words(log: Log, given: GivenLead) -> bool:
    """Whether it has been told, as one that was only waived or revealed has not."""
    lead = given.lead
    for passage in chronicle.newest_first(log, Query(topics=("lead", "told")), undone=False):
        if passage.seq <= given.seq:
            return bool(passage.facts and passage.facts.words)
        parts = {lead.pc, lead.node, lead.connection or lead.pc}
        if passage.topic == "told" and parts <= set(passage.about):
            return True
    return False


def owed(world: World, log: Log) -> list[GivenLead]:
    """The newest first."""
    if not (wanted := clues.untold(world.campaign)):
        return []
    found = []
    for each in given(world, log):
        if each.lead in wanted:
            wanted.remove(each.lead)
            found.append(each)
        if not wanted:
            break
    return found


def described(world: World, lead: Lead) -> str:
    """Such as `Marrow to Noor: Pump House Six`."""
    keys = (lead.connection, lead.pc, lead.node)
    source, pc, node = (thing.name if (thing := world.thing(key)) else "?" for key in keys)
    return f"{source} to {pc}: {node}" if lead.connection else f"{pc}'s clue: {node}"
