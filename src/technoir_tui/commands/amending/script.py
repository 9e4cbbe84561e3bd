"""The entries that are to be played again, each with the campaign as it first found and left it."""

from dataclasses import dataclass, replace
from pathlib import Path

from technoir_tui.commands.amending.memory import Meaning, SpareIds, serial_of
from technoir_tui.commands.amending.origins import Origins
from technoir_tui.storage.campaign import past
from technoir_tui.storage.campaign.past import Past
from technoir_tui.storage.campaign.state import Document, State
from technoir_tui.storage.log.entries import Entry, Record
from technoir_tui.storage.log.reader import Log


@dataclass(frozen=True)
class Turn:
    """An entry as it was played."""

    entry: Entry
    path: Path
    before: Document
    after: Document
    origins: Origins  # before it


@dataclass(frozen=True)
class Script:
    log: Log
    start: State
    turns: list[Turn]
    standing: dict[int, Record]  # what the story now has for these entries, and for older ones
    serial: int  # no id of the past is beyond it
    struck: frozenset[int] = frozenset()  # turns that are to be left out


def from_entry(seq: int, log: Log, present: State) -> Script:
    """The story as it stands, from this entry on."""
    now = past.before(log, present, seq)
    return Script(log, now.state, _turns(now), now.revised, _highest_id(present))


def as_it_was(last: int, log: Log, present: State) -> Script:
    """The story as it stood when the log ended at `last`, and then the lines that came since.

    That takes back a mend, or an undo, from under the seats' later lines.
    """
    first = past.first_affected(log, last)
    earlier_log, earlier_state = past.as_it_was(log, present, last)
    then, now = past.before(earlier_log, earlier_state, first), past.before(log, present, first)
    spare = SpareIds(max(_highest_id(present), _highest_id(earlier_state)))
    old, current = ({each.entry.seq: each for each in _turns(side)} for side in (then, now))
    later = [each for seq, each in current.items() if seq > last]
    # A line that its seat has taken back stays out.
    withdrawn = past.undone_by_seats(log, last)
    old = {seq: each for seq, each in old.items() if seq in current or seq not in withdrawn}
    earlier = {seq: each for seq, each in current.items() if seq <= last} | old
    turns = [earlier[seq] for seq in sorted(earlier)]
    turns += _with_free_ids(later, _highest_id(earlier_state), spare)
    struck = frozenset(withdrawn | (earlier.keys() - old.keys()))
    return Script(log, then.state, turns, now.revised, spare.serial, struck)


def _turns(story: Past) -> list[Turn]:
    turns, origins = [], Origins()
    for record, before, after in zip(
        story.records, story.documents, story.documents[1:], strict=False
    ):
        turns.append(Turn(record.entry, record.path, before, after, origins))
        origins = origins.after(record.entry, before, after)
    return turns


def _with_free_ids(turns: list[Turn], taken: int, spare: SpareIds) -> list[Turn]:
    """While a line was undone, a seat's may have given out its ids again."""
    others: dict[str, str] = {}
    result = []
    for turn in turns:
        meaning = Meaning.from_data(turn.entry.resolved) or Meaning()
        others |= {key: spare.instead_of(key) for key in meaning.made if serial_of(key) <= taken}
        resolved = meaning.with_ids(others).to_data() if others else turn.entry.resolved
        result.append(replace(turn, entry=replace(turn.entry, resolved=resolved)))
    return result


def _highest_id(state: State) -> int:
    """The serial, unless a hand edit has used a number beyond it."""
    campaign = state.campaign
    keys = [*campaign.characters, *campaign.map.nodes, *campaign.map.links]
    return max([campaign.serial, *map(serial_of, keys)])
