"""Contention: two sides, and rounds. Turn order is a hint, and never refuses."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict.optional import cards
from technoir_tui.rules.conflict.optional.cards import Pile
from technoir_tui.rules.facts.fights import (
    AnnouncedAsWritten,
    CardsDealt,
    FightBegun,
    FightEnded,
    FighterMove,
    FighterMoves,
    Hand,
    RoundBegun,
)
from technoir_tui.rules.knowledge import meeting, secrecy
from technoir_tui.rules.model.campaign import (
    Action,
    Announcement,
    Campaign,
    Contention,
    Exposure,
    Fighter,
    Side,
    Turns,
)
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.fact import Fact
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import JOKER
from technoir_tui.rules.people import staging, whereabouts
from technoir_tui.rules.people.roster import names


def other(side: Side) -> Side:
    return 2 if side == 1 else 1


def is_surprise_round(campaign: Campaign, fight: Contention, turns: Turns) -> bool:
    return campaign.settings.surprise and fight.ambush is not None and turns.round == 1


def waiting(campaign: Campaign, fight: Contention, turns: Turns | None = None) -> list[Fighter]:
    """Who has yet to act this round."""
    turns = turns or fight.turns
    return [
        fighter
        for fighter in _standing(campaign, fight, turns)
        if fighter.id not in turns.acted
        and (fighter.side == fight.ambush or not is_surprise_round(campaign, fight, turns))
    ]


def up_next(campaign: Campaign, fight: Contention) -> list[Fighter]:
    """Those whose turn it is: the next side, or the highest card and any joker."""
    left = waiting(campaign, fight)
    if campaign.settings.cards and any(fighter.card for fighter in left):
        plain = [cards.place(each) for each in left if each.card != JOKER]
        best = min(plain, default=0)
        return sorted((each for each in left if cards.place(each) <= best), key=cards.place)
    return [fighter for fighter in left if fighter.side != fight.turns.last] or left


def _counted(campaign: Campaign, fight: Contention, turns: Turns) -> list[Fighter]:
    if turns is fight.turns:
        return fight.fighters
    people = campaign.characters
    return [each for each in fight.fighters if secrecy.watches(campaign, fight, people[each.id])]


def _standing(campaign: Campaign, fight: Contention, turns: Turns) -> list[Fighter]:
    """Whoever is down gets no turn. The players' count goes by what they have seen."""
    people, counted = campaign.characters, _counted(campaign, fight, turns)
    if turns is fight.turns:
        return [each for each in counted if not people[each.id].down]
    return [each for each in counted if not people[each.id].seems]


def _piles(campaign: Campaign, fight: Contention) -> tuple[Pile, Pile]:
    """Those whom the players watch, and the rest."""
    watched = _counted(campaign, fight, fight.seen)
    rest = [each for each in fight.fighters if each not in watched]
    return Pile(watched, apart=False), Pile(rest, apart=True)


def _is_on_stage(campaign: Campaign, fight: Contention) -> bool:
    return campaign.is_on_stage(campaign.scene_of_fight(fight))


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
    ones, others = _on_their_feet(ones), _on_their_feet(others)
    staging.follow(play, *ones, *others)
    scene = staging.stage(play.campaign, unseen=all(who.shown == "hidden" for who in ones + others))
    scene.contention = None
    for who in ones + others:
        withdraw(play, who)
        staging.enter(play.campaign, who, move=True)
    sides: dict[Side, list[Character]] = {1: ones, 2: others}
    fighters = [Fighter(id=who.id, side=side) for side in sides for who in sides[side]]
    fight = scene.contention = Contention(fighters=fighters, ambush=ambush)
    on_stage = play.campaign.is_on_stage(scene)
    _record_entrance(play, FightBegun(tuple(ones), tuple(others), bool(ambush), on_stage))
    if _counted(play.campaign, fight, fight.seen):
        _announce(play, cards.return_jokers(play.campaign))
    settle(play, fight)


def _record_entrance(play: Play, fact: Fact) -> None:
    """Fighters are met at once, since the turns and the deal go by whom the players know."""
    play.record(fact)
    meeting.witness(play, fact)


def _on_their_feet(people: list[Character]) -> list[Character]:
    if not (standing := whereabouts.without_the_fallen(people)):
        raise MalformedError(f"{names(people)} are down. Name one of them to bring in the body.")
    return standing


