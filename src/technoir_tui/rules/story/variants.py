"""Switching the optional rules. Switching one off keeps all that it wrote."""

from technoir_tui.rules.conflict import contention
from technoir_tui.rules.conflict.optional import cards
from technoir_tui.rules.facts.story import RuleSwitched
from technoir_tui.rules.model.play import Play


def setting(name: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    return f"{name}={value}"


def switch(play: Play, name: str, value: bool | int) -> None:
    campaign = play.campaign
    setattr(campaign.settings, name, value)
    play.record(RuleSwitched(name, value))
    if campaign.settings.cards and not campaign.deck.shuffles:
        cards.new_deck(play)
    for scene in campaign.scenes:
        if scene.contention:
            contention.settle(play, scene.contention)
