"""What a command has at hand: the move being made, and all beside it that the rules ignore."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from technoir_tui.commands.amending.memory import Chance, Meaning, Memory
from technoir_tui.commands.language import names
from technoir_tui.commands.language.names import Choice
from technoir_tui.dice import Faces, Pool, Roll
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.model.events import Event
from technoir_tui.rules.model.play import Play
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import Document, State
from technoir_tui.storage.log.entries import Amendment
from technoir_tui.storage.log.reader import Log


@dataclass(frozen=True)
class Mend:
    """What `amend` or `strike` asks for."""

    seq: int
    line: str  # to stand in that entry's place; empty to strike it
    drop: tuple[int, ...] = ()  # later entries to strike with it
    ruling: bool = False
    undoes: bool = False  # it is an undo's, so a seat's answer to the entry goes with it
    seat: str = ""  # whose undo it is. No secret may stand in its way, since that would show


@dataclass(frozen=True)
class Rewind:
    """What `undo` or `redo` asks for."""

    direction: Literal["undo", "redo"]
    count: int = 1
    drop: tuple[int, ...] = ()  # seats' later lines to take back too
    anyone: bool = False  # the last line, whoever made it
    seat: str = ""  # the id of the PC whose own line it is to be
    receipt: str = ""  # of that seat's `undo`


class Desk(Play):
    shelf: FolderShelf

    def __init__(
        self,
        state: State,
        shelf: FolderShelf,
        log: Log,
        rng: random.Random,
        *,
        ruling: bool = False,
    ) -> None:
        super().__init__(state.working_copy(), shelf, rng, ruling=ruling)
        self._state = state
        self.before = state.campaign  # as the line found it; never to be changed
        self.log = log
        self.events: list[Event] = []  # its facts in words, once it is concluded
        self.named: set[tuple[str, str]] = set()  # each word that named something, with its id
        self.seat = ""  # the id of the PC whose line is being run
        self.drawings: Document = dict(state.drawing)
        self.tidied: Document = {}  # worked out before the lock was taken
        self.reply: list[Reply] = []  # shown, and not logged
        self.amendment: tuple[int, Amendment, str] | None = None
        self.rewind: Rewind | None = None
        self.mend: Mend | None = None
        self.only_a_preview = False
        # Work outside the campaign. A line that is rehearsed or played again leaves it undone.
        self.afterwards: list[Callable[[], None]] = []
        self.memory: Memory | None = None  # none where names are only looked up

    def spare(self, *, ruling: bool) -> "Desk":
        """Another to try a line on. Its dice are its own, so that this changes no true roll."""
        return Desk(self._state, self.shelf, self.log, random.Random(0), ruling=ruling)

    def conclude(self) -> None:
        """From the facts that the rules stated, by way of who may know them, to words."""
        # The first frame needs none of these.
        from technoir_tui.rules import upkeep
        from technoir_tui.rules.knowledge import disclosure, offstage
        from technoir_tui.wording import events

        if not self.facts:
            return
        audience = disclosure.settle(self, self.before)
        upkeep.follow(self, self.before)
        self.events = events.events(disclosure.disclosed(self.facts, audience))
        if any(each.public for each in self.events):
            offstage.check_masks(self, self.before, self.named)

    def remember_in(self, memory: Memory) -> None:
        """Have what the line names and makes noted, and held to what it was before."""
        self.memory = memory
        self.campaign.mint_with(memory.mint)
        self.rng = Chance(memory, self.rng)

    def keep(self, key: str, value: Any) -> None:
        if self.memory:
            self.memory.keep(key, value)

    def recall(self, key: str) -> Any:
        return self.memory.recall(key) if self.memory else None

    def meaning(self) -> Meaning:
        """What the line that has run here named, made and drew."""
        if not self.memory:
            return Meaning()
        self.memory.label_made(self.campaign)
        return self.memory.meaning

    def roll(self, pool: Pool) -> Roll:
        """An amended line keeps the faces of the old one, if they fit."""
        if self.memory and self.memory.faces and (old := Roll.of(self.memory.faces)).pool == pool:
            self.memory.faces = []
            self.rolled += old.groups
            return old
        return super().roll(pool)

    def throw(self, count: int) -> Faces:
        if self.memory and self.memory.faces and len(old := self.memory.faces.pop(0)) == count:
            return old
        return super().throw(count)

    def find(self, said: str, choices: list[Choice], noun: str) -> Choice:
        """For a command that looks a word up by itself, so that the word keeps its meaning."""
        find = partial(names.find, noun=noun)
        if self.memory:
            return self.memory.choose("", said, choices, find, many=False)[0]
        return find(said, choices)[0]
