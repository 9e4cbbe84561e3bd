"""What a seat can do now. Each list is the one that its commands would complete from."""

from technoir_tui.commands.language import names
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.seat import creation, fighting
from technoir_tui.commands.seat.desk import seated
from technoir_tui.rules.conflict import actions, contention, outcomes, pools
from technoir_tui.rules.conflict.attempts import Attempt
from technoir_tui.rules.conflict.pools import Source, Stance
from technoir_tui.rules.goods import favors, gear
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.handbook import Gear
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.rules.seat import seats, suspense
from technoir_tui.seats.outlook import (
    ConnectionChoice,
    DefenceOwed,
    FavorChoice,
    Moves,
    ProgramChoice,
    Prospect,
    SourceChoice,
    TargetChoice,
    VerbChoice,
    Ware,
)


def prospect(seen: Campaign, attempt: Attempt) -> Prospect:
    pool = attempt.pool(seen)
    return Prospect(pool, fighting.odds_by_rating(seen, attempt, pool))


def moves(desk: Desk) -> Moves:
    seen, pc = desk.campaign, seated(desk)
    plain = [Attempt(pc, verb, [], Stance()) for verb in VERBS]
    fight = seen.contention_of(pc.id)
    return Moves(
        obstacle=seats.obstacle_to_rolling(seen, pc),
        verbs=tuple(VerbChoice(each.verb, prospect(seen, each)) for each in plain),
        targets=_targets(desk, pc),
        sources=_sources(seen, pc),
        dice=pc.push.total,
        hurt=tuple(each.label for each in plain[0].hindrances(seen)),
        is_up=bool(fight and any(each.id == pc.id for each in contention.up_next(seen, fight))),
        skipped=fighting.skipped_by(seen, pc),
        can_pass=seats.can_pass(seen, pc),
        severities=seats.severities(seen, pc),
    )


def _offered(choices: list[Choice]) -> list[Choice]:
    return [each for each in choices if each.reach != Reach.UNFIT]


def _targets(desk: Desk, pc: Character) -> tuple[TargetChoice, ...]:
    seen, offered = desk.campaign, _offered(names.tell_apart(fighting.targets(desk, {})))
    friends = {who.id for who in outcomes.friends_among(seen, pc, [e.value for e in offered])}
    fighters = {each.id for fight in seen.fights for each in fight.fighters}

    def target(label: str, who: Character) -> TargetChoice:
        return TargetChoice(label, who.pc, who.id in fighters, who.id in friends, who.down)

    return tuple(target(each.label, each.value) for each in offered)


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
        sources=tuple(_source(each.value) for each in _offered(fighting.defences(desk, {}))),
    )


# Session zero. The table's own link has no PC, so nothing is open to it.


def programs(desk: Desk) -> tuple[ProgramChoice, ...]:
    offered = _offered(creation.programs(desk, {})) if desk.seat else []
    return tuple(
        ProgramChoice(
            name=each.name,
            verbs=tuple(each.verbs),
            ideas=tuple(each.adjectives),
            open=any(choice.name == each.name for choice in offered),
        )
        for each in desk.handbook.programs
        if desk.campaign.settings.allow(each.rule)
    )


def connections(desk: Desk) -> tuple[ConnectionChoice, ...]:
    if desk.seat:
        choices = names.tell_apart(creation.acquaintances(desk, {}))
    else:
        people = sorted(desk.campaign.characters.values(), key=lambda who: who.name)
        choices = [Choice(who.name, who, reach=Reach.UNFIT) for who in people if who.favors]
    return tuple(_connection(desk, each) for each in choices)


def _connection(desk: Desk, choice: Choice) -> ConnectionChoice:
    who, pc = choice.value, desk.campaign.characters.get(desk.seat)
    offers = favors.offers(desk, who).items()
    return ConnectionChoice(
        label=choice.label,
        pc=who.pc,
        favors=tuple(FavorChoice(kind, limit, favors.EFFECTS[kind]) for kind, limit in offers),
        favors_left=0 if who.pc else favors.left(desk.campaign, who),
        mine=bool(pc and who.id in pc.connections),
        relationship=seats.bond_with(pc, who) if pc else "",
        open=choice.reach != Reach.UNFIT,
    )


def shop(desk: Desk) -> tuple[Ware, ...]:
    return tuple(_ware(desk, each) for each in gear.catalogue(desk))


def _ware(desk: Desk, item: Gear) -> Ware:
    return Ware(
        name=item.name,
        category=item.category,
        tags=tuple(item.tags),
        description=item.description,
        price=gear.price(item, gear.Terms()),
        deals=tuple(gear.deals(desk, seated(desk), item).items()) if desk.seat else (),
    )
