"""Sentences for objects, Kreds, favors and push dice."""

from technoir_tui.rules.facts.goods import (
    DebtChange,
    DiceHanded,
    DiceTurned,
    FavorChange,
    GearListed,
    HandedOver,
    KredsMoved,
    ObjectChange,
    Payment,
    ProgramListed,
    ResetScene,
    TableListed,
    Unlisted,
)
from technoir_tui.rules.goods import favors
from technoir_tui.rules.goods.economy import dice, holder
from technoir_tui.rules.goods.money import kreds
from technoir_tui.rules.model.kits import kit_text
from technoir_tui.text import counted, listed, with_tags
from technoir_tui.wording.catalogue import words
from technoir_tui.wording.people import subject

_OBJECTS = {
    "bought": "{who} buys {whole}{fitted} {payment}",
    "given": "{getters} {whole}.",
    "edited": "{who}'s {was} is now {whole}.",
    "upgraded": "{who} adds {tags} to {name} {payment}",
    "installed": "{who} has {name} installed {payment}",
    "sold": "{who} sells {name} for {price}, and has {left}.",
    "returned": "{who} returns {name}, which cost {price}, and has {left}.",
    "spliced": "A splice covers {name}, so {who} gets {price} back, and has {left}.",
    "lost": "{who} loses {name}.",
}


@words(ObjectChange)
def _object(fact: ObjectChange) -> str:
    tags, payment = ", ".join(fact.tags), fact.payment or Payment(0)
    return _OBJECTS[fact.how].format(
        who=fact.who.name,
        getters=subject(fact.who, fact, "gets", "each get"),
        name=fact.name,
        was=fact.was,
        tags=tags,
        whole=with_tags(fact.name, fact.tags),
        fitted=", installed," if fact.implant else "",
        payment=_payment(payment),
        price=kreds(payment.kreds),
        left=payment.left,
    )


def _payment(payment: Payment) -> str:
    price = f"for {kreds(payment.kreds)}"
    if payment.on_credit:
        return f"{price}, owed to the stable."
    return f"{price}." if payment.left is None else f"{price}, and has {payment.left} left."


@words(HandedOver)
def _handed_over(fact: HandedOver) -> str:
    return f"{fact.name} passes from {fact.giver.name} to {fact.taker.name}."


@words(KredsMoved)
def _kreds(fact: KredsMoved) -> str:
    does = "gets" if fact.how == "earned" else "pays"
    whom = f" {fact.to.name}" if fact.to else ""
    return f"{fact.pc.name} {does}{whom} {kreds(fact.payment.kreds)}, and has {fact.payment.left}."


@words(DebtChange)
def _debt(fact: DebtChange) -> str:
    if fact.repaid is None:
        return f"{fact.pc.name} owes {fact.creditor.name} {kreds(fact.owed)}."
    left = f"still owes {fact.owed}" if fact.owed else "is clear"
    return f"{fact.pc.name} repays {fact.creditor.name} {kreds(fact.repaid)}, and {left}."


@words(FavorChange)
def _favor(fact: FavorChange) -> str:
    giver, taker = fact.connection.name, fact.pc.name
    if fact.how == "withdrawn":
        return f"{giver}'s {fact.favor} for {taker} is struck out."
    what = favors.in_words(fact.favor, fact.limit)
    return f"{giver} grants {taker} {what}: {fact.words or favors.EFFECTS[fact.favor]}."


@words(DiceHanded)
def _dice_handed(fact: DiceHanded) -> str:
    return f"{dice(fact.count)} from {holder(fact.giver)} to {holder(fact.taker)}."


@words(DiceTurned)
def _dice_turned(fact: DiceTurned) -> str:
    held = fact.dice
    return f"Dice of {holder(fact.holder)}: {held.charged} charged, {held.discharged} discharged."


@words(ResetScene)
def _reset_scene(fact: ResetScene) -> str:
    return f"{fact.pc.name} plays a reset scene."


@words(GearListed)
def _gear_listed(fact: GearListed) -> str:
    instead = ", in place of the one it had" if fact.replaces else ""
    return f"The catalogue has {kit_text(fact.kit)}, for {kreds(fact.price)}{instead}."


@words(ProgramListed)
def _program_listed(fact: ProgramListed) -> str:
    trains = "now trains" if fact.replaces else "trains"
    return f"The program {fact.name} {trains} {listed(map(str.title, fact.verbs))}."


@words(TableListed)
def _table_listed(fact: TableListed) -> str:
    has = "now has" if fact.replaces else "has"
    return f"The table {fact.name} {has} {counted(fact.rows, 'row')}."


@words(Unlisted)
def _unlisted(fact: Unlisted) -> str:
    return f"Your {fact.name} is out of the handbook. Sheets stay as they are."
