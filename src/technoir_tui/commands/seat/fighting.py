"""A seat's part in an action: the roll, the suggestion and the defence."""

from dataclasses import replace
from typing import Any

from technoir_tui.commands.action import push_of, push_param, source_choices
from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, flag, option, text
from technoir_tui.commands.language.tokens import quote
from technoir_tui.commands.seat.desk import seated
from technoir_tui.commands.seat.language import command
from technoir_tui.dice import Odds, Pool, percent
from technoir_tui.reports.table import rolls
from technoir_tui.rules.conflict import actions, contention, outcomes, pools, restoration
from technoir_tui.rules.conflict.attempts import Attempt
from technoir_tui.rules.conflict.pools import Source, Stance
from technoir_tui.rules.conflict.restoration import Treatment
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.model.campaign import Campaign, Outcome
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.vocabulary import MAX_RATING, SEVERITIES, Severity
from technoir_tui.rules.seat import seats
from technoir_tui.text import listed


def targets(desk: Desk, _: Values) -> list[Choice]:
    """Foes in the fight first, and the seat's own PC last."""
    campaign, pc = desk.campaign, seated(desk)
    people = [who for who in campaign.characters.values() if who.known and not who.retired]
    friends = {who.id for who in outcomes.friends_among(campaign, pc, people)}
    fighters = {each.id for fight in campaign.fights for each in fight.fighters}

    def place(who: Character) -> tuple[bool, ...]:
        return who is pc, who.id not in fighters, bool(who.down), who.id in friends

    return [
        Choice(who.name, who, who.down, who.group, reach=_reach(who, fighters))
        for who in sorted(people, key=place)
    ]


def _reach(who: Character, fighters: set[str]) -> Reach:
    if who.gone or who.away:
        return Reach.UNFIT
    return Reach.FARTHER if fighters and who.id not in fighters else Reach.IN_PLAY


def _stance(values: Values) -> Stance:
    keys = [who.id for who in values["targets"]]
    return Stance(helped=keys) if values["helping"] else Stance(opposed=keys)


def _in_a_seats_words(sources: list[Source]) -> list[Choice]:
    """The GM's way to use a relationship, `for=`, is not a seat's."""
    return source_choices(
        replace(each, objection=f"{each.name} gives a die only in `helping` them.")
        if each.is_bond and each.objection
        else each
        for each in sources
    )


def sources(desk: Desk, values: Values) -> list[Choice]:
    return _in_a_seats_words(pools.sources(desk.campaign, seated(desk), _stance(values)))


def attempt_of(desk: Desk, values: Values) -> Attempt:
    return Attempt(
        actor=seated(desk),
        verb=values["verb"],
        targets=values["targets"],
        stance=_stance(values),
        push=push_of(values["push"]),
        via=values["via"],
        helping=bool(values["helping"]),
    )


def odds_by_rating(campaign: Campaign, attempt: Attempt, pool: Pool) -> tuple[Odds, ...]:
    ratings = range(1, MAX_RATING + 1)
    return tuple(attempt.odds_at(campaign, rating, pool) for rating in ratings)


def skipped_by(campaign: Campaign, pc: Character) -> tuple[str, ...]:
    """Those who lose this round's turn if a PC who has had theirs rolls again."""
    fight = campaign.contention_of(pc.id)
    if not (fight and pc.id in fight.turns.acted):
        return ()
    return tuple(campaign.characters[each.id].name for each in contention.waiting(campaign, fight))


def _restorations(campaign: Campaign, pc: Character, targets: list[Character]) -> list[str]:
    """Whoever treats a hurt friend most likely means to heal them, which an action never does."""
    said = []
    for who in outcomes.friends_among(campaign, pc, targets):
        for ailment in restoration.ailments(campaign, who)[:1]:
            name = restoration.ailment_name(ailment)
            odds = percent(Treatment(pc, who, ailment).chance_to_heal(campaign))
            line = f"restore {quote(who.name)} {quote(name)}"
            said.append(f"This leaves {name}. To mend it, at {odds}: {line}")
    return said


