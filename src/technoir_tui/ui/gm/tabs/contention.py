"""Contention: both sides, and whose turn it is."""

from rich.text import Text

from technoir_tui.reports.table.board import Board, board_of, folded
from technoir_tui.reports.table.last_roll import last_roll
from technoir_tui.rules.conflict import contention
from technoir_tui.rules.model.campaign import Contention
from technoir_tui.table import Result
from technoir_tui.ui.gm.tabs.tab import Tab, first_fit, step
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared import dice
from technoir_tui.ui.shared.board import BoardPainter, rows_for
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, rule
from technoir_tui.ui.toolkit.memo import Memo

ROLL_ROWS = 2


def _fighting(tab: "ContentionTab") -> bool:
    return bool(tab.campaign.contention)


def _by_cards(tab: "ContentionTab") -> bool:
    return _fighting(tab) and tab.campaign.settings.cards


def _has_a_vehicle(tab: "ContentionTab") -> bool:
    return any(thing.vehicle for _, thing in tab.campaign.objects())


class ContentionTab(Tab):
    tail = 2
    least = 6
    families = ("contention", "action", "money")
    signs = (
        "✓ has acted, ▸ is up, z is surprised, x is down, ═ is a vehicle. C D F H M O P S T are "
        "the verbs. ● a charged die, ○ a discharged one. ! sticky, !! locked, † an injury; + is "
        "positive and ~ a relationship. ? is hidden."
    )

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self._picked = ""  # by the GM, until the next line
        self._painter = BoardPainter(for_gm=True, select=self._pick)
        self._last_board = Memo[Board]()

    def _board(self, fight: Contention) -> Board:
        return self._last_board.get(self.game.state_hash, lambda: board_of(self.campaign, fight))

    @property
    def selected(self) -> str:
        """Whoever is up next, unless the GM has moved."""
        fight = self.campaign.contention
        if not fight:
            return ""
        if fight.fighter(self._picked):
            return self._picked
        return next(iter(contention.up_next(self.campaign, fight) or fight.fighters)).id

    def selection(self) -> Preset:
        return {"who": self.game.label_of(self.selected)} if self.selected else {}

    def _pick(self, place: int) -> None:
        if fight := self.campaign.contention:
            self._picked = fight.fighters[place].id

    def after(self, result: Result) -> None:
        self._picked = ""

    def search(self, query: str) -> bool:
        fighters = self.campaign.contention.fighters if self.campaign.contention else ()
        found = first_fit(query, ((self.campaign.characters[e.id].name, e.id) for e in fighters))
        self._picked = found or self._picked
        return bool(found)

    def move(self, dx: int, dy: int) -> None:
        """Up and down go through everyone; left and right cross to the other side."""
        if not (fight := self.campaign.contention):
            return
        sides = filter(None, self._board(fight).columns)
        columns = [[fight.fighters[each.place].id for each in side] for side in sides]
        if dy:
            self._picked = step([key for column in columns for key in column], self.selected, dy)
            return
        ours = next(column for column in columns if self.selected in column)
        theirs = step(columns, ours, dx)
        self._picked = theirs[min(ours.index(self.selected), len(theirs) - 1)]

    def needs_rows(self) -> int:
        """The board, the selected fighter's gear, and the last roll."""
        if not (fight := self.campaign.contention):
            return 0
        roll = 0 if self.campaign.action else ROLL_ROWS
        return rows_for(self._board(fight)) + 1 + roll

    def rows_under_a_form(self) -> int:
        fight = self.campaign.contention
        return rows_for(folded(self._board(fight))) if fight else 0

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        roll = self._last_roll(width)
        if not (fight := self.campaign.contention):
            return [rule(width), *layout.advice(_EMPTY, width), Text(), *roll]
        board, painter = self._board(fight), self._painter
        painter.selected = [each.id for each in fight.fighters].index(self.selected)
        painter.focused = focused
        if rows_for(board) + len(roll) > height:
            roll = []
        return painter.render(board, width, height - len(roll)) + roll

    def _last_roll(self, width: int) -> Rows:
        """An action that waits is shown over every tab."""
        roll = None if self.campaign.action else last_roll(self.game.table.view())
        return dice.last_action(roll, width) if roll and roll.is_action else []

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

    @key("contention.card", "C", label="card", when=_by_cards)
    def card(self) -> None:
        """Enter a real card."""
        self.form("card", "who")

    @key("contention.board", "b", when=_has_a_vehicle)
    def board(self) -> None:
        """Put people in a vehicle."""
        self.form("board")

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
    "Or type it:  `contend pcs vs guard`",
)
TAB = ContentionTab
