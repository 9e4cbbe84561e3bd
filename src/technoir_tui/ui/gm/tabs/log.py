"""The log as a story. It is read from its end, and only as far as the screen needs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from rich.text import Text

from technoir_tui.commands.language import arguments, parser
from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import HEADINGS, NOTES, Passage
from technoir_tui.storage.campaign import queries
from technoir_tui.storage.campaign.phrases import Phrase
from technoir_tui.storage.campaign.queries import Query
from technoir_tui.table import Result
from technoir_tui.ui.gm.tabs.tab import Tab
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.chooser import Chooser
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.dialog import Search
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, rule
from technoir_tui.ui.toolkit.marks import clickable

FIRST_SLICE, SLICE = 400, 2000  # entries looked at with a key, and then between keys
WHEEL_PASSAGES = 3
CONTEXT = 40  # entries read past one that is jumped to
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


class LogTab(Tab):
    tail = 0
    families = ("log", "story")
    signs = "══ a session, ── a scene, . your note, » one for the players, ↳ a remark, ! a ruling"

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self._filter = Filter()
        self._seq = -1  # of the log when it was last read
        self._found: list[Passage] = []  # the newest first
        self._rest: Iterator[list[Passage]] | None = None
        self._wanted = 0  # passages, while there are slices to read
        self._due = False  # the next slice is asked for
        self._goal = 0  # the entry to put the cursor on, once it is read
        self.index = self._bottom = 0

    def _restart(self, wanted: Filter, goal: int = 0) -> None:
        self._filter, self._seq, self._goal = wanted, self.game.table.seq, goal
        self._found = []
        self._rest = chronicle.backward(self.game.table.log, wanted.query)
        self.index = self._bottom = self._wanted = 0

    def _read(self, count: int, most: int = FIRST_SLICE) -> None:
        """Read until there are so many passages, in slices that let keys through."""
        if self._seq != self.game.table.seq:
            at = self._found[self.index].seq if self.index else 0
            self._restart(replace(self._filter, newest=at + CONTEXT if at else None), at)
        if self._wanted:
            self._wanted = max(self._wanted, count)
            return
        for _ in range(most):
            if self._goal and self._found and self._found[-1].seq <= self._goal:
                self.index, self._goal = self._start_of_last_entry(), 0
                self._bottom, count = max(self.index - 5, 0), count + self.index
            if not self._rest or (len(self._found) >= count and not self._goal):
                return
            if (entry := next(self._rest, None)) is None:
                self._rest = None
            elif entry:
                self._found += reversed(entry)
        self._wanted = count
        if not self._due:
            self._due = True
            self.game.host.soon(self._read_on)

    def _start_of_last_entry(self) -> int:
        """Its heading, if it has one: a scene's entry starts with the end of the one before."""
        last = len(self._found) - 1
        same = takewhile(lambda n: self._found[n].seq == self._found[last].seq, range(last, -1, -1))
        return next((n for n in same if self._found[n].kind in HEADINGS), last)

    def _read_on(self) -> None:
        count, found = self._wanted, len(self._found)
        self._wanted, self._due = 0, False
        self._read(count, SLICE)
        if len(self._found) != found or not self._wanted:
            self.game.redraw()

    @property
    def passage(self) -> Passage | None:
        self._read(self.index + 1)
        return self._found[self.index] if self.index < len(self._found) else None

    def selection(self) -> Preset:
        return {"number": str(self.passage.seq)} if self.passage else {}

    def after(self, result: Result) -> None:
        if result.entry and not result.entry.amends and result.entry.kind == "line":
            self._restart(Filter())

    def search(self, query: str) -> bool:
        self._restart(replace(self._filter, text=query.strip().casefold(), newest=None))
        return bool(self.passage or self._rest)

    def move(self, dx: int, dy: int) -> None:
        if dx:
            self._to_heading(-dx)
            return
        newest, passage = self._filter.newest, self.passage
        if self.index - dy < 0 and newest and passage:
            self._go_to(passage.seq + dy)
        else:
            self._read(self.index - dy + 1)
            self.index = max(min(self.index - dy, len(self._found) - 1), 0)

    def scroll(self, step: int) -> None:
        """The rows move with the cursor, since the prompt may have the keys and hide it."""
        before = self.index
        self.move(0, WHEEL_PASSAGES * step)
        self._bottom = max(self._bottom + self.index - before, 0)

    def _go_to(self, seq: int, wanted: Filter | None = None) -> None:
        newest = seq + CONTEXT if seq + CONTEXT < self.game.table.seq else None
        self._restart(replace(wanted or self._filter, newest=newest), min(seq, self.game.table.seq))

    def _to_heading(self, back: int) -> None:
        if not (passage := self.passage):
            return
        headings = Query(kinds=HEADINGS, newest=passage.seq - 1 if back > 0 else None)
        seqs = queries.numbers(self.game.table.log, headings)
        if back > 0:
            seq = next(seqs, passage.seq)
        else:
            seq = min(takewhile(lambda each: each > passage.seq, seqs), default=self.game.table.seq)
        self._go_to(seq, Filter())

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        room = height - 1
        self._read(self.index + room)
        self._bottom = min(self._bottom, self.index)
        blocks: dict[int, Rows] = {}

        def block(index: int) -> Rows:
            if index not in blocks:
                blocks[index] = self._block(index, width, focused=focused)
            return blocks[index]

        self._bottom = max(self._bottom, self.index - room)
        while (
            self._bottom < self.index
            and sum(len(block(n)) for n in range(self._bottom, self.index + 1)) > room
        ):
            self._bottom += 1
        rows: Rows = []
        for index in range(self._bottom, len(self._found)):
            if len(rows) >= room:
                break
            rows = block(index) + rows
        rows = rows[:room] if self._found and len(block(self._bottom)) > room else rows[-room:]
        passage = self.passage
        where = f"session {passage.session} · entry {passage.seq}" if passage else ""
        more = self._bottom or self._filter.newest
        state = layout.signs({"searching…": self._wanted, where: where, "▾": more}, " ")
        if not rows and not self._wanted:
            rows = layout.advice(["Nothing fits. `Esc` shows everything again."], width)
        return [rule(width, self._filter.words, state), *rows]

    def _block(self, index: int, width: int, *, focused: bool) -> Rows:
        passage = self._found[index]
        older = self._found[index + 1] if index + 1 < len(self._found) else None
        stamp = " " * 5 if older and older.seq == passage.seq else chronicle.stamp(passage)
        on = focused and index == self.index
        margin = Text.assemble(layout.pointer(on), (stamp, "cursor" if on else "quiet"), " ")
        text = chronicle.styled(passage)
        if self._filter.text:
            for start, end in Phrase(self._filter.text).spans(text.plain):
                text.stylize("chosen", start, end)
        rows = layout.wrap(text, width - 1, margin)
        return [clickable(layout.fit(row, width), partial(self._select, index)) for row in rows]

    def _select(self, index: int) -> None:
        self.index = min(index, max(len(self._found) - 1, 0))

    @key(
        "log.context",
        "enter",
        label="in context",
        when=lambda tab: tab._filter.words and tab.passage,
    )
    def in_context(self) -> None:
        """Drop the filter, and stay on this entry."""
        if self.passage:
            self._go_to(self.passage.seq, Filter())

    @key(
        "log.all", "escape", label="all", when=lambda tab: tab._filter.words and not tab.game.panel
    )
    def everything(self) -> None:
        """Drop the search and the filters."""
        self._restart(Filter())

    @key(
        "log.edit", "e", label="correct", when=lambda tab: tab.passage and tab.passage.kind in NOTES
    )
    def edit(self) -> None:
        """Correct a note."""
        if self.passage:
            self.form("edit note", "number", text=self.passage.text)

    @key(
        "log.remove",
        "x",
        label="remove",
        when=lambda tab: tab.passage and tab.passage.kind in NOTES,
    )
    def remove(self) -> None:
        """Remove a note."""
        self.form("remove note", "number")

    @key("log.annotate", "r", label="remark", when=lambda tab: tab.passage)
    def annotate(self) -> None:
        """Add a remark to an entry."""
        self.form("annotate", "number")

    @key("log.search", "/", label="search")
    def find(self) -> None:
        """Search all sessions as you type."""
        self.game.open(Search(self.game, self.search))

    @key("log.filter", "f", label="filter")
    def narrow(self) -> None:
        """Show one kind of entry, this scene, or what concerns a character or a node."""
        now, desk = replace(self._filter, newest=None), self.game.desk
        options = {kind: replace(now, kind=kind) for kind in (*KINDS, "rulings")}
        if self.passage and self.passage.scene:
            options["this scene"] = replace(now, scene=self.passage.scene)
        for each in parser.choices_for(desk, arguments.PLOTTABLE, {}):
            if arguments.at_the_table(desk, each.value):
                options.setdefault(each.label, replace(now, about=each.value.id, name=each.name))
        self.game.open(Chooser(self.game, "Show only", options, self._restart))

    @key("log.earlier", "[", label="scene back")
    def earlier(self) -> None:
        """Jump to the scene before; ← does too."""
        self._to_heading(1)

    @key("log.later", "]")
    def later(self) -> None:
        """Jump to the next scene; → does too."""
        self._to_heading(-1)

    @key("log.first", "home", "g")
    def first(self) -> None:
        """Go to the start."""
        self._go_to(1, Filter())

    @key("log.last", "end", "G")
    def last(self) -> None:
        """Go to the end."""
        self._restart(replace(self._filter, newest=None))


TAB = LogTab
