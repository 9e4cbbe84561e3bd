"""Who is in the game: making and naming characters."""

import re
from collections.abc import Iterable, Mapping

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.people import ConnectionChange, GroupRenamed, NpcsMade, Renamed
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, Object
from technoir_tui.rules.model.city import Kit, StatBlock, Threat
from technoir_tui.rules.model.fact import Party
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import MAX_CHARACTERS, MAX_GROUP, MAX_NAME, VERBS, Verb
from technoir_tui.rules.model.world import Thing, World, thing_of
from technoir_tui.rules.people import whereabouts
from technoir_tui.text import listed, name_key, same_name

GM = "gm"
MOST_FORMER_NAMES = 10  # for each person


def named(world: World, name: str) -> Thing | None:
    """The thing with this very name; among cities, the one where the story is."""
    found = [thing for thing in world.things() if same_name(thing.name, name)]
    return min(found, key=lambda thing: thing.city not in ("", world.campaign.city), default=None)


def unused_names(world: World) -> tuple[list[str], list[str]]:
    """Those that nobody has: the city's, and the handbook's."""
    city = world.cities.get(world.campaign.city)
    used = {name_key(thing.name) for thing in world.things()}
    used |= {GM, *(name_key(who.group) for who in world.campaign.characters.values())}

    def free(names: list[str]) -> list[str]:
        return [name for name in names if name_key(name) not in used]

    return free(city.names if city else []), free(world.handbook.names)


def suggest_name(world: World) -> str:
    """For an improvised NPC: the city's next name that nobody has, or nothing."""
    return next(iter(unused_names(world)[0]), "")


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
    thing = Object.of_kit(kit, campaign.new_id("o"), who.id, category)
    who.objects.append(thing)
    return thing


def give_stats(campaign: Campaign, who: Character, block: StatBlock) -> Character:
    who.verbs.update(block.verbs)
    who.adjectives += map(Adjective.trait, block.adjectives)
    for kit in block.objects:
        equip(campaign, who, kit)
    return who


def summon(play: Play, thing: Thing) -> Character:
    """The sheet of a connection, made from their city's stats when it is first needed."""
    campaign = play.campaign
    if who := campaign.characters.get(thing.id):
        return who
    who = enlist(campaign, campaign.blank_sheet(thing.id, thing.name))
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
    play.record(NpcsMade("new", tuple(made), dict(made[0].verbs), hidden))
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
    play.record(GroupRenamed(group, name))


def _stats_of(who: Character) -> StatBlock:
    """Reinforcements come as the last member did, unhurt."""
    return StatBlock(
        name=who.group,
        verbs=who.verbs,
        adjectives=who.traits,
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
        play.record(NpcsMade("enters", (who,), dict(who.verbs), hidden))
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


def to_show(play: Play, things: list[Thing]) -> list[Thing]:
    """What `reveal` and `hide` mean by these. Each then has a sheet or a node."""
    campaign = play.campaign
    meant = [each for thing in things for each in _meant_by(play, thing)]
    for thing in meant:
        if thing.id in campaign.characters or thing.id in campaign.map.nodes:
            continue
        if thing.kind != "connection":
            raise MalformedError(f"{thing.name} is not on the map. Put it there with `node`.")
        summon(play, thing)
    return meant


def _meant_by(world: World, thing: Thing) -> list[Thing]:
    """A threat that is not on the map stands for its members in play."""
    if thing.kind != "threat" or thing.id in world.campaign.map.nodes:
        return [thing]
    return [thing_of(who) for who in whereabouts.members_of(world, thing.id)] or [thing]


def connect(play: Play, pc: Character, other: Character) -> None:
    pc.connections.append(other.id)
    play.record(ConnectionChange("connected", pc, other))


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
    former = [*campaign.former_names.get(thing.id, []), thing.name]
    if kept := [each for each in dict.fromkeys(former) if each != name]:
        campaign.former_names[thing.id] = kept[-MOST_FORMER_NAMES:]
    if renamed := character or node:
        play.record(Renamed(renamed, thing.name, name))


def names(parties: Iterable[Party]) -> str:
    return listed(each.name for each in parties)


def outline(who: Character | StatBlock) -> str:
    return ratings_in_words(who.verbs)


def ratings_in_words(verbs: Mapping[Verb, int]) -> str:
    """The verbs above 1, best first."""
    best = sorted((verb for verb in VERBS if verbs.get(verb, 1) > 1), key=lambda verb: -verbs[verb])
    return (", ".join(f"{verb.title()} {verbs[verb]}" for verb in best) or "Every verb 1") + "."
