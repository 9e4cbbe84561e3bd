"""Setting the GM's page out: bars, the tab, whatever lies over it, and the prompt."""

from itertools import islice
from typing import TYPE_CHECKING

from rich.text import Text

from technoir_tui.reports import chronicle, rolls
from technoir_tui.rules import actions, outcomes
from technoir_tui.ui.gm.tabs import TABS
from technoir_tui.ui.shared import bars
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.dialog import for_a_form
from technoir_tui.ui.toolkit.layout import Rows, cut, fit, pad, rule, spread, ticked, trimmed, wrap

if TYPE_CHECKING:
    from technoir_tui.ui.gm.game import Game

FOOT = 3  # the prompt, its hint and the keys
LEAST_TAB = 4  # rows; with less room, only the top of a tab shows
TALL = 40  # rows; past this, the log keeps its share under a form too
LOOK_BACK = 200  # entries; past so many undone ones, the tail is left empty


class Frame:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._upper: tuple[tuple[int, int], Rows] | None = None

    def forget(self) -> None:
        self._upper = None

    def rows(self, width: int, height: int) -> Rows:
        if not self._upper or self._upper[0] != (width, height):
            self._upper = (width, height), self._above_the_prompt(width, height - FOOT)
        return self._upper[1] + self._foot(width)

    def _above_the_prompt(self, width: int, height: int) -> Rows:
        game = self.game
        view, in_tab = game.table.view(), not (game.in_prompt or game.dialog)
        titles = [each.title for each in TABS]
        head = [
            bars.top_line(view, width),
            bars.tab_bar(titles, game.current, width, focused=in_tab),
        ]
        coach = game.coach.render(width) if game.coach else []
        below = self._tail(width, height, 0)
        room = height - len(head) - len(coach) - len(below)
        over: Rows = []
        # The forms of a waiting action say the rest themselves.
        if waiting := rolls.waiting(view.world)[: 1 if game.dialog else None]:
            rows = (row for line in waiting for row in cut(wrap(line, width, " "), 2, width))
            over = [rule(width), *rows]
        if game.dialog:
            over += game.dialog.render(width, room - len(over))
        elif game.card:
            over = game.card.render(width, room - len(over)) + over
        room -= len(over)
        body = pad(game.tab.render(width, max(room, LEAST_TAB), focused=in_tab), room)
        if game.tab.least and not game.card and (not game.dialog or height > TALL):
            # The log has the rows that the tab has no use for.
            used = max(len(trimmed(body)), game.tab.least)
            if used < room:
                body, below = body[:used], self._tail(width, height, len(below) - 1 + room - used)
        return pad([*head, *body, *over, *coach, *below], height)

    def _tail(self, width: int, height: int, rows: int) -> Rows:
        """The last of the log, and any error: in so many rows, or with 0, in as few as will do."""
        game, covered = self.game, self.game.dialog or self.game.card
        problem = game.error or game.trouble
        if game.dialog:
            problem = for_a_form(problem)
        error = cut(wrap(problem, width - 1, " ", "error"), height // 3, width) if problem else []
        most = rows = max(rows - len(error), 0)
        if not (rows or error) and (covered or game.tab.tail):
            rows = (1 if covered else game.tab.tail) + max(height - 21, 0) // 8
            most = max(rows, 4) if game.just_ran and not (covered or game.coach) else rows
        entries = islice(chronicle.backward(game.table.log, undone=False), LOOK_BACK)
        ruled = covered or error or game.coach or game.tab.is_ruled_off() or height > 21
        return [rule(width)] * bool(ruled) + bars.log_tail(entries, width, rows, most) + error

    def _foot(self, width: int) -> Rows:
        game = self.game
        facts, coming = "", ""
        if game.dialog:
            line, hint = game.dialog.line(width), Text(game.dialog.hint(), "quiet")
        else:
            line = game.prompt.render(width, focused=game.in_prompt)
            hint = self._suggestion()
            if game.in_prompt and game.prompt.text:
                found = game.prompt.help_with()
                facts, coming = " · ".join(each.rstrip(".") for each in found.facts), found.next
                hint = Text(facts) if facts else Text(coming, "quiet")
        if game.notice:
            hint = Text(game.notice, "warning")
        hint = Text("   ").append(hint)
        if game.tidying is not None:
            hint = spread(hint, Text(f" tidying {game.tidying:.0%} ", "warning"), width)
        if facts and coming:
            return [line, fit(hint, width), fit(f"   {coming}", width, "quiet")]
        return [line, fit(hint, width), keys.footer(game.key_owners(), game.host.config, width)]

    def _suggestion(self) -> Text:
        """What an empty prompt says: whatever the rules ask for next."""
        campaign = self.game.campaign
        if not self.game.in_prompt:
            return Text()
        if campaign.action:
            desk = self.game.table.scratch()
            stoppable = any(actions.can_stop(desk, who) for who in actions.targets_of(campaign))
            best = outcomes.best_severity(campaign)
            said = f"`apply{f' {best}' * (best != 'fleeting')}: ADJECTIVE`, or `cancel`"
            return ticked("`defend +SOURCE`, " * stoppable + said, "quiet")
        if campaign.owing_lethal:
            return ticked("`lethal` rolls what the scene's end left owing", "quiet")
        return Text(f"e.g. {TABS[self.game.current].example}", "quiet")
