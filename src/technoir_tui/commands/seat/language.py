"""How a seat's line is read and run.

It is first played on the seats' own campaign, and whatever refuses it there is the player's answer.
Then it is played on the true one, where no rule that turns on a secret may stop it.
"""

from dataclasses import replace
from typing import Any

from technoir_tui.commands.amending.memory import Memory
from technoir_tui.commands.language import parser, resolver
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.commands.language.registry import Command, Language, Typed, Values
from technoir_tui.commands.seat.desk import SeatDesk, seated, seen_state
from technoir_tui.errors import MalformedError, RuleError, StorageError, TechnoirError
from technoir_tui.reports import writings
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.conflict.pools import Source
from technoir_tui.rules.model.campaign import Settings
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.world import thing_of
from technoir_tui.rules.people import roster, staging
from technoir_tui.rules.seat import making, requests, seats, sight
from technoir_tui.wording.events import sentence


class UnseenRefusalError(RuleError):
    """The true campaign refuses a line that the seats' allows. Its reason is the GM's alone."""


def try_out(seen: Desk, command: Command, typed: Typed) -> Values:
    """Play a line on a seat's desk, and give what its words named there."""
    pc = seated(seen)
    if command.making:
        making.check(seen, pc)
    # The faces that the program rolled are in the logged line, whether or not `realdice` is on.
    values = resolver.resolve(seen, command, typed | {"dice": []})
    if faces := typed.get("dice"):
        values["dice"] = resolver.value_of(seen, command.param("dice"), faces, values)
    # The true play is the one to be remembered. This one needs only an amended line's faces.
    seen.memory = Memory(faces=list(seen.memory.faces)) if seen.memory else None
    command.run(seen, **values)
    return values


def _perform(desk: Desk, command: Command, typed: Typed) -> None:
    state = seen_state(desk)
    seen = SeatDesk(state, desk.shelf, desk.seat, lambda: writings.of(desk.log, desk.seat).values())
    seen.ruling, seen.memory = desk.ruling, desk.memory
    values = try_out(seen, command, typed)
    if not seen.facts:
        desk.reply, desk.rewind = seen.reply, seen.rewind
        return
    if request := requests.of(seen.campaign, desk.seat):  # the seats' campaign starts with none
        if (earlier := requests.of(desk.campaign, desk.seat)) and earlier.declined is None:
            said = sentence(requests.as_asked(desk.campaign, earlier))
            desk.reply.append(Reply(f"It takes the place of your last: {said}"))
        requests.make(desk, request)
        return
    keys = sight.public_keys(desk.campaign, state.campaign, seated(desk))
    true_keys = {public: real for real, public in keys.items()}
    ruling, desk.ruling = desk.ruling, True
    try:
        with staging.in_front_of_the_players(desk.campaign):
            command.run(desk, **{k: _true(desk, each, true_keys) for k, each in values.items()})
    except seats.NotNowError:  # for an action with a hidden party, whoever made it
        raise RuleError(seats.WAIT) from None
    except StorageError:
        raise
    except TechnoirError as error:
        raise UnseenRefusalError(str(error)) from None
    desk.ruling = ruling


def _true(desk: Desk, value: Any, true_keys: dict[str, str]) -> Any:
    """What stands in the true campaign for something that was named in the seats'."""
    if isinstance(value, list):
        return [_true(desk, each, true_keys) for each in value]
    if isinstance(value, Character):
        return sight.true_person(desk, value) or roster.summon(desk, thing_of(value))
    if isinstance(value, Source):
        return replace(value, key=true_keys.get(value.key, value.key))
    return value


SEAT = Language(perform=_perform)
command = SEAT.command


def parse(source: str, seat: str) -> Line | None:
    if line := parser.parse(source, language=SEAT):
        for reading in filter(None, [line, line.second]):
            reading.seat = seat
    return line


def check_powers(line: Line, settings: Settings) -> None:
    """What the GM may write in amending a seat's line, and the player may not."""
    if line.ruling:
        raise RuleError("Only the GM makes rulings. Leave out the !")
    if "dice" in line.typed and not settings.realdice:
        raise MalformedError("The program rolls the dice at this table. Leave out the faces.")
