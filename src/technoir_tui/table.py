"""An open campaign: the one door for the shell, the interface and other programs."""

import os
import random
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from technoir_tui.commands.language import parser, playing, resolver
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.dice import format_faces
from technoir_tui.errors import MalformedError, StorageError
from technoir_tui.reports import drawings
from technoir_tui.reports.replies import Reply
from technoir_tui.reports.views import View, gm_view, players_view
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.events import Event
from technoir_tui.rules.vocabulary import MAX_NAME
from technoir_tui.rules.world import World
from technoir_tui.storage import places
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.log import Entry, Log
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import MISFIT, Document, State, patched
from technoir_tui.text import clean_name

_EDITED = "campaign.toml was edited by hand."
_OUTDATED = " It is from an older copy, which lacks later changes; `undo` brings those back."


@dataclass(frozen=True)
class Result:
    """What a line did. Only `lines` is part of the Python API."""

    events: list[Event] = field(default_factory=list)
    reply: list[Reply] = field(default_factory=list)
    offer: str = ""  # a line for the prompt: the one undone, or the one previewed
    entry: Entry | None = None  # None if nothing was saved

    @property
    def lines(self) -> list[str]:
        """The sentences that it added to the log, then its answer, if any."""
        texts = [event.text for event in self.events]
        if texts and self.entry and self.entry.ruling:
            texts[0] = f"Ruling: {texts[0]}"
        return texts + [str(each) for each in self.reply]


