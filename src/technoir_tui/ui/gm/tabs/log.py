"""The log as a story: search it, filter it, and mend any entry."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

from rich.text import Text

from technoir_tui.commands.language import arguments
from technoir_tui.reports import at_names
from technoir_tui.reports.chronicle import HEADINGS, NOTES, Passage
from technoir_tui.reports.formats import log_text
from technoir_tui.storage.log import queries
from technoir_tui.storage.log.phrases import Phrase
from technoir_tui.storage.log.queries import Query
from technoir_tui.table import Result
from technoir_tui.ui.gm.tabs.log_reader import KINDS, Filter, LogReader
from technoir_tui.ui.gm.tabs.tab import Tab
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.chooser import Chooser
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.dialog import Search
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, rule
from technoir_tui.ui.toolkit.marks import clickable_rows

WHEEL_PASSAGES = 3

_READ = " • "  # beside what the players read


def _on(*kinds: str) -> Callable[["LogTab"], bool]:
    return lambda tab: bool(tab.passage and tab.passage.kind in kinds)


def _is_on_a_find(tab: "LogTab") -> bool:
    return tab.is_filtered and bool(tab.passage)


def _is_on_a_lead(tab: "LogTab") -> bool:
    return bool(tab.passage and tab.passage.topic == "lead")


def _can_mend(tab: "LogTab") -> bool:
    """An earlier session is closed, and notes and remarks have keys of their own."""
    passage = tab.passage
    if not passage or passage.undone or passage.remark or passage.kind in NOTES:
        return False
    return passage.session == tab.campaign.session


class LogTab(Tab):
    tail = 0
    families = ("log", "story")
    signs = (
        "══ a session, ── a scene, . your note, » one for the players, ↳ a remark, ! a ruling. "
        "Each entry's number is at the right."
    )

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self._reader = LogReader(game)

    @property
    def passage(self) -> Passage | None:
        return self._reader.passage

    @property
    def is_filtered(self) -> bool:
        return bool(self._reader.filter.words)

    def show_entry(self, seq: int) -> None:
        self._reader.go_to(seq, Filter())

    def selection(self) -> Preset:
        return {"number": str(self.passage.remark or self.passage.seq)} if self.passage else {}

    def subjects(self) -> list[str]:
        return [*self.passage.about, *self.passage.mentions] if self.passage else []

    def after(self, result: Result) -> None:
        if result.entry and not result.entry.amends and result.entry.kind == "line":
            self._reader.restart(Filter())

    def search(self, query: str) -> bool:
        wanted = replace(self._reader.filter, text=query.strip().casefold(), newest=None)
        self._reader.restart(wanted)
        return bool(self.passage) or self._reader.has_more

    def move(self, dx: int, dy: int) -> None:
        if dx:
            self._to_heading(-dx)
        elif abs(dy) == 1:
            self._reader.step(dy)
        else:
            self._reader.move(dy)

    def scroll(self, step: int) -> None:
        """The rows move with the cursor, since the prompt may have the keys and hide it."""
        reader, before = self._reader, self._reader.index
        reader.move(WHEEL_PASSAGES * step)
        reader.bottom = max(reader.bottom + reader.index - before, 0)

    def _select(self, index: int) -> None:
        self._reader.index = min(index, max(len(self._reader.found) - 1, 0))

    def _to_heading(self, back: int) -> None:
        if not (passage := self.passage):
            return
        headings = Query(kinds=HEADINGS, newest=passage.seq - 1 if back > 0 else None)
        seqs = queries.numbers(self.game.table.log, headings)
        if back > 0:
            self.show_entry(next(seqs, passage.seq))
        else:
            later = takewhile(lambda each: each > passage.seq, seqs)
            self.show_entry(min(later, default=self.game.table.seq))

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        reader = self._reader
        reader.read(reader.index + height - 1)
        rows = self._rows(cache(partial(self._block, width=width, focused=focused)), height - 1)
        if not rows and not reader.searching:
            rows = layout.advice(["Nothing fits. `Esc` shows everything again."], width)
        passage = self.passage
        where = f"session {passage.session} · entry {passage.seq}" if passage else ""
        more = reader.bottom or reader.filter.newest
        signs = {"searching…": reader.searching, "• they read ·": where, where: where, "▾": more}
        state = layout.signs(signs, " ")
        return [rule(width, reader.filter.words, state), *rows]

    def _rows(self, block: Callable[[int], Rows], room: int) -> Rows:
        """From the bottom up, scrolled no further than it takes to show the selection."""
        reader = self._reader
        if not reader.found:
            return []
        index = reader.index
        bottom = max(min(reader.bottom, index), index - room)
        while bottom < index and sum(len(block(n)) for n in range(bottom, index + 1)) > room:
            bottom += 1
        reader.bottom = bottom
        if len(block(bottom)) > room:
            return block(bottom)[:room]
        rows: Rows = []
        for older in range(bottom, len(reader.found)):
            if len(rows) >= room:
                break
            rows = block(older) + rows
        return rows[-room:]

    def _block(self, index: int, width: int, *, focused: bool) -> Rows:
        found = self._reader.found
        passage = found[index]
        opens_entry = index + 1 == len(found) or found[index + 1].seq != passage.seq
        stamp = log_text.stamp(passage) if opens_entry else " " * 5
        on = focused and index == self._reader.index
        is_read = not passage.undone and (passage.public or passage.topic == "whisper")
        mark = (_READ, "warning") if is_read else " " * len(_READ)
        margin = Text.assemble(layout.pointer(on), (stamp, "cursor" if on else "quiet"), mark)
        text = log_text.styled(at_names.named(self.game.desk, passage))
        if sought := self._reader.filter.text:
            for start, end in Phrase(sought).spans(text.plain):
                text.stylize("chosen", start, end)
        number = Text(f" {passage.seq} ", "quiet")
        rows = layout.wrap(text, width - number.cell_len, margin)
        if opens_entry:
            rows[0] = layout.spread(rows[0], number, width)
        return clickable_rows(rows, width, partial(self._select, index))

    @key("log.context", "enter", label="in context", when=_is_on_a_find)
    def in_context(self) -> None:
        """Drop the filter, and stay on this entry."""
        if self.passage:
            self.show_entry(self.passage.seq)

    @key("log.all", "escape", label="all", when=lambda tab: tab.is_filtered and not tab.game.panel)
    def everything(self) -> None:
        """Drop the search and the filters."""
        self._reader.restart(Filter())

    @key("log.edit", "e", label="correct", when=_on(*NOTES, "remark"))
    def edit(self) -> None:
        """Correct a note or a remark."""
        if passage := self.passage:
            self.form("edit remark" if passage.remark else "edit note", "number", text=passage.text)

    @key("log.remove", "x", label="remove", when=_on(*NOTES, "remark"))
    def remove(self) -> None:
        """Remove a note or a remark."""
        if passage := self.passage:
            self.form("remove remark" if passage.remark else "remove note", "number")

    # Capitals, so that a note typed into the tab by mistake does not rewrite the past.

    @key("log.amend", "E", label="amend", when=_can_mend)
    def amend(self) -> None:
        """Put the entry's line in the prompt to mend, and show what that would change."""
        if self.passage:
            self.game.type_in(self.game.table.mender.line_to_edit(self.passage.seq), on_loan=True)

    @key("log.strike", "X", label="strike", when=_can_mend)
    def strike(self) -> None:
        """Show what taking the entry out would change; Enter does it."""
        if self.passage:
            self.game.type_in(f"strike {self.passage.seq}", on_loan=True)

    @key("log.told", "t", label="told", when=_is_on_a_lead)
    def told(self) -> None:
        """Write what the players heard from this lead."""
        self.form("told", "number")

    @key("log.annotate", "r", label="remark", when=lambda tab: tab.passage)
    def annotate(self) -> None:
        """Add a remark to an entry."""
        if self.passage:
            self.form("annotate", number=str(self.passage.seq))

    @key("log.search", "/", label="search")
    def find(self) -> None:
        """Search all sessions as you type."""
        self.game.open(Search(self.game, self.search))

    @key("log.filter", "f", label="filter")
    def narrow(self) -> None:
        """Show one kind of entry, this scene, or what concerns a character or a node."""
        now, desk = replace(self._reader.filter, newest=None), self.game.desk
        options = {kind: replace(now, kind=kind) for kind in (*KINDS, "rulings")}
        if self.passage and self.passage.scene:
            options["this scene"] = replace(now, scene=self.passage.scene)
        for each in arguments.PLOTTABLE.choices_for(desk, {}):
            if arguments.at_the_table(desk, each.value):
                options.setdefault(each.label, replace(now, about=each.value.id, name=each.name))
        self.game.open(Chooser(self.game, "Show only", options, self._reader.restart))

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
        self.show_entry(1)

    @key("log.last", "end", "G")
    def last(self) -> None:
        """Go to the end."""
        self._reader.restart(replace(self._reader.filter, newest=None))


TAB = LogTab
