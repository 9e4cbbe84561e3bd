"""Who is in the game: making, naming and meeting characters."""

import re

from technoir_tui.errors import MalformedError
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Node
from technoir_tui.rules.model.character import Adjective, Character, Object, Shown, Tag
from technoir_tui.rules.model.city import Kit, StatBlock, Threat
from technoir_tui.rules.model.events import Facts
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import MAX_CHARACTERS, MAX_GROUP, MAX_NAME, VERBS
from technoir_tui.rules.model.world import Thing, World, thing_of
from technoir_tui.text import listed, name_key, same_name

GM = "gm"


def named(world: World, name: str) -> Thing | None:
    """The thing with this very name; among cities, the one where the story is."""
    found = [thing for thing in world.things() if same_name(thing.name, name)]
    return min(found, key=lambda thing: thing.city not in ("", world.campaign.city), default=None)


def suggest_name(world: World) -> str:
    """For an improvised NPC: the city's next name that nobody has, or nothing."""
    city = world.cities.get(world.campaign.city)
    used = {name_key(thing.name) for thing in world.things()}
    used |= {name_key(who.group) for who in world.campaign.characters.values()}
    return next((name for name in (city.names if city else ()) if name_key(name) not in used), "")


def check_free(play: Play, name: str, but: str = "") -> None:
    if name_key(name) == GM:
        raise MalformedError("GM is the game master's own name. Choose another.")
    for other in play.things():
        if same_name(other.name, name) and other.id != but:
            raise MalformedError(f"The name {other.name} is taken. Choose another.")


def enlist(campaign: Campaign, character: Character) -> Character:
    if len(campaign.characters) >= MAX_CHARACTERS:
        raise MalformedError(f"A campaign holds {MAX_CHARACTERS} characters at most. Remove some.")
    character.id = character.id or campaign.new_id("c")
    character.order = campaign.new_order()
    character.verbs = {verb: character.rating(verb) for verb in VERBS}
    campaign.characters[character.id] = character
    return character


def equip(campaign: Campaign, who: Character, kit: Kit, category: str = "") -> Object:
    thing = Object(
        id=campaign.new_id("o"),
        name=kit.name,
        tags=[Tag(name=tag) for tag in kit.tags],
        category=category,
        vehicle=kit.vehicle,
        implant=kit.implant,
        crew=[who.id] if kit.vehicle else [],
    )
    who.objects.append(thing)
    return thing


def give_stats(campaign: Campaign, who: Character, block: StatBlock) -> Character:
    who.verbs.update(block.verbs)
    who.adjectives += [
        Adjective(text=text, severity="locked", polarity="positive") for text in block.adjectives
    ]
    for kit in block.objects:
        equip(campaign, who, kit)
    return who


def summon(play: Play, thing: Thing) -> Character:
    """The sheet of a connection, made from their city's stats when it is first needed."""
    campaign = play.campaign
    if who := campaign.characters.get(thing.id):
        return who
    who = enlist(campaign, Character(id=thing.id, name=thing.name))
    if node := campaign.map.nodes.get(thing.id):
        who.shown = node.shown
    block = play.in_city(thing.id)
    return give_stats(campaign, who, block) if isinstance(block, StatBlock) else who


def add_npcs(play: Play, block: StatBlock, count: int | None, *, hidden: bool) -> list[Character]:
    """One NPC, or with a count, a numbered group. An existing group numbers on."""
    campaign = play.campaign
    members = [who for who in campaign.characters.values() if same_name(who.group, block.name)]
    if count is None and not members:
        made = [_lone_npc(play, block.name)]
    else:
        same = named(play, block.name)
        if same and same.id in campaign.characters:
            check_free(play, block.name)
        if members and block == StatBlock(name=block.name):
            block = _stats_of(members[-1])
        made = _grow_group(play, members[0].group if members else block.name, members, count or 1)
    for who in made:
        give_stats(campaign, who, block)
        if hidden:
            who.shown = "hidden"
    noun = "NPCs" if len(made) > 1 else "NPC"
    heading = f"New hidden {noun}" if hidden else f"New {noun}"
    play.note(f"{heading}: {names(made)}. {outline(made[0])}", *made, topic="npc-made")
    return made


def _lone_npc(play: Play, name: str) -> Character:
    """The name of a node that has no sheet yet means that very thing: a lone villain is both."""
    same = named(play, name)
    if same and _can_take_a_sheet(play.campaign, same):
        return summon(play, same)
    check_free(play, name)
    return enlist(play.campaign, Character(name=name))


def _can_take_a_sheet(campaign: Campaign, thing: Thing) -> bool:
    fits = thing.kind in ("connection", "threat") or thing.id in campaign.map.nodes
    return fits and thing.id not in campaign.characters


def _grow_group(play: Play, group: str, members: list[Character], count: int) -> list[Character]:
    if len(members) + count > MAX_GROUP:
        raise MalformedError(f"A group holds {MAX_GROUP} at most.")
    numbers = (re.search(r" (\d{1,6})$", who.name) for who in members)
    number = max((int(found[1]) for found in numbers if found), default=0)
    used = {name_key(thing.name) for thing in play.things()}
    made: list[Character] = []
    while len(made) < count:
        number += 1
        if name_key(name := _numbered(group, number)) not in used:
            made.append(enlist(play.campaign, Character(name=name, group=group)))
    return made


def _numbered(group: str, number: int) -> str:
    if len(name := f"{group} {number}") > MAX_NAME:
        raise MalformedError(f"With its number, a name has {MAX_NAME} characters at most.")
    return name


