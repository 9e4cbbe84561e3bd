"""Mends, undos and redos of one open campaign: previews, and the real thing."""

import random
from collections.abc import Hashable
from functools import partial

from technoir_tui.commands.amending import script
from technoir_tui.commands.amending.outcome import Mending, Revision, line_for
from technoir_tui.commands.amending.replay import Replay
from technoir_tui.commands.amending.rewinding import PlayAgain, Rewinder
from technoir_tui.commands.amending.script import Script
from technoir_tui.commands.language.desk import Mend, Rewind
from technoir_tui.errors import MalformedError
from technoir_tui.reports.map.drawings import LongWorkError, Progress
from technoir_tui.storage.campaign import past
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.history import Draft
from technoir_tui.storage.campaign.shelf import FolderShelf


class Mender:
    def __init__(self, folder: Folder, shelf: FolderShelf) -> None:
        self._folder, self._shelf = folder, shelf
        self._ready: dict[Hashable, Revision] = {}  # one that was worked out outside the lock

    def line_to_edit(self, seq: int) -> str:
        """`amend N: ` and the entry's line as it now stands, a note with its last correction."""
        log, session = self._folder.log, self._folder.state.campaign.session
        first, *later = (each.entry for each in past.mendable(log, session, seq))
        line = first.line
        for entry in later:
            if entry.target == seq and entry.amends == "correct" and not first.amends:
                line = f"{'say' if first.events[0].kind == 'say' else '.'} {entry.text}"
        if first.author and line.startswith("."):  # `amend` would make it the GM's own note
            return f"edit note {seq}: {line[1:].strip()}"
        return line_for(Mend(seq, line)) if line else f"amend {seq}: "

    def preview(self, mend: Mend) -> Mending:
        """With whatever stands in its way."""
        return self._play_aside(mend, _script_for(mend, self._draft_aside()))

    def foresee(self, asked: Mend | Rewind) -> Draft:
        """Raises what `save` would. The maps' drawings are not brought in step."""
        return _worked_out(asked, self._draft_aside(), self._play_aside).draft

    def _draft_aside(self) -> Draft:
        if self._folder.hand_edited:
            raise MalformedError("campaign.toml was edited by hand. The next line logs that.")
        return Draft(self._folder)

    def _play_aside(self, mend: Mend, lines: Script) -> Mending:
        """It rolls dice of its own, so that looking ahead changes no later roll."""
        return Replay(mend, lines, self._shelf, random.Random(0), draw=False).run()

    def save(self, asked: Mend | Rewind, rng: random.Random, *, quick: bool) -> Revision:
        """For the holder of the lock. With `quick`, long work is a `LongWorkError`."""
        folder = self._folder
        key = (asked, folder.seq, folder.state.hash)
        for_later = Draft(folder)  # `prepare` runs outside the lock
        replay = partial(Replay, shelf=self._shelf, rng=rng, draw=True)

        def prepare(progress: Progress | None) -> None:
            ready = _worked_out(asked, for_later, lambda *part: replay(*part).run(progress))
            self._ready = {key: ready}

        def play_now(mend: Mend, lines: Script) -> Mending:
            if quick and replay(mend, lines).is_long:
                raise LongWorkError(prepare)
            return replay(mend, lines).run()

        revision = self._ready.pop(key, None) or _worked_out(asked, Draft(folder), play_now)
        self._shelf.keep(revision.cities)
        revision.draft.save()
        return revision


def _worked_out(asked: Mend | Rewind, draft: Draft, play_again: PlayAgain) -> Revision:
    if isinstance(asked, Rewind):
        return Rewinder(asked, draft, play_again).run()
    mending = play_again(asked, _script_for(asked, draft))
    if mending.state.campaign.session > draft.state.campaign.session:
        raise MalformedError("A session cannot be started in the past. Start it now: session")
    if refusal := mending.refusal():
        raise refusal
    entry = draft.new_entry("line", mending.state, mending.event())
    entry.line, entry.ruling = line_for(asked), asked.ruling
    entry.target, entry.amends, entry.revised = asked.seq, "mend", tuple(mending.copies)
    draft.add(entry, mending.state)
    return Revision(draft, retold=mending.retold, cities=mending.cities)


def _script_for(mend: Mend, draft: Draft) -> Script:
    first, *later = past.mendable(draft.log, draft.state.campaign.session, mend.seq)
    if first.entry.struck and not mend.line:
        raise MalformedError(f"Entry {first.seq} is already struck.")
    numbers = {each.seq for each in later if not each.entry.struck}
    if unknown := [each for each in mend.drop if each not in numbers]:
        raise MalformedError(
            f"drop= takes entries that stand after entry {first.seq}, and {unknown[0]} is none."
        )
    return script.from_entry(mend.seq, draft.log, draft.state)
