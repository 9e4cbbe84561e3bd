"""Objects: giving, buying, selling and changing them."""

from typing import Any, get_args

from technoir_tui.commands.language import arguments, names
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.literals import new_list
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Values,
    arg,
    command,
    flag,
    option,
    text,
)
from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict import vehicles
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.goods import favors, gear, money
from technoir_tui.rules.model.character import Character, Object, Tag, TagState
from technoir_tui.rules.model.handbook import Gear
from technoir_tui.rules.model.vocabulary import FAVORS
from technoir_tui.rules.people import roster
from technoir_tui.text import same_name


def _catalogue(desk: Desk, _: Values) -> list[Choice]:
    return [
        Choice(
            item.name,
            item,
            f"{gear.price(item, gear.Terms()):>2} Kr  {', '.join(item.tags)}",
        )
        for item in gear.catalogue(desk)
    ]


ITEM = ArgumentType("object", _catalogue, arguments.short_text, free=True, shown=True)
TAGS = text("tags", kind=arguments.LIST, meta="TAG, ...")
OWNED = arguments.objects_of("who")


def item_named(desk: Desk, name: str, tags: list[str] | None, values: Values) -> Gear:
    """Made up where tags are given, and otherwise the catalogue's."""
    if tags:
        item = Gear(name=name, tags=tags)
    else:
        try:
            item = desk.find(name, _catalogue(desk, {}), "object in the catalogue").value
        except MalformedError as error:
            raise MalformedError(f"{error} To make one up, give its tags after a colon.") from None
    marks = {key: values[key] for key in ("vehicle", "implant") if values[key] is not None}
    return item.model_copy(update=marks)


@command(
    "give",
    arg("who", arguments.CHARACTER, many=True),
    arg("object", ITEM),
    flag("vehicle"),
    flag("implant"),
    option("from_", arguments.SHEET, meta="WHO", rare=True),
    TAGS,
    example='give ines "Flare gun": bright, loud',
)
def give(
    desk: Desk,
    who: list[Character],
    object: str,
    from_: Character | None,
    tags: list[str] | None,
    **marks: bool | None,
) -> None:
    """Hand over an object, free. It can be someone else's, one made up from tags, or one from the
    catalogue if you type its whole name. A vehicle's owner pilots it."""
    for taker in who:
        if not from_:
            gear.give(desk, taker, _gift(desk, object, tags, marks))
        elif tags or from_ is taker:
            raise MalformedError("`from=` passes an object as it is, to someone else.")
        else:
            owned = names.tell_apart(arguments.object_choices(from_.objects))
            gear.hand_over(desk, from_, taker, desk.find(object, owned, "object").value)


def _gift(desk: Desk, name: str, tags: list[str] | None, marks: Values) -> Gear:
    """Unlike a purchase, it needs no tags to be made up."""
    if tags or any(same_name(item.name, name) for item in gear.catalogue(desk)):
        return item_named(desk, name, tags, marks)
    return Gear(name=name, vehicle=bool(marks["vehicle"]), implant=bool(marks["implant"]))


def terms_of(values: Values) -> gear.Terms:
    return gear.Terms(frozenset(kind for kind in FAVORS if values.get(kind)), values["price"])


def preview_buy(desk: Desk, values: Values) -> list[str]:
    if not (values["who"] and values["object"]):
        return []
    terms = terms_of(values)
    item = gear.as_bought(item_named(desk, values["object"], values["tags"], values), terms)
    cost = (
        "name its price with price=N"
        if terms.lack_a_price
        else money.kreds(gear.price(item, terms))
    )
    pc = values["who"]
    if item.implant:
        cost += ", installed"
    facts = f"{item.name}: {cost}; {pc.name} has {pc.kreds}"
    if item.implant and not values["splice"] and favors.open_to(desk.campaign, pc, "splice"):
        facts += f"; add splice to save {gear.INSTALLATION}"
    return [facts, f"{', '.join(item.tags).capitalize()}. {item.description}"]


@command(
    "buy",
    arg("who", arguments.PC, "PC", meta="PC"),
    arg("object", ITEM),
    flag("vehicle"),
    flag("implant", rare=True),
    flag("fix"),
    flag("splice"),
    flag("chop"),
    flag("deal"),
    flag("stable", rule="mechnoir"),
    option("price", arguments.KREDS, rare=True),
    TAGS,
    example="buy ines specs",
    preview=preview_buy,
)
def buy(desk: Desk, **values: Any) -> None:
    """Buy from the catalogue, or give tags to make up an object. `fix`, `splice`, `chop` and `deal`
    use a favor that the PC has taken, and what a chop sells is a vehicle. `price=` sets a price of
    your own."""
    item = item_named(desk, values["object"], values["tags"], values)
    gear.buy(desk, values["who"], item, terms_of(values))


