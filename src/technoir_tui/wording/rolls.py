"""Sentences for rolls, and for the action that waits."""

from technoir_tui.rules.conflict.outcomes import ways_to_pay
from technoir_tui.rules.facts.rolls import (
    Accepted,
    Acted,
    ActionClosed,
    ActionWaits,
    CannotPay,
    Defended,
    HurtDiceLeftOut,
    LethalOwed,
    LethalRolled,
    LethalWaived,
    MovedOn,
    NegativeOnFriend,
    PlainRoll,
    Primed,
    Prognosis,
    RatingKept,
    Suggested,
    TableRolled,
    Trained,
    Treated,
    Verdict,
)
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.model.fact import Person, mob
from technoir_tui.rules.people.roster import names
from technoir_tui.text import counted, listed
from technoir_tui.wording.catalogue import words

_DOES = {
    "coax": "coaxes",
    "move": "moves on",
    "operate": "operates against",
    "prowl": "prowls past",
}
_WAITS = {
    "unnamed": "It waits: the adjective is still to be named.",
    "defence": "It waits: {who} has dice to defend with.",
    "armor": "It waits: {who} may put it on armor, with “apply absorb”.",
    "refused": "It waits: {words}",
    "helpless": "{who} cannot stop it. It lands when you apply it or move on, as {words}.",
    "resumed": "{who}'s action was set aside, and waits again.",
}
_MOVING_ON = {
    "applied": "Play moves on, so the outcome typed for {whom} is applied.",
    "lost": "Play moves on, and {whom} is spared {words}, which could not be applied.",
    "spared": "{whom} is spared {words}.",
}


def does(verb: str, *, helping: bool) -> str:
    return f"uses {verb.title()} to help" if helping else _DOES.get(verb, f"{verb}s")


@words(Acted)
def _acted(fact: Acted) -> str:
    faces = f" [{fact.roll}]" if fact.roll else ""
    doing = f"{fact.actor.name} {does(fact.verb, helping=fact.helping)}"
    if thing := fact.obstacle:
        against = f" vs {thing.rating}" if thing.rating else ""
        verdict = "succeeds" if thing.beaten else "fails"
        outcome = f" The outcome: {thing.outcome}" if thing.outcome else ""
        return f"{doing} {thing.name}: {fact.result:g}{against} {verdict}{faces}.{outcome}"
    if not fact.verdicts:
        return f"{fact.actor.name} rolls {fact.verb.title()}: {fact.result:g}{faces}."
    deed = f"{doing} {mob([each.target for each in fact.verdicts])}"
    if fact.unopposed:
        return f"{deed}, unopposed."
    if fact.result is None:
        return f"{deed}: {_verdicts(fact)}."
    return f"{deed}: {fact.result:g} {_verdicts(fact)}{faces}."


def _verdicts(fact: Acted) -> str:
    """Each is said once, for all who share it."""
    sharing: dict[str, list[Person]] = {}
    for each in fact.verdicts:
        sharing.setdefault(_verdict(fact, each), []).append(each.target)
    if len(sharing) == 1:
        return next(iter(sharing))
    return "; ".join(f"{said} on {mob(people)}" for said, people in sharing.items())


def _verdict(fact: Acted, verdict: Verdict) -> str:
    said = "succeeds" if verdict.beaten else "fails"
    against = f"{verdict.answer.title()} {verdict.rating}" if verdict.answer else ""
    if fact.result is None:
        return f"it {said} against {against}" if against else f"it {said}"
    return f"vs {against} {said}" if against else said


@words(Defended)
def _defended(fact: Defended) -> str:
    verdict = fact.verdict
    parts = [f"{fact.defender.name} defends"]
    if fact.helper:
        parts.append(verdict.target.name)
    if verdict.answer:
        parts.append(f"with {verdict.answer.title()} {verdict.rating}")
    if fact.roll:
        parts.append(f"against {fact.roll.result:g}")
    outcome = "but it still succeeds" if verdict.beaten else "and stops it"
    return f"{' '.join(parts)}, {outcome}."