def rename_group(play: Play, group: str, name: str) -> None:
    """Members who go by the group's name and a number take the new name."""
    everyone = play.campaign.characters.values()
    if any(who.group != group and same_name(who.group, name) for who in everyone):
        raise MalformedError(f"There is already a group {name}. Choose another name.")
    for who in [each for each in everyone if each.group == group]:
        number, who.group = who.number, name
        if number:
            rename(play, thing_of(who), _numbered(name, number))
    play.note(
        f"The group {group} is now {name}.", topic="renamed", facts=Facts(who=group, what=name)
    )


def _stats_of(who: Character) -> StatBlock:
    """Reinforcements come as the last member did, unhurt."""
    return StatBlock(
        name=who.group,
        verbs=who.verbs,
        adjectives=[
            each.text
            for each in who.adjectives
            if each.polarity == "positive" and each.severity == "locked" and not each.secret
        ],
        objects=[
            Kit(
                name=thing.name,
                tags=[tag.name for tag in thing.tags],
                vehicle=thing.vehicle,
                implant=thing.implant,
            )
            for thing in who.objects
        ],
    )


def bring_in(play: Play, thing: Thing, *, hidden: bool) -> list[Character]:
    """A connection with their stats, or all of a threat's members."""
    if play.is_person(thing):
        who = summon(play, thing)
        if hidden and not who.pc:
            who.shown = "hidden"
        play.note(f"{who.name} enters. {outline(who)}", who, topic="npc-made")
        return [who]
    threat = play.in_city(thing.id)
    if not isinstance(threat, Threat) or not threat.members:
        raise MalformedError(f"{thing.name} has no members written. Make them with `npc`.")
    made = []
    for member in threat.members:
        same = named(play, member.name)
        if member.count == 1 and same and same.id in play.campaign.characters:
            made += bring_in(play, same, hidden=hidden)
        else:
            alone = member.count == 1 and (not same or same.id == thing.id)
            made += add_npcs(play, member, None if alone else member.count, hidden=hidden)
    for who in made:
        who.threat = thing.id
    return made


def meet(play: Play, *people: Character) -> None:
    """The players come to know an NPC, unless the GM hid them."""
    for who in people:
        if not who.pc and who.shown == "unknown":
            _come_to_know(play, who)


def _come_to_know(play: Play, who: Character) -> None:
    who.public_number = secrecy.number_to_meet_by(play.campaign, who)
    who.shown = "known"
    play.newly_met.append(who)


def announce_newly_met(play: Play) -> None:
    """Where the line that brought them in had nothing else to tell the players."""
    for who in list(play.newly_met):
        play.tell(
            f"{who.name} comes to light.",
            who,
            kind="plot",
            topic="revealed",
            facts=Facts(what=who.name),
        )


def _sheet_and_node(play: Play, thing: Thing) -> list[Character | Node]:
    """What there is to reveal or hide of a thing."""
    character = play.campaign.characters.get(thing.id)
    node = play.campaign.map.nodes.get(thing.id)
    if character and character.pc and not node:
        raise MalformedError(f"{thing.name} is a PC, and the players always see their own.")
    if not character and not node:
        if thing.kind != "connection":
            raise MalformedError(f"{thing.name} is not on the map. Put it there with `node`.")
        character = summon(play, thing)
    return [each for each in (character, node) if each]


def show(play: Play, thing: Thing, shown: Shown, *, quietly: bool = False) -> None:
    """`quietly` is for those whom the players only hear of, in a sentence of the caller's."""
    parts = _sheet_and_node(play, thing)
    if shown == "known" and all(part.shown == shown for part in parts):
        return
    for part in parts:
        if isinstance(part, Character) and shown == "known" and not part.known:
            _come_to_know(play, part)
        part.shown = shown
    about = parts[:1]
    if quietly:
        play.newly_met = [who for who in play.newly_met if who.id != thing.id]
    elif shown == "known":
        text = f"{thing.name} comes to light."
        facts = Facts(what=thing.name)
        play.report(
            text, text, *about, kind="plot", topic="revealed", facts=facts, public_facts=facts
        )
    else:
        play.note(f"{thing.name} is hidden from the players.", *about, topic="hidden")


def connect(play: Play, pc: Character, other: Character) -> None:
    pc.connections.append(other.id)
    meet(play, other)
    play.tell(f"{other.name} is now {pc.name}'s connection.", pc, other, topic="connected")


def rename(play: Play, thing: Thing, name: str) -> None:
    check_free(play, name, but=thing.id)
    give_name(play, thing, name)


def give_name(play: Play, thing: Thing, name: str) -> None:
    campaign = play.campaign
    character, node = campaign.characters.get(thing.id), campaign.map.nodes.get(thing.id)
    for ref in campaign.refs():
        if ref.id == thing.id:
            ref.name = name
    for each in (character, node):
        if each:
            each.name = name
    text = f"{thing.name} is now called {name}."
    facts = Facts(who=thing.name, what=name)
    if character:
        play.tell(text, character, topic="renamed", facts=facts)
    elif node:
        play.note(text, node, kind="plot", topic="renamed", facts=facts)


def names(people: list[Character]) -> str:
    return listed(who.name for who in people)


def outline(who: Character | StatBlock) -> str:
    """The verbs above 1, best first."""
    best = sorted(
        (verb for verb in VERBS if who.verbs.get(verb, 1) > 1), key=lambda v: -who.verbs[v]
    )
    return (", ".join(f"{verb.title()} {who.verbs[verb]}" for verb in best) or "Every verb 1") + "."