@command(
    "upgrade",
    arg("who", arguments.PC, "PC", meta="PC"),
    arg("object", OWNED),
    flag("stable", rule="mechnoir"),
    text("tags", "New tags", arguments.LIST, meta="TAG, ...", required=True),
    example="upgrade bao carbine: silenced",
)
def upgrade(
    desk: Desk, who: Character, object: Object, stable: bool | None, tags: list[str]
) -> None:
    """Add tags to an object, at 1 Kred each."""
    gear.upgrade(desk, who, object, tags, stable=bool(stable))


@command(
    "install",
    arg("who", arguments.PC, "PC", meta="PC"),
    arg("object", OWNED),
    flag("splice"),
    example="install bao carbine",
)
def install(desk: Desk, who: Character, object: Object, splice: bool | None) -> None:
    """Have an object made an implant, for 5 Kreds or a splice. On one that was installed this
    session, a splice gives the 5 Kreds back."""
    gear.install(desk, who, object, splice=bool(splice))


@command(
    "sell",
    arg("who", arguments.PC, "PC", meta="PC"),
    arg("object", OWNED),
    option("price", arguments.KREDS, required=True),
    example="sell bao carbine price=2",
)
def sell(desk: Desk, who: Character, object: Object, price: int) -> None:
    """Sell at your price. Stolen goods need a fence, and a stolen vehicle a chop."""
    gear.sell(desk, who, object, price)


@command(
    "edit object",
    arg("who", arguments.SHEET),
    arg("object", OWNED),
    option("name", arguments.SHOWN_NAME),
    flag("vehicle"),
    flag("implant"),
    TAGS,
    example="edit object bao carbine name=Rifle: scoped, heavy",
)
def edit_object(
    desk: Desk,
    who: Character,
    object: Object,
    name: str | None,
    vehicle: bool | None,
    implant: bool | None,
    tags: list[str] | None,
) -> None:
    """Change an object, free. The tags that you give replace all the old ones; `-` is none."""
    gear.edit(desk, who, object, gear.ObjectEdit(name, vehicle, implant, new_list(tags)))


@command(
    "remove object",
    arg("who", arguments.SHEET),
    arg("object", OWNED),
    example="remove object bao carbine",
)
def remove_object(desk: Desk, who: Character, object: Object) -> None:
    """Take an object away, with the adjectives on it."""
    gear.take_away(desk, who, object)


def _tags(_: Desk, values: Values) -> list[Choice]:
    tags = values["object"].tags if values["object"] else ()
    return [Choice(tag.name, tag, tag.state) for tag in tags]


@command(
    "edit tag",
    arg("who", arguments.SHEET),
    arg("object", OWNED),
    arg("tag", ArgumentType("tag", _tags)),
    arg("state", arguments.one_of("state", get_args(TagState))),
    example="edit tag bao loader winch working",
    rule="mechnoir",
)
def edit_tag(desk: Desk, who: Character, object: Object, tag: Tag, state: TagState) -> None:
    """Mark a tag working, disabled or destroyed, moving no dice."""
    mechnoir.set_state(desk, who, object, tag, state)


def _vehicles(desk: Desk, _: Values) -> list[Choice]:
    pairs = (pair for pair in desk.campaign.objects() if pair[1].vehicle)
    return [Choice(thing.name, (owner, thing), f"{owner.name}'s") for owner, thing in pairs]


VEHICLE = ArgumentType("vehicle", _vehicles)


def _preview_board(desk: Desk, values: Values) -> list[str]:
    if not (values["vehicle"] and values["who"]) or values["out"]:
        return []
    left = vehicles.left_behind(desk.campaign, values["vehicle"][1], values["who"])
    return [f"Name all who stay. This puts out {roster.names(left)}"] if left else []


@command(
    "board",
    arg("vehicle", VEHICLE),
    arg("who", arguments.CHARACTER, "Driver first", required=False, many=True, spread=True),
    flag("out", "Get out"),
    example="board ferry bao ines",
    preview=_preview_board,
)
def board(
    desk: Desk, vehicle: tuple[Character, Object], who: list[Character], out: bool | None
) -> None:
    """Put people in a vehicle until the scene ends, the first at the controls. With `out`, those
    named get out; with no names, everyone does."""
    move = vehicles.get_out if out else vehicles.board
    move(desk, *vehicle, who)


@command(
    "crew",
    arg("vehicle", VEHICLE),
    arg("crew", arguments.CHARACTER, "Aboard", required=False, many=True, spread=True, meta="WHO"),
    example="crew loader ines",
    aliases=("pilot",),
    listed_with="mechnoir",  # outside it, `board` is the way to say who drives
)
def crew(desk: Desk, vehicle: tuple[Character, Object], crew: list[Character]) -> None:
    """Say who pilots a vehicle, and who else crews a huge one. With no names, it stands empty."""
    vehicles.set_crew(desk, *vehicle, crew)
