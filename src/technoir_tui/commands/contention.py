"""Contention, and its two variants: cards and surprise."""

from collections.abc import Iterator

from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Values,
    after,
    arg,
    command,
    flag,
    option,
)
from technoir_tui.rules.conflict import contention
from technoir_tui.rules.conflict.optional import cards
from technoir_tui.rules.model.character import Character


def _fighters(desk: Desk, _: Values) -> Iterator[Character]:
    campaign = desk.campaign
    return (who for who in campaign.characters.values() if campaign.contention_of(who.id))


FIGHTER = arguments.people("fighter", _fighters)


@command(
    "contend",
    arg("ones", arguments.CHARACTER, "One side", many=True, spread=True, meta="WHO"),
    after(
        "vs",
        "others",
        arguments.CHARACTER,
        "Against",
        required=True,
        many=True,
        spread=True,
        meta="WHO",
    ),
    flag("surprise", "Ambush", rule="surprise"),
    example="contend ines bao vs repo",
    aliases=("c",),
)
def contend(
    desk: Desk, ones: list[Character], others: list[Character], surprise: bool | None
) -> None:
    """Start a contention. With `surprise`, the first side has the first round to itself."""
    contention.start(desk, ones, others, 1 if surprise else None)


@command(
    "join",
    arg("who", arguments.CHARACTER, many=True, spread=True),
    option("with_", FIGHTER, "Beside", meta="WHO"),
    example="join okoro with=bao",
)
def join(desk: Desk, who: list[Character], with_: Character | None) -> None:
    """Join someone's side, or change to it. Without `with=`, a PC joins the crew, an NPC joins the
    opposition, and someone already fighting changes sides. A group's name brings in the members who
    are not yet fighting."""
    contention.join_all(desk, who, with_)


@command("leave", arg("who", FIGHTER, many=True, spread=True), example="leave repo1")
def leave(desk: Desk, who: list[Character]) -> None:
    """Leave the contention."""
    contention.leave(desk, who)


@command("pass", arg("who", FIGHTER, many=True, spread=True), example="pass repo1", aliases=("p",))
def pass_(desk: Desk, who: list[Character]) -> None:
    """Give up a turn. A group's name passes for all its members who have yet to act."""
    contention.pass_turns(desk, who)


@command("end contention", example="end contention", aliases=("ec",))
def end_contention(desk: Desk) -> None:
    """End the contention and let the scene go on."""
    contention.end(desk)


@command(
    "card",
    arg("who", FIGHTER, many=True),
    arg("card", ArgumentType("card", literal=cards.parse_card, free=True)),
    example="card bao QS",
    rule="cards",
)
def card(desk: Desk, who: list[Character], card: str) -> None:
    """Enter a real card, such as QS, 10H or joker, for a fighter and their group."""
    contention.take_card(desk, who, card)


@command("deal", example="deal", rule="cards")
def deal(desk: Desk) -> None:
    """Take in the cards and deal again."""
    contention.deal_again(desk)
