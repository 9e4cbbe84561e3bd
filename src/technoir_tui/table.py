"""An open campaign: the one door for the shell, the interface and other programs."""

import os
import random
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from technoir_tui.commands.amending.memory import Memory
from technoir_tui.commands.language import names, parser, playing, resolver
from technoir_tui.commands.language.desk import Desk, Rewind
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.parser import Line
from technoir_tui.errors import MalformedError, RuleError, StorageError
from technoir_tui.reports.discretion import discreetly
from technoir_tui.reports.map import drawings
from technoir_tui.reports.map.drawings import LongWorkError, Progress
from technoir_tui.reports.replies import Reply
from technoir_tui.reports.views import View, gm_view, players_view
from technoir_tui.rules.facts.story import CampaignBegun
from technoir_tui.rules.model.campaign import Action, Campaign, Contention, Outcome, Reaction, Scene
from technoir_tui.rules.model.character import Character, Object
from technoir_tui.rules.model.events import Event
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.rules.model.vocabulary import MAX_NAME
from technoir_tui.rules.model.world import World
from technoir_tui.storage import places
from technoir_tui.storage.campaign import recovery
from technoir_tui.storage.campaign.folder import Folder
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import Document, State
from technoir_tui.storage.log import queries
from technoir_tui.storage.log.entries import Entry
from technoir_tui.storage.log.reader import Log
from technoir_tui.storage.log.standing import Visit
from technoir_tui.text import clean_name, same_name

if TYPE_CHECKING:
    from technoir_tui.commands.amending.mender import Mender
    from technoir_tui.storage.campaign.history import Draft


