"""Actions: the roll, the defence and the outcome."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from technoir_tui.commands.adjectives import SECRET
from technoir_tui.commands.language import arguments, hints, literals
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import (
    COMMANDS,
    ArgumentType,
    Command,
    Param,
    Shape,
    Values,
    after,
    arg,
    command,
    flag,
    option,
    text,
    word,
)
from technoir_tui.commands.language.tokens import Words
from technoir_tui.dice import MAX_DICE, parse_result
from technoir_tui.errors import MalformedError
from technoir_tui.reports.table import rolls
from technoir_tui.rules.conflict import actions, outcomes, pools
from technoir_tui.rules.conflict.attempts import Attempt
from technoir_tui.rules.conflict.pools import Push, Source, Stance
from technoir_tui.rules.facts.rolls import Obstacle
from technoir_tui.rules.model.campaign import Outcome
from technoir_tui.rules.model.character import Character, Object
from technoir_tui.rules.model.vocabulary import Verb
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import relationships, roster


def source_choices(sources: Iterable[Source]) -> list[Choice]:
    return [
        Choice(
            each.name,
            each,
            detail=each.tag_of.name if each.tag_of else "",
            reach=Reach.UNFIT if each.objection else Reach.IN_PLAY,
        )
        for each in sources
    ]


def _unnamed(said: str) -> int | None:
    if not (said.isascii() and said.isdecimal()):
        return None
    if len(said) > 2 or int(said) > MAX_DICE:
        raise MalformedError(f"A roll takes {MAX_DICE} dice of a colour at most.")
    return int(said)


def push_param(choices: Callable[[Desk, Values], list[Choice]]) -> Param:
    kind = ArgumentType("source", choices, _unnamed, alike=True, late=True)
    return Param(Shape.PLUS, "push", kind)


def push_of(asked: list[Source | int]) -> Push:
    return Push(
        [each for each in asked if isinstance(each, Source)],
        sum(each for each in asked if isinstance(each, int)),
    )


def _ids(things: Iterable[Character | Thing]) -> list[str]:
    return [each.id for each in things]


def stance_of(values: Values) -> Stance:
    targets, helped = _ids(values["targets"]), _ids(values["for_"])
    if _helps(values):
        return Stance(helped + targets, (), values["flip"])
    return Stance(helped, targets, values["flip"])


def _helps(values: Values) -> bool:
    return bool(values["helping"] or values["positive"])


def _sources(desk: Desk, values: Values) -> list[Choice]:
    who = values["who"]
    return source_choices(pools.sources(desk.campaign, who, stance_of(values)) if who else ())


def _hindrances(desk: Desk, values: Values) -> list[Choice]:
    """Those on objects that the action does not use give no die, and so are not offered."""
    if not (values["who"] and values["verb"]):
        return _all_hindrances(desk, values)
    counted = replace(attempt_of(values), ignored=[], put_in=[]).hindrances(desk.campaign)
    choices = _all_hindrances(desk, values)
    for choice in choices:
        if not any(choice.value is each for each in counted):
            choice.reach = Reach.UNFIT
    return choices


def _all_hindrances(desk: Desk, values: Values) -> list[Choice]:
    who = values["who"]
    found = pools.hindrances(desk.campaign, who, stance_of(values)) if who else []
    return arguments.adjective_choices(found)


def _to_put_in(desk: Desk, values: Values) -> list[Choice]:
    return [each for each in _all_hindrances(desk, values) if each.value.on or each.value.secret]


def _relationships(_: Desk, values: Values) -> list[Choice]:
    held = values["who"].adjectives if values["who"] else ()
    return arguments.adjective_choices(each for each in held if each.toward)


def _affected(desk: Desk, values: Values) -> list[Character]:
    """The targets of the line being typed, or else of the action that waits."""
    if "targets" in values:
        return list(values["targets"])
    return values["to"] or actions.targets_of(desk.campaign)


def _their_objects(desk: Desk, values: Values) -> list[Choice]:
    things = {
        thing.id: thing
        for who in _affected(desk, values)
        for thing in who.objects + desk.campaign.vehicles_of(who)
    }
    return arguments.object_choices(things.values())


def _their_adjectives(desk: Desk, values: Values) -> list[Choice]:
    held = {each.label: each for who in _affected(desk, values) for each in who.adjectives}
    return [
        Choice(
            label,
            label,
            each.severity,
            reach=Reach.UNFIT if each.lasting and each.negative else Reach.IN_PLAY,
        )
        for label, each in held.items()
    ]


def _their_tags(desk: Desk, values: Values) -> list[Choice]:
    thing = _damaged_object(desk, values) if values["damage"] else None
    tags = (tag for tag in (thing.tags if thing else ()) if tag.state != "destroyed")
    return [Choice(name, name) for name in dict.fromkeys(tag.name for tag in tags)]


def _damaged_object(desk: Desk, values: Values) -> Object | None:
    vehicles = {
        thing.id: thing
        for who in _affected(desk, values)
        for thing in desk.campaign.vehicles_of(who)
    }
    return values["on"] or (next(iter(vehicles.values())) if len(vehicles) == 1 else None)


THEIR_ADJECTIVE = ArgumentType("adjective", _their_adjectives)
DAMAGE = arguments.one_of("damage", ("disable", "destroy"))
RESULT = ArgumentType("result", literal=parse_result, free=True, whole=True)
OUTCOME = (
    arguments.SEVERITY,
    word("damage", DAMAGE, pattern="disable|destroy", meta="disable|destroy", rule="mechnoir"),
    flag("absorb", "On armor", rule="mechnoir"),
    flag("positive"),
    flag("injury"),
    SECRET,
    option("on", ArgumentType("object", _their_objects), rare=True),
    option("replace", THEIR_ADJECTIVE, meta="ADJ", rare=True),
    after("clear", "clear", THEIR_ADJECTIVE, "Or clear", meta="ADJ", rare=True),
)
OUTCOME_TEXT = text("text", "Adjective", replace(arguments.SHORT, choices=_their_tags))
TOWARD = option("toward", arguments.BELOVED, many=True, meta="WHO", rule="relationships", rare=True)


def outcome_of(desk: Desk, values: Values) -> Outcome:
    said, thing = values["text"] or "", values["on"]
    if values["damage"]:
        thing = _damaged_object(desk, values)
        if said and thing:
            said = desk.find(said, _their_tags(desk, values), f"tag of {thing.name}").name
    return Outcome(
        text=said,
        severity=values["severity"],
        damage=values["damage"],
        positive=values["positive"],
        injury=values["injury"],
        secret=values["secret"],
        absorb=values["absorb"],
        on=thing.id if thing else "",
        clear=values["clear"] or "",
        replace=values["replace"] or "",
    )


def _answer(said: str) -> tuple[Verb, int | None]:
    return literals.rating(said) if "=" in said else (literals.verb(said), None)


def attempt_of(values: Values) -> Attempt:
    answer, rated = values["answer"] or (None, None)
    return Attempt(
        actor=values["who"],
        verb=values["verb"],
        targets=values["targets"],
        stance=stance_of(values),
        answer=answer,
        rated=rated,
        push=push_of(values["push"]),
        via=values["via"],
        toward=values["toward"],
        ignored=values["ignore"],
        put_in=values["hurt"],
        called=values["result"],
        helping=_helps(values),
        unopposed=bool(values["unopposed"]),
    )


def _preview_act(desk: Desk, values: Values) -> list[str]:
    if not (values["who"] and values["verb"]):
        return []
    attempt = attempt_of(values)
    said = hints.held_already(attempt.targets, values["text"])
    said += rolls.before_action(desk, attempt, values["dice"])
    if attempt.actor.away:
        said.append(f"{attempt.actor.name} is marked away")
    if values["text"] or values["severity"]:
        outcome = outcome_of(desk, values)
        said += _about_friends(
            desk, attempt.actor, attempt.targets, outcome, values, attempt.helping
        )
    said += hints.pointing(desk, attempt.targets, attempt.toward, values["text"] or "")
    return said


def _about_friends(
    desk: Desk,
    actor: Character,
    targets: list[Character],
    outcome: Outcome,
    values: Values,
    helping: bool,
) -> list[str]:
    friends = outcomes.friends_among(desk.campaign, actor, targets)
    pointed = values["toward"] or relationships.in_brackets(desk, targets, outcome.text)[1]
    if friends and outcomes.is_negative_unasked(outcome, helping=helping, pointed=bool(pointed)):
        return [f"It will be negative on {roster.names(friends)}; to help, add positive"]
    return []


def _against_a_thing(values: Values) -> Attempt:
    thing = Obstacle(" ".join(values["thing"]), values["rating"] or 1)
    return replace(attempt_of(_as_an_action(values)), obstacle=thing)


def _as_an_action(values: Values) -> Values:
    blank: Values = {each.key: [] if each.listed else None for each in COMMANDS["act"].params}
    return blank | values


def _act_on_a_thing(desk: Desk, **values: Any) -> None:
    """A ruling: roll against something with no sheet. The outcome is only logged."""
    outcome = Outcome(text=values["text"] or "", secret=values["secret"])
    outcomes.act_and_apply(desk, _against_a_thing(values), values["dice"], outcome)


def _preview_on_a_thing(desk: Desk, values: Values) -> list[str]:
    if not (values["who"] and values["verb"]):
        return []
    return rolls.before_action(desk, _against_a_thing(values), values["dice"])


ON_A_THING = Command(
    "act",
    (
        arg("who", arguments.ACTOR),
        arg("verb", arguments.VERB),
        arg("thing", arguments.SHORT, spread=True),
        after("vs", "rating", arguments.number(1, 6), meta="N", required=True),
        push_param(lambda desk, values: _sources(desk, _as_an_action(values))),
        option(
            "ignore",
            ArgumentType(
                "adjective",
                lambda desk, values: _hindrances(desk, _as_an_action(values)),
                late=True,
            ),
            many=True,
        ),
        arguments.DICE,
        option("result", RESULT, meta="N"),
        arguments.SEVERITY,
        SECRET,
        text("text", kind=arguments.SHOWN_WORDS, meta="OUTCOME"),
    ),
    _act_on_a_thing,
    example="! act ines hack vault vs 3: It swings open.",
    preview=_preview_on_a_thing,
)


def _if_against_a_number(words: Words) -> Command | None:
    pairs = pairwise(token.word for token in words.tokens)
    return ON_A_THING if any(one == "vs" and two.isdecimal() for one, two in pairs) else None


@command(
    "act",
    arg("who", arguments.ACTOR),
    arg("verb", arguments.VERB),
    arg("targets", arguments.CHARACTER, "Target", many=True, meta="TARGET"),
    push_param(_sources),
    option(
        "ignore", ArgumentType("adjective", _hindrances, late=True), "Hurt", many=True, meta="ADJ"
    ),
    option(
        "hurt",
        ArgumentType("adjective", _to_put_in, late=True),
        "Also hurt",
        many=True,
        meta="ADJ",
        rare=True,
    ),
    after(
        "vs",
        "answer",
        ArgumentType("verb", arguments.VERB.choices, _answer, whole=True),
        "Against",
        meta="VERB[=N]",
        rare=True,
    ),
    option("via", ArgumentType("source", _sources, alike=True, late=True), "Crowd, via"),
    flag("helping", rare=True),
    flag("unopposed", rare=True),
    TOWARD,
    option("for_", arguments.BELOVED, "For", many=True, meta="WHO", rare=True),
    option(
        "flip",
        ArgumentType("relationship", _relationships),
        many=True,
        meta="ADJ",
        rule="relationships",
        rare=True,
    ),
    arguments.DICE,
    option("result", RESULT, "Or result", meta="N", rare=True),
    *OUTCOME,
    OUTCOME_TEXT,
    example="act bao shoot repo1 +watchful 521/6",
    aliases=("a",),
    preview=_preview_act,
    other_form=_if_against_a_number,
)
def act(desk: Desk, **values: Any) -> None:
    """Roll an action. A failure ends there. A success waits for `defend` and `apply`, unless the
    line ends with its outcome, written as for `apply`. A group acts with its first member who is
    up. `result=` takes a result that a player calls out, in place of faces. `hurt=` adds a hurt die
    for an adjective on an unused object, `for=` names whom the action is done for, and `flip=`
    turns a relationship's effect round. `! act WHO VERB THING vs N` rolls against something with
    no sheet, and only logs the outcome."""
    outcomes.act_and_apply(desk, attempt_of(values), values["dice"], outcome_of(desk, values))


TARGET = arguments.people("target", lambda desk, _: actions.targets_of(desk.campaign))


def defender(desk: Desk, values: Values) -> Character:
    return desk.campaign.characters[actions.reaction_of(desk.campaign, values["who"]).target]


def _defences(desk: Desk, values: Values) -> list[Choice]:
    stance = Stance(helped=_ids(values["for_"]))
    return source_choices(
        actions.defence_sources(desk, defender(desk, values), stance, values["by"])
    )


def _preview_defence(desk: Desk, values: Values) -> list[str]:
    raised = push_of(values["push"]).count
    return rolls.before_defence(
        desk, defender(desk, values), values["answer"], raised, values["by"]
    )


@command(
    "defend",
    arg("who", TARGET, required=False),
    option("by", arguments.CHARACTER, "Helper", meta="HELPER", rare=True),
    push_param(_defences),
    after("vs", "answer", arguments.VERB, "With verb", rare=True),
    option("for_", arguments.BELOVED, "For", many=True, meta="WHO", rare=True),
    example="defend +quick +calm",
    aliases=("d",),
    preview=_preview_defence,
)
def defend(desk: Desk, **values: Any) -> None:
    """Raise a target's rating against the waiting action, by 1 for each charged die. With
    `by=`, a helper's rating and dice stand in for the target's."""
    stance = Stance(helped=_ids(values["for_"]))
    who, push = defender(desk, values), push_of(values["push"])
    actions.defend(desk, who, values["answer"], push, stance, values["by"])


def _preview_apply(desk: Desk, values: Values) -> list[str]:
    action, targets = actions.waiting_action(desk.campaign), _affected(desk, values)
    actor = desk.campaign.characters[action.actor]
    outcome = outcomes.with_intent(action, outcome_of(desk, values | {"damage": None}))
    said = hints.held_already(targets, outcome.text)
    said.append(rolls.purse(desk.campaign, len(values["to"])))
    if outcome.text and not (action.toward or values["damage"]):
        said += _about_friends(desk, actor, targets, outcome, values, action.helping)
        said += hints.pointing(desk, targets, values["toward"], outcome.text)
    return said


@command(
    "apply",
    option("to", TARGET, many=True, meta="WHO"),
    *OUTCOME,
    TOWARD,
    OUTCOME_TEXT,
    example="apply sticky: cracked jaw",
    aliases=("ap",),
    preview=_preview_apply,
)
def apply(desk: Desk, **values: Any) -> None:
    """Finish the waiting action, for all its targets or some. Lasting harm by Fight or Shoot is
    an injury unless `injury=no`."""
    intent = actions.waiting_action(desk.campaign).intent
    if intent and values["text"] and not (values["severity"] or values["damage"]):
        values["damage"] = intent.damage  # so that the text is found among the tags
    outcomes.apply(desk, outcome_of(desk, values), values["to"], values["toward"])


@command("cancel", example="cancel")
def cancel(desk: Desk) -> None:
    """Finish the waiting action with no adjective."""
    actions.close(desk)
