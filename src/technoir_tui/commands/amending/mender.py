"""Mends of one open campaign: the line to start from, a preview, and the real thing."""

import random
from collections.abc import Hashable
from functools import partial

from technoir_tui.commands.amending.outcome import Mending, line_for
from technoir_tui.commands.amending.replay import Replay
from technoir_tui.commands.language.desk import Mend
from technoir_tui.errors import MalformedError
from technoir_tui.reports.map.drawings import LongWorkError, Progress
from technoir_tui.storage.campaign import past
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.log import standing
from technoir_tui.storage.log.entries import Entry

QUICK_ENTRIES = 30  # so many are played again without a noticeable wait


class Mender:
    def __init__(self, folder: Folder, shelf: FolderShelf) -> None:
        self._folder, self._shelf = folder, shelf
        self._ready: dict[Hashable, Mending] = {}  # one that was worked out outside the lock

    def line_to_edit(self, seq: int) -> str:
        """`amend N: ` and the entry's line as it now stands, a note with its last correction."""
        log, session = self._folder.log, self._folder.state.campaign.session
        first, *later = (
            each.entry for each in past.since(standing.standing(log), log, session, seq)
        )
        line = first.line
        for entry in later:
            if entry.target == seq and entry.amends == "correct" and not first.amends:
                line = f"{'say' if first.events[0].kind == 'say' else '.'} {entry.text}"
        return line_for(Mend(seq, line)) if line else f"amend {seq}: "

    def preview(self, mend: Mend) -> Mending:
        """It rolls dice of its own, so that looking ahead changes no later roll."""
        if self._folder.hand_edited:
            raise MalformedError("campaign.toml was edited by hand. The next line logs that.")
        return self._replay(mend, random.Random(0), draw=False).run()

    def save(self, mend: Mend, rng: random.Random, *, quick: bool) -> tuple[Entry, Mending]:
        """For the holder of the lock. With `quick`, long work is a `LongWorkError`."""
        folder = self._folder
        key = (mend, folder.seq, folder.state.hash)
        if not (mending := self._ready.pop(key, None)):
            replay = self._replay(mend, rng, draw=True)
            if quick and (replay.length > QUICK_ENTRIES or replay.tidies):
                raise LongWorkError(partial(self._prepare, key, replay))
            mending = replay.run()
        if mending.obstacles:
            raise mending.refusal()
        entry = folder.new_entry("line", mending.state.campaign, [mending.event()])
        entry.line, entry.ruling = line_for(mend), mend.ruling
        entry.target, entry.amends, entry.revised = mend.seq, "mend", tuple(mending.copies)
        self._shelf.keep(mending.cities)
        folder.save(entry, mending.state)
        return entry, mending

    def _prepare(self, key: Hashable, replay: Replay, progress: Progress | None) -> None:
        self._ready = {key: replay.run(progress)}

    def _replay(self, mend: Mend, rng: random.Random, *, draw: bool) -> Replay:
        return Replay(mend, self._folder.state, self._folder.log, self._shelf, rng, draw=draw)
