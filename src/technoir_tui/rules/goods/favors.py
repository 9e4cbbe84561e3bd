"""Favors from connections, and the debts that they leave."""

from technoir_tui.rules.facts.goods import FavorChange
from technoir_tui.rules.model.campaign import Campaign, Favor
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.city import Connection
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import FAVORS, FavorKind
from technoir_tui.rules.model.world import Thing, World
from technoir_tui.text import listed

LOAN = 10
BEFORE_PLAY = 2
EFFECTS: dict[FavorKind, str] = {
    "shark": f"{LOAN} Kreds now, and a debt of {LOAN}",
    "fix": "2 off each object, which is stolen, while this scene lasts",
    "splice": "one implant installed free",
    "chop": "stolen vehicles bought and sold, at the GM's price",
    "fence": "a buyer for stolen goods, at the GM's price",
    "deal": "drugs, at the GM's price",
    "date": "a way into a closed place",
    "ride": "transport",
    "stable": "a rig on credit, and work on demand until it is paid",
}
_AT_ONCE = ("shark", "date", "ride")
_UNTIL_USED = ("splice", "stable")


def written(world: World, key: str) -> list[str]:
    """The favors on someone's sheet, or else in their city."""
    sheet, node = world.campaign.characters.get(key), world.in_city(key)
    if sheet and sheet.favors:
        return sheet.favors
    return node.favors if isinstance(node, Connection) else []


def offers(world: World, who: Character | Thing) -> dict[FavorKind, str]:
    """Each favor that a connection offers, with its limit. Empty if none are written."""
    found = Connection(name=who.name, favors=written(world, who.id)).offers
    return {kind: limit for kind, limit in found.items() if kind in in_play(world.campaign)}


def in_words(kind: FavorKind, limit: str) -> str:
    return f"{kind} ({limit})" if limit else kind


def offered_in_words(world: World, who: Character | Thing) -> list[str]:
    return [in_words(kind, limit) for kind, limit in offers(world, who).items()]


def in_play(campaign: Campaign) -> list[FavorKind]:
    return [kind for kind in FAVORS if kind != "stable" or campaign.settings.mechnoir]


def check_own(play: Play, pc: Character, connection: Character, instead: str = "") -> None:
    play.forbid(
        connection.id not in pc.connections,
        f"{connection.name} is not {pc.name}'s connection{instead}.",
    )


def left(campaign: Campaign, connection: Character) -> int:
    """How many more favors they grant the table before play starts."""
    granted = sum(favor.connection == connection.id for favor in campaign.favors)
    return max(BEFORE_PLAY - granted, 0)


def check(play: Play, pc: Character, connection: Character, kind: FavorKind) -> None:
    campaign, offered = play.campaign, offers(play, connection)
    check_own(play, pc, connection)
    play.forbid(kind not in in_play(campaign), "A stable is MechNoir's: rule mechnoir=on.")
    play.forbid(
        offered and kind not in offered, f"{connection.name} offers {listed(offered)}, not {kind}."
    )
    play.forbid(
        not campaign.session and not left(campaign, connection),
        f"Before play starts with `session`, {connection.name} grants the table {BEFORE_PLAY} "
        "favors at most.",
    )


def take(play: Play, pc: Character, connection: Character, kind: FavorKind, note: str) -> None:
    check(play, pc, connection, kind)
    campaign, limit = play.campaign, offers(play, connection).get(kind, "")
    campaign.favors.append(
        Favor(
            pc=pc.id,
            connection=connection.id,
            kind=kind,
            limit=limit,
            session=campaign.session,
            open=kind not in _AT_ONCE,
        )
    )
    play.record(FavorChange("granted", pc, connection, kind, limit, note))
    if kind == "shark":
        pc.kreds += LOAN
        pc.owe(connection.ref, LOAN)


def withdraw(play: Play, favor: Favor) -> None:
    campaign = play.campaign
    campaign.favors = [each for each in campaign.favors if each is not favor]
    pc, connection = campaign.characters[favor.pc], campaign.characters[favor.connection]
    if favor.kind == "shark":
        pc.kreds = max(pc.kreds - LOAN, 0)
        pc.owe(connection.ref, -LOAN)
    play.record(FavorChange("withdrawn", pc, connection, favor.kind))


def open_to(campaign: Campaign, pc: Character, kind: FavorKind | None = None) -> list[Favor]:
    return [
        favor
        for favor in campaign.favors
        if favor.open and favor.pc == pc.id and kind in (None, favor.kind)
    ]


def lapse(campaign: Campaign) -> None:
    """Trade through a connection lasts until a scene or a session starts or ends."""
    for favor in campaign.favors:
        favor.open = favor.open and favor.kind in _UNTIL_USED
