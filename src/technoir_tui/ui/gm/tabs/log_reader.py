"""The log as the Log tab reads it: from its end, and only as far as the screen needs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import HEADINGS, NOTES, Passage
from technoir_tui.storage.log.queries import Query
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.toolkit import layout

FIRST_SLICE, SLICE = 400, 2000  # entries looked at with a key, and then between keys
CONTEXT = 40  # entries read past one that is jumped to
BELOW_A_JUMP = 5  # passages shown after the one that is jumped to
KINDS = {"notes": (*NOTES, "remark"), "rolls": ("roll",), "plot": ("plot",), "headings": HEADINGS}


@dataclass(frozen=True)
class Filter:
    text: str = ""
    about: str = ""  # an id
    name: str = ""  # its name, which a note may mention
    scene: str = ""
    kind: str = ""
    newest: int | None = None

    @property
    def query(self) -> Query:
        return Query(
            text=self.text,
            about=self.about,
            name=self.name,
            scene=self.scene,
            kinds=KINDS.get(self.kind, ()),
            rulings=self.kind == "rulings",
            newest=self.newest,
        )

    @property
    def words(self) -> str:
        parts = {f"“{self.text}”": self.text, self.name: self.name, "one scene": self.scene}
        return layout.signs(parts | {self.kind: self.kind}, " · ")


class LogReader:
    """The passages that fit a filter, the newest first, and a place among them."""

    def __init__(self, game: Workspace) -> None:
        self._game = game
        self.filter = Filter()
        self.found: list[Passage] = []
        self.index = 0  # of the selected passage
        self.bottom = 0  # of the last one on the screen
        self._seq = -1  # of the log when it was last read
        self._rest: Iterator[list[Passage]] | None = None
        self._wanted = 0  # passages, while there are slices to read
        self._due = False  # the next slice is asked for
        self._goal = 0  # the entry to put the cursor on, once it is read

    @property
    def searching(self) -> bool:
        return bool(self._wanted)

    @property
    def has_more(self) -> bool:
        return self._rest is not None

    @property
    def passage(self) -> Passage | None:
        self.read(self.index + 1)
        return self.found[self.index] if self.index < len(self.found) else None

    def restart(self, wanted: Filter, goal: int = 0) -> None:
        self.filter, self._seq, self._goal = wanted, self._game.table.seq, goal
        self.found = []
        self._rest = chronicle.backward(self._game.table.log, wanted.query)
        self.index = self.bottom = self._wanted = 0

    def go_to(self, seq: int, wanted: Filter) -> None:
        last = self._game.table.seq
        newest = seq + CONTEXT if seq + CONTEXT < last else None
        self.restart(replace(wanted, newest=newest), min(seq, last))

    def read(self, count: int, most: int = FIRST_SLICE) -> None:
        """Read until there are so many passages, in slices that let keys through."""
        if self._seq != self._game.table.seq:
            self._start_again_here()
        if self._wanted:
            self._wanted = max(self._wanted, count)
            return
        for _ in range(most):
            if self._goal and self.found and self.found[-1].seq <= self._goal:
                self._arrive()
                count += self.index
            if not self._rest or (len(self.found) >= count and not self._goal):
                return
            if (entry := next(self._rest, None)) is None:
                self._rest = None
            else:
                self.found += reversed(entry)
        self._wanted = count
        if not self._due:
            self._due = True
            self._game.host.soon(self._read_on)

    def _start_again_here(self) -> None:
        """The log has changed. A cursor at its end stays at the end, and any other on its entry."""
        if self.index:
            self.go_to(self.found[self.index].seq, self.filter)
        else:
            self.restart(replace(self.filter, newest=None))

    def _arrive(self) -> None:
        """On its heading, if it has one: a scene's entry starts with the end of the one before."""
        last = len(self.found) - 1
        same = takewhile(lambda n: self.found[n].seq == self.found[last].seq, range(last, -1, -1))
        self.index = next((n for n in same if self.found[n].kind in HEADINGS), last)
        self._goal, self.bottom = 0, max(self.index - BELOW_A_JUMP, 0)

    def _read_on(self) -> None:
        count, found = self._wanted, len(self.found)
        self._wanted, self._due = 0, False
        self.read(count, SLICE)
        if len(self.found) != found or not self._wanted:
            self._game.redraw()

    def move(self, by: int) -> None:
        """So many passages toward the end."""
        passage = self.passage
        if self.index - by < 0 and self.filter.newest and passage:
            self.go_to(passage.seq + by, self.filter)
        else:
            self.read(self.index - by + 1)
            self.index = max(min(self.index - by, len(self.found) - 1), 0)

    def step(self, by: int) -> None:
        """To the first passage of the next entry or remark, up or down."""
        start = self.passage
        while start and _belong_together(start, self.passage):
            before = self.index
            self.move(by)
            if self.index == before:
                return
        for older in self.found[self.index + 1 :]:
            if not _belong_together(older, self.passage):
                break
            self.index += 1


def _belong_together(one: Passage, other: Passage | None) -> bool:
    return other is not None and (one.seq, one.remark) == (other.seq, other.remark)
