"""Adding the GM's own gear and programs to the handbook."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.goods import gear, money
from technoir_tui.rules.model.handbook import Gear, Listing, Program
from technoir_tui.rules.model.kits import kit_text
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import Verb
from technoir_tui.text import listed, name_key, same_name

PROGRAM_VERBS = 3


def add_gear(play: Play, item: Gear) -> None:
    """Where it replaces an object, it keeps the category and the text that it was not given."""
    old = next((each for each in play.handbook.gear if same_name(each.name, item.name)), None)
    if old:
        item.category = item.category or old.category
        item.description = item.description or old.description
    play.campaign.house.gear[name_key(item.name)] = item
    what = f"{kit_text(item)}, for {money.kreds(gear.list_price(item))}"
    instead = ", in place of the one it had" if old else ""
    play.note(f"The catalogue has {what}{instead}.", topic="rule")


def add_program(play: Play, name: str, verbs: list[Verb], ideas: list[str]) -> None:
    if not len(verbs) == len(set(verbs)) == PROGRAM_VERBS:
        raise MalformedError("A program trains three different verbs, as in coax,move,treat.")
    known = any(same_name(each.name, name) for each in play.handbook.programs)
    play.campaign.house.programs[name_key(name)] = Program(name=name, verbs=verbs, adjectives=ideas)
    trains = "now trains" if known else "trains"
    play.note(f"The program {name} {trains} {listed(map(str.title, verbs))}.", topic="rule")


def remove(play: Play, listing: Listing) -> None:
    house = play.campaign.house
    house.gear = {key: each for key, each in house.gear.items() if each is not listing}
    house.programs = {key: each for key, each in house.programs.items() if each is not listing}
    play.note(f"Your {listing.name} is out of the handbook. Sheets stay as they are.", topic="rule")
