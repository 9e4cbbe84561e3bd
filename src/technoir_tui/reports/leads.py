"""The leads that have been given, found in the log."""

from collections.abc import Iterator
from dataclasses import dataclass

from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.rules.model.prep import Lead
from technoir_tui.rules.model.world import World
from technoir_tui.rules.mystery import clues
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log

# Entries of format 1 have no topic to sift them by, but every lead's sentence has these words.
_LEADS = Query(kinds=("plot",), text="The lead:")


@dataclass(frozen=True)
class GivenLead:
    seq: int
    lead: Lead


def given(world: World, log: Log) -> Iterator[GivenLead]:
    """The newest first."""
    for passage in chronicle.newest_first(log, _LEADS, undone=False):
        if passage.topic == "lead" and (found := in_entry(world, log, passage.seq)):
            yield found


def in_entry(world: World, log: Log, seq: int) -> GivenLead | None:
    entries = chronicle.backward(log, Query(newest=seq), undone=False)
    passages = [each for each in next(filter(None, entries), []) if each.kind != "remark"]
    asking = next((each for each in passages if each.topic == "lead"), None)
    if not asking or asking.seq != seq:
        return None
    pc, connection, *_ = asking.about
    node, link = asking.mentions[:2] if asking.mentions else _of_format_1(world, passages[-1])
    return GivenLead(seq, Lead(pc=pc, connection=connection, node=node, link=link))


def _of_format_1(world: World, last: Passage) -> tuple[str, str]:
    """Its last sentence is about the two ends of its link, or about the node that owes one."""
    links = world.campaign.map.between(last.about[0], last.about[-1])
    return last.about[-1], links[-1].id if links else ""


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
    return f"{source} to {pc}: {node}"
