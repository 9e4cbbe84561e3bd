"""Taking back a seat's own last line."""

from technoir_tui.commands.language.desk import Desk, Rewind
from technoir_tui.commands.seat import answers, language
from technoir_tui.errors import MalformedError
from technoir_tui.storage.campaign import history
from technoir_tui.storage.log.entries import Entry, Record
from technoir_tui.storage.log.reader import Log


@language.command("undo", example="undo")
def undo(desk: Desk) -> None:
    """Take back your last pick, purchase, request or writing, while nothing rests on it."""
    desk.rewind = Rewind("undo", seat=desk.seat)


def line_to_undo(seat: str, log: Log) -> Record:
    if not (record := history.last_line_of(seat, log)):
        raise MalformedError("You have nothing to take back in this session.")
    line = language.parse(record.entry.line, seat)
    if not line or not line.command.undoable:
        raise MalformedError(
            "Your last line was part of a roll or a turn, so it stands. Ask the GM."
        )
    return record


def described(entry: Entry) -> str:
    """A seat's line, in words that the seat has had already."""
    heard = answers.heard(entry.events)
    return heard[0].text if heard else "your last line"
