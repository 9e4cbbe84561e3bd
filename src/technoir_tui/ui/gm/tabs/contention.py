"""Contention: both sides, and whose turn it is."""

from technoir_tui.rules import contention
from technoir_tui.table import Result
from technoir_tui.ui.gm.tabs.tab import Tab, first_fit
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.board import Board, as_columns
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, rule


def _fighting(tab: "ContentionTab") -> bool:
    return bool(tab.campaign.contention)


class ContentionTab(Tab):
    tail = 2
    least = 6
    families = ("contention", "action", "money")
    signs = (
        "✓ has acted, ▸ is up, z is surprised. ● a charged die, ○ a discharged one. "
        "! sticky, !! locked, † an injury; + is positive and ~ a relationship. ? is hidden."
    )

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self._picked = ""  # by the GM, until the next line
        self._board = Board(verbs=True, select=self._pick)

    @property
    def selected(self) -> str:
        """Whoever is up next, unless the GM has moved."""
        fight = self.campaign.contention
        if not fight or fight.fighter(self._picked):
            return self._picked if fight else ""
        return next(iter(contention.up_next(self.campaign, fight) or fight.fighters)).id

    def selection(self) -> Preset:
        return {"who": self.game.label_of(self.selected)} if self.selected else {}

    def _pick(self, who: str) -> None:
        self._picked = who

    def after(self, result: Result) -> None:
        self._picked = ""

    def search(self, query: str) -> bool:
        fighters = self.campaign.contention.fighters if self.campaign.contention else ()
        found = first_fit(query, ((self.campaign.characters[e.id].name, e.id) for e in fighters))
        self._picked = found or self._picked
        return bool(found)

    def move(self, dx: int, dy: int) -> None:
        if fight := self.campaign.contention:
            columns = [[e.id for e in each] for each in as_columns(self.campaign, fight) if each]
            x = next(index for index, column in enumerate(columns) if self.selected in column)
            y = columns[x].index(self.selected) + dy
            column = columns[min(max(x + dx, 0), len(columns) - 1)]
            self._picked = column[min(max(y, 0), len(column) - 1)]

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        if not (fight := self.campaign.contention):
            return [rule(width), *layout.advice(_EMPTY, width)]
        cursor = self.selected if focused else ""
        return self._board.render(self.campaign, fight, width, height, cursor)

    @key("contention.finish", "enter", when=lambda tab: tab.campaign.action)
    def finish(self) -> None:
        """Go on with the waiting action: the defence, then the outcome."""
        from technoir_tui.ui.gm.guides.fighting import carry_on

        carry_on(self.game)

    @key("contention.act", "a", "enter", label="act", when=lambda tab: not tab.campaign.action)
    def act(self) -> None:
        """Roll an action for the selected fighter."""
        self.form("act", "who")

    @key("contention.cancel", "c", label="no adjective", when=lambda tab: tab.campaign.action)
    def cancel(self) -> None:
        """Finish the waiting action with no adjective."""
        self.form("cancel")

    @key("contention.start", "c", label="contend", when=lambda tab: not _fighting(tab))
    def start(self) -> None:
        """Start a contention."""
        self.form("contend")

    @key("contention.pass", "p", label="pass", when=_fighting)
    def pass_turn(self) -> None:
        """Pass."""
        self.form("pass", "who")

    @key("contention.join", "i", label="join", when=_fighting)
    def join(self) -> None:
        """Bring someone in."""
        self.form("join")

    @key("contention.leave", "x", label="leave", when=_fighting)
    def leave(self) -> None:
        """Take the selected fighter out."""
        self.form("leave", "who")

    @key("contention.turn", "t", when=_fighting)
    def turn_coat(self) -> None:
        """Have the selected fighter change sides."""
        self.form("join", "who")

    @key(
        "contention.card",
        "C",
        label="card",
        when=lambda tab: _fighting(tab) and tab.campaign.settings.cards,
    )
    def card(self) -> None:
        """Enter a real card."""
        self.form("card", "who")

    @key("contention.adjective", "w")
    def adjective(self) -> None:
        """Write an adjective, with no roll."""
        self.form("adj", "who")

    @key("contention.npc", "N")
    def new_npc(self) -> None:
        """Make an NPC, or reinforcements for a group."""
        self.form("npc")

    @key("contention.end", "E", label="end scene")
    def end(self) -> None:
        """End the scene."""
        self.form("end scene")


_EMPTY = (
    "No contention is running. In this tab, `c` starts one, and `a` rolls an action without one.",
    "",
    "Or type it:  `contend ines bao vs repo`",
)
TAB = ContentionTab