def _preview_act(desk: Desk, values: Values) -> list[str]:
    campaign, pc = desk.campaign, seated(desk)
    if obstacle := seats.obstacle_to_rolling(campaign, pc):
        return [obstacle]
    if not values["verb"]:
        return []
    attempt = attempt_of(desk, values)
    pool = attempt.pool(campaign)
    chances = enumerate(odds_by_rating(campaign, attempt, pool), 1)
    beats = "  ".join(f"{rating}:{percent(odds.success)}" for rating, odds in chances)
    said = [f"{rolls.pool_words(pool)} beats {beats}"]
    if hindrances := attempt.hindrances(campaign):
        said.append(f"Hurt dice for {listed(each.label for each in hindrances)}")
    if attempt.verb == "treat":
        said = _restorations(campaign, pc, attempt.targets) + said
    if attempt.push.count + attempt.crowd_dice > pc.push.total:
        said.insert(0, f"You have {dice(pc.push.total)}")
    if skipped := skipped_by(campaign, pc):
        said.insert(0, f"You have had your turn: this ends the round, and skips {listed(skipped)}")
    return said


def _severities(desk: Desk, _: Values) -> list[Choice]:
    within_reach = seats.severities(desk.campaign, seated(desk))
    return [
        Choice(each, each, reach=Reach.IN_PLAY if each in within_reach else Reach.UNFIT)
        for each in SEVERITIES
    ]


@command(
    "act",
    arg("verb", arguments.VERB),
    arg("targets", ArgumentType("target", targets), "Target", many=True, meta="TARGET"),
    push_param(sources),
    option("via", ArgumentType("source", sources, alike=True, late=True), "Crowd, via"),
    flag("helping"),
    replace(arguments.DICE, rule="realdice"),
    arguments.SEVERITY,
    text("text", "Suggest", arguments.SHORT),
    example="act shoot repo1 +watchful sticky: bleeding",
    aliases=("a",),
    preview=_preview_act,
)
def act(desk: Desk, **values: Any) -> None:
    """Roll. A success waits, and your words are a suggestion that only the GM makes true. Several
    targets need `via=`, and `dice=` is for a table that rolls real dice."""
    wish = Outcome(text=values["text"] or "", severity=values["severity"])
    seats.roll(desk, attempt_of(desk, values), values["dice"], wish)


def _preview_suggest(desk: Desk, _: Values) -> list[str]:
    if not seats.severities(desk.campaign, seated(desk)):
        return ["No success of yours is waiting"]
    return [rolls.purse(desk.campaign)]


@command(
    "suggest",
    replace(arguments.SEVERITY, kind=ArgumentType("severity", _severities)),
    text("text", "Adjective", arguments.SHORT, required=True),
    example="suggest sticky: bleeding",
    preview=_preview_suggest,
)
def suggest(desk: Desk, severity: Severity | None, text: str) -> None:
    """Suggest an outcome for your waiting success, having seen the roll."""
    seats.suggest(desk, seated(desk), Outcome(text=text, severity=severity))


def defences(desk: Desk, _: Values) -> list[Choice]:
    reaction = seats.require_reaction(desk.campaign, seated(desk))
    target = desk.campaign.characters[reaction.target]
    return _in_a_seats_words(actions.defence_sources(desk, target, Stance()))


def _preview_defence(desk: Desk, values: Values) -> list[str]:
    if not (reaction := seats.reaction_owed(desk.campaign, seated(desk))):
        return ["No action waits for your answer"]
    target = desk.campaign.characters[reaction.target]
    return rolls.before_defence(desk, target, None, push_of(values["push"]).count)


@command(
    "defend",
    push_param(defences),
    example="defend +tough +watchful",
    aliases=("d",),
    preview=_preview_defence,
)
def defend(desk: Desk, push: list[Source | int]) -> None:
    """Raise your rating against the action that waits on you, by 1 for each charged die."""
    seats.defend(desk, seated(desk), push_of(push))


@command("accept", example="accept")
def accept(desk: Desk) -> None:
    """Let the action that waits on you land. The GM then says what it does."""
    seats.accept(desk, seated(desk))


@command("pass", example="pass", aliases=("p",))
def pass_(desk: Desk) -> None:
    """Give up your turn."""
    seats.pass_turn(desk, seated(desk))
