"""What a seat is told of its own line, and how a line that is sent twice is known."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from technoir_tui.commands.seat.language import UnseenRefusalError
from technoir_tui.errors import ForbiddenError, RuleError
from technoir_tui.reports.discretion import discreetly
from technoir_tui.rules.model.events import Event


@contextmanager
def as_a_player_is_refused() -> Iterator[None]:
    try:
        with discreetly():
            yield
    except ForbiddenError as error:
        raise RuleError(error.reason) from None
    except UnseenRefusalError:
        raise RuleError("That cannot be done from a seat. Ask the GM.") from None


def heard(events: list[Event]) -> list[Event]:
    """The public part of what a seat's line did, its own journal, and that it has asked."""
    said = ((each, _said_of(each)) for each in events)
    return [Event(each.kind, text, topic=each.topic) for each, text in said if text]


def _said_of(event: Event) -> str:
    if event.topic == "requested":  # its sentence has the GM's names for people
        return "You put a request to the GM."
    return event.text if event.topic == "journal" else event.public


def receipt_for(seat: str, source: str, token: str) -> str:
    """The line is part of it, so that a token that is used again never swallows another line."""
    if not token:
        return ""
    return hashlib.sha256(ascii((seat, source, token)).encode()).hexdigest()[:16]