class Table:
    def __init__(self, path: Path, rng: random.Random | None = None) -> None:
        self.path = path
        self.rng = rng or random.Random()
        self._folder = Folder(path)
        self._shelf = FolderShelf(path)
        self._scratch: tuple[State, Desk] | None = None

    @classmethod
    def open(cls, campaign: str | os.PathLike[str], *, rng: random.Random | None = None) -> "Table":
        """Open a campaign by its name or path. This writes nothing."""
        table = cls(places.find(campaign), rng)
        table.refresh()
        return table

    @classmethod
    def create(
        cls,
        campaign: str | os.PathLike[str],
        city: str | None = None,
        *,
        rng: random.Random | None = None,
    ) -> "Table":
        """Make a campaign, with a shipped city or a transmission file if you like."""
        table = cls(places.locate(campaign), rng)
        name = clean_name(table.path.resolve().name)[:MAX_NAME] or "Technoir"
        cities = [table._shelf.take_in(city)] if city else []
        state = State.of(
            Campaign(name=name, cities=cities, city=cities[0].id if cities else ""), {}
        )
        places.make_room(table.path)
        with table._folder.locked():
            places.make_room(table.path)
            table._shelf.keep(cities)
            where = "".join(f", in {each.name}" for each in cities)
            table._folder.start(state, f"The campaign begins{where}.")
        return table

    def run(self, line: str) -> Result:
        """Run one line and save it. A `TechnoirError` means that nothing changed."""
        parsed = parser.parse(line)
        if not parsed:
            return Result()
        return self.commit(parsed, self.tidying(parsed)(None) if parsed.command.slow else {})

    def undo(self) -> Result:
        return self.run("undo")

    def redo(self) -> Result:
        return self.run("redo")

    def show(self, *, players: bool = False) -> dict[str, Any]:
        """The state, as `technoir show --json` prints it."""
        from technoir_tui.reports.formats.state_json import as_json

        self.refresh()
        return as_json(self.view(players=players))

    # The rest is internal.

    @property
    def state(self) -> State:
        return self._folder.state

    @property
    def campaign(self) -> Campaign:
        return self.state.campaign

    @property
    def log(self) -> Log:
        return self._folder.log

    @property
    def seq(self) -> int:
        return self._folder.head.seq if self._folder.head else 0

    @property
    def stale(self) -> bool:
        return self._folder.changed

    def signature(self) -> object:
        return self._folder.signature()

    def view(self, *, players: bool = False) -> View:
        side = players_view if players else gm_view
        return side(World(self.campaign, self._shelf), self.state.drawing, self.log)

    def refresh(self) -> None:
        """Read what has changed on disk, without writing."""
        if self.stale:
            self._shelf.reread_handbook()
            self._folder.load()

    def catch_up(self) -> None:
        """Refresh, and log a hand edit if the folder can be written."""
        self._prepare()
        if self._folder.hand_edited:
            with suppress(StorageError), self._folder.locked():
                self._catch_up()

    def scratch(self) -> Desk:
        """A desk to look names up on. It runs no command, and lasts until the state changes."""
        if not self._scratch or self._scratch[0] is not self.state:
            self._scratch = self.state, self._desk()
        return self._scratch[1]

    def warm_up(self) -> None:
        """Load now what the first line would otherwise wait for."""
        for module in ("filelock", "jsonpatch", "tomli_w"):
            import_module(module)
        with suppress(StorageError):  # the line that needs a broken file reports it
            _ = self.scratch().city_nodes, self.scratch().handbook

    def rehearse(self, source: str) -> Desk:
        """Run a line on a copy, and save nothing."""
        line = parser.parse(source)
        return self._play(line, {})[1] if line else self._desk()

    def tidying(self, line: Line) -> Callable[[Callable[[float], None] | None], Document]:
        """The slow part of `tidy`, to run outside the lock and on any thread."""
        self.refresh()
        players = resolver.resolve(self.scratch(), line.command, line.typed)["players"]
        return partial(drawings.tidied, self.view(players=bool(players)))

    def commit(self, line: Line, tidied: Document, expect: str | None = None) -> Result:
        """`expect` is the hash of the state that a form was filled in for."""
        self._prepare()
        with self._folder.locked():
            self._catch_up()
            if expect not in (None, self.state.hash):
                raise MalformedError("The campaign was changed elsewhere. Look again, then Enter.")
            line, desk = self._play(line, tidied)
            if desk.rewind:
                return self._rewind(desk.rewind)
            replay = line.with_faces(format_faces(desk.rolled)) if desk.rolled else line.source
            if desk.only_a_preview:
                offer = re.sub(r" preview\b(=\w+)?", "", replay, count=1, flags=re.IGNORECASE)
                reply = [
                    *(Reply(each.text) for each in desk.events),
                    Reply(f"To accept it: {offer}"),
                ]
                return Result(reply=reply, offer=offer)
            if not desk.events:
                return Result(reply=desk.reply)
            entry = self._folder.new_entry("line", desk.campaign, desk.events)
            entry.line, entry.ruling = replay, line.ruling
            entry.target, entry.amends, entry.text = desk.amendment or (0, "", "")
            state = self._drawn(desk.campaign, desk.drawings, self.state)
            self._shelf.keep(desk.campaign.cities)
            self._folder.save(entry, state)
            return Result(desk.events, desk.reply, entry=entry)

    def _desk(self, *, ruling: bool = False) -> Desk:
        return Desk(self.state, self._shelf, self.log, self.rng, ruling=ruling)

    def _play(self, line: Line, tidied: Document) -> tuple[Line, Desk]:
        def new_desk() -> Desk:
            desk = self._desk(ruling=line.ruling)
            desk.tidied = tidied
            return desk

        return playing.play(line, new_desk)

    def _drawn(self, campaign: Campaign, drawn: Document, before: State | None) -> State:
        """A state to save, with both drawings brought in step with its map."""
        if before and before.holds(campaign, drawn):
            return before
        state = State.of(campaign, drawn)
        if before and (before.document.get("map"), before.drawing) == (
            state.document.get("map"),
            drawn,
        ):
            return state
        return state.with_drawing(drawings.updated(state.campaign.map, drawn, before))

    def _prepare(self) -> None:
        """Before the lock: a hand-made map may take seconds to lay out, and that is remembered."""
        self.refresh()
        if self._folder.hand_edited:
            drawings.updated(self.campaign.map, self.state.drawing, None)

    def _catch_up(self) -> None:
        folder = self._folder
        if self.stale:
            self._shelf.reread_handbook()
        folder.catch_up()
        if folder.hand_edited:
            state = self._drawn(self.state.working_copy(), self.state.drawing, None)
            if saved := folder.last_saved():
                event = Event("change", _EDITED + _OUTDATED * folder.outdated)
                folder.save(folder.new_entry("edit", state.campaign, [event]), state, saved)
            else:
                folder.start(state, "The log starts again from campaign.toml as it is.")

    def _rewind(self, kind: Literal["undo", "redo"]) -> Result:
        """Each entry points at the next undo and redo, so neither scans the log."""
        head, log = self._folder.head, self.log
        step = log.find(getattr(head, kind)) if head else None
        target = log.find(step.entry.target) if step and kind == "redo" else step
        before = log.find(step.seq - 1) if step else None
        if not (step and target and before):
            raise MalformedError(f"There is nothing to {kind}.")
        patch = target.patch("back" if kind == "undo" else "change")
        state = State.read(patched(self.state.document, patch), "The log")
        if state.hash != (before if kind == "undo" else target).entry.state:
            raise StorageError(MISFIT)
        event = Event(
            "change", f"{'Undid' if kind == 'undo' else 'Redid'}: {target.entry.events[0].text}"
        )
        entry = self._folder.new_entry(kind, state.campaign, [event])
        entry.target = target.seq
        entry.undo, entry.redo = (
            (before.undo, entry.seq) if kind == "undo" else (target.seq, before.redo)
        )
        self._folder.save(entry, state)
        return Result([event], offer=target.entry.line if kind == "undo" else "", entry=entry)
