"""Picking whatever a PC's sheet lacks, as a player would who wants to be of use to the crew."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, combinations_with_replacement, product
from typing import TypeVar

from pydantic import Field

from technoir_tui.rules.facts.people import ConnectionChange, SheetFilled
from technoir_tui.rules.goods import gear, outfitting
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character
from technoir_tui.rules.model.handbook import Gear, Program
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import VERBS, Model, empty_dict, empty_list
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.rules.people import adjectives, roster
from technoir_tui.rules.story import creation

T = TypeVar("T")

SPECIALTY = 3  # a rating that every ready PC has in some verb
_WHIM = 3  # how many points of merit luck can outweigh
_MOST_WEIGHED = 12  # programs or connections, since every three of them are compared
# For a PC who comes after the nine relationships are gone, where the rules take any adjective.
_BEYOND_THE_NINE = ("admiring", "devoted", "grateful", "indebted", "nostalgic", "patient", "wary")


class Picks(Model):
    """What one `fill` chose."""

    programs: list[Program] = Field(default_factory=empty_list)
    adjectives: list[str] = Field(default_factory=empty_list)
    connections: list[str] = Field(default_factory=empty_list)  # ids
    relationships: dict[str, str] = Field(default_factory=empty_dict)  # by whom they are toward
    gear: list[Gear] = Field(default_factory=empty_list)


def choose(play: Play, pc: Character, people: list[Thing], rng: random.Random) -> Picks:
    """It changes nothing. Played again, it picks what it picked before, wherever it still may."""
    earlier = Picks.model_validate(play.recall("fill") or {})
    missing = creation.missing(play.campaign, pc)
    people = [each for each in people if _can_be_called(play, each)]
    crew = [other for other in play.campaign.pcs if other.id != pc.id]
    picks = Picks(programs=_programs(play, pc, crew, missing["program"], earlier, rng))
    trained = pc.model_copy(deep=True)
    for program in picks.programs:
        trained.programs.append(program.name)
        creation.train(trained, program, +1)
    words = _adjectives(play, trained, crew, earlier, rng)
    picks.adjectives = words[: max(missing["adjective"], 0)]
    picks.connections = _connections(pc, crew, people, missing["connection"], earlier, rng)
    trained.connections += picks.connections
    picks.relationships = _relationships(play, trained, missing["relationship"], earlier, rng)
    if not pc.objects:
        affordable = 0 < sum(map(outfitting.cost, earlier.gear)) <= pc.kreds
        picks.gear = earlier.gear if affordable else outfitting.outfit(play, trained, rng)
    play.keep("fill", picks.model_dump(mode="json", exclude_defaults=True))
    return picks


def take(play: Play, pc: Character, picks: Picks) -> None:
    """Each pick goes by the same rule as one that is typed. One fact then sums them up."""
    start = len(play.facts)
    words = list(picks.adjectives)
    for program in picks.programs:
        creation.add_program(play, pc, program, words.pop(0) if words else "")
    for word in words:
        adjectives.gain(play, pc, Adjective.trait(word))
    for key in dict.fromkeys([*picks.connections, *picks.relationships]):
        if thing := play.thing(key):
            creation.connect(play, pc, roster.summon(play, thing), picks.relationships.get(key))
    for item in picks.gear:
        gear.buy(play, pc, item, gear.Terms())
    connected = [each for each in play.facts[start:] if isinstance(each, ConnectionChange)]
    del play.facts[start:]
    if picks.programs or picks.adjectives or picks.relationships or picks.gear:
        play.record(_summary(play, pc, picks))
    play.facts += connected


def _summary(world: World, pc: Character, picks: Picks) -> SheetFilled:
    people = world.campaign.characters
    bonds = ((word, people.get(world.same(key))) for key, word in picks.relationships.items())
    return SheetFilled(
        pc,
        programs=tuple(each.name for each in picks.programs),
        verbs=dict(pc.verbs),
        adjectives=tuple(picks.adjectives),
        relationships=tuple((word, who) for word, who in bonds if who),
        objects=tuple(each.name for each in picks.gear),
        kreds=pc.kreds,
    )


def _can_be_called(world: World, thing: Thing) -> bool:
    who = world.campaign.characters.get(thing.id)
    return not (who and (who.pc or who.gone or who.down))


def _shuffled(items: Iterable[T], rng: random.Random) -> list[T]:
    pile = list(items)
    rng.shuffle(pile)
    return pile


def _programs(
    world: World,
    pc: Character,
    crew: list[Character],
    count: int,
    earlier: Picks,
    rng: random.Random,
) -> list[Program]:
    """A specialty, a way to hold one's own in a fight, and the verbs that the crew is worst at."""

    def is_lawful(programs: Sequence[Program]) -> bool:
        taken = Counter([*pc.programs, *(each.name for each in programs)])
        return all(taken[each.name] <= creation.SAME_PROGRAM for each in programs)

    def merit(programs: Sequence[Program]) -> tuple[bool, bool, bool, float]:
        verbs = {v: pc.rating(v) + sum(v in each.verbs for each in programs) for v in VERBS}
        gaps = sum(max(min(verbs[verb], SPECIALTY) - best[verb], 0) for verb in VERBS)
        echoes = sum(each.name in other.programs for each in programs for other in crew)
        is_unique = all(verbs != other.verbs for other in crew)
        has_a_specialty = max(verbs.values()) >= SPECIALTY
        can_fight = max(verbs["fight"], verbs["shoot"]) > 1
        return is_unique, has_a_specialty, can_fight, gaps - echoes + _WHIM * rng.random()

    if count <= 0:
        return []
    if len(earlier.programs) >= count and is_lawful(earlier.programs[:count]):
        return earlier.programs[:count]
    best = {verb: max((other.rating(verb) for other in crew), default=1) for verb in VERBS}
    offered = [each for each in world.handbook.programs if world.campaign.settings.allow(each.rule)]
    ways = combinations_with_replacement(_shuffled(offered, rng)[:_MOST_WEIGHED], count)
    lawful = [list(way) for way in ways if is_lawful(way)]
    return max(lawful, key=merit)


