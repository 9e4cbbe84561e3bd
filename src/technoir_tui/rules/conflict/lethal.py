"""The lethal roll: one hurt die for each injury, at the end of a scene that gave one."""

from dataclasses import replace

from technoir_tui.dice import Faces
from technoir_tui.errors import MalformedError
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.character import DEAD, DYING, Adjective, Character
from technoir_tui.rules.model.events import Facts
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import adjectives
from technoir_tui.rules.people.roster import names

FATAL_FACE = 6


def call_for_roll(play: Play, who: Character) -> None:
    """At a scene's end. The players' count leaves secret injuries out."""
    wounded, secretly = who.wounded, who.secret_wound
    who.wounded = who.secret_wound = False
    count = sum(each.lasting for each in who.injuries)
    if not (wounded and count):
        return
    who.secret_lethal = secretly and not secrecy.owes_lethal_openly(who)
    who.owes_lethal = True
    seen = 0 if secretly else sum(each.lasting for each in secrecy.open_injuries(who))
    play.tell(
        f"{who.name} owes a lethal roll of {dice(count)}.",
        who,
        topic="lethal-owed",
        facts=Facts(who=who.name, pc=True, number=count),
        public=f"{who.name} owes a lethal roll of {dice(seen)}." if seen else "",
        public_facts=Facts(who=who.name, pc=True, number=seen),
    )


def waive(play: Play, who: Character) -> None:
    if not (who.owes_lethal or who.wounded):
        raise MalformedError(f"{who.name} owes no lethal roll.")
    expected = secrecy.owes_lethal_openly(who) or (who.wounded and not who.secret_wound)
    who.excuse_lethal_roll()
    log = play.tell if expected else play.note
    log(f"{who.name} is let off the lethal roll.", who, topic="lethal-waived")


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
    _tell_roll(play, who, faces)
    if faces.count(FATAL_FACE) > 1:
        befall(play, who, Adjective(text=DEAD, severity="locked"))
    elif FATAL_FACE in faces:
        befall(play, who, Adjective(text=DYING, severity="sticky"))
    who.owes_lethal = who.secret_lethal = False


def befall(play: Play, who: Character, fate: Adjective) -> None:
    """`dying` or `dead` that comes of a roll is no fresh wound, and so owes no lethal roll."""
    wounded, secretly = who.wounded, who.secret_wound
    adjectives.gain(play, who, fate)
    if not secrecy.seems_dead(who):
        who.wounded, who.secret_wound = wounded, secretly


def _tell_roll(play: Play, who: Character, faces: Faces) -> None:
    """The players see a PC's dice, as many as the injuries that they know of."""
    verdict = Facts(who=who.name, pc=who.pc, success=FATAL_FACE not in faces)
    ours = theirs = replace(verdict, hurt=faces)
    secret_dice = len(who.injuries) - len(secrecy.open_injuries(who))
    if not who.pc:
        theirs = verdict
    elif secret_dice:
        # The highest are kept, so that what they read agrees with what follows.
        kept = list(faces)
        for face in sorted(faces)[:secret_dice]:
            kept.remove(face)
        theirs = replace(verdict, hurt=tuple(kept))
    unexpected = who.secret_lethal or (secret_dice and not secrecy.open_injuries(who))
    play.tell(
        _sentence(ours),
        who,
        kind="roll",
        topic="lethal-roll",
        facts=ours,
        public="" if unexpected else _sentence(theirs),
        public_facts=theirs,
    )


def _sentence(facts: Facts) -> str:
    parts = []
    if facts.hurt:
        parts.append(f"{facts.who}'s lethal roll shows {' '.join(map(str, facts.hurt))}.")
    if facts.success:
        parts.append(f"{facts.who} pulls through.")
    return " ".join(parts)
