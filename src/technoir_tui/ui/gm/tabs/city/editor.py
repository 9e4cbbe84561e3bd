"""Typing a city in. Each blank is saved, as a line of its own, when the cursor leaves it."""

from collections.abc import Callable

from rich.text import Text

from technoir_tui.commands.language.composer import line_of
from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.city import PARAGRAPHS, SLOTS
from technoir_tui.storage.cities import unsent
from technoir_tui.storage.cities.unsent import Unsent
from technoir_tui.ui.gm.tabs.city import blanks
from technoir_tui.ui.gm.tabs.city.answers import LeadAnswer, TextAnswer, answer_to
from technoir_tui.ui.gm.tabs.city.card import BlanksCard
from technoir_tui.ui.gm.tabs.city.grid import BAND, CitySpot, MasterGrid, in_one_band
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, Window, built_line, pad, rule, signs
from technoir_tui.ui.toolkit.marks import has_caret
from technoir_tui.ui.toolkit.memo import Memo

FIRST_STAT = 2  # after the name and the text
NAME_AND_TEXT, WHOLE_CARD = 4, 16  # rows


class CityEditor(Dialog):
    def __init__(
        self, game: Workspace, spot: CitySpot, moved: Callable[[CitySpot], object], first: int = 0
    ) -> None:
        """`moved` is told where the cursor goes."""
        super().__init__(game)
        self.game, self.spot, self._moved = game, spot, moved
        self._window = Window()
        self._master_table: Memo[Rows] = Memo()  # which typing leaves as it is
        self._arrive(spot, first)

    def resume(self, left: Unsent) -> None:
        keys = [each.key for each in self._blanks]
        if left.blank in keys:
            self._arrive(self.spot, keys.index(left.blank))
            self.answer.restore(left.text)
            self.game.notify("This was typed and never entered. Enter keeps it; Ctrl+C drops it.")
        else:
            self.game.remember(f". {left.text}")
            self.game.notify("A text that was never entered is kept as a note: Esc, then : and ↑.")

    # Moving and saving

    def _arrive(self, spot: CitySpot, index: int) -> None:
        if spot != self.spot:
            self._window = Window()
        self.spot = spot
        self._moved(spot)
        self._read_blanks()
        self._index = min(index, len(self._blanks) - 1) % len(self._blanks)
        desk = self.game.desk
        self.answer = answer_to(self._blanks[self._index], desk, spot.thing(desk))

    def _read_blanks(self) -> None:
        self._blanks = blanks.blanks_at(self.game.desk, self.spot)
        self._read_for = self.game.state_hash

    def _source(self) -> str:
        return self.answer.blank.line(self.answer.text) if self.answer.changed else ""

    @property
    def _lead_is_missing(self) -> bool:
        return isinstance(self.answer, LeadAnswer) and bool(self.answer.missing)

    def _save(self) -> None:
        """A refusal leaves the cursor and the answer as they are."""
        if self._lead_is_missing:
            raise MalformedError(self.answer.hint)
        if source := self._source():
            self.game.run(source)
        self._forget()
        self._read_blanks()

    def _forget(self) -> None:
        unsent.keep(self.game.table.path, None)

    def _keep(self) -> None:
        spot, answer = self.spot, self.answer
        typed = Unsent(spot.city, spot.column, spot.row, answer.blank.key, answer.text)
        unsent.keep(self.game.table.path, typed if answer.changed else None)

    def _go_on(self, steps: int, index: int) -> None:
        if spot := self.spot.onward(steps):
            self._arrive(spot, index)
        elif steps > 0:
            self.finish()
        else:
            self._arrive(self.spot, 0)

    def _go_to_blank(self, key: str) -> None:
        if key != self.answer.blank.key:
            self._save()
            keys = [each.key for each in self._blanks]
            self._arrive(self.spot, keys.index(key) if key in keys else 0)

    def _go_to_spot(self, spot: CitySpot) -> None:
        self._save()
        self._arrive(spot, 0)

    # Drawing

    @property
    def is_typing(self) -> bool:
        return isinstance(self.answer, TextAnswer) or self.answer.changed

    def hint(self) -> str:
        return self.answer.hint

    def line(self, width: int) -> Text:
        return built_line(self._source(), width)

    def render(self, width: int, height: int) -> Rows:
        if self.spot.city not in self.game.desk.cities:
            self.finish()
            return []
        if self._read_for != self.game.state_hash:
            self._read_blanks()
        rows, in_hand = BlanksCard(self._blanks, self.answer, self._go_to_blank).rows(width)
        grid = self._grid(width, height - 1, len(rows))
        room = height - len(grid) - 1
        if self._index < FIRST_STAT and len(rows) > room and self._has_leads:
            rows = rows[: -SLOTS - 1]  # rather than a stump of the lead table
        if len(in_hand) > room:
            with_caret = (n for n in in_hand if has_caret(rows[n]))
            at = next(with_caret, in_hand.stop - room)
            in_hand = range(at, at + 1)
        shown = self._window.show(rows, room, in_hand.start, in_hand.stop - 1)
        return pad([*grid, self._rule(width), *shown], height)

    @property
    def _has_leads(self) -> bool:
        return self._blanks[-1].shape == "lead"

    def _grid(self, width: int, height: int, wanted: int) -> Rows:
        """Stats and paragraphs need the room more than the master table does."""
        going_down_a_column = self.spot.row and self._index < FIRST_STAT
        least = BAND if in_one_band(width) else BAND + 1
        if height < least + (NAME_AND_TEXT if going_down_a_column else max(wanted, WHOLE_CARD)):
            return []
        grid = MasterGrid(self.game.desk, self.spot, self._go_to_spot, focused=False)
        inputs = self.game.state_hash, self.spot, width, height
        return self._master_table.get(inputs, lambda: grid.rows(width, height - WHOLE_CARD))

    def _rule(self, width: int) -> Text:
        desk, spot, more = self.game.desk, self.spot, self._window.more
        title = f"{spot.kind.title()} {spot.row}" if spot.row else desk.cities[spot.city].name
        lacks = spot.lacks(desk)
        return rule(width, title, signs({f"lacks {lacks}": lacks, more: more}, " "))

    # Keys and clicks

    def press(self, key: str) -> None:
        self.answer.press(key)
        self._keep()

    def paste(self, text: str) -> None:
        self.answer.paste(text)
        self._keep()

    def clicked(self) -> None:
        self._keep()

    def scroll(self, step: int) -> None:
        if step > 0:
            self.next()
        else:
            self.previous()

    @key("write.enter", "enter", label="next")
    def enter(self) -> None:
        """Save it and go on: from a name to its text, and from the text to the next slot."""
        self._save()
        if self.spot.row and not self.spot.thing(self.game.desk):
            self._go_on(SLOTS + 1 - self.spot.row, 0)
        elif self.answer.blank.key in ("text", PARAGRAPHS[-1]):  # Tab reaches what is optional
            self._go_on(1, 0)
        elif self._index + 1 < len(self._blanks):
            self._arrive(self.spot, self._index + 1)
        else:
            self._go_to_next_stats()

    def _go_to_next_stats(self) -> None:
        following = self.spot.onward(1)
        same_kind = following and self.spot.row and following.column == self.spot.column
        self._go_on(1, FIRST_STAT if same_kind else 0)

    @key("write.next", "tab", "down", label="down")
    def next(self) -> None:
        """Save it, and go to the blank below."""
        self._save()
        if self._index + 1 < len(self._blanks):
            self._arrive(self.spot, self._index + 1)
        else:
            self._go_on(1, 0)

    @key("write.previous", "up", "shift+tab")
    def previous(self) -> None:
        """Save it, and go to the blank above."""
        self._save()
        if self._index:
            self._arrive(self.spot, self._index - 1)
        else:
            self._go_on(-1, FIRST_STAT - 1 if self.spot.onward(-2) else -1)

    @key("write.fill", "ctrl+f", label="fill leads", when=lambda editor: editor._has_leads)
    def fill(self) -> None:
        """Fill the empty rows of the lead table, each with a node of its kind."""
        self._save()
        if thing := self.spot.thing(self.game.desk):
            node = blanks.label_of(self.game.desk, thing)
            self.game.run(line_of("edit slot", node=node, fill="yes"))
        self._arrive(self.spot, self._index)

    @key("write.add", "ctrl+n", label="add it", when=lambda editor: editor._lead_is_missing)
    def add_lead(self) -> None:
        """Add the node that a lead names to the city, as one of its row's kind."""
        if isinstance(answer := self.answer, LeadAnswer):
            name = answer.missing
            self.game.run(blanks.new_slot(self.game.desk, self.spot.city, answer.kind, name))
            self._arrive(self.spot, self._index)
            self.answer.restore(name)
            self.enter()

    @key("write.done", "escape", "ctrl+g", label="done", always=True)
    def done(self) -> None:
        """Save it, and leave the editor."""
        try:
            self._save()
        except MalformedError as error:
            raise MalformedError(f"{error} Ctrl+C leaves without it.") from None
        self.finish()

    @key("write.drop", "ctrl+c")
    def close(self) -> None:
        """Leave the editor, without what is typed in this blank."""
        self._forget()
        self.finish()

    @key("write.undo", "ctrl+z", label="undo")
    def undo(self) -> None:
        """Take back what is typed in this blank or, if nothing is, the last change."""
        self._forget()
        if not self.answer.changed:
            self.game.run("undo")
        if self.spot.city in self.game.desk.cities:
            self._arrive(self.spot, self._index)
        else:
            self.finish()
