"""Characters: a list, and the sheet of the one selected, to edit in place."""

from dataclasses import dataclass, field
from functools import partial

from rich.cells import cell_len
from rich.text import Text

from technoir_tui.commands.language import arguments, names
from technoir_tui.commands.language.registry import COMMANDS
from technoir_tui.reports.table import portraits, sheets
from technoir_tui.rules.goods.money import kreds
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.vocabulary import SEVERITIES
from technoir_tui.rules.people import relationships, whereabouts
from technoir_tui.rules.people.whereabouts import Nearness
from technoir_tui.rules.story import creation
from technoir_tui.table import Result
from technoir_tui.text import listed
from technoir_tui.ui.gm.tabs.tab import Tab, first_fit, step
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, rule
from technoir_tui.ui.toolkit.marks import clickable, clickable_rows

FOLD = "+"  # the row that stands for those not seen this session
CHECKLIST = ""  # the list's first row in session zero
# The forms that edit and remove each kind of row of a sheet.
_FORMS: dict[sheets.RowKind, tuple[str, str]] = {
    "connections": ("connect", "remove connection"),
    "debts": ("repay", "debt"),
    "favors": ("favor", "remove favor"),
    "programs": ("program", "remove program"),
    "lethal": ("lethal", "remove lethal"),
}


@dataclass
class SheetItem:
    """A part of a sheet that the cursor can rest on."""

    rows: Rows
    edit: str = "set"
    remove: str = ""
    preset: Preset = field(default_factory=dict)


def _marks(who: Character) -> Text:
    """Beside a name in the list: the worst of their harm, and their dice."""
    marks = [Text(_worst_harm(who), "harm")]
    if who.shown == "hidden":
        marks.append(Text("?", "quiet"))
    if who.pc and not who.retired:
        marks.append(sheets.pips(who.push))
    return Text.assemble(" ", Text(" ").join(filter(None, marks)), " ")


def _worst_harm(who: Character) -> str:
    if who.gone:
        return "gone"
    if fate := next((each.fate for each in who.harm if each.fate), ""):
        return fate
    return "!" * max((SEVERITIES.index(each.severity) for each in who.harm), default=0)


def _is_pc(tab: "Characters") -> bool:
    return bool(tab.who and tab.who.pc)


