"""The GM's own words: notes, jottings on a person or a node, the truth, and a session's recap."""

from collections.abc import Iterable
from dataclasses import replace

from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.events import Facts
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import Thing, World


def tie(play: Play, ids: Iterable[str]) -> None:
    """Have the last event found under these too. It puts nobody on stage, and tells nothing."""
    play.events[-1] = replace(play.events[-1], mentions=tuple(ids))


def write(play: Play, text: str, mentions: list[str]) -> None:
    play.note(text, kind="note", topic="note")
    tie(play, mentions)


def say(play: Play, text: str, mentions: list[str]) -> None:
    play.tell(text, kind="say", topic="say")
    tie(play, mentions)


def notes_on(world: World, key: str) -> str:
    """They lie with a thing's node or its sheet, or else among the jottings."""
    campaign = world.campaign
    holders = (campaign.map.nodes.get(key), campaign.characters.get(key))
    jotted = [text for old, text in campaign.prep.jottings.items() if world.same(old) == key]
    return "\n".join(filter(None, [*jotted, *(each.notes for each in holders if each)]))


def jot(play: Play, thing: Thing, text: str, mentions: list[str]) -> None:
    _add(play, thing.id, text)
    facts = Facts(what=thing.name, words=text)
    play.note(f"On {thing.name}: {text}", kind="plot", topic="jotted", facts=facts)
    tie(play, [thing.id, *mentions])


def _add(play: Play, key: str, text: str) -> None:
    campaign = play.campaign
    if holder := campaign.map.nodes.get(key) or campaign.characters.get(key):
        holder.notes = f"{holder.notes}\n{text}"
    else:
        campaign.prep.jottings[key] = f"{campaign.prep.jottings.get(key, '')}\n{text}"


def rewrite(play: Play, thing: Thing, text: str, mentions: list[str]) -> None:
    """Put this in place of all the notes on a thing."""
    campaign = play.campaign
    if not (text or notes_on(play, thing.id)):
        raise MalformedError(f"There are no notes on {thing.name}. `jot` adds one.")
    for holder in (campaign.map.nodes.get(thing.id), campaign.characters.get(thing.id)):
        if holder:
            holder.notes = ""
    jottings = campaign.prep.jottings.items()
    campaign.prep.jottings = {key: old for key, old in jottings if play.same(key) != thing.id}
    if text:
        _add(play, thing.id, text)
    fate = f"now read: {text}" if text else "are removed."
    facts = Facts(what=thing.name, words=text)
    play.note(f"The notes on {thing.name} {fate}", kind="plot", topic="jotted", facts=facts)
    tie(play, [thing.id, *mentions])


def set_truth(play: Play, text: str, mentions: list[str]) -> None:
    chart = play.campaign.map
    if not (text or chart.truth):
        raise MalformedError("No truth is written for this story. Write one: truth: TEXT")
    chart.truth = text
    said = f"The truth so far: {text}" if text else "The truth is open again."
    play.note(said, kind="plot", topic="truth", facts=Facts(words=text))
    tie(play, mentions)


def recap(play: Play, text: str, mentions: list[str]) -> None:
    play.tell(text, kind="say", topic="recap", facts=Facts(number=play.campaign.session))
    tie(play, mentions)
