"""Making one's own character, in session zero."""

import random
from typing import Any

from technoir_tui.commands import gear as shop
from technoir_tui.commands import money, people
from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, flag, text
from technoir_tui.commands.seat.desk import SeatDesk, seated, seen_state
from technoir_tui.commands.seat.language import command
from technoir_tui.errors import MalformedError
from technoir_tui.rules.goods import favors
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.handbook import Program
from technoir_tui.rules.model.vocabulary import FavorKind
from technoir_tui.rules.model.world import Thing, city_of, thing_of
from technoir_tui.rules.people import relationships, roster
from technoir_tui.rules.seat import seats
from technoir_tui.rules.story import creation
from technoir_tui.text import listed


def _reach(fits: object) -> Reach:
    return Reach.IN_PLAY if fits else Reach.UNFIT


def programs(desk: Desk, _: Values) -> list[Choice]:
    pc, choices = seated(desk), people.programs_in_play(desk, {})
    wanted = creation.missing(desk.campaign, pc)["program"] > 0
    for each in choices:
        each.reach = _reach(wanted and pc.programs.count(each.name) < creation.SAME_PROGRAM)
    return choices


def _ideas(_: Desk, values: Values) -> list[Choice]:
    program = values["program"]
    return [Choice(each, each) for each in program.adjectives] if program else []


def _preview_program(desk: Desk, values: Values) -> list[str]:
    if not (program := values["program"]):
        return []
    trained = seated(desk).model_copy(deep=True)
    creation.train(trained, program, +1)
    return [roster.outline(trained), people.ideas([program])]


@command(
    "program",
    arg("program", ArgumentType("program", programs)),
    text(
        "adjective", kind=ArgumentType("text", _ideas, arguments.short_text, free=True), meta="ADJ"
    ),
    example="program courier: restless",
    preview=_preview_program,
    session_zero=True,
    undoable=True,
)
def program(desk: Desk, program: Program, adjective: str | None) -> None:
    """Take one of your three training programs, with its adjective."""
    seats.add_program(desk, seated(desk), program, adjective or "")


def acquaintances(desk: Desk, _: Values) -> list[Choice]:
    """The city's connections first, and fellow PCs last."""
    campaign, pc = desk.campaign, seated(desk)
    room = creation.missing(campaign, pc)["connection"] > 0

    def is_open(who: Character) -> bool:
        if who.id in pc.connections:
            return bool(relationships.left(campaign)) and not seats.bond_with(pc, who)
        return who.pc or room

    others = [who for who in campaign.characters.values() if who is not pc and not who.retired]
    others.sort(key=lambda who: (who.pc, not who.favors, who.name))
    return [Choice(who.name, who, _offers(desk, who), reach=_reach(is_open(who))) for who in others]


def _offers(desk: Desk, who: Character) -> str:
    return listed(favors.offered_in_words(desk, who))


def _preview_connection(desk: Desk, values: Values) -> list[str]:
    offers = _offers(desk, values["who"]) if values["who"] else ""
    return [f"Offers {offers}."] if offers else []


@command(
    "connect",
    arg("who", ArgumentType("connection", acquaintances), "With"),
    arg("relationship", people.RELATIONSHIP, required=False),
    example="connect okoro trusting",
    preview=_preview_connection,
    session_zero=True,
    undoable=True,
)
def connect(desk: Desk, who: Character, relationship: str | None) -> None:
    """Take a connection, and perhaps one of the table's nine relationship adjectives."""
    seats.connect(desk, seated(desk), who, relationship)


def _patrons(desk: Desk, values: Values) -> list[Choice]:
    own, choices = seated(desk).connections, acquaintances(desk, values)
    for each in choices:
        who = each.value
        each.reach = _reach(who.id in own and not who.pc and favors.left(desk.campaign, who))
    return choices


@command(
    "favor",
    arg("connection", ArgumentType("connection", _patrons)),
    arg("kind", money.FAVOR, "Favor"),
    example="favor okoro splice",
    session_zero=True,
    undoable=True,
)
def favor(desk: Desk, connection: Character, kind: FavorKind) -> None:
    """Take a favor from a connection of yours. Each grants the whole table two."""
    seats.take_favor(desk, seated(desk), connection, kind)


def _as_the_gm_buys(pc: Character, values: Values) -> Values:
    """A seat names no price, and cannot take a mark off what the catalogue sells."""
    marks = {key: values[key] or None for key in ("vehicle", "implant")}
    return values | marks | {"who": pc, "price": None}


@command(
    "buy",
    arg("object", shop.ITEM),
    flag("fix"),
    flag("splice"),
    flag("stable", rule="mechnoir"),
    flag("vehicle", rare=True),
    flag("implant", rare=True),
    shop.TAGS,
    example="buy specs",
    preview=lambda desk, values: shop.preview_buy(desk, _as_the_gm_buys(seated(desk), values)),
    session_zero=True,
    undoable=True,
)
def buy(desk: Desk, **values: Any) -> None:
    """Buy from the catalogue, or an object made up from tags. `fix` and `splice` draw on a favor
    that you have taken."""
    shop.buy(desk, **_as_the_gm_buys(seated(desk), values))


@command(
    "rename",
    arg("name", arguments.NAME),
    example='rename "Bao Tran"',
    session_zero=True,
    undoable=True,
)
def rename(desk: Desk, name: str) -> None:
    """Change your character's name."""
    seats.rename(desk, seated(desk), name, unchecked=desk.ruling)


def _city_connections(seen: Desk) -> list[Thing]:
    """Of the city's people, a seat also sees those who are no connections, like a lone threat."""
    campaign = seen.campaign
    taken = {key for pc in campaign.pcs for key in pc.connections}
    locals_ = (who for who in campaign.characters.values() if city_of(who.id))
    found = (who for who in locals_ if who.favors or who.id in taken or not who.known)
    return sorted(map(thing_of, found), key=lambda thing: thing.id)


@command("fill", example="fill", session_zero=True, undoable=True)
def fill(desk: Desk) -> None:
    """Have the rest of your character picked for you."""
    from technoir_tui.rules.story import filling

    # Even the luck comes from what the seat sees, so that no secret can sway a pick.
    seen = desk
    if not isinstance(desk, SeatDesk):
        seen = SeatDesk(seen_state(desk), desk.shelf, desk.seat, tuple)
        seen.memory = desk.memory
    pc = seated(seen)
    if not creation.lacks(seen.campaign, pc):
        raise MalformedError(f"{pc.name} lacks nothing.")
    luck = random.Random(" ".join([pc.name, *(each.name for each in seen.campaign.pcs)]))
    picks = filling.choose(seen, pc, _city_connections(seen), luck)
    filling.take(seen, pc, picks)
    if seen is not desk:
        filling.take(desk, seated(desk), picks)
    desk.reply += people.still_lacking(seen, pc)
