"""Seeing characters out of the game, for a night or for good, and back in."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict import actions, contention, outcomes, vehicles
from technoir_tui.rules.facts.people import Departure
from technoir_tui.rules.goods import economy
from technoir_tui.rules.goods.economy import DICE_PER_PC
from technoir_tui.rules.model.character import DEAD, Character
from technoir_tui.rules.model.play import Play


def retire(play: Play, who: Character) -> None:
    """A PC keeps their sheet, and three dice leave the table with them."""
    if who.retired:
        raise MalformedError(f"{who.name} has already retired.")
    _step_out(play, who)
    who.retired = True
    who.excuse_lethal_roll()
    play.record(Departure("buried" if who.seems == DEAD else "retires", who))


def come_back(play: Play, pc: Character) -> None:
    if not pc.retired:
        raise MalformedError(f"{pc.name} has not retired.")
    pc.retired = False
    pc.push.charged += DICE_PER_PC
    play.record(Departure("returns", pc))


def set_away(play: Play, pc: Character, *, away: bool) -> None:
    """An absent player's PC keeps their dice, but takes no turns."""
    if pc.away == away:
        state = "already away. Add `back` for their return" if away else "not away"
        raise MalformedError(f"{pc.name} is {state}.")
    if away:
        contention.withdraw(play, pc)
    pc.away = away
    play.record(Departure("away" if away else "back", pc))


def remove(play: Play, who: Character) -> None:
    campaign = play.campaign
    _step_out(play, who)
    play.record(Departure("removed", who))
    del campaign.characters[who.id]
    campaign.favors = [each for each in campaign.favors if who.id not in (each.pc, each.connection)]
    for ids in campaign.lists_of_people():
        ids[:] = [key for key in ids if key != who.id]


def _step_out(play: Play, who: Character) -> None:
    campaign = play.campaign
    if campaign.action and campaign.action.actor == who.id:
        outcomes.move_on(play)
    outcomes.spare(play, who)
    actions.excuse(play, who)
    vehicles.step_out(campaign, [who])
    contention.withdraw(play, who)
    if who.pc and not who.retired:
        economy.withdraw(campaign, who)
