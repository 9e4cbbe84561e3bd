"""Words for several people: `pcs`, a threat's name, and a group where one of it must act.

They are tried only when a word names no one person, so they never take a name's place.
"""

from technoir_tui.commands.language import names
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.tokens import quote
from technoir_tui.errors import AmbiguousError, MalformedError
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.people import whereabouts

PCS = "pcs"


def members(desk: Desk, text: str, choices: list[Choice], many: bool) -> list[Choice]:
    """Those of the crowd who are among the choices. Empty if the word is for no crowd."""
    if not (people := _crowd(desk, text)):
        return []
    offered = {each.value.id: each for each in choices}
    found = [offered[who.id] for who in people if who.id in offered]
    if len(found) > 1 and not many:
        raise AmbiguousError(f"{text} is {names.some_of(found, 'and')}. Name one of them.")
    return found


def first_up(desk: Desk, text: str, choices: list[Choice], _many: bool) -> list[Choice]:
    """Whose turn it is, of a group or a crowd."""
    try:
        found = names.find(text, choices, "character", many=True)
    except MalformedError:
        found = members(desk, text, choices, many=True)
    if not found:
        return []
    people = [desk.campaign.characters[each.value.id] for each in found]
    actor = whereabouts.first_up(desk.campaign, people)
    return [each for each in found if each.value.id == actor.id]


def _crowd(desk: Desk, text: str) -> list[Character]:
    if text.casefold() == PCS:
        if not desk.campaign.pcs_tonight:
            raise MalformedError("No PC is present. Make one with `pc`, or see `away`.")
        return desk.campaign.pcs_tonight
    threats = [Choice(each.name, each) for each in desk.things() if each.kind == "threat"]
    if not names.fitting(text, threats):
        return []
    threat = names.find(text, threats, "threat")[0].value
    if not (people := whereabouts.members_of(desk, threat.id)):
        raise MalformedError(
            f"Nobody of {threat.name} is in play. Bring them in with `enter {quote(text)}`."
        )
    return people
