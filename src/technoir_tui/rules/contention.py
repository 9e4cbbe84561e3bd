"""Contention: two sides, and rounds. Turn order is a hint, and never refuses."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules import cards, roster, staging
from technoir_tui.rules.campaign import Campaign, Contention, Fighter, Side, Turns
from technoir_tui.rules.character import Character, Shown
from technoir_tui.rules.events import Facts
from technoir_tui.rules.play import Play, names_of
from technoir_tui.rules.roster import names
from technoir_tui.rules.world import Thing
from technoir_tui.text import listed


def other(side: Side) -> Side:
    return 2 if side == 1 else 1


def is_surprise_round(campaign: Campaign, fight: Contention, turns: Turns) -> bool:
    return campaign.settings.surprise and fight.ambush is not None and turns.round == 1


def waiting(campaign: Campaign, fight: Contention, turns: Turns | None = None) -> list[Fighter]:
    """Who has yet to act this round."""
    turns = turns or fight.turns
    return [
        fighter
        for fighter in _counted(campaign, fight, turns)
        if fighter.id not in turns.acted
        and (fighter.side == fight.ambush or not is_surprise_round(campaign, fight, turns))
    ]


def up_next(campaign: Campaign, fight: Contention) -> list[Fighter]:
    """Those whose turn it is: the next side, or the highest card and any joker."""
    left = waiting(campaign, fight)
    if campaign.settings.cards and any(fighter.card for fighter in left):
        plain = [cards.place(each) for each in left if each.card != cards.JOKER]
        best = min(plain, default=0)
        return sorted((each for each in left if cards.place(each) <= best), key=cards.place)
    return [fighter for fighter in left if fighter.side != fight.turns.last] or left


def _counted(campaign: Campaign, fight: Contention, turns: Turns) -> list[Fighter]:
    if turns is fight.turns:
        return fight.fighters
    return [fighter for fighter in fight.fighters if campaign.characters[fighter.id].known]


def running(campaign: Campaign) -> Contention:
    if not campaign.contention:
        raise MalformedError("No contention is running. Start one: contend WHO vs WHO.")
    return campaign.contention


def fight_of(campaign: Campaign, who: Character) -> Contention:
    if not (fight := campaign.contention_of(who.id)):
        raise MalformedError(f"{who.name} is in no contention. Use `join` or `contend`.")
    return fight


def start(play: Play, ones: list[Character], others: list[Character], ambush: Side | None) -> None:
    if both := [who for who in ones if any(who is each for each in others)]:
        raise MalformedError(f"{names(both)} cannot be on both sides.")
    staging.follow(play, *ones, *others)
    scene = staging.stage(play.campaign, unseen=all(who.shown == "hidden" for who in ones + others))
    scene.contention = None
    for who in ones + others:
        _withdraw(play, who)
        staging.enter(play.campaign, who, move=True)
    if staging.is_seen(play.campaign, scene):
        roster.meet(play, *ones, *others)
    sides: dict[Side, list[Character]] = {1: ones, 2: others}
    fighters = [Fighter(id=who.id, side=side) for side in sides for who in sides[side]]
    fight = scene.contention = Contention(fighters=fighters, ambush=ambush)
    _tell_start(play, ones, others, surprise=bool(ambush))
    if any(who.known for who in ones + others):
        cards.return_jokers(play)
    settle(play, fight)


def _tell_start(
    play: Play, ones: list[Character], others: list[Character], *, surprise: bool
) -> None:
    def sentence(facts: Facts) -> str:
        sides = " against ".join(listed(side) for side in (facts.whom, facts.foes) if side)
        return f"Contention: {sides}. A surprise round." if surprise else f"Contention: {sides}."

    ours = Facts(whom=names_of(ones), foes=names_of(others))
    theirs = Facts(
        whom=names_of(who for who in ones if who.known),
        foes=names_of(who for who in others if who.known),
    )
    play.report(
        sentence(ours),
        sentence(theirs) if theirs.whom or theirs.foes else "",
        *ones,
        *others,
        kind="beat",
        topic="contention-begins",
        facts=ours,
        public_facts=theirs,
    )


def join_all(play: Play, people: list[Character], ally: Character | None) -> None:
    """Reinforcements join under their group's name, and those already fighting stay put."""
    newcomers = [who for who in people if not play.campaign.contention_of(who.id)]
    for who in people if ally else newcomers or people:
        join(play, who, ally)


