"""Taking back a seat's own last line."""

from contextlib import suppress

from technoir_tui.commands.language.desk import Desk, Rewind
from technoir_tui.commands.seat import answers, language
from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.campaign import Request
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
    if not _is_undoable(record.entry):
        raise MalformedError("Your last line was part of a roll or a turn, and stands. Ask the GM.")
    return record


def offered(seat: str, log: Log, request: Request | None) -> str:
    """What `undo` would take back, if anything. It does not ask whether a secret rests on that."""
    record = history.last_line_of(seat, log)
    if not (record and _is_undoable(record.entry)):
        return ""
    is_answered = not request or request.declined is not None
    was_a_request = any(each.topic == "requested" for each in record.entry.events)
    return "" if was_a_request and is_answered else described(record.entry)


def _is_undoable(entry: Entry) -> bool:
    with suppress(MalformedError):
        line = language.parse(entry.line, entry.author)
        return bool(line and line.command.undoable)
    return False


def described(entry: Entry) -> str:
    """A seat's line, in words that the seat has had already."""
    if entry.amends:
        return "Your correction of a note." if entry.text else "Your removal of a note."
    heard = answers.heard(entry.events)
    return heard[0].text if heard else "Your last line."
