"""The surprise takedown, adapted from Justin Alexander's rule for d20 games."""

from technoir_tui.rules.facts.fights import Ambushed
from technoir_tui.rules.model.character import UNCONSCIOUS, Adjective, Character
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import adjectives


def threshold(who: Character) -> int:
    return who.rating("fight") + who.rating("move")


def take_harm(play: Play, target: Character, result: float, rating: int) -> None:
    """Count one harmful success of the surprise round against someone who was ambushed."""
    fight = play.campaign.contention_of(target.id)
    fighter = fight.fighter(target.id) if fight else None
    if not fight or not fighter or fighter.side == fight.ambush:
        return
    fighter.harm += max(int(result) - rating, 1)
    play.record(Ambushed(target, fighter.harm, threshold(target)))
    if fighter.harm > threshold(target) and not target.holds(UNCONSCIOUS):
        adjectives.gain(play, target, Adjective(text=UNCONSCIOUS, severity="sticky"))