def join_all(play: Play, people: list[Character], ally: Character | None) -> None:
    """Reinforcements join under their group's name, and those already fighting stay put."""
    fighting = play.campaign.contention_of
    standing = _on_their_feet(people)
    newcomers = [who for who in standing if not fighting(who.id)]
    if not ally and not newcomers and (fallen := [e for e in people if not fighting(e.id)]):
        raise MalformedError(f"All who can fight are already in it. Down: {names(fallen)}.")
    joining = newcomers if newcomers and not ally else standing
    for who in joining:
        join(play, who, ally)


def join(play: Play, who: Character, ally: Character | None) -> None:
    """Join an ally's side, or change to it. Whoever has acted this round still has."""
    campaign = play.campaign
    fight = fight_of(campaign, ally) if ally else running(campaign)
    side = _side_to_join(campaign, fight, who, ally)
    if fighter := fight.fighter(who.id):
        how: FighterMoves = "stays" if fighter.side == side else "changes sides"
        fighter.side = side
    else:
        how = "joins"
        withdraw(play, who)
        staging.enter(campaign, who, campaign.scene_of_fight(fight), move=True)
        fight.fighters.append(Fighter(id=who.id, side=side))
    _record_entrance(play, FighterMove(how, who, _is_on_stage(campaign, fight)))
    settle(play, fight)


def _side_to_join(
    campaign: Campaign, fight: Contention, who: Character, ally: Character | None
) -> Side:
    if ally and (beside := fight.fighter(ally.id)):
        return beside.side
    if fighter := fight.fighter(who.id):
        return other(fighter.side)
    pcs = [each.side for each in fight.fighters if campaign.characters[each.id].pc]
    crew: Side = pcs[0] if pcs else 1
    return crew if who.pc else other(crew)


def leave(play: Play, people: list[Character]) -> None:
    fights = [fight_of(play.campaign, who) for who in people]
    for who, fight in zip(people, fights, strict=True):
        fight.fighters = [fighter for fighter in fight.fighters if fighter.id != who.id]
        play.record(FighterMove("leaves", who, _is_on_stage(play.campaign, fight)))
    for fight in fights:
        settle(play, fight)


def withdraw(play: Play, who: Character) -> None:
    """From whatever contention they are in, if any."""
    if play.campaign.contention_of(who.id):
        leave(play, [who])


def end(play: Play) -> None:
    campaign, fight = play.campaign, running(play.campaign)
    fighters = tuple(campaign.characters[each.id] for each in fight.fighters)
    play.record(FightEnded(fighters, _is_on_stage(campaign, fight)))
    if campaign.action and fight.fighter(campaign.action.actor):
        campaign.action.afterwards = []
    staging.stage(campaign).contention = None


def begin_turn(play: Play, who: Character, exposure: Exposure = "open") -> int:
    """Acting a second time starts the next round. Gives the round, or 0 outside contention."""
    fight = play.campaign.contention_of(who.id)
    if not fight:
        return 0
    if play.campaign.action:
        announce(play, play.campaign.action)
    counts = _counts(play.campaign, fight, who, exposure)
    _announce(play, _next_round(play, fight, [turns for turns in counts if who.id in turns.acted]))
    return fight.turns.round


def end_turn(play: Play, who: Character, exposure: Exposure = "open") -> None:
    fight = play.campaign.contention_of(who.id)
    if not fight or not (fighter := fight.fighter(who.id)):
        return
    for turns in _counts(play.campaign, fight, who, exposure):
        turns.acted.append(who.id)
        turns.last = fighter.side
    _settle_after_action(play, fight)


def turn_to(campaign: Campaign, pcs: list[Character]) -> None:
    """Someone unseen has acted on these PCs, so their side is up, by the players' count too.

    It goes by the PCs alone, since the actor's side and their part in the fight are secrets.
    """
    for pc in pcs:
        if (fight := campaign.contention_of(pc.id)) and (fighter := fight.fighter(pc.id)):
            fight.turns.last = fight.seen.last = other(fighter.side)


def _settle_after_action(play: Play, fight: Contention) -> None:
    """The log opens no round while the last action of the old one waits for its outcome."""
    news, action = _settled(play, fight), play.campaign.action
    if action and fight.fighter(action.actor):
        action.afterwards += news
    else:
        _announce(play, news)


def announce(play: Play, action: Action) -> None:
    _announce(play, action.afterwards)
    action.afterwards = []


def _announce(play: Play, news: list[Announcement]) -> None:
    people = play.campaign.characters
    for each in news:
        if each.text:
            play.record(AnnouncedAsWritten(each))
        elif each.topic == "round":
            play.record(RoundBegun(each.number, tuple(each.skipped)))
        else:
            hands = (Hand(people.get(e.holder.id, e.holder), e.card) for e in each.hands)
            play.record(CardsDealt(tuple(hands)))


