"""The GM's own words: notes, jottings on a person or a node, the truth, and a session's recap."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.mystery import Jotted, TruthWritten
from technoir_tui.rules.facts.story import Whispered, Written
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import Thing, World


def write(play: Play, text: str, mentions: list[str]) -> None:
    play.record(Written("note", text, mentions=tuple(mentions)))


def say(play: Play, text: str, their_words: str, mentions: list[str]) -> None:
    play.record(Written("say", text, their_words=their_words, mentions=tuple(mentions)))


def whisper(
    play: Play, pcs: list[Character], text: str, their_words: str, mentions: list[str]
) -> None:
    play.record(Whispered(tuple(pcs), text, their_words, mentions=tuple(mentions)))


def notes_on(world: World, key: str) -> str:
    """They lie with a thing's node or its sheet, or else among the jottings."""
    campaign = world.campaign
    holders = (campaign.map.nodes.get(key), campaign.characters.get(key))
    jotted = [text for old, text in campaign.prep.jottings.items() if world.same(old) == key]
    return "\n".join(filter(None, [*jotted, *(each.notes for each in holders if each)]))


def jot(play: Play, thing: Thing, text: str, mentions: list[str]) -> None:
    _add(play, thing.id, text)
    play.record(Jotted("added", thing, text, mentions=(thing.id, *mentions)))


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
    play.record(Jotted("rewritten", thing, text, mentions=(thing.id, *mentions)))


def set_truth(play: Play, text: str, mentions: list[str]) -> None:
    chart = play.campaign.map
    if not (text or chart.truth):
        raise MalformedError("No truth is written for this story. Write one: truth: TEXT")
    chart.truth = text
    play.record(TruthWritten(text, mentions=tuple(mentions)))


def recap(play: Play, text: str, their_words: str, mentions: list[str]) -> None:
    session = play.campaign.session
    play.record(Written("recap", text, None, session, their_words, mentions=tuple(mentions)))
