"""Making one's own character from a seat, and taking picks back.

That is open in session zero, and later to a new or unfinished PC until their first roll.
"""

from itertools import zip_longest
from typing import NamedTuple

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.goods import ObjectChange, Payment
from technoir_tui.rules.facts.people import NameShared
from technoir_tui.rules.facts.rolls import Acted, Treated
from technoir_tui.rules.goods import favors, gear
from technoir_tui.rules.model.campaign import Campaign, Favor
from technoir_tui.rules.model.character import Adjective, Character
from technoir_tui.rules.model.handbook import Program
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import FavorKind
from technoir_tui.rules.model.world import thing_of
from technoir_tui.rules.mystery import leads, plot
from technoir_tui.rules.people import adjectives, relationships, roster
from technoir_tui.rules.seat import requests, sight
from technoir_tui.rules.story import creation
from technoir_tui.text import listed


def follow(play: Play, before: Campaign) -> None:
    """After any move: begin it for a late PC, and end it for whoever is done."""
    campaign = play.campaign
    if not campaign.session:
        return
    rollers = {each.actor.id for each in play.facts if isinstance(each, Acted)}
    rollers |= {each.healer.id for each in play.facts if isinstance(each, Treated)}
    for pc in campaign.pcs:
        was = before.characters.get(pc.id)
        if pc.id in rollers:
            pc.set_making(False)
        elif not before.session:
            pc.set_making(bool(creation.lacks(campaign, pc)))
        else:
            pc.set_making(not was or was.is_being_made)
        if not pc.is_being_made:
            pc.purchases = {}


def check(play: Play, pc: Character) -> None:
    play.forbid(
        not play.campaign.is_making(pc), f"{pc.name} is made. Ask the GM to change your sheet."
    )


def rename(play: Play, pc: Character, name: str, *, unchecked: bool) -> None:
    """A name that only a secret has is not refused, since that would tell of it."""
    namesake = roster.named(play, name)
    if not unchecked:
        roster.check_free(play, name, but=pc.id)
    roster.give_name(play, thing_of(pc), name)
    if namesake and namesake.id != pc.id:
        play.record(NameShared(name))


# Programs.


def training(pc: Character) -> list[tuple[str, Adjective | None]]:
    """Each program with its adjective. A sheet does not say which is whose, so they go in order."""
    return list(zip_longest(pc.programs, _traits(pc)[: len(pc.programs)]))


def add_program(play: Play, pc: Character, program: Program | None, word: str) -> None:
    """With no program, the word is an adjective that an earlier one went without."""
    missing = creation.missing(play.campaign, pc)
    if not (program or word):
        raise MalformedError("Pick a program.")
    play.forbid(
        program and missing["program"] <= 0, f"{pc.name} has all {creation.PROGRAMS} programs."
    )
    play.forbid(
        word and missing["adjective"] <= 0,
        f"{pc.name} has all {creation.PROGRAMS} adjectives. Take the program without one.",
    )
    if program:
        paired = sum(each is not None for _, each in training(pc))
        creation.add_program(play, pc, program, word)
        if word:
            _move_the_newest_pair(pc, paired)
        return
    play.forbid(not adjectives_owed(play.campaign, pc), "An adjective comes with a program.")
    adjectives.gain(play, pc, Adjective.trait(word))


def _move_the_newest_pair(pc: Character, place: int) -> None:
    """Ahead of any program with no adjective, and any adjective with no program."""
    pc.programs.insert(place, pc.programs.pop())
    unpaired = _traits(pc)[place]
    at = next(index for index, each in enumerate(pc.adjectives) if each is unpaired)
    pc.adjectives.insert(at, pc.adjectives.pop())


def _traits(pc: Character) -> list[Adjective]:
    return [each for each in sight.own_adjectives(pc) if each.is_trait and not each.toward]


def adjectives_owed(campaign: Campaign, pc: Character) -> int:
    """For programs that have been taken already."""
    missing = creation.missing(campaign, pc)
    return max(missing["adjective"] - missing["program"], 0)


def drop_program(play: Play, pc: Character, place: int) -> None:
    name, adjective = training(pc)[place]
    if not (program := next((e for e in play.handbook.programs if e.name == name), None)):
        raise MalformedError(f"{name} is no longer on offer. Ask the GM to change your sheet.")
    others = pc.programs[:place] + pc.programs[place + 1 :]
    creation.remove_program(play, pc, program)
    pc.programs = others  # of two alike, this is the one that goes
    if adjective:
        adjectives.lose(play, pc, adjective)


# Connections.


def bond_with(pc: Character, other: Character) -> str:
    """The relationship that a PC holds toward someone, if any."""
    held = (each for each in pc.adjectives if any(ref.id == other.id for ref in each.toward))
    return next((each.text for each in held), "")


def may_take_a_word(campaign: Campaign, pc: Character) -> bool:
    """Of the nine: their own share, and then whatever the rest of the crew has no need of."""
    wanted = {
        each.id: max(creation.missing(campaign, each)["relationship"], 0)
        for each in campaign.pcs
        if campaign.is_making(each)
    }
    if wanted.pop(pc.id, 0):
        return True
    held = sum(holder.id == pc.id for holder in relationships.taken(campaign).values())
    return held < creation.CONNECTIONS and len(relationships.left(campaign)) > sum(wanted.values())