@words(Treated)
def _treated(fact: Treated) -> str:
    whom = "themself" if fact.healer is fact.patient else fact.patient.name
    fitted = f", fitting {fact.replacement}" if fact.replacement else ""
    attempt = f"{fact.healer.name} works on {whom} ({fact.ailment_name})"
    attempt += f" with {fact.verb.title()}{fitted}"
    verdict = "succeeds" if fact.success else "fails"
    if not fact.roll:
        return f"{attempt}: {verdict}."
    return f"{attempt}: {fact.roll.result:g} {verdict}, needing {fact.needed} [{fact.roll}]."


@words(Prognosis)
def _prognosis(fact: Prognosis) -> str:
    if fact.how == "gone":
        return f"{fact.patient.name} is gone."
    return f"{fact.patient.name}'s {fact.ailment.label} no longer counts toward death."


@words(Primed)
def _primed(fact: Primed) -> str:
    return f"{fact.pc.name}'s {fact.verb.title()} is primed."


@words(Trained)
def _trained(fact: Trained) -> str:
    verb = f"{fact.who.name}'s {fact.verb.title()}"
    if fact.rose:
        return f"{verb} rises to {fact.rating}."
    return f"{verb} stays at {fact.rating}, still primed."


@words(LethalOwed)
def _lethal_owed(fact: LethalOwed) -> str:
    return f"{fact.who.name} owes a lethal roll of {dice(fact.dice)}."


@words(LethalWaived)
def _lethal_waived(fact: LethalWaived) -> str:
    return f"{fact.who.name} is let off the lethal roll."


@words(LethalRolled)
def _lethal_rolled(fact: LethalRolled) -> str:
    parts = []
    if fact.faces:
        parts.append(f"{fact.who.name}'s lethal roll shows {' '.join(map(str, fact.faces))}.")
    if fact.survives:
        parts.append(f"{fact.who.name} pulls through.")
    return " ".join(parts)


@words(PlainRoll)
def _plain_roll(fact: PlainRoll) -> str:
    rolled = f"{_asked(fact.question)}The GM rolls {' '.join(map(str, fact.faces))}"
    return f"{rolled}: {sum(fact.faces)} in all." if len(fact.faces) > 1 else f"{rolled}."


@words(TableRolled)
def _table_rolled(fact: TableRolled) -> str:
    faces = "".join(map(str, fact.faces))
    return f"{_asked(fact.question)}{fact.answer} ({fact.table}, {faces})"


def _asked(question: str) -> str:
    if not question:
        return ""
    return f"{question} " if question[-1] in "?.!:…" else f"{question}? "


@words(HurtDiceLeftOut)
def _hurt_dice_left_out(fact: HurtDiceLeftOut) -> str:
    if fact.why == "unknown":
        return f"No hurt die for {listed(fact.among)}, which {fact.actor.name} does not know of."
    labels = listed(fact.among, "and" if fact.count == len(fact.among) else "or")
    return f"{counted(fact.count, 'hurt die', 'hurt dice')} left out ({labels}): no face was typed."


@words(RatingKept)
def _rating_kept(fact: RatingKept) -> str:
    return f"{fact.verb.title()} {fact.rating} stays on the sheet of {mob(fact.people)}."


@words(NegativeOnFriend)
def _negative_on_friend(fact: NegativeOnFriend) -> str:
    return f"{fact.label} is negative on a friend, as the line did not say “positive”."


@words(ActionWaits)
def _waits(fact: ActionWaits) -> str:
    return _WAITS[fact.why].format(who=names(fact.people), words=fact.words)


@words(CannotPay)
def _cannot_pay(fact: CannotPay) -> str:
    takes = f"{fact.severity} takes {dice(fact.price)}, with {fact.spendable} to spend"
    return f"It waits: {takes}. {ways_to_pay(fact)}"


@words(ActionClosed)
def _closed(fact: ActionClosed) -> str:
    return f"{fact.actor.name}'s action ends with no adjective on {mob(fact.targets)}."


@words(MovedOn)
def _moved_on(fact: MovedOn) -> str:
    return _MOVING_ON[fact.how].format(whom=mob(fact.targets), words=fact.words)


@words(Suggested)
def _suggested(fact: Suggested) -> str:
    wish = f"{fact.severity}: {fact.words}" if fact.words else f"something {fact.severity}"
    short = f" The roll cannot pay for {fact.wanted}." if fact.wanted else ""
    return f"{fact.pc.name} suggests {wish}.{short}"


@words(Accepted)
def _accepted(fact: Accepted) -> str:
    return f"{fact.pc.name} accepts it."
