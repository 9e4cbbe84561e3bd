"""What helps and what hinders a roll, and the dice that come of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from technoir_tui.dice import CalledRoll, Faces, Pool, Roll
from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.facts.rolls import PlainRoll
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import STOLEN, Adjective, Character, Object
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import relationships
from technoir_tui.text import counted


@dataclass(frozen=True)
class Source:
    """An adjective, an object or a tag that could justify a push die."""

    key: str
    name: str
    objection: str = ""  # why it does not help here
    tag_of: Object | None = None
    uses: str = ""  # the id of the object that it brings into the action
    is_bond: bool = False  # a relationship


@dataclass
class Push:
    """The push dice asked for: from named sources, and from unnamed ones."""

    sources: list[Source] = field(default_factory=list)
    unnamed: int = 0

    @property
    def count(self) -> int:
        return len(self.sources) + self.unnamed


@dataclass(frozen=True)
class Stance:
    """Whom a roll is for and against, which decides what relationships do to it."""

    helped: Collection[str] = ()
    opposed: Collection[str] = ()
    flipped: Sequence[Adjective] = ()

    def effect(self, adjective: Adjective) -> relationships.Effect | None:
        if adjective.polarity == "relationship":
            flipped = any(each is adjective for each in self.flipped)
            return relationships.effect(adjective, self.helped, self.opposed, flipped=flipped)
        return "hinders" if adjective.negative else "helps"


def adjectives_at_work(campaign: Campaign, who: Character) -> list[Adjective]:
    """Someone's own adjectives, and those on another's vehicle that they are aboard."""
    return who.adjectives + [
        adjective
        for owner, thing in campaign.objects()
        if owner is not who and who.id in thing.riders
        for adjective in owner.adjectives
        if adjective.on == thing.id
    ]


def sources(campaign: Campaign, who: Character, stance: Stance, round_: int = 0) -> list[Source]:
    found = []
    for index, adjective in enumerate(adjectives_at_work(campaign, who)):
        objection = ""
        if adjective.negative:
            objection = f"{adjective.label} is negative."
        elif stance.effect(adjective) != "helps":
            objection = (
                f"{adjective.label} helps only in acting for them. Say so with for=WHO, or flip it."
            )
        key, is_bond = f"{index}.{adjective.label}", adjective.polarity == "relationship"
        found.append(Source(key, adjective.label, objection, uses=adjective.on, is_bond=is_bond))
    for thing in campaign.equipment(who):
        found.append(Source(thing.id, thing.name, uses=thing.id))
        for index, tag in enumerate(thing.tags):
            if tag.name.casefold() != STOLEN:
                key = f"{thing.id}.{index}"
                objection = mechnoir.objection(campaign, who, thing, tag, key, round_)
                found.append(Source(key, tag.name, objection, thing, thing.id))
    return found


def hindrances(
    campaign: Campaign, who: Character, stance: Stance, ignored: Sequence[Adjective] = ()
) -> list[Adjective]:
    return [
        adjective
        for adjective in adjectives_at_work(campaign, who)
        if stance.effect(adjective) == "hinders" and not any(each is adjective for each in ignored)
    ]


def is_idle(adjective: Adjective, used: Collection[str], put_in: Sequence[Adjective] = ()) -> bool:
    """An object's adjective hinders only when the object is used, or the GM puts it in."""
    if not adjective.on or adjective.on in used:
        return False
    return not any(each is adjective for each in put_in)


def check_push(play: Play, who: Character, push: Push, offered: list[Source]) -> None:
    for source in push.sources:
        play.forbid(source.objection, source.objection)
    play.forbid(
        len({source.key for source in push.sources}) < len(push.sources),
        "An adjective, object or tag gives one push die, not two.",
    )
    helpful = sum(not source.objection for source in offered)
    play.forbid(
        push.count > helpful,
        f"Each push die needs a helpful adjective, object or tag, and {who.name} has {helpful}.",
    )


def with_faces(push: Push, faces: list[Faces] | None) -> Push:
    """Push faces take push dice, where the line names none."""
    shown = len(Roll.of(faces).push) if faces is not None else push.count
    if push.count and shown != push.count:
        raise MalformedError(
            f"That is {counted(push.count, 'push die', 'push dice')}, so give "
            f"{counted(push.count, 'push face')}, not {shown}. A slash parts the action dice "
            "from the push dice, as in 521/64."
        )
    return push if push.count else Push(unnamed=shown)


def roll_pool(
    play: Play, pool: Pool, faces: list[Faces] | None, *, most_hurt: int | None = None
) -> Roll:
    """Roll the pool, or check the real dice against it: exactly, or up to `most_hurt`."""
    if faces is None:
        return play.roll(pool)
    roll = Roll.of(faces)
    given = roll.pool
    play.forbid(
        given.action != pool.action,
        f"This roll has {counted(pool.action, 'action die', 'action dice')}, not {given.action}.",
    )
    if most_hurt is None:
        wrong, allowed = given.hurt != pool.hurt, counted(pool.hurt, "hurt die", "hurt dice")
    elif most_hurt:
        wrong = given.hurt > most_hurt
        allowed = f"at most {counted(most_hurt, 'hurt die', 'hurt dice')}"
    else:
        wrong, allowed = given.hurt > 0, "no hurt dice"
    play.forbid(wrong, f"This roll has {allowed}, not {given.hurt}.")
    return roll


def call_out(play: Play, pool: Pool, result: float) -> Roll:
    """A result in place of faces, if the pool could give it."""
    play.forbid(
        result % 1 and pool.action + pool.push < 2, f"One die cannot roll a double: {result:g}."
    )
    return CalledRoll(called=result, pushed=pool.push)


def roll_plain(play: Play, count: int | None, faces: list[Faces] | None, question: str) -> None:
    """The GM's own dice, which decide nothing in the rules."""
    if faces is None:
        shown = play.throw(count or 1)
        play.rolled.append(shown)
    else:
        shown = tuple(face for group in faces for face in group)
    if not shown or count not in (None, len(shown)):
        raise MalformedError(f"Give {counted(count or 1, 'face')}, not {len(shown)}.")
    play.record(PlainRoll(shown, question))