class Characters(Tab):
    least = 22
    families = ("people", "identities", "adjectives", "gear", "money")
    signs = (
        "● a charged die, ○ a discharged one, * a primed verb, ! sticky harm, !! locked, ? hidden"
    )

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self.selected: str | None = None
        self.line: int | None = None  # in the sheet; None while the cursor is in the list
        self._list, self._sheet = Window(), Window()

    def _parted(self) -> tuple[list[str], list[str]]:
        """Those at hand, the crew and then the scene's cast first; and those to fold away."""
        campaign = self.campaign
        nearness = {
            key: whereabouts.nearness(campaign, who) for key, who in campaign.characters.items()
        }
        near = [key for key in nearness if nearness[key] < Nearness.EARLIER]
        near.sort(key=lambda key: (not campaign.characters[key].pc, nearness[key]))
        return near, [key for key in nearness if nearness[key] >= Nearness.EARLIER]

    def _keys(self) -> list[str]:
        """The list's rows. The fold is open while the selection is in it."""
        near, far = self._parted()
        if far and self.selected not in far:
            far = [FOLD]
        in_session_zero = not self.campaign.session and self.campaign.pcs
        return [*near, *far, CHECKLIST] if in_session_zero else [*near, *far]

    @property
    def who(self) -> Character | None:
        if self.selected not in (keys := self._keys()):
            self.selected, self.line = None, None
            if keys:
                self._select(keys[0])
        return self.campaign.characters.get(self.selected or "")

    def selection(self) -> Preset:
        if not (who := self.who):
            return {}
        label = self.game.label_of(who.id)
        as_a_pc = ("pc", "giver") if who.pc else ()
        return dict.fromkeys(("who", "what", "patient", *as_a_pc), label)

    def after(self, result: Result) -> None:
        about = [key for event in result.events for key in event.about]
        people = [key for key in about if key in self.campaign.characters]
        if people and self.selected not in (*people, CHECKLIST):
            self.selected, self.line = people[0], None

    def search(self, query: str) -> bool:
        found = first_fit(query, ((who.name, key) for key, who in self.campaign.characters.items()))
        if found:
            self.selected, self.line = found, None
        return bool(found)

    def _select(self, key: str, line: int | None = None) -> None:
        if key == FOLD:
            key = next(iter(self._parted()[1]), key)
        self.selected, self.line = key, line

    def move(self, dx: int, dy: int) -> None:
        who = self.who
        if dx:
            self.line = 0 if dx > 0 and who else None
        elif who and self.line is not None:
            self.line = step(range(len(self._lines(who, 80))), self.line, dy)
        elif self.selected is not None:
            self._select(step(self._keys(), self.selected, dy))

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        who = self.who
        if self.selected is None:
            return [rule(width), *layout.advice(_EMPTY, width)]
        left = min(max(width // 4, 18), 30)
        keys, rows = self._keys(), []
        for each in keys:
            entry = fit(self._entry(each, left, focused=focused), left)
            rows.append(clickable(entry, partial(self._select, each)))
        people = self._list.show(rows, height - 1, keys.index(self.selected))
        right = width - left - 1
        sheet = self._page(who, right, height, focused=focused) if who else self._checklist(right)
        return layout.beside([rule(left, note=self._list.more), *people], sheet[:height], left)

    def _entry(self, key: str, width: int, *, focused: bool) -> Text:
        on, here = key == self.selected, focused and self.line is None
        if key == CHECKLIST:
            return layout.selectable(Text("Session zero", "quiet"), on, here)
        if key == FOLD:
            said = f" + {len(self._parted()[1])} not seen lately"
            return Text(said if len(said) <= width else said.removesuffix(" lately"), "quiet")
        who = self.campaign.characters[key]
        name = Text(who.name, "quiet" if who.retired or who.away else "")
        return layout.spread(layout.selectable(name, on, here), _marks(who), width)

    def _page(self, who: Character, width: int, height: int, *, focused: bool) -> Rows:
        lines = self._lines(who, width - 1)
        if self.line is not None:
            self.line = min(self.line, len(lines) - 1)
        items = []
        for index, line in enumerate(lines):
            on = focused and index == self.line
            rows = [layout.pointer(on and not n) + row for n, row in enumerate(line.rows)]
            items.append(clickable_rows(rows, width, partial(self._select, who.id, index)))
        shown = self._sheet.show_items(items, height - 1, self.line or 0)
        return [self._heading(who, width), *shown]

    def _heading(self, who: Character, width: int) -> Text:
        standing = sheets.standing(who, players=False)
        title = Text.assemble((who.name, "strong"), (f"  {standing}", "quiet"))
        note = Text.assemble(sheets.pips(who.push), f"  {kreds(who.kreds)}") if who.pc else Text()
        if self._sheet.more:
            note.append(f" {self._sheet.more}", "quiet")
        return rule(width, title, note)

    def _lines(self, who: Character, width: int) -> list[SheetItem]:
        drawn = portraits.portrait(self.campaign, who)
        lines = [SheetItem(sheets.verb_grid(drawn, 5 if width >= 56 else 3))]
        last = ""

        def titled(row: sheets.Row) -> Rows:
            nonlocal last
            margin = fit("" if row.title == last else row.title, 8, "quiet")
            last = row.title
            return layout.wrap(row.text, width - 1, margin)

        held = names.tell_apart(arguments.adjective_choices(who.adjectives))
        for adjective, trait in zip(
            portraits.in_order(who.adjectives), drawn.adjectives, strict=True
        ):
            label = next(each.label for each in held if each.value is adjective)
            rows = titled(sheets.adjective_row(trait))
            lines.append(SheetItem(rows, "edit adj", "remove adj", {"adjective": label}))
        for choice in names.tell_apart(arguments.object_choices(who.objects)):
            rows = titled(sheets.object_row(portraits.belonging(self.campaign, who, choice.value)))
            lines.append(SheetItem(rows, "edit object", "remove object", {"object": choice.label}))
        for row in sheets.facts(self.game.table.view(), who, drawn):
            lines.append(SheetItem(titled(row), *_FORMS.get(row.kind, ("set", ""))))
        return lines

    def _checklist(self, width: int) -> Rows:
        campaign, rows = self.campaign, [rule(width, "Session zero")]
        margin = max([12, *(cell_len(pc.name) + 3 for pc in campaign.pcs)])
        margin = min(margin, width // 2)
        for pc in campaign.pcs:
            wants = creation.lacks(campaign, pc)
            state = Text(f"lacks {listed(wants)}", "warning") if wants else Text("✓ ready", "good")
            text = Text.assemble(state, (f"  {kreds(pc.kreds)}", "quiet"))
            rows += layout.wrap(text, width - 1, fit(f" {pc.name}", margin - 1) + " ")
        left = ", ".join(relationships.left(campaign)) or "none of the nine"
        rows += [Text(), *layout.labelled("Left", left, width, margin)]
        return rows + layout.advice(["When all are ready: `seed`, then `session`."], width)

    def _line_in_hand(self) -> SheetItem | None:
        """None while the cursor is in the list."""
        who = self.who
        return self._lines(who, 80)[self.line] if who and self.line is not None else None

    def _open(self, command: str, line: SheetItem | None) -> None:
        if command:
            owner = COMMANDS[command].params[0].key  # whose sheet, by any name
            self.form(command, owner, **(line.preset if line else {}))

    @key("characters.edit", "e", "enter", label="edit", when=lambda tab: tab.who)
    def edit(self) -> None:
        """Edit the sheet. Press → first to go into it, and edit one of its lines."""
        line = self._line_in_hand()
        self._open(line.edit if line else "set", line)

    @key("characters.pc", "p", label="PC")
    def new_pc(self) -> None:
        """Make a protagonist."""
        self.form("pc")

    @key("characters.npc", "N", label="NPC")
    def new_npc(self) -> None:
        """Make an NPC or a group."""
        self.form("npc")

    @key("characters.paper", "P")
    def from_paper(self) -> None:
        """Copy in a finished paper sheet."""
        self.form("sheet")

    @key("characters.adjective", "w", label="adjective", when=lambda tab: tab.who)
    def adjective(self) -> None:
        """Write an adjective."""
        self.form("adj", "who")

    @key("characters.act", "a", when=lambda tab: tab.who)
    def act(self) -> None:
        """Roll an action for this character."""
        self.form("act", "who")

    @key("characters.connect", "c", label="connect", when=_is_pc)
    def connect(self) -> None:
        """Add a connection."""
        self.form("connect", "pc")

    @key("characters.favor", "f", label="favor", when=_is_pc)
    def favor(self) -> None:
        """Take a favor."""
        self.form("favor", "pc")

    @key("characters.buy", "b", label="buy", when=_is_pc)
    def buy(self) -> None:
        """Buy an object."""
        self.form("buy", "who")

    @key("characters.give", "g", label="give", when=lambda tab: tab.who)
    def give(self) -> None:
        """Hand over an object, free."""
        self.form("give", "who")

    @key("characters.program", "t", when=_is_pc)
    def train(self) -> None:
        """Add a training program."""
        self.form("program", "pc")

    @key("characters.away", "A", when=_is_pc)
    def away(self) -> None:
        """Mark the player absent, or back."""
        self.form("away", "pc")

    @key("characters.rename", "r", when=lambda tab: tab.who)
    def rename(self) -> None:
        """Rename."""
        self.form("rename", "who")

    @key("characters.remove", "x", "delete", when=lambda tab: tab.who)
    def remove(self) -> None:
        """Remove the line under the cursor or, from the list, the character."""
        line = self._line_in_hand()
        self._open(line.remove if line else "remove character", line)


_EMPTY = (
    "Nobody is here yet. Press Esc to move into this tab, then `p` for a protagonist, "
    "`P` to copy a paper sheet, or `N` for an NPC.",
    "",
    "Or type it:  `pc Ines investigator courier doctor: dogged, quick, calm`",
)
TAB = Characters
