"""The GM's answer to what a seat has asked for."""

from technoir_tui.commands import healing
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
from technoir_tui.errors import ForbiddenError, MalformedError
from technoir_tui.rules.model.campaign import Request
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.fact import Party
from technoir_tui.rules.seat import requests

ASKER = arg("pc", arguments.PC, "PC", required=False)


def ready_line(desk: Desk, request: Request) -> str:
    """The GM's own line that does what is asked."""
    return compose(COMMANDS[request.command], _words(desk, request))


def _words(desk: Desk, request: Request) -> Typed:
    choices = arguments.PLOTTABLE.choices_for(desk, {})
    labels = {each.value.id: each.label for each in choices}

    def named(ref: Party | None) -> list[str]:
        return [labels.get(ref.id, ref.name)] if ref else []

    asked = requests.for_the_gm(desk, request)
    given = (
        named(desk.campaign.characters[request.pc].ref),
        named(asked.who),
        [_what(desk, request)],
    )
    # Each of these commands names the PC, then any other person, then any thing.
    places = [each.key for each in COMMANDS[request.command].of_shape(Shape.ARG)]
    words = dict(zip(places, (each for each in given if any(each)), strict=False))
    return words | request.details | {"about": named(asked.subject)}


def _what(desk: Desk, request: Request) -> str:
    """The GM may have other hurts of that name than the player has."""
    if request.command != "restore" or not request.who:
        return request.what
    patient = desk.campaign.characters.get(desk.same(request.who.id))
    choices = healing.LASTING_HARM.choices_for(desk, {"patient": patient})
    meant = requests.ailment_asked_for(desk, request)
    return next((each.label for each in choices if each.value == meant), request.what)


def _meant(desk: Desk, pc: Character | None) -> Request:
    """Played again, the line must not fall to another request because its own was struck."""
    earlier = desk.recall("pc")
    if earlier and not pc:
        if earlier not in desk.campaign.characters:
            raise MalformedError("It answered a PC who would not be there.")
        pc = desk.campaign.characters[earlier]
    request = requests.pick(desk.campaign, pc)
    asked = [request.command, request.who.id if request.who else "", request.what]
    if earlier == request.pc and desk.recall("asked") not in (None, asked):
        raise MalformedError("It answered another request than the one that would wait.")
    desk.keep("pc", request.pc)
    desk.keep("asked", asked)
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
    asked, words = COMMANDS[request.command], _words(desk, request)
    values = resolver.resolve(desk, asked, words)
    if dice and "dice" not in values:
        raise MalformedError("That request rolls no dice.")
    try:
        asked.run(desk, **values | ({"dice": dice} if dice else {}))
    except ForbiddenError as error:
        line = compose(asked, words)
        raise ForbiddenError(f"{error.reason} The request's own line is `{line}`.") from None


@command("decline", ASKER, text("text", "Why", meta="WHY"), example="decline: Not at this hour.")
def decline(desk: Desk, pc: Character | None, text: str) -> None:
    """Turn down a PC's request, or the oldest. Only that seat reads why."""
    requests.decline(desk, _meant(desk, pc), mentions.as_they_read(desk, text))
