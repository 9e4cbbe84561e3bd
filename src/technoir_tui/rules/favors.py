"""Favors from connections, and the debts that they leave."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules import plot, roster
from technoir_tui.rules.campaign import Campaign, Favor
from technoir_tui.rules.character import Character, Debt
from technoir_tui.rules.city import Connection
from technoir_tui.rules.play import Play
from technoir_tui.rules.words import FAVORS, FavorKind, counted, listed
from technoir_tui.rules.world import Thing, World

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


def kreds(count: int) -> str:
    return counted(count, "Kred")


def offers(world: World, who: Character | Thing) -> dict[FavorKind, str]:
    """Each favor that a connection offers, with its limit. Empty if none are written."""
    sheet, written = world.campaign.characters.get(who.id), world.in_city(who.id)
    if sheet and sheet.favors:
        written = Connection(name=sheet.name, favors=sheet.favors)
    found = written.offers if isinstance(written, Connection) else {}
    return {kind: limit for kind, limit in found.items() if kind in in_play(world.campaign)}


def _in_words(kind: FavorKind, limit: str) -> str:
    return f"{kind} ({limit})" if limit else kind


def offered_in_words(world: World, who: Character | Thing) -> list[str]:
    return [_in_words(kind, limit) for kind, limit in offers(world, who).items()]


def in_play(campaign: Campaign) -> list[FavorKind]:
    return [kind for kind in FAVORS if kind != "stable" or campaign.settings.mechnoir]


def check_own(play: Play, pc: Character, connection: Character, instead: str = "") -> None:
    play.forbid(
        connection.id not in pc.connections,
        f"{connection.name} is not {pc.name}'s connection{instead}.",
    )


def take(play: Play, pc: Character, connection: Character, kind: FavorKind, note: str) -> None:
    campaign, offered = play.campaign, offers(play, connection)
    earlier = [favor for favor in campaign.favors if favor.connection == connection.id]
    check_own(play, pc, connection)
    play.forbid(kind not in in_play(campaign), "A stable is MechNoir's: rule mechnoir=on.")
    play.forbid(
        offered and kind not in offered, f"{connection.name} offers {listed(offered)}, not {kind}."
    )
    play.forbid(
        not campaign.session and len(earlier) >= BEFORE_PLAY,
        f"Before play starts with `session`, {connection.name} grants the table {BEFORE_PLAY} "
        "favors at most.",
    )
    limit = offered.get(kind, "")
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
    what = _in_words(kind, limit)
    play.tell(
        f"{connection.name} grants {pc.name} {what}: {note or EFFECTS[kind]}.", pc, connection
    )
    if kind == "shark":
        pc.kreds += LOAN
        set_debt(pc, connection, owed(pc, connection.id) + LOAN)
    if connection.id not in campaign.map.nodes:
        plot.place(play, Thing(connection.id, connection.name, "connection"))
    elif earlier:
        plot.owe(play, campaign.map.nodes[connection.id])


def withdraw(play: Play, favor: Favor) -> None:
    campaign = play.campaign
    campaign.favors = [each for each in campaign.favors if each is not favor]
    pc, connection = campaign.characters[favor.pc], campaign.characters[favor.connection]
    if favor.kind == "shark":
        pc.kreds = max(pc.kreds - LOAN, 0)
        set_debt(pc, connection, max(owed(pc, connection.id) - LOAN, 0))
    play.tell(f"{connection.name}'s {favor.kind} for {pc.name} is struck out.", pc, connection)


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


def owed(pc: Character, creditor: str) -> int:
    return sum(debt.kreds for debt in pc.debts if debt.to.id == creditor)


def set_debt(pc: Character, creditor: Character, amount: int) -> None:
    pc.debts = [debt for debt in pc.debts if debt.to.id != creditor.id]
    if amount:
        pc.debts.append(Debt(to=creditor.ref, kreds=amount))


def charge(play: Play, who: Character, price: int) -> None:
    """Only PCs count Kreds. A ruling lets one pay all they have and owe nothing."""
    if who.pc:
        play.forbid(
            price > who.kreds, f"That costs {kreds(price)}, and {who.name} has {who.kreds}."
        )
        who.kreds = max(who.kreds - price, 0)


def earn(play: Play, pc: Character, amount: int) -> None:
    pc.kreds += amount
    play.tell(f"{pc.name} gets {kreds(amount)}, and has {pc.kreds}.", pc)


def write_debt(play: Play, pc: Character, creditor: Character, amount: int) -> None:
    set_debt(pc, creditor, amount)
    roster.meet(play, creditor)
    play.tell(f"{pc.name} owes {creditor.name} {kreds(amount)}.", pc, creditor)


def pay(play: Play, pc: Character, amount: int, to: Character | None) -> None:
    charge(play, pc, amount)
    if to:
        to.kreds += amount
    play.tell(
        f"{pc.name} pays {f'{to.name} ' if to else ''}{kreds(amount)}, and has {pc.kreds}.", pc
    )


def repay(play: Play, pc: Character, debt: Debt, amount: int | None) -> None:
    amount = debt.kreds if amount is None else amount
    if amount > debt.kreds:
        raise MalformedError(f"{pc.name} owes {debt.to.name} only {kreds(debt.kreds)}.")
    charge(play, pc, amount)
    debt.kreds -= amount
    pc.debts = [each for each in pc.debts if each.kreds]
    creditor = play.campaign.characters.get(debt.to.id)
    if creditor and creditor.pc:
        creditor.kreds += amount
    left = f"still owes {debt.kreds}" if debt.kreds else "is clear"
    text = f"{pc.name} repays {debt.to.name} {kreds(amount)}, and {left}."
    play.tell(text, pc, *([creditor] if creditor else []))
