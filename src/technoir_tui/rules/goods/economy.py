"""Push dice. The table holds three for each PC, and no ruling makes one from nothing."""

from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.rules.facts.goods import DiceHanded, DiceTurned, ResetScene
from technoir_tui.rules.facts.people import Price
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character, PushDice
from technoir_tui.rules.model.fact import Person
from technoir_tui.rules.model.play import Play
from technoir_tui.text import counted

DICE_PER_PC = 3


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def holder(who: Person | None) -> str:
    """None, like any NPC, stands for the GM."""
    return who.name if who and who.pc else "the GM"


def purse(campaign: Campaign, who: Character | None) -> PushDice:
    return campaign.dice_of(who) if who else campaign.gm


def dice_in_play(campaign: Campaign) -> int:
    return campaign.gm.total + sum(each.push.total for each in campaign.characters.values())


def _require(count: int, there: int, but: str) -> None:
    if count > there:
        raise RuleError(f"That takes {dice(count)}, and {but}. Dice are never made from nothing.")


def discharge(campaign: Campaign, who: Character | None, count: int) -> None:
    held = purse(campaign, who)
    _require(count, held.charged, f"{holder(who)} has {held.charged} charged")
    held.charged -= count
    held.discharged += count


def take(campaign: Campaign, who: Character | None, count: int) -> None:
    """Take dice out of someone's hand, the discharged ones first."""
    held = purse(campaign, who)
    _require(count, held.total, f"{holder(who)} holds {held.total}")
    used = min(count, held.discharged)
    held.discharged -= used
    held.charged -= count - used


def receiver(actor: Character, target: Character) -> Character | None:
    """Who gets the dice that an action spends."""
    return target if target.pc and not target.retired and not actor.pc else None


def spend(campaign: Campaign, actor: Character, target: Character, count: int) -> Price:
    """Pay for severity."""
    take(campaign, actor, count)
    taker = receiver(actor, target)
    purse(campaign, taker).discharged += count
    return Price(count, taker, moved=bool(count and (actor.pc or taker)))


def hand_over(play: Play, giver: Character | None, taker: Character | None, count: int) -> None:
    if giver is taker:
        raise MalformedError("Dice pass between two holders. To charge them, use `recharge`.")
    if taker and taker.retired:
        raise RuleError(f"{taker.name} has retired, and holds no dice. See `retire` with `back`.")
    take(play.campaign, giver, count)
    purse(play.campaign, taker).charged += count
    play.record(DiceHanded(_if_pc(giver), _if_pc(taker), count))


def _if_pc(who: Character | None) -> Character | None:
    return who if who and who.pc else None


def discharge_by_hand(play: Play, who: Character | None, count: int) -> None:
    discharge(play.campaign, who, count)
    play.record(DiceTurned(who, purse(play.campaign, who).model_copy()))


def recharge_by_hand(play: Play, who: Character | None) -> None:
    purse(play.campaign, who).recharge()
    play.record(DiceTurned(who, purse(play.campaign, who).model_copy()))


def reset_scene(play: Play, pc: Character) -> None:
    short = DICE_PER_PC - pc.push.total
    if short <= 0:
        raise RuleError(f"{pc.name} holds {dice(pc.push.total)}; a reset scene tops up to 3.")
    if not play.campaign.gm.total:
        raise RuleError("The GM has no dice to hand back. Dice are never made from nothing.")
    play.forbid(
        not any(each.polarity == "relationship" for each in pc.adjectives),
        f"A reset scene shows a relationship adjective, and {pc.name} has none.",
    )
    play.record(ResetScene(pc))
    hand_over(play, None, pc, min(short, play.campaign.gm.total))


def withdraw(campaign: Campaign, pc: Character) -> None:
    """Take a leaving PC's three dice off the table: their own, the GM's, then the richest PC's."""
    campaign.gm.discharged += pc.push.total
    pc.push = PushDice()
    for _ in range(min(DICE_PER_PC, dice_in_play(campaign))):
        richest = max(campaign.characters.values(), key=lambda each: each.push.total)
        take(campaign, None if campaign.gm.total else richest, 1)
