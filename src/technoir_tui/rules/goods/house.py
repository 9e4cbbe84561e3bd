"""Adding the GM's own gear, programs and tables to the handbook."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.goods import GearListed, ProgramListed, TableListed, Unlisted
from technoir_tui.rules.goods import gear
from technoir_tui.rules.model import handbook
from technoir_tui.rules.model.handbook import Gear, Listing, Program, RollTable
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import Verb
from technoir_tui.text import name_key, same_name

PROGRAM_VERBS = 3


def add_gear(play: Play, item: Gear) -> None:
    """Where it replaces an object, it keeps the category and the text that it was not given."""
    old = next((each for each in play.handbook.gear if same_name(each.name, item.name)), None)
    if old:
        item.category = item.category or old.category
        item.description = item.description or old.description
        item.suits = old.suits
    play.campaign.house.gear[name_key(item.name)] = item
    play.record(GearListed(item, gear.list_price(item), replaces=bool(old)))


def add_program(play: Play, name: str, verbs: list[Verb], ideas: list[str]) -> None:
    if not len(verbs) == len(set(verbs)) == PROGRAM_VERBS:
        raise MalformedError("A program trains three different verbs, as in coax,move,treat.")
    known = any(same_name(each.name, name) for each in play.handbook.programs)
    play.campaign.house.programs[name_key(name)] = Program(name=name, verbs=verbs, adjectives=ideas)
    play.record(ProgramListed(name, tuple(verbs), replaces=known))


def add_table(play: Play, name: str, rows: list[str]) -> None:
    try:
        table = RollTable(name=handbook.checked_table_name(name), rows=handbook.checked_rows(rows))
    except ValueError as error:
        raise MalformedError(f"The table cannot be kept: {error}.") from None
    known = any(same_name(each.name, name) for each in play.handbook.tables)
    play.campaign.house.tables[name_key(name)] = table
    play.record(TableListed(name, len(rows), replaces=known))


def remove(play: Play, listing: Listing | RollTable) -> None:
    house = play.campaign.house
    house.gear = {key: each for key, each in house.gear.items() if each is not listing}
    house.programs = {key: each for key, each in house.programs.items() if each is not listing}
    house.tables = {key: each for key, each in house.tables.items() if each is not listing}
    play.record(Unlisted(listing.name))
