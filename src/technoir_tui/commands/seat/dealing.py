"""Favors and gear. A character who is being made takes them, and later requests them."""

from typing import Any

from technoir_tui.commands import gear as shop
from technoir_tui.commands import money
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, flag
from technoir_tui.commands.seat import creation
from technoir_tui.commands.seat.desk import seated
from technoir_tui.commands.seat.language import command
from technoir_tui.errors import MalformedError
from technoir_tui.rules.goods import gear
from technoir_tui.rules.model.campaign import Request
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.vocabulary import FavorKind
from technoir_tui.rules.seat import making, requests

_MARKS = ("fix", "splice", "stable", "vehicle", "implant")


def _patrons(desk: Desk, values: Values) -> list[Choice]:
    campaign, pc, choices = desk.campaign, seated(desk), creation.acquaintances(desk, values)
    for each in choices:
        who = each.value
        has_more = making.favors_left(campaign, pc, who) or not campaign.is_making(pc)
        fits = who.id in pc.connections and not who.pc and has_more
        each.reach = Reach.IN_PLAY if fits else Reach.UNFIT
    return choices


@command(
    "favor",
    arg("connection", ArgumentType("connection", _patrons)),
    arg("kind", money.FAVOR, "Favor"),
    example="favor okoro splice",
    undoable=True,
)
def favor(desk: Desk, connection: Character, kind: FavorKind) -> None:
    """Take a favor from a connection of yours, or once you are made, request it."""
    pc = seated(desk)
    desk.forbid(connection.pc, f"{connection.name} is a PC. Ask their player instead.")
    deal = making.take_favor if desk.campaign.is_making(pc) else requests.for_a_favor
    deal(desk, pc, connection, kind)


def _as_the_gm_buys(desk: Desk, values: Values) -> Values:
    """A seat names no price, and cannot take a mark off what the catalogue sells."""
    marks = {key: values[key] or None for key in ("vehicle", "implant")}
    asked = values | marks | {"who": seated(desk), "price": None}
    if asked["splice"] is None:
        asked["splice"] = suits_a_splice(desk, asked)
    return asked


def deals_on(desk: Desk, values: Values) -> list[FavorKind]:
    """The seat's favors that a purchase could draw on."""
    marks = {key: values[key] or None for key in ("vehicle", "implant")}
    try:
        item = shop.item_named(desk, values["object"] or "", values["tags"], marks)
    except MalformedError:
        return []
    return list(gear.deals(desk, seated(desk), item))


def suits_a_splice(desk: Desk, values: Values) -> bool:
    return "splice" in deals_on(desk, values)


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
    preview=lambda desk, values: shop.preview_buy(desk, _as_the_gm_buys(desk, values)),
    undoable=True,
)
def buy(desk: Desk, **values: Any) -> None:
    """Buy from the catalogue or from tags, or once you are made, request it. `fix` draws on that
    favor. An implant uses your splice, unless you add `splice=no`."""
    pc, asked = seated(desk), _as_the_gm_buys(desk, values)
    if desk.campaign.is_making(pc):
        shop.buy(desk, **asked)
        return
    item = shop.item_named(desk, asked["object"], asked["tags"], asked)
    trial = desk.rehearsal()
    gear.buy(trial, trial.campaign.characters[pc.id], item, shop.terms_of(asked))
    details = {key: ["yes"] for key in _MARKS if asked[key]}
    details["tags"] = [", ".join(asked["tags"])] if asked["tags"] else []
    requests.make(desk, Request(pc=pc.id, command="buy", what=item.name, details=details))


def favors_taken(desk: Desk, _: Values) -> list[Choice]:
    people = desk.campaign.characters
    return [
        Choice(
            each.kind, making.FavorFrom(each.kind, each.connection), people[each.connection].name
        )
        for each in making.favors_of(desk.campaign, seated(desk))
    ]


@command(
    "remove favor",
    arg("favor", ArgumentType("favor", favors_taken)),
    example="remove favor splice",
    making=True,
    undoable=True,
)
def remove_favor(desk: Desk, favor: making.FavorFrom) -> None:
    """Take back a favor that you have not used."""
    making.return_favor(desk, seated(desk), favor)


def belongings(desk: Desk, _: Values) -> list[Choice]:
    pc = seated(desk)
    return [
        Choice(each.name, each.id, reach=Reach.IN_PLAY if each.id in pc.purchases else Reach.UNFIT)
        for each in pc.objects
    ]


@command(
    "remove object",
    arg("object", ArgumentType("object", belongings)),
    example="remove object specs",
    making=True,
    undoable=True,
)
def remove_object(desk: Desk, object: str) -> None:
    """Take back a purchase. You get its Kreds again, and any favor that it used."""
    making.return_object(desk, seated(desk), object)