def connect(play: Play, pc: Character, other: Character, relationship: str | None) -> None:
    campaign, bond = play.campaign, bond_with(pc, other)
    is_new = not other.pc and other.id not in pc.connections
    play.forbid(
        is_new and not sight.is_on_offer(campaign, other),
        f"{other.name} is not on offer as a connection. Ask the GM.",
    )
    play.forbid(
        is_new and creation.missing(campaign, pc)["connection"] <= 0,
        f"{pc.name} already has the {creation.CONNECTIONS} connections that a PC starts with.",
    )
    play.forbid(relationship and bond, f"{pc.name} is already {bond} toward {other.name}.")
    play.forbid(
        relationship in relationships.left(campaign) and not may_take_a_word(campaign, pc),
        f"{pc.name} has had their share of the nine words. Keep this one professional.",
    )
    creation.connect(play, pc, other, relationship)


def disconnect(play: Play, pc: Character, other: Character) -> None:
    """Their favors go back too."""
    for favor in reversed(favors_of(play.campaign, pc)):
        if favor.connection == other.id:
            _withdraw(play, pc, favor)
    creation.disconnect(play, pc, other)


# Favors and gear.


class FavorFrom(NamedTuple):
    kind: FavorKind
    connection: str


def favors_of(campaign: Campaign, pc: Character) -> list[Favor]:
    return [each for each in campaign.favors if each.pc == pc.id]


def favors_left(campaign: Campaign, pc: Character, connection: Character) -> int:
    """In session zero the table shares them. A late PC has as many to themself."""
    if not campaign.session:
        return favors.left(campaign, connection)
    had = sum(each.connection == connection.id for each in favors_of(campaign, pc))
    return max(favors.BEFORE_PLAY - had, 0)


def take_favor(play: Play, pc: Character, connection: Character, kind: FavorKind) -> None:
    requests.check_answers(play, connection)
    play.forbid(
        not favors_left(play.campaign, pc, connection),
        f"{connection.name} grants {favors.BEFORE_PLAY} favors at most before play, and has.",
    )
    leads.ask_favor(play, pc, connection, kind, "")


def return_favor(play: Play, pc: Character, which: FavorFrom) -> None:
    alike = (e for e in favors_of(play.campaign, pc) if (e.kind, e.connection) == which)
    _withdraw(play, pc, max(alike, key=lambda each: each.open))


def _withdraw(play: Play, pc: Character, favor: Favor) -> None:
    play.forbid(
        favor.kind == "shark" and pc.kreds < favors.LOAN,
        f"Some of that loan is spent. Take back gear first, until you have {favors.LOAN} Kreds.",
    )
    owed = sum(each.kreds for each in pc.debts if each.to.id == favor.connection)
    play.forbid(
        favor.kind == "shark" and owed < favors.LOAN,
        "Some of that loan is repaid, so only the GM can take it back.",
    )
    bought = [thing.name for thing in pc.objects if favor.kind in _favors_behind(pc, thing.id)]
    fixes = sum(each.kind == "fix" for each in favors_of(play.campaign, pc))
    is_needed = fixes == 1 if favor.kind == "fix" else not favor.open
    play.forbid(
        bought and is_needed, f"That {favor.kind} went on {listed(bought)}. Take gear back first."
    )
    favors.withdraw(play, favor)
    _take_off_the_map(play, favor.connection)


def _favors_behind(pc: Character, thing: str) -> list[FavorKind]:
    return pc.purchases[thing].favors if thing in pc.purchases else []


def _take_off_the_map(play: Play, connection: str) -> None:
    """A first favor put its giver there, and a later one left a link owing."""
    chart = play.campaign.map
    if not (node := chart.nodes.get(connection)):
        return
    if any(each.connection == connection for each in play.campaign.favors):
        node.owes = max(node.owes - 1, 0)
        return
    is_used = chart.links_of(connection) or node.owes or sight.is_on_their_map(node)
    if not (is_used or node.notes or node.description):
        plot.remove_node(play, node)


def return_object(play: Play, pc: Character, key: str) -> None:
    campaign, thing = play.campaign, next(each for each in pc.objects if each.id == key)
    if not (purchase := pc.purchases.pop(key, None)):
        raise MalformedError(f"{thing.name} was not bought, so only the GM can take it back.")
    spent = {each.kind: each for each in favors_of(campaign, pc) if not each.open}
    if "splice" in purchase.favors and "splice" in spent:
        spent["splice"].open = True
    if "stable" not in purchase.favors:
        pc.kreds += purchase.kreds
    for stable in (each for each in campaign.favors if each.covers == key):
        stable.open, stable.covers = True, ""
        pc.owe(campaign.characters[stable.connection].ref, -purchase.kreds)
    for mark in [each for each in pc.adjectives if each.on == key]:
        adjectives.lose(play, pc, mark)
    gear.discard(pc, thing)
    play.record(ObjectChange("returned", pc, thing.name, (), Payment(purchase.kreds, pc.kreds)))
