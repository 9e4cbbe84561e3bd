"""Writing adjectives by the GM's word."""

from dataclasses import replace
from typing import Literal

from technoir_tui.commands.language import arguments, hints
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Values,
    arg,
    command,
    flag,
    option,
    text,
)
from technoir_tui.rules.model.character import Adjective, AdjectiveEdit, Character, Object
from technoir_tui.rules.model.vocabulary import Severity
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import adjectives

TOWARD = option("toward", arguments.BELOVED, many=True, meta="WHO", rare=True)
SECRET = flag("secret", rare=True)


def _objects(_: Desk, values: Values) -> list[Choice]:
    return arguments.object_choices(thing for who in values["who"] for thing in who.objects)


def _preview_adj(desk: Desk, values: Values) -> list[str]:
    return hints.held_already(values["who"], values["text"]) + hints.about_adjective(desk, values)


@command(
    "adj",
    arg("who", arguments.CHARACTER, many=True),
    arguments.SEVERITY,
    flag("positive"),
    flag("injury"),
    SECRET,
    TOWARD,
    option("on", ArgumentType("object", _objects), rare=True),
    text("text", "Adjective", arguments.SHORT, required=True),
    example="adj bao sticky injury: burned (hand)",
    preview=_preview_adj,
)
def adj(
    desk: Desk,
    who: list[Character],
    severity: Severity | None,
    positive: bool | None,
    injury: bool | None,
    secret: bool | None,
    toward: list[Thing],
    on: Object | None,
    text: str,
) -> None:
    """Write an adjective, moving no dice. It is fleeting and negative unless you say otherwise;
    `toward=`, or a whole name in brackets, makes it a relationship."""
    refs = [thing.ref for thing in toward]
    said = AdjectiveEdit(text, severity, positive, injury, secret, refs, on.id if on else None)
    for each in who:
        adjectives.write(desk, each, said)


@command(
    "edit adj",
    arg("who", arguments.SHEET),
    arg("adjective", arguments.adjectives_of("who"), meta="ADJ"),
    arguments.SEVERITY,
    flag("positive"),
    flag("injury"),
    SECRET,
    TOWARD,
    option("on", replace(arguments.objects_of("who"), literal={"-": False}.get), rare=True),
    text("text", "New text", arguments.SHORT),
    example="edit adj ines ribs locked injury=no: crushed ribs",
    preview=hints.about_adjective,
)
def edit_adj(
    desk: Desk,
    who: Character,
    adjective: Adjective,
    severity: Severity | None,
    positive: bool | None,
    injury: bool | None,
    secret: bool | None,
    toward: list[Thing],
    on: Object | Literal[False] | None,
    text: str | None,
) -> None:
    """Change an adjective, moving no dice. `injury=no` and the like take a flag off, and `on=-`
    takes the adjective off its object."""
    refs = [thing.ref for thing in toward]
    said = AdjectiveEdit(text or "", severity, positive, injury, secret, refs)
    if on is not None:
        said = replace(said, on=on.id if on else "")
    adjectives.edit(desk, who, adjective, said)


def _held(_: Desk, values: Values) -> list[Choice]:
    """What several hold alike is one choice."""
    held = [each for who in values["who"] for each in who.adjectives]
    alike = {each.label: each for each in held}
    return arguments.adjective_choices(alike.values() if len(values["who"]) > 1 else held)


@command(
    "remove adj",
    arg("who", arguments.SHEET, many=True),
    arg("adjective", ArgumentType("adjective", _held), meta="ADJ"),
    example="remove adj ines ribs",
)
def remove_adj(desk: Desk, who: list[Character], adjective: Adjective) -> None:
    """Rub an adjective out, with no roll. A group's name means the members who hold it."""
    adjectives.rub_out(desk, who, adjective)
