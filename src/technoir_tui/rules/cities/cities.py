"""The campaign's cities: taking one up, keeping its edits, and what it still lacks."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.cities import CityChange, CityRemark
from technoir_tui.rules.model.campaign import Campaign, CityCopy
from technoir_tui.rules.model.city import (
    PARAGRAPHS,
    SLOTS,
    City,
    CityNode,
    CityRule,
    Connection,
    Threat,
    slug,
    unused_id,
)
from technoir_tui.rules.model.city_edits import CityEdits
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import KINDS
from technoir_tui.rules.model.world import World, city_node_id
from technoir_tui.rules.story import variants
from technoir_tui.text import counted, same_name


def current(campaign: Campaign) -> CityCopy:
    """Where the story is."""
    if not campaign.cities:
        raise MalformedError("The campaign has no city. Take one up: city add NAME.")
    return next((each for each in campaign.cities if each.id == campaign.city), campaign.cities[0])


def copy_of(campaign: Campaign, city: str) -> CityCopy:
    return next(each for each in campaign.cities if each.id == city)


def check_name(campaign: Campaign, name: str, but: str = "") -> None:
    for other in campaign.cities:
        if other.id != but and same_name(other.name, name):
            raise MalformedError(
                f"The campaign has a city called {other.name}. Choose another name."
            )


def start(play: Play, name: str) -> None:
    check_name(play.campaign, name)
    take_up(play, CityCopy(id=slug(name), name=name))


def take_up(play: Play, copy: CityCopy) -> None:
    campaign = play.campaign
    if any(same_name(each.name, copy.name) for each in campaign.cities):
        raise MalformedError(f"The campaign has {copy.name}. To read it again: city reload.")
    copy.id = unused_id(copy.id, [each.id for each in campaign.cities])
    campaign.cities.append(copy)
    campaign.city = campaign.city or copy.id
    play.forget_cities()
    play.record(CityChange("taken up" if campaign.city == copy.id else "elsewhere", copy.name))
    switch_on(play, copy, play.as_written(copy).rules)


def switch_on(play: Play, copy: CityCopy, rules: list[CityRule]) -> None:
    off = [rule for rule in dict.fromkeys(rules) if not play.campaign.settings.allow(rule)]
    if off:
        play.record(CityRemark("rules", copy.name, tuple(off)))
    for rule in off:
        variants.switch(play, rule, True)


def put_away(play: Play, copy: CityCopy) -> None:
    campaign = play.campaign
    play.forbid(
        copy.id in campaign.city_edits,
        f"Your edits of {copy.name} would go with it. `city export` keeps them in a file.",
    )
    campaign.cities.remove(copy)
    campaign.city_edits.pop(copy.id, None)
    if campaign.city == copy.id:
        campaign.city = campaign.cities[0].id if campaign.cities else ""
    play.forget_cities()
    play.record(CityChange("put away", copy.name))


def working_copy(world: World, city: str) -> City:
    return world.cities[city].model_copy(deep=True)


def keep(play: Play, city: str, edited: City) -> None:
    """Make this the campaign's copy. Only what differs from its file is stored."""
    campaign, copy = play.campaign, copy_of(play.campaign, city)
    copy.name = edited.name
    campaign.city_edits[city] = edits = CityEdits.between(play.as_written(copy), edited)
    if edits == CityEdits():
        del campaign.city_edits[city]
    play.forget_cities()


def as_played(world: World, city: str) -> City:
    """The city with the names that its nodes go by at the table."""
    played = working_copy(world, city)
    things = ((node, world.in_slot(city_node_id(city, node))) for _, node in played.nodes())
    played.rename({node.name: thing.name for node, thing in things if thing})
    return played


def gaps_of_node(node: CityNode) -> list[str]:
    parts: dict[str, object] = {"text": node.description}
    if isinstance(node, Connection):
        empty = 2 * SLOTS - sum(map(bool, node.leads.unconnected + node.leads.connected))
        parts |= {"verbs": node.verbs, "adjectives": node.adjectives, "favors": node.favors}
        parts[counted(empty, "lead")] = not empty
    if isinstance(node, Threat):
        parts["members"] = node.members
    return [name for name, part in parts.items() if not part]


def gaps_of_city(city: City) -> list[str]:
    nodes = [node for _, node in city.nodes()]
    counts = {
        "paragraph": sum(not getattr(city, key) for key in PARAGRAPHS),
        "node": SLOTS * len(KINDS) - len(nodes),
    }
    lacks = [counted(number, what) for what, number in counts.items() if number]
    if unfinished := sum(bool(gaps_of_node(node)) for node in nodes):
        lacks.append(f"details of {unfinished}")
    return lacks
