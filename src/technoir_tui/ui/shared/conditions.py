"""What a fight has done to a person or a vehicle, in as few columns as it must."""

from collections.abc import Iterator

from rich.text import Text

from technoir_tui.reports.table import sheets
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.conflict.vehicles import Ride
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, Object
from technoir_tui.text import listed

_SHORTER = (12, 8, 5, 3)  # letters of each adjective


def of_person(who: Character, rides: list[Ride]) -> list[Adjective]:
    """The worst first. What they simply are is left out, and so is a vehicle's damage."""
    shown_apart = {ride.vehicle.id for ride in rides}
    changes = [each for each in who.adjectives if not each.is_trait and each.on not in shown_apart]
    return sorted(changes, key=lambda each: (not each.fate, not each.negative, not each.lasting))


def in_full(adjectives: list[Adjective]) -> Text:
    return sheets.joined(map(sheets.marked, adjectives))


def squeezed(adjectives: list[Adjective], width: int) -> Text:
    """All of them on one row, each cut short if need be."""
    for text in _ever_shorter(adjectives):
        if text.cell_len <= width:
            break
    return text


def _ever_shorter(adjectives: list[Adjective]) -> Iterator[Text]:
    yield in_full(adjectives)
    words = [each.text.partition(" (")[0] for each in adjectives]
    for letters in (max(map(len, words), default=0), *_SHORTER):
        short = (
            each.model_copy(update={"text": word[:letters], "toward": []})
            for each, word in zip(adjectives, words, strict=True)
        )
        yield sheets.joined(map(sheets.marked, short), " ")


def of_ride(ride: Ride) -> Text:
    """Its damage first, and then who is aboard."""
    marks = [sheets.marked(each) for each in ride.owner.adjectives if each.on == ride.vehicle.id]
    aboard = f"{ride.driver.name} drives"
    if ride.passengers:
        aboard += f", with {listed(who.name for who in ride.passengers)}"
    damage = sheets.joined([*marks, *_tags(ride.vehicle)])
    return Text("  ").join(filter(None, [damage, Text(aboard, "quiet")]))


def _tags(vehicle: Object) -> Iterator[Text]:
    """Each that is disabled (!) or destroyed (!!), and the armor that is left."""
    armor = [tag for tag in vehicle.tags if tag.name.casefold() == mechnoir.ARMOR]
    for tag in vehicle.tags:
        if tag.state != "working" and tag not in armor:
            yield Text(("!" if tag.state == "disabled" else "!!") + tag.name, "harm")
    if armor:
        left = sum(tag.state == "working" for tag in armor)
        yield Text(f"armor {left}/{len(armor)}", "" if left == len(armor) else "harm")


def without_lifts(campaign: Campaign, who: Character) -> list[Object]:
    """Someone's equipment, but for the vehicles that another drives."""
    return [thing for thing in campaign.equipment(who) if who.id not in thing.riders[1:]]


def means(who: Character, equipment: list[Object], *, tags: bool) -> Text:
    """What someone has going for them: their gear, then their traits."""
    gear = [_object(thing, tags=tags) for thing in equipment]
    traits = ", ".join(each.label for each in who.adjectives if each.is_trait and not each.toward)
    parts = [sheets.joined(gear), Text(traits, "quiet")]
    return sheets.joined(filter(None, parts), " · ") or Text("no gear", "quiet")


def _object(thing: Object, *, tags: bool) -> Text:
    if not (tags and thing.tags):
        return Text(thing.name)
    return Text.assemble(thing.name, (f" ({', '.join(tag.name for tag in thing.tags)})", "quiet"))
