"""Choosing a new PC's gear from the catalogue, to suit their verbs and their purse."""

import random
from collections.abc import Callable

from technoir_tui.rules.goods import gear
from technoir_tui.rules.model.character import Character, Object, Tag
from technoir_tui.rules.model.handbook import Gear
from technoir_tui.rules.model.vocabulary import VERBS, Verb
from technoir_tui.rules.model.world import World

MOST_OBJECTS = 5
ESSENTIALS = 4  # the first wants, for each of which a Kred is kept back
_MOST_OF_A_CATEGORY = {"armor": 1, "weapons": 2, "drugs": 1}
_NEED_THE_NET: tuple[Verb, ...] = ("hack", "operate")

Want = Callable[[Gear], bool]


def outfit(world: World, pc: Character, rng: random.Random) -> list[Gear]:
    """One thing for each want in turn. What no crewmate has comes first."""
    carried = {thing.name for other in world.campaign.pcs for thing in other.objects}
    catalogue = gear.catalogue(world)
    rng.shuffle(catalogue)
    catalogue.sort(key=lambda item: item.name in carried)
    kit: list[Gear] = []
    for place, want in enumerate(_wants(pc, rng), 1):
        left = pc.kreds - sum(map(cost, kit)) - max(ESSENTIALS - place, 0)
        fitting = (item for item in catalogue if want(item) and _fits(item, kit, left))
        if len(kit) < MOST_OBJECTS and (item := next(fitting, None)):
            kit.append(item)
    return kit


def rigs(world: World, rng: random.Random) -> list[Gear]:
    """Those that anyone can pilot, shuffled. A nerve-linked one needs an implant."""
    if not world.campaign.settings.mechnoir:
        return []
    every = (item for item in gear.catalogue(world) if item.vehicle and item.category == "rigs")
    plain = [item for item in every if "nerve-linked" not in item.tags]
    return rng.sample(plain, len(plain))


def cost(item: Gear) -> int:
    return gear.price(item, gear.Terms())


def _wants(pc: Character, rng: random.Random) -> list[Want]:
    """The Interface if they work on it, a tool for each good verb, armor, and then seconds."""
    trained = [verb for verb in rng.sample(VERBS, len(VERBS)) if pc.rating(verb) > 1]
    trained.sort(key=pc.rating, reverse=True)
    tools = list(map(_tool_for, trained))
    if any(verb in trained for verb in _NEED_THE_NET):
        return [_is_a_way_on, *tools[:3], _is_armor, *tools[3:], *tools]
    return [*tools[:2], _is_armor, _is_a_way_on, *tools[2:], *tools]


def _tool_for(verb: Verb) -> Want:
    return lambda item: verb in item.suits


def _is_armor(item: Gear) -> bool:
    """Of the plain kind, which suits anyone."""
    return item.category == "armor" and cost(item) == 1


def _is_a_way_on(item: Gear) -> bool:
    thing = Object(name=item.name, tags=[Tag(name=tag) for tag in item.tags])
    return not (item.implant or gear.lacks_for_interface(Character(name="-", objects=[thing])))


def _fits(item: Gear, kit: list[Gear], kreds: int) -> bool:
    if item in kit or cost(item) > kreds:
        return False
    alike = sum(each.category == item.category for each in kit)
    if alike >= _MOST_OF_A_CATEGORY.get(item.category, MOST_OBJECTS):
        return False
    return _works_with(item, kit)


def _works_with(item: Gear, kit: list[Gear]) -> bool:
    """Software and devices are no use without the Interface, or with no link to it."""
    links = gear.LINKS.intersection(item.tags)
    if item.implant or not (links or item.category == "software"):
        return True
    if links and "linked" not in links:  # its only links are to an implant
        return False
    return any(map(_is_a_way_on, [*kit, item]))
