"""Making one's own character. Its favors and gear are in `dealing`."""

import random

from technoir_tui.commands import people
from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, text
from technoir_tui.commands.seat.desk import SeatDesk, seated, seen_state
from technoir_tui.commands.seat.language import command
from technoir_tui.errors import MalformedError
from technoir_tui.rules.goods import favors
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.handbook import Program
from technoir_tui.rules.model.world import Thing, city_of, thing_of
from technoir_tui.rules.people import relationships, roster
from technoir_tui.rules.seat import making, sight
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
    arg("program", ArgumentType("program", programs), required=False),
    text(
        "adjective", kind=ArgumentType("text", _ideas, arguments.short_text, free=True), meta="ADJ"
    ),
    example="program courier: restless",
    preview=_preview_program,
    making=True,
    undoable=True,
)
def program(desk: Desk, program: Program | None, adjective: str | None) -> None:
    """Take one of your three training programs, with its adjective. `program: ADJ` adds an
    adjective that you left out."""
    making.add_program(desk, seated(desk), program, adjective or "")


def programs_taken(desk: Desk, _: Values) -> list[Choice]:
    training = enumerate(making.training(seated(desk)))
    return [Choice(name, place, word.text if word else "") for place, (name, word) in training]


@command(
    "remove program",
    arg("program", ArgumentType("program", programs_taken)),
    example="remove program escort",
    making=True,
    undoable=True,
)
def remove_program(desk: Desk, program: int) -> None:
    """Take back a program, with its adjective."""
    making.drop_program(desk, seated(desk), program)


def acquaintances(desk: Desk, _: Values) -> list[Choice]:
    """The city's connections first, and fellow PCs last."""
    campaign, pc = desk.campaign, seated(desk)
    room = creation.missing(campaign, pc)["connection"] > 0
    has_words = bool(relationships.left(campaign)) and making.may_take_a_word(campaign, pc)

    def is_open(who: Character) -> bool:
        if who.id in pc.connections:
            return has_words and not making.bond_with(pc, who)
        return who.pc or (room and sight.is_on_offer(campaign, who))

    everyone = (who for who in campaign.characters.values() if who.id != sight.STAND_IN)
    others = [who for who in everyone if who is not pc and not who.retired]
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
    making=True,
    undoable=True,
)
def connect(desk: Desk, who: Character, relationship: str | None) -> None:
    """Take a connection, and perhaps one of the table's nine relationship adjectives."""
    making.connect(desk, seated(desk), who, relationship)


def connections_taken(desk: Desk, _: Values) -> list[Choice]:
    pc, people = seated(desk), desk.campaign.characters
    known = (people[key] for key in pc.connections)
    return [Choice(who.name, who, making.bond_with(pc, who) or "professional") for who in known]


@command(
    "remove connection",
    arg("connection", ArgumentType("connection", connections_taken)),
    example="remove connection okoro",
    making=True,
    undoable=True,
)
def remove_connection(desk: Desk, connection: Character) -> None:
    """Take back a connection, with what you feel for them and their favors."""
    making.disconnect(desk, seated(desk), connection)


@command(
    "rename", arg("name", arguments.NAME), example='rename "Bao Tran"', making=True, undoable=True
)
def rename(desk: Desk, name: str) -> None:
    """Change your character's name."""
    making.rename(desk, seated(desk), name, unchecked=desk.ruling)


def _city_connections(seen: Desk) -> list[Thing]:
    """Of the city's people, a seat also sees those who are no connections, like a lone threat."""
    campaign = seen.campaign
    taken = {key for pc in campaign.pcs for key in pc.connections}
    locals_ = (who for who in campaign.characters.values() if city_of(who.id))
    found = (who for who in locals_ if who.favors or who.id in taken or not who.known)
    return sorted(map(thing_of, found), key=lambda thing: thing.id)


@command("fill", example="fill", making=True, undoable=True)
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
