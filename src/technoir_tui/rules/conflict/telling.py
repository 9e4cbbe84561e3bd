"""Rolls, told for the log.

The players get neither an NPC's faces nor an NPC's rating, and the result only if a PC faces it.
"""

from dataclasses import dataclass, replace

from technoir_tui.dice import Roll
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.events import Facts
from technoir_tui.rules.model.play import Play, names_of
from technoir_tui.rules.model.vocabulary import Verb
from technoir_tui.rules.people import roster
from technoir_tui.text import listed

_DOES: dict[str, str] = {
    "coax": "coaxes",
    "move": "moves on",
    "operate": "operates against",
    "prowl": "prowls past",
}


@dataclass(frozen=True)
class Verdict:
    """How a roll stands against one target."""

    target: Character
    answer: Verb
    rating: int
    beaten: bool


def does(verb: str, *, helping: bool) -> str:
    return f"uses {verb.title()} to help" if helping else _DOES.get(verb, f"{verb}s")


def with_roll(facts: Facts, roll: Roll) -> Facts:
    action, push, hurt = roll.groups
    return replace(
        facts, action=action, push=push, hurt=hurt, has_result=True, result=float(roll.result)
    )


def action(
    play: Play,
    actor: Character,
    verb: Verb,
    verdicts: list[Verdict],
    roll: Roll | None,
    *,
    helping: bool,
) -> None:
    """Each side's sentence is written from that side's facts, so it can say no more than they."""
    deed = Facts(who=actor.name, pc=actor.pc, verb=verb, helping=helping, unopposed=not roll)
    ours = _against(deed, verdicts, players=False)
    theirs = _against(deed, [each for each in verdicts if each.target.known], players=True)
    if roll:
        ours = with_roll(ours, roll)
    if roll and actor.pc:
        theirs = with_roll(theirs, roll)
    elif roll and any(each.target.pc for each in verdicts):
        theirs = replace(theirs, has_result=True, result=float(roll.result))
    seen = actor.known and (theirs.whom or theirs.has_result)
    open_roll = roll if actor.pc else None
    play.report(
        _action_sentence(ours, roll),
        _action_sentence(theirs, open_roll) if seen else "",
        actor,
        *(each.target for each in verdicts),
        kind="roll",
        topic="action",
        facts=ours,
        public_facts=theirs,
    )
    roster.announce_newly_met(play)


def _against(deed: Facts, verdicts: list[Verdict], *, players: bool) -> Facts:
    readable = [(each, each.target.pc or not players) for each in verdicts]
    beaten = names_of(each.target for each in verdicts if each.beaten)
    return replace(
        deed,
        whom=names_of(each.target for each in verdicts),
        answers=tuple(each.answer if shown else "" for each, shown in readable),
        ratings=tuple(each.rating if shown else 0 for each, shown in readable),
        beaten=beaten,
        success=bool(beaten),
    )


def _action_sentence(facts: Facts, roll: Roll | None) -> str:
    if not facts.whom:
        return f"{facts.who} rolls {facts.verb.title()}: {facts.result:g} [{roll}]."
    deed = f"{facts.who} {does(facts.verb, helping=facts.helping)} {listed(facts.whom)}"
    if facts.unopposed:
        return f"{deed}, unopposed."
    verdicts = "; ".join(_verdict(facts, index) for index in range(len(facts.whom)))
    if not facts.has_result:
        return f"{deed}: {verdicts}."
    faces = f" [{roll}]" if roll else ""
    return f"{deed}: {facts.result:g} {verdicts}{faces}."


def _verdict(facts: Facts, index: int) -> str:
    name, rating = facts.whom[index], facts.ratings[index]
    verdict = "succeeds" if name in facts.beaten else "fails"
    against = f"{facts.answers[index].title()} {rating}"
    if not facts.has_result:
        verdict = f"it {verdict} against {against}" if rating else f"it {verdict}"
    elif rating:
        verdict = f"vs {against} {verdict}"
    return f"{verdict} on {name}" if len(facts.whom) > 1 else verdict


def defence(
    play: Play, actor: Character, verdict: Verdict, defender: Character, roll: Roll
) -> None:
    """The defender is the target, or someone who reacts in their place."""
    target = verdict.target
    plain = Facts(
        who=defender.name,
        pc=defender.pc,
        whom=(actor.name, target.name),
        success=not verdict.beaten,
    )
    rated = replace(plain, verb=verdict.answer, ratings=(verdict.rating,))
    defends = f"{defender.name} defends"
    if defender is not target:
        defends += f" {target.name}"
    raised = f"{defends} with {verdict.answer.title()} {verdict.rating}"
    outcome = "but it still succeeds" if verdict.beaten else "and stops it"
    play.tell(
        f"{raised} against {roll.result:g}, {outcome}.",
        *{who.id: who for who in (defender, actor, target)}.values(),
        kind="roll",
        topic="defence",
        facts=with_roll(rated, roll),
        public=f"{raised if defender.pc else defends}, {outcome}.",
        public_facts=rated if defender.pc else plain,
    )
    roster.announce_newly_met(play)
