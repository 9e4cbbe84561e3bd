"""Sentences for the plot map, for leads, and for what the GM reveals."""

from collections.abc import Iterable

from technoir_tui.dice import format_faces
from technoir_tui.rules.facts.mystery import (
    Appeared,
    CaughtUp,
    Hidden,
    Jotted,
    LeadGiven,
    LeadTableChange,
    LeadTold,
    LeadWaived,
    LinkChange,
    MapTidied,
    NodeArranged,
    NodeChange,
    Revealed,
    Seeded,
    StoryTurn,
    TruthWritten,
)
from technoir_tui.rules.model.fact import names_of
from technoir_tui.rules.mystery.leads import table_name
from technoir_tui.rules.mystery.plot import arrow
from technoir_tui.rules.people.roster import names
from technoir_tui.text import listed
from technoir_tui.wording.catalogue import words
from technoir_tui.wording.people import subject

_NODES = {
    "placed": "On the map: {name} ({kind}).",
    "revised": "{name} ({kind}) is revised{description}",
    "resolved": "{name} is resolved.",
    "reopened": "{name} is open again.",
    "removed": "Off the map: {name}.",
    "owes": "{name} owes a link to another node.",
}
_LINKS = {
    "drawn": "Link {number}: {link}",
    "followed": "It follows link {number}: {link}",
    "removed": "Removed link {number}: {link}",
    "revealed": "Link {number} comes to light: {link}",
    "waiting": "Link {number} will show once you reveal {unrevealed}.",
    "hidden": "Link {number} is hidden from the players.",
}
_NEWS = {"gained": "is", "lost": "is no longer", "object": "has", "object-lost": "has lost"}


@words(NodeChange)
def _node(fact: NodeChange) -> str:
    description = f": {fact.description}" if fact.description else "."
    return _NODES[fact.how].format(name=fact.node.name, kind=fact.kind, description=description)


@words(LinkChange)
def _link(fact: LinkChange) -> str:
    start, end = names_of(fact.ends)
    link = arrow(start, end, fact.label, mutual=fact.mutual)
    if not fact.number:
        mark = " (in place of the earlier words)" if fact.was else ""
        return f"It comes to light{mark}: {link}"
    return _LINKS[fact.how].format(
        number=fact.number, link=link, unrevealed=listed(fact.unrevealed)
    )


@words(Seeded)
def _seeded(fact: Seeded) -> str:
    corners = (f"{thing.name} ({format_faces([faces])})" for thing, faces in fact.corners)
    return f"The seed: {', '.join(corners)}."


@words(StoryTurn)
def _story(fact: StoryTurn) -> str:
    if fact.how == "starts":
        return f"Story {fact.number} starts on a fresh map."
    return f"The map of story {fact.number} is thrown away."


@words(MapTidied)
def _tidied(fact: MapTidied) -> str:
    whose = "The players' map" if fact.players else "The map"
    if not fact.gently:
        return f"{whose} is laid out afresh."
    how = f", by moving {names(fact.moved)}" if fact.moved else ""
    return f"{whose} is less tangled{how}."


@words(NodeArranged)
def _arranged(fact: NodeArranged) -> str:
    if fact.how == "moved":
        return f"{fact.node.name} moves {fact.way} on the map."
    return f"{fact.node.name} is {fact.how}."


@words(LeadGiven)
def _lead(fact: LeadGiven) -> str:
    pc, connection = fact.pc.name, fact.connection.name if fact.connection else ""
    hearing = "They are told" if connection else "They learn"
    told = f" {hearing}: {fact.told}" if fact.told else ""
    found = fact.found.name if fact.found else ""
    if fact.for_players:
        deed = f"leans on {connection} for a lead" if connection else "finds a clue"
        pointer = f" It points to {found}." if found else ""
        return f"{pc} {deed}.{told}{pointer}"
    deed = f"asks {connection}" if connection else "finds a clue"
    about = f" about {fact.asked.name}" if fact.asked else ""
    table = table_name(fact.column)
    how = f"{format_faces([fact.faces])}, {table}" if fact.faces else "picked"
    return f"{pc} {deed}{about}. The lead: {found} ({how}).{told}"


@words(LeadTold)
def _told(fact: LeadTold) -> str:
    hearer = fact.pc.name if fact.pc else "the crew"
    opening = f"Word reaches {hearer}"
    if fact.connection:
        opening = f"{fact.connection.name} tells {hearer}"
    elif fact.is_a_clue and fact.pc:
        opening = f"{hearer} finds out"
    about = f" about {names(fact.subjects)}" if fact.subjects else ""
    mark = " (in place of the earlier words)" if fact.again else ""
    return f"{opening}{about}{mark}: {fact.words}"


@words(LeadWaived)
def _waived(fact: LeadWaived) -> str:
    return "The lead goes untold."


@words(LeadTableChange)
def _lead_table(fact: LeadTableChange) -> str:
    if fact.how == "written":
        return f"{fact.who.name} has a new lead table."
    return f"{fact.who.name}'s written lead table is thrown away."


@words(Jotted)
def _jotted(fact: Jotted) -> str:
    if fact.how == "added":
        return f"On {fact.thing.name}: {fact.words}"
    fate = f"now read: {fact.words}" if fact.words else "are removed."
    return f"The notes on {fact.thing.name} {fate}"


@words(TruthWritten)
def _truth(fact: TruthWritten) -> str:
    return f"The truth so far: {fact.words}" if fact.words else "The truth is open again."


@words(Revealed)
def _revealed(fact: Revealed) -> str:
    return f"{subject(fact.who, fact, 'comes', 'come')} to light."


@words(Appeared)
def _appeared(fact: Appeared) -> str:
    return f"{subject(fact.who, fact, 'is', 'are')} here."


@words(Hidden)
def _hidden(fact: Hidden) -> str:
    return f"{subject(fact.who, fact, 'is', 'are')} hidden from the players."


@words(CaughtUp)
def _caught_up(fact: CaughtUp) -> str:
    return f"It comes to light: {fact.who.name} {news(fact.changes)}."


def news(changes: Iterable[tuple[str, ...]]) -> str:
    """What became of someone off stage, to follow their name."""
    items: dict[str, list[str]] = {}
    for sort, name, *broken in changes:
        items.setdefault(_NEWS[sort], []).append(
            f"{name}, with {listed(broken)}" if broken else name
        )
    said = "; ".join(f"{verb} {listed(each)}" for verb, each in items.items())
    return said or "is not quite as they thought"
