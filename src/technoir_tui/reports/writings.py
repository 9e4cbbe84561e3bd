"""What a player has written from their seat, numbered for them alone.

The log's own numbers would count the secrets. These count a seat's writing only, and include what
has been removed, so that the notes after it keep their numbers.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.rules.model.events import Topic
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.log.reader import Log


@dataclass(frozen=True)
class Writing:
    number: int
    topic: Topic
    about: str  # the person or node that it is a note on
    words: str
    time: datetime
    session: int


def query_for(seat: str) -> Query:
    return Query(topics=("journal", "say", "jotted"), author=seat, withdrawn=True)


def of(log: Log, seat: str) -> dict[int, Writing]:
    return by_entry(chronicle.newest_first(log, query_for(seat)))


def by_entry(found: Iterable[Passage]) -> dict[int, Writing]:
    """Of all that `query_for` finds, those that stand. Both come newest first."""
    written = [(each, each.facts) for each in found if each.facts]
    return {
        each.seq: Writing(
            len(written) - age, each.topic, facts.what, facts.words, each.time, each.session
        )
        for age, (each, facts) in enumerate(written)
        if not each.undone
    }