def _adjectives(
    world: World, pc: Character, crew: list[Character], earlier: Picks, rng: random.Random
) -> list[str]:
    """The best first: one for each program that has given none, then any that suit the verbs."""
    programs = sorted(world.handbook.programs, key=lambda each: -sum(map(pc.rating, each.verbs)))
    ideas = {each.name: _shuffled(each.adjectives, rng) for each in programs}
    used = {each.text for other in (pc, *crew) for each in other.adjectives}
    free = [word for words in ideas.values() for word in words if word not in used]
    held = [each.text for each in pc.adjectives]
    words = [word for word in earlier.adjectives if word not in held]
    for name in pc.programs:
        own = ideas.get(name, [])
        if given := [word for word in held if word in own]:
            held.remove(given[0])  # so that a program taken twice gives another
        elif free:
            words.append(next((word for word in own if word in free), free[0]))
            free.remove(words[-1])
    return list(dict.fromkeys(words + free))


def _connections(
    pc: Character,
    crew: list[Character],
    people: list[Thing],
    count: int,
    earlier: Picks,
    rng: random.Random,
) -> list[str]:
    """Someone whom a crewmate knows, and otherwise those whom the fewest do."""
    known_by = Counter(key for other in crew for key in other.connections)

    def merit(keys: tuple[str, ...]) -> tuple[int, bool, bool, int]:
        circle = {*pc.connections, *keys}
        as_before = sum(key in earlier.connections for key in keys)
        is_shared = any(known_by[key] for key in circle)
        is_unique = not any(circle <= set(other.connections) for other in crew)
        return as_before, is_shared, is_unique, -sum(known_by[key] for key in keys)

    free = _shuffled((each.id for each in people if each.id not in pc.connections), rng)
    places = {key: place for place, key in enumerate(earlier.connections)}
    free.sort(key=lambda key: places.get(key, len(places)))
    free = free[:_MOST_WEIGHED]
    return list(max(combinations(free, min(max(count, 0), len(free))), key=merit))


def _relationships(
    world: World, pc: Character, count: int, earlier: Picks, rng: random.Random
) -> dict[str, str]:
    """Their share of the nine. Whoever has no share, and no relationship yet, still gets one."""
    campaign = world.campaign
    bonded = {ref.id for each in pc.adjectives for ref in each.toward}
    crew = {other.id for other in campaign.pcs}
    contacts = [key for key in pc.connections if key not in crew]
    left = _shuffled(creation.words_to_hand_out(campaign), rng)
    if not bonded:
        count = max(count, 1)
        left = left or _shuffled(_other_words(campaign), rng)
    pairs = [*earlier.relationships.items(), *product(contacts, left)]
    chosen: dict[str, str] = {}
    for key, word in pairs:
        is_free = key in contacts and key not in bonded and key not in chosen
        if len(chosen) < count and is_free and word in left and word not in chosen.values():
            chosen[key] = word
    return chosen


def _other_words(campaign: Campaign) -> list[str]:
    if not campaign.settings.relationships:
        return []
    used = {each.text for pc in campaign.pcs for each in pc.outward.adjectives}
    return [word for word in _BEYOND_THE_NINE if word not in used]
