"""Which entry each waiting action and each adjective came from, since they have no ids.

A line that is played again must land on the one that it first landed on.
"""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from technoir_tui.storage.campaign.state import Document
from technoir_tui.storage.log.entries import Entry

# The entry that gave it, or 0 for one before the mend; and which of that entry's it was.
Origin = tuple[int, int]


@dataclass(frozen=True)
class Origins:
    """As they stand at one moment of the past."""

    _actions: dict[str, int] = field(default_factory=dict)  # the entries that rolled them
    _sheets: dict[str, list[Origin]] = field(default_factory=dict)  # those that have changed

    def of_action(self, state: Document) -> int | str:
        """The entry that rolled the waiting action, or else a mark of it. Empty with none."""
        mark = _mark(state.get("action"))
        return self._actions.get(mark, mark)

    def of_adjectives(self, who: str, state: Document) -> list[Origin]:
        """In the order of the sheet."""
        if who in self._sheets:
            return self._sheets[who]
        return [(0, place) for place in range(len(_adjectives(state, who)))]

    def after(self, entry: Entry, before: Document, after: Document) -> "Origins":
        if after is before:
            return self
        sheets = {
            who: self._handed_down(who, entry.seq, before, after)
            for who in {*before.get("characters", {}), *after.get("characters", {})}
            if _adjectives(before, who) != _adjectives(after, who)
        }
        origins = replace(self, _sheets=self._sheets | sheets)
        if not _starts_an_action(entry, before, after):
            return origins
        return replace(origins, _actions=self._actions | {_mark(after["action"]): entry.seq})

    def _handed_down(self, who: str, seq: int, before: Document, after: Document) -> list[Origin]:
        """Those that are as they were keep their origins, and then those that kept their text."""
        old = list(zip(_adjectives(before, who), self.of_adjectives(who, before), strict=True))
        new = _adjectives(after, who)
        found: dict[int, Origin] = {}
        for likeness in (dict, _text):
            for place, adjective in enumerate(new):
                same = (each for each in old if likeness(each[0]) == likeness(adjective))
                if place not in found and (match := next(same, None)):
                    old.remove(match)
                    found[place] = match[1]
        fresh = count()
        return [found.get(place) or (seq, next(fresh)) for place in range(len(new))]


def _starts_an_action(entry: Entry, before: Document, after: Document) -> bool:
    mark = _mark(after.get("action"))
    if not mark or mark in map(_mark, before.get("set_aside", [])):
        return False
    rolls = any(each.topic == "action" for each in entry.events)
    return rolls or mark != _mark(before.get("action"))


def _mark(action: Document | None) -> str:
    """What no defence or outcome changes."""
    return repr([action.get(key) for key in ("actor", "verb", "faces", "called")]) if action else ""


def _adjectives(state: Document, who: str) -> list[Document]:
    held: list[Document] = state.get("characters", {}).get(who, {}).get("adjectives", [])
    return held


def _text(adjective: Document) -> Any:
    return adjective.get("text")


def namesakes_in(state: Document) -> set[str]:
    """The adjectives that someone holds more than once."""
    texts = ([*map(_text, _adjectives(state, who))] for who in state.get("characters", {}))
    return {text for held in texts for text in held if held.count(text) > 1}
