"""A dossier, laid over a tab. Its mentions are read from the log in slices, as they are needed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, zip_longest

from rich.text import Text

from technoir_tui.reports import dossier
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.dossier import Belief, Detail
from technoir_tui.reports.formats import log_text
from technoir_tui.rules.model.world import Thing
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.keys import DOWN, UP, key
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule, wrap
from technoir_tui.ui.toolkit.marks import clickable_rows

LABEL = 11  # cells
SLICE = 1000  # entries looked at between keys
AHEAD = 60  # mentions that are read beyond the cursor
PAGE = 8

Item = Detail | Belief | Passage


@dataclass
class _PassageHunt:
    """Passages, the newest first, and the part of the log that is yet to be read for more."""

    rest: Iterator[list[Passage]] | None
    found: list[Passage]

    def read(self, wanted: int) -> bool:
        """One slice. Whether more are wanted, and there may be more."""
        if not self.rest or len(self.found) >= wanted:
            return False
        looked = 0
        for entry in islice(self.rest, SLICE):
            looked += 1
            self.found += reversed(entry)
            if len(self.found) >= wanted:
                return False
        if looked < SLICE:
            self.rest = None
        return bool(self.rest)


class DossierSheet(Dialog):
    def __init__(self, game: Workspace, thing: Thing, jump: Callable[[int], object]) -> None:
        """`jump` shows an entry in the log, by its number."""
        super().__init__(game)
        self._game, self._thing, self._jump = game, thing, jump
        view, log = game.table.view(), game.table.log
        self._facts: list[Item] = [*dossier.details(view, thing)]
        self._facts += dossier.beliefs(view.world, thing.id)
        self._leads = _PassageHunt(dossier.leads_about(view.world, log, thing), [])
        self._mentions = _PassageHunt(dossier.mentions(view.world, log, thing), [])
        self._window = Window()
        self._drawn: dict[tuple[int, int], Rows] = {}  # by an item's identity, and the width
        self._searching = False
        self.index = 0
        self._read()

    def _items(self) -> list[Item]:
        return [*self._facts, *self._leads.found, *self._mentions.found]

    @property
    def entry(self) -> int:
        """The number of the selected passage's entry, or 0."""
        item = self._items()[self.index]
        return item.seq if isinstance(item, Passage) else 0

    def _read(self) -> None:
        leads = len(self._leads.found)
        past_them = self.index >= len(self._facts) + leads and bool(self.index)
        more = self._leads.read(dossier.LEADS) | self._mentions.read(self.index + AHEAD)
        if past_them:
            self.index += len(self._leads.found) - leads
        if more and not self._searching:
            self._game.host.soon(self._read_on)
        self._searching = self._searching or more

    def _read_on(self) -> None:
        self._searching = False
        if self._game.dialog is self:
            self._read()
            self._game.redraw()

    def line(self, width: int) -> Text:
        return fit(Text(f" Dossier: {self._thing.name}", "accent"), width)

    def hint(self) -> str:
        return f"Enter shows entry {self.entry} in the log." if self.entry else ""

    def press(self, key: str) -> None:
        pass

    def paste(self, text: str) -> None:
        self.finish()
        self._game.type_in(text)

    def scroll(self, step: int) -> None:
        self._select(self.index + step)

    def _select(self, index: int) -> None:
        self.index = max(min(index, len(self._items()) - 1), 0)
        self._read()

    def render(self, width: int, height: int) -> Rows:
        headings = self._headings(width)
        blocks = [
            [*headings.get(index, ()), *self._block(index, item, width)]
            for index, item in enumerate(self._items())
        ]
        shown = self._window.show_items(blocks, height - 1, self.index)
        state = layout.signs({"searching…": self._searching, self._window.more: True}, " ")
        return [rule(width, self._thing.name, state.strip()), *shown]

    def _headings(self, width: int) -> dict[int, Rows]:
        """By the index of the item that each stands over. A later one may replace an earlier."""
        links = sum(isinstance(each, Detail) for each in self._facts)
        left = _first_column(width)
        truth, belief = rule(left, "What is true"), rule(width - left, "What the players think")
        leads, mentions = len(self._facts), len(self._facts) + len(self._leads.found)
        return {
            links: [Text.assemble(truth, belief)],
            leads: [rule(width, "Leads, and the words told")],
            mentions: [rule(width, "Every mention, the newest first")],
        }

    def _block(self, index: int, item: Item, width: int) -> Rows:
        if (id(item), width) not in self._drawn:
            rows = _rows(item, width, on=False)
            choose = partial(self._choose, item)
            self._drawn[id(item), width] = clickable_rows(rows, width, choose)
        if index != self.index:
            return self._drawn[id(item), width]
        return clickable_rows(_rows(item, width, on=True), width, self.jump)

    def _choose(self, item: Item) -> None:
        self._select(next(n for n, each in enumerate(self._items()) if each is item))

    @key("dossier.jump", "enter", label="in the log", when=lambda sheet: sheet.entry)
    def jump(self) -> None:
        """Show the selected mention in the Log tab."""
        if self.entry:
            self._jump(self.entry)

    @key("dossier.mentions", "tab", label="mentions")
    def to_mentions(self) -> None:
        """Jump to the leads, then to the mentions, then back to the top."""
        starts = (len(self._facts), len(self._facts) + len(self._leads.found))
        later = (each for each in starts if self.index < each < len(self._items()))
        self._select(next(later, 0))

    @key("dossier.jot", "n", label="jot")
    def jot(self) -> None:
        """Add a line to its notes."""
        self._game.open_form("jot", node=self._game.label_of(self._thing.id))

    @key("dossier.edit", "e", label="edit notes")
    def edit(self) -> None:
        """Change its notes."""
        self._game.open_form("edit jot", what=self._game.label_of(self._thing.id))

    @key("dossier.plan", "p", label="plan")
    def plan(self) -> None:
        """Make a plan about it."""
        self._game.open_form("plan", about=self._game.label_of(self._thing.id))

    @key("dossier.up", *UP)
    def up(self) -> None:
        """Move up."""
        self.scroll(-1)

    @key("dossier.down", *DOWN)
    def down(self) -> None:
        """Move down."""
        self.scroll(1)

    @key("dossier.page_up", "pageup")
    def page_up(self) -> None:
        """Move a page up."""
        self.scroll(-PAGE)

    @key("dossier.page_down", "pagedown")
    def page_down(self) -> None:
        """Move a page down."""
        self.scroll(PAGE)

    @key("dossier.close", "I", "i")
    def put_away(self) -> None:
        """Close the dossier."""
        self.finish()


def _first_column(width: int) -> int:
    return width * 3 // 5


def _rows(item: Item, width: int, *, on: bool) -> Rows:
    title = f"Session {item.session}" if isinstance(item, Passage) else item.title
    label = layout.selectable(title, on, True)
    margin = fit(label, max(LABEL, label.cell_len) + 1, "" if on else "quiet")
    if isinstance(item, Passage):
        return wrap(log_text.styled(item).plain, width - 1, margin)
    if isinstance(item, Detail):
        return wrap(item.text, width - 1, margin)
    left = _first_column(width)
    columns = wrap(item.truth, left - 1, margin), wrap(item.believed, width - left - 1, "  ")
    pairs = zip_longest(*columns, fillvalue=Text())
    return [Text.assemble(fit(truth, left), believed) for truth, believed in pairs]
