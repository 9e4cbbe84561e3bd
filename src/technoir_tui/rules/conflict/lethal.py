"""The lethal roll: one hurt die for each injury, at the end of a scene that gave one."""

from technoir_tui.dice import Faces
from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.rolls import LethalOwed, LethalRolled, LethalWaived
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.model.character import DEAD, DYING, Adjective, Character
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import adjectives
from technoir_tui.rules.people.roster import names

FATAL_FACE = 6


def call_for_roll(play: Play, who: Character) -> None:
    """At a scene's end."""
    count = sum(each.lasting for each in who.injuries)
    if who.wounded and count:
        play.record(LethalOwed(who, count, witnessed=who.owe_lethal_roll()))
    who.age_wounds()


def waive(play: Play, who: Character) -> None:
    if not (who.owes_lethal or who.wounded):
        raise MalformedError(f"{who.name} owes no lethal roll.")
    who.excuse_lethal_roll()
    play.record(LethalWaived(who))


def roll_all(play: Play, people: list[Character] | None, faces: list[Faces] | None) -> None:
    people = people or play.campaign.owing_lethal
    if not people:
        raise MalformedError("Nobody owes a lethal roll. To have an NPC make one, name them.")
    if faces is not None:
        faces = [group for group in faces if group]
        if len(faces) != len(people):
            raise MalformedError(f"Give one group of faces for each of: {names(people)}.")
    for index, who in enumerate(people):
        _roll(play, who, faces[index] if faces else None)


def _roll(play: Play, who: Character, faces: Faces | None) -> None:
    count = len(who.injuries)
    if not count and not faces:
        raise MalformedError(f"{who.name} has no injury, so there is nothing to roll.")
    play.forbid(who.pc and not who.owes_lethal, f"{who.name} owes no lethal roll.")
    if faces is None:
        faces = play.throw(count)
        play.rolled.append(faces)
    play.forbid(
        len(faces) != count, f"{who.name} rolls {dice(count)}, one an injury, not {len(faces)}."
    )
    play.record(LethalRolled(who, faces, survives=FATAL_FACE not in faces))
    if faces.count(FATAL_FACE) > 1:
        befall(play, who, who.fate_by_lethal_roll(DEAD, "locked"))
    elif FATAL_FACE in faces:
        befall(play, who, who.fate_by_lethal_roll(DYING, "sticky"))
    who.make_lethal_roll()


def befall(play: Play, who: Character, fate: Adjective) -> None:
    """`dying` or `dead` that comes of a roll is no fresh wound, and so owes no lethal roll."""
    with who.with_no_fresh_wound():
        adjectives.gain(play, who, fate)
