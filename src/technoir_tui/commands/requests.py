"""The GM's answer to what a seat has asked for."""

from technoir_tui.commands.language import arguments, assistance, mentions, resolver
from technoir_tui.commands.language.composer import compose
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.registry import (
    COMMANDS,
    Shape,
    Typed,
    Values,
    arg,
    command,
    text,
)
from technoir_tui.dice import Faces
from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.campaign import Request
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.fact import Party
from technoir_tui.rules.seat import requests

ASKER = arg("pc", arguments.PC, "PC", required=False)


def ready_line(desk: Desk, request: Request) -> str:
    """The GM's own line that does what is asked."""
    return compose(COMMANDS[request.command], _words(desk, request))


def _words(desk: Desk, request: Request) -> Typed:
    choices = resolver.choices_for(desk, arguments.PLOTTABLE, {})
    labels = {each.value.id: each.label for each in choices}

    def named(ref: Party | None) -> list[str]:
        return [labels.get(ref.id, ref.name)] if ref else []

    asked = requests.for_the_gm(desk, request)
    given = (named(desk.campaign.characters[request.pc].ref), named(asked.who), [request.what])
    # Each of these commands names the PC, then any other person, then any thing.
    places = [each.key for each in COMMANDS[request.command].of_shape(Shape.ARG)]
    words = dict(zip(places, (each for each in given if any(each)), strict=False))
    return words | request.details | {"about": named(asked.subject)}


def _meant(desk: Desk, pc: Character | None) -> Request:
    """Played again, the line must not fall to another PC's request because its own was struck."""
    if not pc and (earlier := desk.recall("pc")):
        if earlier not in desk.campaign.characters:
            raise MalformedError("It answered a PC who would not be there.")
        pc = desk.campaign.characters[earlier]
    request = requests.pick(desk.campaign, pc)
    desk.keep("pc", request.pc)
    return request


def _preview_grant(desk: Desk, values: Values) -> list[str]:
    if not requests.waiting(desk.campaign):
        return ["No request waits"]
    request = requests.pick(desk.campaign, values["pc"])
    asked = COMMANDS[request.command]
    its_values = resolver.resolve(desk, asked, _words(desk, request), unfinished=True)
    return [f"Runs {ready_line(desk, request)}", *assistance.facts(desk, asked, its_values)]


@command("grant", ASKER, arguments.DICE, example="grant", preview=_preview_grant)
def grant(desk: Desk, pc: Character | None, dice: list[Faces] | None) -> None:
    """Run a PC's request, or the oldest."""
    request = _meant(desk, pc)
    asked = COMMANDS[request.command]
    values = resolver.resolve(desk, asked, _words(desk, request))
    if dice and "dice" not in values:
        raise MalformedError("That request rolls no dice.")
    asked.run(desk, **values | ({"dice": dice} if dice else {}))


@command("decline", ASKER, text("text", "Why", meta="WHY"), example="decline: Not at this hour.")
def decline(desk: Desk, pc: Character | None, text: str) -> None:
    """Turn down a PC's request, or the oldest. Only that seat reads why."""
    requests.decline(desk, _meant(desk, pc), mentions.as_they_read(desk, text))