def mind_changes(play: Play, before: Campaign) -> None:
    """After a move: a fighter may have gone down, or have been revealed or hidden."""
    for fight in play.campaign.fights:
        people = (play.campaign.characters[each.id] for each in fight.fighters)
        pairs = [(who, before.characters[who.id]) for who in people if before.contention_of(who.id)]
        for who in (who for who, was in pairs if who.known != was.known):
            _recount(play, fight, who)
        # A round is over once the last who had yet to act goes down.
        if any((was.down, bool(was.seems)) != (who.down, bool(who.seems)) for who, was in pairs):
            _settle_after_action(play, fight)


def pass_turns(play: Play, people: list[Character]) -> None:
    """Of several, only those who have yet to act pass, so that it never skips a round."""
    people = _on_their_feet(people)
    left = [who for who in people if who.id not in fight_of(play.campaign, who).turns.acted]
    for who in left or people:
        begin_turn(play, who)
        on_stage = _is_on_stage(play.campaign, fight_of(play.campaign, who))
        play.record(FighterMove("passes", who, on_stage))
        end_turn(play, who)


def take_card(play: Play, people: list[Character], card: str) -> None:
    fight = fight_of(play.campaign, people[0])
    watched = all(secrecy.watches(play.campaign, fight, who) for who in people)
    cards.set_card(play, fight, people, card, apart=not watched)
    settle(play, fight)


def deal_again(play: Play) -> None:
    if play.campaign.settings.realdice:
        raise MalformedError("With `realdice` on, you deal: enter each card with `card`.")
    fight = running(play.campaign)
    for pile in _piles(play.campaign, fight):
        _announce(play, cards.new_round(play, fight, pile, again=True))


def _recount(play: Play, fight: Contention, who: Character) -> None:
    """A fighter who is revealed or hidden enters or leaves the players' count of turns."""
    campaign = play.campaign
    acted_unseen = who.id in fight.turns.acted and who.id not in fight.seen.acted
    if len(_counted(campaign, fight, fight.seen)) == len(fight.fighters):
        fight.seen = fight.turns.model_copy(deep=True)
    elif acted_unseen and secrecy.watches(campaign, fight, who):
        fight.seen.acted.append(who.id)
    settle(play, fight)


def _counts(
    campaign: Campaign, fight: Contention, who: Character, exposure: Exposure
) -> list[Turns]:
    is_seen = exposure != "secret" and secrecy.watches(campaign, fight, who)
    return [fight.seen, fight.turns] if is_seen else [fight.turns]


def settle(play: Play, fight: Contention) -> None:
    """Start the next round if all have acted, and deal to whoever lacks a card."""
    _announce(play, _settled(play, fight))


def _settled(play: Play, fight: Contention) -> list[Announcement]:
    campaign = play.campaign
    if not fight.fighters:
        if scene := campaign.scene_of_fight(fight):
            scene.contention = None
            play.record(FightEnded((), campaign.is_on_stage(scene), deserted=True))
        return []
    over = [turns for turns in (fight.seen, fight.turns) if _is_over(campaign, fight, turns)]
    news = _next_round(play, fight, over)
    return news + [
        each for pile in _piles(campaign, fight) for each in cards.deal(play, fight, pile)
    ]


def _is_over(campaign: Campaign, fight: Contention, turns: Turns) -> bool:
    """All have acted, or a surprise round has lost its ambushers."""
    standing = {each.id for each in _standing(campaign, fight, turns)}
    fallen = {each.id for each in _counted(campaign, fight, turns)} - standing
    able = [each for each in fight.fighters if each.id not in fallen]
    deserted = is_surprise_round(campaign, fight, turns) and all(
        fighter.side != fight.ambush for fighter in able
    )
    return deserted or bool(turns.acted and not waiting(campaign, fight, turns))


def _next_round(play: Play, fight: Contention, counts: list[Turns]) -> list[Announcement]:
    campaign, news = play.campaign, []
    for turns in counts:
        skipped = [campaign.characters[each.id].name for each in waiting(campaign, fight, turns)]
        turns.round += 1
        turns.acted = []
        if turns is fight.turns:
            news.append(Announcement(topic="round", number=turns.round, skipped=skipped))
    watched, rest = _piles(campaign, fight)
    for turns in counts:
        news += cards.new_round(play, fight, watched if turns is fight.seen else rest)
    return news
