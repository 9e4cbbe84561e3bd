"""What a seat can do now. Each list is the one that its commands would complete from."""

from technoir_tui.commands.language import names
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.seat import fighting
from technoir_tui.commands.seat.desk import seated
from technoir_tui.rules.conflict import actions, contention, outcomes, pools
from technoir_tui.rules.conflict.attempts import Attempt
from technoir_tui.rules.conflict.pools import Source, Stance
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.rules.seat import seats, suspense
from technoir_tui.seats.outlook import (
    DefenceOwed,
    Moves,
    Prospect,
    SourceChoice,
    TargetChoice,
)


def prospect(seen: Campaign, attempt: Attempt) -> Prospect:
    pool = attempt.pool(seen)
    return Prospect(pool, fighting.odds_by_rating(seen, attempt, pool))


def moves(desk: Desk) -> Moves:
    seen, pc = desk.campaign, seated(desk)
    any_roll = Attempt(pc, VERBS[0], [], Stance())
    fight = seen.contention_of(pc.id)
    return Moves(
        obstacle=seats.obstacle_to_rolling(seen, pc),
        targets=_targets(desk, pc),
        sources=_sources(seen, pc),
        dice=pc.push.total,
        hurt=tuple(each.label for each in any_roll.hindrances(seen)),
        is_up=bool(fight and any(each.id == pc.id for each in contention.up_next(seen, fight))),
        skipped=fighting.skipped_by(seen, pc),
        can_pass=seats.can_pass(seen, pc),
        severities=seats.severities(seen, pc),
    )


def offered(choices: list[Choice]) -> list[Choice]:
    return [each for each in choices if each.reach != Reach.UNFIT]


def _targets(desk: Desk, pc: Character) -> tuple[TargetChoice, ...]:
    seen, choices = desk.campaign, offered(names.tell_apart(fighting.targets(desk, {})))
    friends = {who.id for who in outcomes.friends_among(seen, pc, [e.value for e in choices])}
    fighters = {each.id for fight in seen.fights for each in fight.fighters}

    def target(label: str, who: Character) -> TargetChoice:
        return TargetChoice(label, who.pc, who.id in fighters, who.id in friends, who.down)

    return tuple(target(each.label, each.value) for each in choices)


def _source(source: Source, only_for: tuple[str, ...] = ()) -> SourceChoice:
    return SourceChoice(source.name, source.tag_of.name if source.tag_of else "", only_for)


def _sources(seen: Campaign, pc: Character) -> tuple[SourceChoice, ...]:
    bonds = {each.label: tuple(ref.name for ref in each.toward) for each in pc.adjectives}
    everyone = Stance(helped=list(seen.characters))
    return tuple(
        _source(each, bonds.get(each.name, ()) if each.is_bond else ())
        for each in pools.sources(seen, pc, everyone)
        if not each.objection
    )


def defence(desk: Desk) -> DefenceOwed | None:
    seen = desk.campaign
    reaction, waiting = seats.reaction_owed(seen, seated(desk)), suspense.as_seen(desk)
    if not (reaction and waiting and waiting.result is not None):
        return None
    threatened = waiting.targets[actions.waiting_action(seen).reactions.index(reaction)]
    return DefenceOwed(
        actor=waiting.actor,
        verb=waiting.verb,
        result=waiting.result,
        answer=reaction.verb,
        rating=threatened.rating,
        needed=threatened.needed,
        most=actions.can_raise(desk, seen.characters[reaction.target]),
        sources=tuple(_source(each.value) for each in offered(fighting.defences(desk, {}))),
    )
