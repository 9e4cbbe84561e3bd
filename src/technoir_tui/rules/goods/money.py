"""Kreds and debts."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.character import Character, Debt
from technoir_tui.rules.model.play import Play, facts_about
from technoir_tui.rules.people import roster
from technoir_tui.text import counted


def kreds(count: int) -> str:
    return counted(count, "Kred")


def add_debt(pc: Character, creditor: Character, amount: int) -> None:
    """Less than nothing pays some off. A veiled debt stays apart, or the sum would betray it."""
    open_ = [each for each in pc.debts if each.to.id == creditor.id and not each.to.veiled]
    pc.debts = [each for each in pc.debts if each not in open_]
    if (total := amount + sum(each.kreds for each in open_)) > 0:
        pc.debts.append(Debt(to=creditor.ref, kreds=total))


def charge(play: Play, who: Character, price: int) -> None:
    """Only PCs count Kreds. A ruling lets one pay all they have and owe nothing."""
    if who.pc:
        play.forbid(
            price > who.kreds, f"That costs {kreds(price)}, and {who.name} has {who.kreds}."
        )
        who.kreds = max(who.kreds - price, 0)


def earn(play: Play, pc: Character, amount: int) -> None:
    pc.kreds += amount
    play.tell(f"{pc.name} gets {kreds(amount)}, and has {pc.kreds}.", pc, topic="kreds")


def write_debt(play: Play, pc: Character, creditor: Character, amount: int) -> None:
    pc.debts = [each for each in pc.debts if each.to.id != creditor.id]
    add_debt(pc, creditor, amount)
    roster.meet(play, creditor)
    text = f"{pc.name} owes {creditor.name} {kreds(amount)}."
    play.tell(text, pc, creditor, topic="debt", facts=facts_about(pc, creditor, number=amount))


def pay(play: Play, pc: Character, amount: int, to: Character | None) -> None:
    charge(play, pc, amount)
    if to:
        to.kreds += amount
    paid = f"{to.name} {kreds(amount)}" if to else kreds(amount)
    play.tell(f"{pc.name} pays {paid}, and has {pc.kreds}.", pc, topic="kreds")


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
    about = [pc, creditor] if creditor else [pc]
    log = play.note if debt.to.veiled else play.tell
    log(text, *about, topic="debt", facts=facts_about(*about, number=debt.kreds))
