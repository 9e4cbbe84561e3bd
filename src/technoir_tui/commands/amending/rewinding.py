"""Undo and redo. Whatever has come to stand since the line in question is played again."""

from collections.abc import Callable
from dataclasses import replace

from technoir_tui.commands.amending import script
from technoir_tui.commands.amending.outcome import Mending, Revision, refusal_of
from technoir_tui.commands.amending.script import Script
from technoir_tui.commands.language.desk import Mend, Rewind
from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.storage.campaign import history
from technoir_tui.storage.campaign.history import Direction, Draft
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log.entries import Entry, Record
from technoir_tui.text import counted

PlayAgain = Callable[[Mend, Script], Mending]


class Rewinder:
    """Adds an entry to a draft for each line that it takes back or puts back."""

    def __init__(self, rewind: Rewind, draft: Draft, play_again: PlayAgain) -> None:
        self._rewind, self._draft, self._play_again = rewind, draft, play_again
        self._to_drop = set(rewind.drop)
        self._revision = Revision(draft)

    def run(self) -> Revision:
        if self._rewind.seat:
            self._undo_for_a_seat()
        elif self._rewind.direction == "undo":
            self._undo()
        else:
            self._redo()
        return self._revision

    def _undo(self) -> None:
        rewind = self._rewind
        for done in range(rewind.count):
            if not (target := history.last_line(self._draft.log, anyone=rewind.anyone)):
                raise self._too_many(done)
            entry, state = self._without(target)
            self._add(replace(entry, redo=entry.seq), state, target)
        if self._to_drop:
            raise MalformedError(
                f"drop= takes the seats' lines that came after yours, and {min(self._to_drop)} "
                "is none."
            )
        if obstacles := self._revision.obstacles:
            drop = sorted({*rewind.drop, *(each.seq for each in obstacles)})
            way_on = _line_for(replace(rewind, drop=tuple(drop)))
            raise RuleError(f"{refusal_of(obstacles)} To take that back too: `{way_on}`.")

    def _undo_for_a_seat(self) -> None:
        """Only what the seat has seen can stop it."""
        from technoir_tui.commands.seat import undoing

        rewind, log = self._rewind, self._draft.log
        target = undoing.line_to_undo(rewind.seat, log)
        entry, state = self._without(target)
        if self._revision.obstacles or any(each.in_public for each in self._revision.retold):
            raise RuleError("Something that came later rests on that. Ask the GM.")
        entry.author, entry.signed, entry.receipt = rewind.seat, target.entry.signed, rewind.receipt
        entry.line, entry.redo = "undo", self._head.redo
        self._add(entry, state, target)

    def _redo(self) -> None:
        for done in range(self._rewind.count):
            log = self._draft.log
            if not (head := log.head()) or not head.redo:
                raise self._too_many(done)
            undo = history.needed(log, head.redo)
            target = history.needed(log, undo.entry.target)
            if undo.is_mend or head.undo != undo.undo:
                entry, state = self._as_it_was(undo.seq - 1, "redo", target)
            else:
                entry, state = history.with_top(self._draft, target)
            # The next redo is the one that was due before that undo.
            self._add(replace(entry, redo=history.needed(log, undo.seq - 1).redo), state, target)
            if obstacles := self._revision.obstacles:
                # If it is its own obstacle, typing it again would fail too, or do something else.
                can_run = target.entry.line and all(each.seq != target.seq for each in obstacles)
                again = f" Type the line again: `{target.entry.line}`." if can_run else ""
                raise RuleError(refusal_of(obstacles) + again)

    @property
    def _head(self) -> Record:
        return next(self._draft.log.backward())

    def _without(self, target: Record) -> tuple[Entry, State]:
        draft = self._draft
        if target.seq == self._head.undo:
            return history.without_top(draft, target)
        if target.is_mend:
            return self._as_it_was(target.seq - 1, "undo", target)
        lines = script.from_entry(target.seq, draft.log, draft.state)
        return self._played(target.seq, lines, "undo", target)

    def _as_it_was(self, last: int, direction: Direction, target: Record) -> tuple[Entry, State]:
        lines = script.as_it_was(last, self._draft.log, self._draft.state)
        return self._played(0, lines, direction, target)

    def _played(
        self, without: int, lines: Script, direction: Direction, target: Record
    ) -> tuple[Entry, State]:
        """`without` is the entry to leave out, or 0 if the script has seen to that."""
        later = (each.entry for each in lines.turns if each.entry.seq > target.seq)
        drop = self._to_drop & {each.seq for each in later if each.author and not each.struck}
        self._to_drop -= drop
        mend = Mend(without, "", tuple(drop), undoes=True, seat=self._rewind.seat)
        mending = self._play_again(mend, lines)
        self._revision.take_in(mending, but=target.seq)
        entry = self._draft.new_rewind(direction, mending.state, target)
        return replace(entry, amends="mend", revised=tuple(mending.copies)), mending.state

    def _add(self, entry: Entry, state: State, target: Record) -> None:
        self._draft.add(entry, state)
        self._revision.targets.append(target.entry)

    def _too_many(self, there_are: int) -> MalformedError:
        direction = self._rewind.direction
        if there_are:
            return MalformedError(f"You can {direction} no more than {counted(there_are, 'line')}.")
        if direction == "undo" and history.last_line(self._draft.log, anyone=True):
            return MalformedError("You have no line to undo. `! undo` takes back a player's.")
        return MalformedError(f"There is nothing to {direction}.")


def _line_for(undo: Rewind) -> str:
    words = ["! undo" if undo.anyone else "undo"]
    if undo.count > 1:
        words.append(str(undo.count))
    return " ".join([*words, f"drop={','.join(map(str, undo.drop))}"])