_FOR_SAVING = ("filelock", "jsonpatch", "tomli_w")
_FOR_CONCLUDING = ("rules.upkeep", "rules.knowledge.disclosure", "wording.events")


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
        self._drawings = drawings.Drawings()
        self.progress: Progress | None = None  # is told how long work is going
        self.opening: list[str] = []  # what there is to tell of a campaign that was just made
        self._scratch: tuple[State, Desk] | None = None
        self._seat = ""  # the id of the PC whose lines `run` takes; empty for the GM

    @classmethod
    def open(
        cls,
        campaign: str | os.PathLike[str],
        *,
        rng: random.Random | None = None,
        seat: str | None = None,
    ) -> "Table":
        """Open a campaign by its name or path, as the GM or at a PC's seat. This writes nothing."""
        with nullcontext() if seat is None else discreetly():
            table = cls(places.find(campaign), rng)
            table.refresh()
        if seat is not None:
            table._seat = table.seat_of(seat)
        return table

    @classmethod
    def create(
        cls,
        campaign: str | os.PathLike[str],
        city: str | None = None,
        *,
        rng: random.Random | None = None,
    ) -> "Table":
        """Make a campaign, with a city from a shelf or a file if you like."""
        from technoir_tui.rules.cities import cities
        from technoir_tui.wording.events import sentence

        table = cls(places.locate(campaign), rng)
        name = clean_name(table.path.resolve().name)[:MAX_NAME] or "Technoir"
        play = Play(Campaign(name=name), table._shelf, table.rng)
        copy = table._shelf.take_in(city) if city else None
        switched: list[str] = []
        if copy:
            cities.take_up(play, copy)
            switched = [sentence(fact) for fact in play.facts[1:]]
            table.opening = [*table._shelf.guesses(copy), *switched]
        text = " ".join([sentence(CampaignBegun(copy.name if copy else "")), *switched])
        state = State.of(play.campaign, {})
        places.make_room(table.path)
        with table._folder.locked():
            places.make_room(table.path)
            table._shelf.keep(play.campaign.cities)
            table._folder.start(state, Event("change", text, topic="campaign-begins"))
        return table

    def run(self, line: str) -> Result:
        """Run one line and save it. A `TechnoirError` means that nothing changed."""
        if self._seat:
            return self.run_for(self._seat, line)
        parsed = parser.parse(line)
        if not parsed:
            return Result()
        tidied = self.tidying(parsed)(self.progress) if parsed.command.slow else {}
        return self.commit(parsed, tidied)

    def undo(self) -> Result:
        return self.run("undo")

    def redo(self) -> Result:
        return self.run("redo")

    def show(self, *, players: bool = False) -> dict[str, Any]:
        """The state, as `technoir show --json` prints it."""
        from technoir_tui.reports.formats.state_json import as_json

        with discreetly() if players or self._seat else nullcontext():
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
        return self._folder.seq

    @property
    def stale(self) -> bool:
        return self._folder.changed

    @cached_property
    def mender(self) -> "Mender":
        from technoir_tui.commands.amending.mender import Mender

        return Mender(self._folder, self._shelf)

    def signature(self) -> object:
        return self._folder.signature()

    def view(self, *, players: bool = False) -> View:
        side = players_view if players or self._seat else gm_view
        return side(World(self.campaign, self._shelf), self.state.drawing, self.log, self._saved)

    def _saved(self) -> Document:
        if self._folder.hand_edited:
            return recovery.last_saved(self._folder)
        return self.state.document

    def refresh(self) -> None:
        """Read what has changed on disk, without writing."""
        if self.stale:
            self._shelf.reread_handbook()
            self._folder.load()

    def catch_up(self) -> None:
        """Refresh, and log a hand edit if the folder can be written."""
        self.refresh()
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
        for module in (*_FOR_SAVING, *(f"technoir_tui.{each}" for each in _FOR_CONCLUDING)):
            import_module(module)
        # Pydantic builds each model at its first use, and an action uses all of these.
        for model in (Action, Reaction, Outcome, Scene, Contention, Character, Object, PlotMap):
            model.model_rebuild()
        with suppress(StorageError):  # the line that needs a broken file reports it
            _ = self.scratch().city_nodes, self.scratch().handbook

    def seat_of(self, name: str) -> str:
        """The id of the PC whom a name, or the start of one, fits.

        A whole former name comes before the start of another PC's, so that a player whose login
        names a renamed PC does not get someone else's seat."""
        former = self.campaign.former_names
        pcs = self.campaign.pcs
        choices = names.tell_apart([Choice(pc.name, pc.id) for pc in pcs])
        if not any(same_name(name, pc.name) for pc in pcs):
            renamed = (
                Choice(old, pc.id, label=pc.name) for pc in pcs for old in former.get(pc.id, ())
            )
            choices = [each for each in renamed if same_name(name, each.name)] or choices
        return str(names.find(name, choices, "PC")[0].value)

    def run_for(self, seat: str, source: str, token: str = "") -> Result:
        """Run a seat's line, and answer as a player is answered."""
        from technoir_tui.commands.seat import answers, language

        with answers.as_a_player_is_refused():
            if not (line := language.parse(source, seat)):
                return Result()
            self.refresh()
            language.check_powers(line, self.campaign.settings)
            for reading in filter(None, [line, line.second]):
                reading.receipt = answers.receipt_for(seat, source, token)
            result = self.commit(line, {})
        return Result(answers.heard(result.events), result.reply)

    def rehearse(self, source: str) -> Desk:
        """Run a line on a copy, and save nothing."""
        line = parser.parse(source)
        return self._play(line, {})[1] if line else self._desk()

    def foresee(self, source: str) -> "Draft | None":
        """The `state`, `log` and `entries` that an undo, a redo or a mend would give, unsaved.

        None for any other line. It raises what `run` would, and may take a second on any thread.
        """
        desk = self.rehearse(source)
        asked = desk.rewind or desk.mend
        return self.mender.foresee(asked) if asked else None

    def tidying(self, line: Line) -> Callable[[Progress | None], Document]:
        """The slow part of `tidy`, to run outside the lock and on any thread."""
        self.refresh()
        values = resolver.resolve(self.scratch(), line.command, line.typed)
        view = self.view(players=bool(values["players"]))
        return partial(drawings.tidied, view, gently=bool(values["gently"]))

    def commit(
        self, line: Line, tidied: Document, expect: str | None = None, *, wait: bool = True
    ) -> Result:
        """Run a line and save it. `expect` is the hash of the state that a form was filled in for.

        Long work is done outside the lock, and the line is then run again. Without `wait`,
        that is left to the caller, who gets the `LongWorkError`.
        """
        try:
            return self._commit(line, tidied, expect, quick=True)
        except LongWorkError as long:
            if not wait:
                raise
            long.work(self.progress)
        return self._commit(line, tidied, expect, quick=False)

    def _commit(self, line: Line, tidied: Document, expect: str | None, *, quick: bool) -> Result:
        self.refresh()
        with self._folder.locked():
            self._catch_up()
            if expect not in (None, self.state.hash):
                raise MalformedError("The campaign was changed elsewhere. Look again, then Enter.")
            if line.receipt and (done := queries.with_receipt(self.log, line.receipt)):
                return _sent_again(done)
            line, desk = self._play_or_advise(line, tidied)
            result = self._settle(line, desk, quick=quick)
        if line.seat:
            return result
        notices, self._folder.notices = self._folder.notices, []
        return replace(result, reply=[*result.reply, *map(Reply, notices)])

    def _settle(self, line: Line, desk: Desk, *, quick: bool) -> Result:
        """Do what a line that has been played on a desk asks for."""
        if desk.rewind:
            return self._rewind(replace(desk.rewind, receipt=line.receipt), quick=quick)
        if desk.mend:
            revision = self.mender.save(desk.mend, self.rng, quick=quick)
            [entry] = revision.draft.entries
            return Result(entry.events, revision.replies(), entry=entry)
        if desk.only_a_preview:
            return _preview(line, desk)
        for work in desk.afterwards:
            work()
        if not desk.events:
            return Result(reply=desk.reply)
        return self._save(line, desk, quick=quick)

    def _rewind(self, rewind: Rewind, *, quick: bool) -> Result:
        revision = self.mender.save(rewind, self.rng, quick=quick)
        entries, target = revision.draft.entries, revision.targets[-1]
        if rewind.seat:
            from technoir_tui.commands.seat.undoing import described

            return Result(reply=[Reply(f"Taken back: {described(target)}")], entry=entries[-1])
        events = [event for entry in entries for event in entry.events]
        offer = target.line if rewind.direction == "undo" and not target.author else ""
        return Result(events, revision.replies(), offer, entries[-1])

    def _save(self, line: Line, desk: Desk, *, quick: bool) -> Result:
        state = self._drawn(desk.campaign, desk.drawings, quick=quick)
        entry = self._folder.new_entry("line", desk.campaign, desk.events)
        entry.line, entry.ruling = playing.as_played(line, desk), line.ruling
        entry.author, entry.signed = line.seat, playing.signature(line, desk)
        entry.receipt, entry.house = line.receipt, self._shelf.house_mark
        if line.seat and self._folder.head:  # the GM can still redo
            entry.redo = self._folder.head.redo
        entry.resolved = desk.meaning().to_data()
        if desk.amendment:
            entry.target, entry.amends, entry.text = desk.amendment
        self._shelf.keep(desk.campaign.cities)
        self._folder.save(entry, state)
        return Result(desk.events, desk.reply, entry=entry)

    def _desk(self, *, ruling: bool = False) -> Desk:
        return Desk(self.state, self._shelf, self.log, self.rng, ruling=ruling)

    def _play(self, line: Line, tidied: Document) -> tuple[Line, Desk]:
        def new_desk() -> Desk:
            desk = self._desk(ruling=line.ruling)
            desk.tidied = tidied
            desk.remember_in(Memory())
            return desk

        return playing.play(line, new_desk)

    def _play_or_advise(self, line: Line, tidied: Document) -> tuple[Line, Desk]:
        try:
            return self._play(line, tidied)
        except (MalformedError, RuleError) as error:
            if line.seat:
                raise
            from technoir_tui.commands.language import remedies

            raise remedies.with_a_way_on(error, line, self._desk()) from None

    def _drawn(self, campaign: Campaign, drawn: Document, *, quick: bool) -> State:
        """A state to save, with both drawings brought in step with its map."""
        if (state := self.state.followed_by(campaign, drawn)) is self.state:
            return state
        return state.with_drawing(self._drawings.updated(state, self.state, quick=quick))

    def _catch_up(self) -> None:
        if self.stale:
            self._shelf.reread_handbook()
        self._folder.catch_up()
        if self._folder.hand_edited:
            recovery.log_hand_edit(self._folder)


def _sent_again(first_time: Visit) -> Result:
    """A seat's line that has been run already gets the same answer, for as long as it holds."""
    entry = first_time.record.entry
    if entry.kind == "undo":
        return Result(reply=[Reply("Taken back already.")])
    if entry.struck or not first_time.stands:
        raise RuleError("That came through, but has been taken back since.")
    return Result(entry.events)


def _preview(line: Line, desk: Desk) -> Result:
    """Offers the line with its faces, and without the word that made it a preview."""
    offer = line.without("preview", playing.as_played(line, desk))
    reply = [*(Reply(each.text) for each in desk.events), *desk.reply]
    return Result(reply=[*reply, Reply(f"To accept it: {offer}")], offer=offer)
