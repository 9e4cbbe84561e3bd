"""Running a parsed line on a desk: the one way for a line typed now, and for one played again."""

from collections.abc import Callable
from contextlib import suppress

from technoir_tui.commands.language import resolver
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.dice import format_faces
from technoir_tui.errors import MalformedError


def play(line: Line, new_desk: Callable[[], Desk]) -> tuple[Line, Desk]:
    """The reading of the line that made sense, and the desk as it left it."""
    try:
        return line, _run(line, new_desk())
    except MalformedError:
        if not line.second:
            raise
        if line.second.language is not line.language:  # a seat's entry, as the GM amends it
            with suppress(MalformedError):
                return line.second, _run(line.second, new_desk())
            raise
    return line.second, _run(line.second, new_desk())


def as_played(line: Line, desk: Desk) -> str:
    """The line with the faces that were rolled, so that it would give the same result again."""
    return line.with_faces(format_faces(desk.rolled)) if desk.rolled else line.source


def signature(line: Line, desk: Desk) -> str:
    """The name of the PC whose line it is; empty for the GM."""
    return desk.campaign.characters[line.seat].name if line.seat else ""


def _run(line: Line, desk: Desk) -> Desk:
    desk.seat = line.seat
    if line.language.perform:
        line.language.perform(desk, line.command, line.typed)
    else:
        line.command.run(desk, **resolver.resolve(desk, line.command, line.typed))
    desk.conclude()
    return desk
