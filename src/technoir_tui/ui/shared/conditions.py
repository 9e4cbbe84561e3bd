"""What a fight has done to a person or a vehicle, in as few columns as it must."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from technoir_tui.reports.table import sheets
from technoir_tui.reports.table.board import Contender, Vehicle
from technoir_tui.reports.table.portraits import Belonging, Trait
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.text import listed

_SHORTER = (12, 8, 5, 3)  # letters of each adjective


def in_full(traits: Sequence[Trait]) -> Text:
    return sheets.joined(map(sheets.marked, traits))


def squeezed(traits: Sequence[Trait], width: int) -> Text:
    """All of them on one row, each cut short if need be."""
    for text in _ever_shorter(traits):
        if text.cell_len <= width:
            break
    return text


def _ever_shorter(traits: Sequence[Trait]) -> Iterator[Text]:
    yield in_full(traits)
    words = [each.label.partition(" (")[0] for each in traits]
    for letters in (max(map(len, words), default=0), *_SHORTER):
        short = (e._replace(label=word[:letters]) for e, word in zip(traits, words, strict=True))
        yield sheets.joined(map(sheets.marked, short), " ")


def of_vehicle(vehicle: Vehicle) -> Text:
    """Its damage first, and then who is aboard."""
    driver, *passengers = vehicle.people
    aboard = f"{driver} drives, with {listed(passengers)}" if passengers else f"{driver} drives"
    damage = sheets.joined([*map(sheets.marked, vehicle.damage), *_tags(vehicle.thing)])
    return Text("  ").join(filter(None, [damage, Text(aboard, "quiet")]))


def _tags(vehicle: Belonging) -> Iterator[Text]:
    """Each that is disabled (!) or destroyed (!!), and the armor that is left."""
    armor = [state for tag, state in vehicle.tags if tag.casefold() == mechnoir.ARMOR]
    for tag, state in vehicle.tags:
        if state != "working" and tag.casefold() != mechnoir.ARMOR:
            yield Text(("!" if state == "disabled" else "!!") + tag, "harm")
    if armor:
        left = armor.count("working")
        yield Text(f"armor {left}/{len(armor)}", "" if left == len(armor) else "harm")


def without_lifts(fighter: Contender) -> list[Belonging]:
    """Someone's gear, but for the vehicles that another drives."""
    return [each for each in fighter.gear if fighter.who.name not in (each.riders or ())[1:]]


def means(fighter: Contender, gear: Sequence[Belonging], *, tags: bool) -> Text:
    """What someone has going for them: their gear, then what they are."""
    things = [_object(thing, tags=tags) for thing in gear]
    innate = (e.label for e in fighter.who.adjectives if e.innate and e.polarity == "positive")
    parts = [sheets.joined(things), Text(", ".join(innate), "quiet")]
    return sheets.joined(filter(None, parts), " · ") or Text("no gear", "quiet")


def _object(thing: Belonging, *, tags: bool) -> Text:
    if not (tags and thing.tags):
        return Text(thing.name)
    return Text.assemble(thing.name, (f" ({', '.join(tag for tag, _ in thing.tags)})", "quiet"))
