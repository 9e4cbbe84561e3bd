"""Lethal rolls, restoration, training and repair."""

from typing import Any

from technoir_tui.commands.action import push_of, push_param, source_choices
from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, command, flag, option
from technoir_tui.dice import Faces
from technoir_tui.reports.table import rolls
from technoir_tui.rules.conflict import lethal as lethal_rolls
from technoir_tui.rules.conflict import pools, restoration
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.conflict.optional.mechnoir import BrokenTag
from technoir_tui.rules.conflict.restoration import Ailment, Treatment
from technoir_tui.rules.goods import gear
from technoir_tui.rules.goods.economy import dice
from technoir_tui.rules.model.character import Character, Object, Tag
from technoir_tui.rules.model.vocabulary import VERBS


def _preview_lethal(desk: Desk, values: Values) -> list[str]:
    people = values["who"] or desk.campaign.owing_lethal
    return [
        f"{who.name} rolls {dice(len(who.injuries))}: one 6 is dying, two are dead."
        for who in people
    ]


@command(
    "lethal",
    arg(
        "who",
        arguments.people(
            "injured character",
            lambda desk, _: (each for each in desk.campaign.characters.values() if each.injuries),
        ),
        required=False,
        many=True,
    ),
    arguments.DICE,
    example="lethal ines dice=4",
    preview=_preview_lethal,
)
def lethal(desk: Desk, who: list[Character], dice: list[Faces] | None) -> None:
    """Make the lethal rolls that are owed: everyone's, or those of the people named. An NPC rolls
    only if named."""
    lethal_rolls.roll_all(desk, who, dice)


@command("remove lethal", arg("who", arguments.PC, "PC"), example="remove lethal ines")
def remove_lethal(desk: Desk, who: Character) -> None:
    """Let a PC off a lethal roll that they owe, or will owe when the scene ends."""
    lethal_rolls.waive(desk, who)


def _ailments(desk: Desk, values: Values) -> list[Choice]:
    found = restoration.ailments(desk.campaign, values["patient"]) if values["patient"] else []
    return [Choice(restoration.ailment_name(each), each, _detail(each)) for each in found]


def _detail(ailment: Ailment) -> str:
    gravity = restoration.gravity(ailment)
    return f"{gravity}, on {ailment.thing.name}" if isinstance(ailment, BrokenTag) else gravity


def _replacements(desk: Desk, values: Values) -> list[Choice]:
    if not (patient := values["patient"]):
        return []
    owned, terms = (
        arguments.object_choices(patient.objects),
        gear.best_terms(desk.campaign, patient),
    )
    to_buy = [
        Choice(item.name, item, f"buy for {gear.price(item, terms)}", reach=Reach.FARTHER)
        for item in gear.catalogue(desk)
        if item.implant and not any(item.name == each.name for each in owned)
    ]
    return sorted(owned + to_buy, key=lambda each: not each.value.implant)


def _primed(_: Desk, values: Values) -> list[Choice]:
    primed = values["patient"].primed if values["patient"] else ()
    return [Choice(v, v, reach=Reach.IN_PLAY if v in primed else Reach.UNFIT) for v in VERBS]


def _sources(desk: Desk, values: Values) -> list[Choice]:
    if not (values["healer"] and values["patient"]):
        return []
    stance = restoration.stance_toward(values["patient"])
    return source_choices(pools.sources(desk.campaign, values["healer"], stance))


def _hindrances(_: Desk, values: Values) -> list[Choice]:
    if not (values["healer"] and values["patient"]):
        return []
    found = restoration.hindrances(values["healer"], values["patient"], [])
    return arguments.adjective_choices({id(each): each for each in found}.values())


def _secret(desk: Desk, values: Values) -> list[Choice]:
    return [each for each in _hindrances(desk, values) if each.value.secret]


LASTING_HARM = ArgumentType("lasting harm", _ailments)
AILMENT = arg("ailment", LASTING_HARM, "Adjective", meta="ADJ")
TRAIN = option("train", ArgumentType("verb", _primed))


def treatment_of(values: Values) -> Treatment:
    return Treatment(
        healer=values["healer"],
        patient=values["patient"],
        ailment=values["ailment"],
        named_verb=values["verb"],
        picked=values["train"],
        push=push_of(values["push"]),
        replacement=values["with_"],
        ignored=values["ignore"],
        put_in=values["hurt"],
        hard=bool(values["hard"]),
    )


def _preview_restore(desk: Desk, values: Values) -> list[str]:
    if not (values["healer"] and values["patient"] and values["ailment"]):
        return []
    return rolls.before_restoration(desk.campaign, treatment_of(values))


@command(
    "restore",
    arg("healer", arguments.CHARACTER),
    arg("patient", arguments.SHEET),
    AILMENT,
    option("with_", ArgumentType("object", _replacements), "Replacement"),
    option("verb", arguments.VERB),
    TRAIN,
    push_param(_sources),
    option(
        "ignore",
        ArgumentType("adjective", _hindrances),
        "Hurt",
        many=True,
        meta="ADJ",
        rare=True,
    ),
    option(
        "hurt", ArgumentType("adjective", _secret), "Also hurt", many=True, meta="ADJ", rare=True
    ),
    flag("hard", "Hard medicine", rule="medicine"),
    arguments.DICE,
    example="restore bao ines ribs +watchful",
    aliases=("r",),
    preview=_preview_restore,
)
def restore(desk: Desk, **values: Any) -> None:
    """Roll to remove a lasting adjective, and to train a primed verb. `with=` is the patient's
    own object, or an implant to buy now. Under MechNoir, it also repairs a disabled tag."""
    restoration.restore(desk, treatment_of(values), values["dice"])


def _destroyed(desk: Desk, values: Values) -> list[Choice]:
    broken = mechnoir.damaged(desk.campaign, values["who"]) if values["who"] else []
    return [
        Choice(tag.name, (thing, tag), thing.name)
        for thing, tag in broken
        if tag.state == "destroyed"
    ]


@command(
    "parts",
    arg("who", arguments.SHEET, "Owner"),
    arg("tag", ArgumentType("destroyed tag", _destroyed)),
    example="parts bao winch",
    rule="mechnoir",
)
def parts(desk: Desk, who: Character, tag: tuple[Object, Tag]) -> None:
    """Pay 1 Kred for parts, which turn a destroyed tag into a disabled one."""
    mechnoir.fit_parts(desk, who, *tag)
