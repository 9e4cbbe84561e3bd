"""What changes hands: favors, Kreds and push dice."""

from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.composer import line_of
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, command, option, text
from technoir_tui.dice import MAX_DICE
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.goods import economy, favors, gear, money
from technoir_tui.rules.model.campaign import Favor
from technoir_tui.rules.model.character import Character, Debt
from technoir_tui.rules.model.vocabulary import FAVORS, FavorKind
from technoir_tui.rules.mystery import leads

WHO_PC = arg("pc", arguments.PC, "PC")
AMOUNT = arg("kreds", arguments.KREDS, meta="N")


def _offered(desk: Desk, values: Values) -> list[Choice]:
    offers = favors.offers(desk, values["connection"]) if values["connection"] else {}
    usual = offers or favors.in_play(desk.campaign)
    return [
        Choice(
            kind,
            kind,
            ": ".join(filter(None, [offers.get(kind), favors.EFFECTS[kind]])),
            reach=Reach.IN_PLAY if kind in usual else Reach.UNFIT,
        )
        for kind in FAVORS
    ]


FAVOR = ArgumentType("favor", _offered)


@command(
    "favor",
    WHO_PC,
    arg("connection", arguments.OWN_CONNECTION),
    arg("kind", FAVOR, "Favor"),
    text("text", "Details", rare=True),
    example="favor ines marrow shark",
)
def favor(desk: Desk, pc: Character, connection: Character, kind: FavorKind, text: str) -> None:
    """Take a favor. A connection's first favor puts them on the map, and after each later one their
    node owes a link."""
    leads.ask_favor(desk, pc, connection, kind, text)
    if kind == "splice" and (fitted := gear.just_fitted(desk.campaign, pc)):
        line = line_of("install", who=pc.name, object=fitted[-1].name, splice="yes")
        back = f"To have it cover {fitted[-1].name}, and get {money.kreds(gear.INSTALLATION)} back"
        desk.reply.append(Reply(f"{back}: {line}", offer=line))


def _taken(desk: Desk, values: Values) -> list[Choice]:
    campaign = desk.campaign
    return [
        Choice(each.kind, each, f"from {campaign.characters[each.connection].name}")
        for each in reversed(campaign.favors)
        if values["pc"] and each.pc == values["pc"].id
    ]


@command(
    "remove favor",
    WHO_PC,
    arg("kind", ArgumentType("favor", _taken), "Favor"),
    example="remove favor ines shark",
)
def remove_favor(desk: Desk, pc: Character, kind: Favor) -> None:
    """Strike out a PC's latest favor of a kind. A shark's loan goes back; the map stays."""
    short = favors.LOAN - pc.kreds if kind.kind == "shark" else 0
    favors.withdraw(desk, kind)
    if short > 0:
        lender = desk.campaign.characters[kind.connection]
        owed = short + sum(each.kreds for each in pc.debts if each.to.id == lender.id)
        line = line_of("debt", pc=pc.name, who=lender.name, kreds=str(owed))
        said = (
            f"{pc.name} had spent {short} of the {favors.LOAN} Kreds, and keeps what they bought."
        )
        desk.reply.append(Reply(f"{said} To have that owed: {line}"))


@command("earn", WHO_PC, AMOUNT, example="earn bao 5")
def earn(desk: Desk, pc: Character, kreds: int) -> None:
    """Give a PC Kreds."""
    money.earn(desk, pc, kreds)


@command("pay", WHO_PC, AMOUNT, option("to", arguments.PC, meta="PC"), example="pay bao 2 to=ines")
def pay(desk: Desk, pc: Character, kreds: int, to: Character | None) -> None:
    """Spend Kreds, or pass them to another PC."""
    money.pay(desk, pc, kreds, to)


def _debts(_: Desk, values: Values) -> list[Choice]:
    debts = values["pc"].debts if values["pc"] else ()
    return [Choice(debt.to.name, debt, money.kreds(debt.kreds)) for debt in debts]


@command(
    "repay",
    WHO_PC,
    arg("debt", ArgumentType("creditor", _debts), "To", meta="WHO"),
    arg("kreds", arguments.KREDS, required=False, meta="N"),
    example="repay ines marrow 4",
)
def repay(desk: Desk, pc: Character, debt: Debt, kreds: int | None) -> None:
    """Pay off a debt, or part of it."""
    money.repay(desk, pc, debt, kreds)


@command("debt", WHO_PC, arg("who", arguments.OTHER, "To"), AMOUNT, example="debt bao okoro 6")
def debt(desk: Desk, pc: Character, who: Character, kreds: int) -> None:
    """Write what a PC owes someone, moving no Kreds. 0 forgives it."""
    money.write_debt(desk, pc, who, kreds)


def _holders(desk: Desk, _: Values) -> list[Choice]:
    campaign = desk.campaign
    pcs = [Choice(who.name, who, economy.dice(who.push.total)) for who in campaign.pcs]
    return [Choice("GM", None, economy.dice(campaign.gm.total)), *pcs]


HOLDER = ArgumentType("holder of dice", _holders)
COUNT = arg("count", arguments.number(1, MAX_DICE), "Dice", required=False, meta="N")


@command(
    "dice",
    arg("giver", HOLDER, "From", meta="FROM"),
    arg("taker", HOLDER, "To", meta="TO"),
    COUNT,
    example="dice ines gm 1",
)
def dice(desk: Desk, giver: Character | None, taker: Character | None, count: int | None) -> None:
    """Move push dice by hand, between PCs and `gm`. They arrive charged."""
    economy.hand_over(desk, giver, taker, count or 1)


@command("discharge", arg("who", HOLDER), COUNT, example="discharge ines")
def discharge(desk: Desk, who: Character | None, count: int | None) -> None:
    """Set charged dice aside by hand."""
    economy.discharge_by_hand(desk, who, count or 1)


@command("recharge", arg("who", HOLDER), example="recharge gm")
def recharge(desk: Desk, who: Character | None) -> None:
    """Recharge someone's dice by hand."""
    economy.recharge_by_hand(desk, who)


@command("reset", WHO_PC, example="reset bao")
def reset(desk: Desk, pc: Character) -> None:
    """After a scene that shows a relationship, top a PC up to 3 dice from the GM's own."""
    economy.reset_scene(desk, pc)
