"""Kreds and debts."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.goods import DebtChange, KredsMoved, Payment
from technoir_tui.rules.model.character import Character, Debt
from technoir_tui.rules.model.play import Play
from technoir_tui.text import counted


def kreds(count: int) -> str:
    return counted(count, "Kred")


def charge(play: Play, who: Character, price: int) -> None:
    """Only PCs count Kreds. A ruling lets one pay all they have and owe nothing."""
    if who.pc:
        play.forbid(
            price > who.kreds, f"That costs {kreds(price)}, and {who.name} has {who.kreds}."
        )
        who.kreds = max(who.kreds - price, 0)


def earn(play: Play, pc: Character, amount: int) -> None:
    pc.kreds += amount
    play.record(KredsMoved("earned", pc, Payment(amount, pc.kreds)))


def write_debt(play: Play, pc: Character, creditor: Character, amount: int) -> None:
    pc.debts = [each for each in pc.debts if each.to.id != creditor.id]
    pc.owe(creditor.ref, amount)
    play.record(DebtChange(pc, creditor, amount))


def pay(play: Play, pc: Character, amount: int, to: Character | None) -> None:
    charge(play, pc, amount)
    if to:
        to.kreds += amount
    play.record(KredsMoved("paid", pc, Payment(amount, pc.kreds), to))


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
    play.record(DebtChange(pc, debt.to, debt.kreds, repaid=amount))