def join(play: Play, who: Character, ally: Character | None) -> None:
    """Join an ally's side, or change to it. Whoever has acted this round still has."""
    campaign = play.campaign
    fight = fight_of(campaign, ally) if ally else running(campaign)
    fighter = fight.fighter(who.id)
    if ally and (beside := fight.fighter(ally.id)):
        side = beside.side
    elif fighter:
        side = other(fighter.side)
    else:
        pcs = [each.side for each in fight.fighters if campaign.characters[each.id].pc]
        crew: Side = pcs[0] if pcs else 1
        side = crew if who.pc else other(crew)
    if fighter:
        moved, fighter.side = fighter.side != side, side
        play.tell(
            f"{who.name} {'changes sides' if moved else 'stays on their side'}.",
            who,
            topic="fighter-joins",
        )
    else:
        _withdraw(play, who)
        scene = next(each for each in campaign.scenes if each.contention is fight)
        staging.enter(campaign, who, scene, move=True)
        if staging.is_seen(campaign, scene):
            roster.meet(play, who)
        fight.fighters.append(Fighter(id=who.id, side=side))
        play.tell(f"{who.name} joins the contention.", who, topic="fighter-joins")
    settle(play, fight)


def leave(play: Play, people: list[Character]) -> None:
    fights = [fight_of(play.campaign, who) for who in people]
    for who, fight in zip(people, fights, strict=True):
        fight.fighters = [fighter for fighter in fight.fighters if fighter.id != who.id]
        play.tell(f"{who.name} leaves the contention.", who, topic="fighter-leaves")
    for fight in fights:
        settle(play, fight)


def _withdraw(play: Play, who: Character) -> None:
    if play.campaign.contention_of(who.id):
        leave(play, [who])


def end(play: Play) -> None:
    seen = _counted(play.campaign, fight := running(play.campaign), fight.seen)
    staging.stage(play.campaign).contention = None
    play.report(
        "The contention ends.", "The contention ends." if seen else "", topic="contention-ends"
    )


def begin_turn(play: Play, who: Character) -> int:
    """Acting a second time starts the next round. Gives the round, or 0 outside contention."""
    fight = play.campaign.contention_of(who.id)
    if not fight:
        return 0
    _next_round(play, fight, [turns for turns in _counts(fight, who) if who.id in turns.acted])
    return fight.turns.round


def end_turn(play: Play, who: Character) -> None:
    fight = play.campaign.contention_of(who.id)
    if fight and (fighter := fight.fighter(who.id)):
        for turns in _counts(fight, who):
            turns.acted.append(who.id)
            turns.last = fighter.side
        settle(play, fight)


def pass_turns(play: Play, people: list[Character]) -> None:
    """Of several, only those who have yet to act pass, so that it never skips a round."""
    left = [who for who in people if who.id not in fight_of(play.campaign, who).turns.acted]
    for who in left or people:
        begin_turn(play, who)
        play.tell(f"{who.name} passes.", who, topic="turn-passed")
        end_turn(play, who)


def show(play: Play, things: list[Thing], shown: Shown) -> None:
    """Reveal or hide things. A fighter enters or leaves the players' count of turns."""
    for thing in things:
        who = play.campaign.characters.get(thing.id)
        was_known = who and who.known
        roster.show(play, thing, shown)
        if who and who.known != was_known:
            _recount(play, who)


def _recount(play: Play, who: Character) -> None:
    campaign = play.campaign
    if not (fight := campaign.contention_of(who.id)):
        return
    if len(_counted(campaign, fight, fight.seen)) == len(fight.fighters):
        fight.seen = fight.turns.model_copy(deep=True)
    elif who.known and who.id in fight.turns.acted and who.id not in fight.seen.acted:
        fight.seen.acted.append(who.id)
    settle(play, fight)


def _counts(fight: Contention, who: Character) -> list[Turns]:
    return [fight.seen, fight.turns] if who.known else [fight.turns]


def settle(play: Play, fight: Contention) -> None:
    """Start the next round if all have acted, and deal to whoever lacks a card."""
    if not fight.fighters:
        for scene in play.campaign.scenes:
            if scene.contention is fight:
                scene.contention = None
                play.note("Nobody is left, so the contention ends.", topic="contention-ends")
        return
    over = [turns for turns in (fight.seen, fight.turns) if _is_over(play.campaign, fight, turns)]
    _next_round(play, fight, over)
    for known in (True, False):
        cards.deal(play, fight, known=known)


def _is_over(campaign: Campaign, fight: Contention, turns: Turns) -> bool:
    """All have acted, or a surprise round has lost its ambushers."""
    deserted = is_surprise_round(campaign, fight, turns) and all(
        fighter.side != fight.ambush for fighter in fight.fighters
    )
    return deserted or bool(turns.acted and not waiting(campaign, fight, turns))


def _next_round(play: Play, fight: Contention, counts: list[Turns]) -> None:
    campaign = play.campaign
    for turns in counts:
        skipped = names([campaign.characters[each.id] for each in waiting(campaign, fight, turns)])
        turns.round += 1
        turns.acted = []
        if turns is fight.turns:
            text = f"Round {turns.round}." + (f" Skipped: {skipped}." if skipped else "")
            play.note(text, topic="round", facts=Facts(number=turns.round))
    for turns in counts:
        cards.new_round(play, fight, known=turns is fight.seen)
