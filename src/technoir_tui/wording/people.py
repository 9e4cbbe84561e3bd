"""Sentences for who is in the game, and for their sheets."""

from technoir_tui.rules.facts.people import (
    AdjectiveChange,
    AlreadyHeld,
    ConnectionChange,
    Departure,
    Disguised,
    FateHeld,
    GroupRenamed,
    Merged,
    NameShared,
    NpcsMade,
    PcJoined,
    Price,
    ProgramChange,
    Renamed,
    ShakenOff,
    SheetFilled,
    SheetNoted,
    SheetWritten,
)
from technoir_tui.rules.goods.economy import DICE_PER_PC, dice, holder
from technoir_tui.rules.goods.money import kreds
from technoir_tui.rules.model.fact import Party, Person, Shared, mob
from technoir_tui.rules.people.roster import names, ratings_in_words
from technoir_tui.text import listed
from technoir_tui.wording.catalogue import words

_DEPARTURES = {
    "retires": "{name} retires, and {dice} dice leave the table.",
    "buried": "{name} is laid to rest, and {dice} dice leave the table.",
    "returns": "{name} is back, with {dice} dice.",
    "away": "{name} is away.",
    "back": "{name} is back.",
    "removed": "{name}'s sheet is put away.",
}
_ADJECTIVE_VERBS = {
    "gained": ("takes", "take"),
    "revised": ("now has", "now have"),
    "lost": ("loses", "lose"),
    "cleared": ("shakes off", "shake off"),
    "outlasted": ("outlasts", "outlast"),
    "healed": ("is rid of", "are rid of"),
}


@words(PcJoined)
def _pc_joined(fact: PcJoined) -> str:
    traits = f", {listed(fact.adjectives)}" if fact.adjectives else ""
    return f"{fact.pc.name} joins the story{traits}. {ratings_in_words(fact.verbs)}"


@words(NpcsMade)
def _npcs_made(fact: NpcsMade) -> str:
    ratings = ratings_in_words(fact.verbs)
    if fact.how == "enters":
        return f"{names(fact.people)} enters. {ratings}"
    noun = "NPCs" if len(fact.people) > 1 else "NPC"
    heading = f"New hidden {noun}" if fact.hidden else f"New {noun}"
    return f"{heading}: {mob(fact.people)}. {ratings}"


@words(Departure)
def _departure(fact: Departure) -> str:
    if fact.also:
        return f"The sheets of {mob([fact.who, *fact.also])} are put away."
    return _DEPARTURES[fact.how].format(name=fact.who.name, dice=DICE_PER_PC)


@words(Renamed)
def _renamed(fact: Renamed) -> str:
    return f"{fact.old} is now called {fact.new}."


@words(Disguised)
def _disguised(fact: Disguised) -> str:
    if fact.group:
        return f"To the players, {subject(fact.who, fact, 'is', 'are')} of the group {fact.group}."
    return f"The players' name for {fact.who.name} is {fact.new}."


@words(GroupRenamed)
def _group_renamed(fact: GroupRenamed) -> str:
    return f"The group {fact.old} is now {fact.new}."


@words(Merged)
def _merged(fact: Merged) -> str:
    return f"{fact.mask.name} proves to be {fact.real.name}."


@words(NameShared)
def _name_shared(fact: NameShared) -> str:
    return f"{fact.name} is also a name that the players don't know. Rename one."


@words(ProgramChange)
def _program(fact: ProgramChange) -> str:
    does = "trains as" if fact.how == "trains" else "drops"
    return f"{fact.pc.name} {does} {fact.program}. {ratings_in_words(fact.verbs)}"


@words(SheetFilled)
def _sheet_filled(fact: SheetFilled) -> str:
    name, said = fact.pc.name, []
    if fact.programs:
        said.append(f"{name} trains as {listed(fact.programs)}. {ratings_in_words(fact.verbs)}")
    feelings = (f"{word} ({other.name})" for word, other in fact.relationships)
    if traits := [*fact.adjectives, *feelings]:
        said.append(f"{name} is {listed(traits)}.")
    if fact.objects:
        said.append(f"{name} buys {listed(fact.objects)}, and has {kreds(fact.kreds)} left.")
    return " ".join(said)


@words(SheetWritten)
def _sheet_written(fact: SheetWritten) -> str:
    said = [f"{verb.title()} {rating}" for verb, rating in fact.verbs.items()]
    if fact.primed is not None:
        said.append(f"primed {listed(map(str.title, fact.primed)) or 'nothing'}")
    if fact.kreds is not None:
        said.append(kreds(fact.kreds))
    if fact.player is not None:
        said.append(f"played by {fact.player or 'nobody'}")
    if fact.also:
        return f"The sheets of {mob([fact.who, *fact.also])}: {', '.join(said)}."
    return f"{fact.who.name}'s sheet: {', '.join(said)}."


@words(SheetNoted)
def _sheet_noted(fact: SheetNoted) -> str:
    if fact.part == "favors":
        return f"{fact.who.name} offers {listed(fact.words) or 'the usual favors'}."
    return f"Notes on {fact.who.name}: {listed(fact.words) or 'none'}"


@words(ConnectionChange)
def _connection(fact: ConnectionChange) -> str:
    if fact.by:
        return f"{fact.by.name} introduces {fact.pc.name} to {fact.other.name}."
    when = "now" if fact.how == "connected" else "no longer"
    return f"{fact.other.name} is {when} {fact.pc.name}'s connection."


def paid(price: Price) -> str:
    """To follow the sentence of an outcome."""
    return f" {dice(price.dice)} to {holder(price.taker)}." if price.moved else ""


def subject(who: Party, fact: Shared, one: str, many: str) -> str:
    """All who share a fact, and its verb."""
    if fact.also and isinstance(who, Person):
        return f"{mob([who, *fact.also])} {many}"
    return f"{who.name} {one}"


@words(AlreadyHeld)
def _already_held(fact: AlreadyHeld) -> str:
    return f"{subject(fact.who, fact, 'is', 'are')} already {fact.label}."


@words(AdjectiveChange)
def _adjective(fact: AdjectiveChange) -> str:
    adjective = fact.adjective
    if adjective.fate and fact.how == "gained":
        return f"{subject(fact.who, fact, 'is', 'are')} {adjective.fate}.{paid(fact.price)}"
    marks: list[str] = [adjective.severity]
    if adjective.secret:
        marks.insert(0, "secret")
    if adjective.injury:
        marks.append("injury")
    elif adjective.polarity == "positive":
        marks.append("positive")
    where = f", on {fact.on}" if fact.on else ""
    what = f"{' '.join(marks)}: {adjective.label}{where}"
    return f"{subject(fact.who, fact, *_ADJECTIVE_VERBS[fact.how])} {what}.{paid(fact.price)}"


@words(FateHeld)
def _fate_held(fact: FateHeld) -> str:
    return f"{fact.who.name} is already {fact.held.fate}.{paid(fact.price)}"


@words(ShakenOff)
def _shaken_off(fact: ShakenOff) -> str:
    doers = subject(fact.who, fact, *_ADJECTIVE_VERBS["cleared"])
    return f"{doers} {listed(each.label for each in fact.adjectives)}."
