"""The players' screen. It only reads, and all that it shows comes from the players' view."""

from contextlib import suppress
from itertools import groupby, islice

from rich.text import Text

from technoir_tui import diagram
from technoir_tui.errors import TechnoirError
from technoir_tui.reports import chronicle, sheets
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.views import View
from technoir_tui.rules import plot
from technoir_tui.table import Table
from technoir_tui.ui.shared import bars, conditions, dice
from technoir_tui.ui.shared.background import Background
from technoir_tui.ui.shared.board import Board, Bout
from technoir_tui.ui.shared.map_painter import Framing, MapPainter
from technoir_tui.ui.shared.viewport import Lighting, Viewport
from technoir_tui.ui.toolkit import keys, layout
from technoir_tui.ui.toolkit.keys import DOWN, LEFT, RIGHT, UP, key
from technoir_tui.ui.toolkit.layout import Rows, fit, rule
from technoir_tui.ui.toolkit.page import Host, Page

TITLES = {"table": "Table", "sheets": "Sheets", "map": "Map", "log": "Log"}
_BY_KEY = {f"{f}{number}": name for number, name in enumerate(TITLES, 1) for f in ("", "f")}
LOOK_BACK = 60  # passages, for the last roll


def _last_roll(roll: Passage, width: int) -> Rows:
    if roll.facts and roll.topic == "action" and roll.facts.has_result:
        return dice.last_action(roll.facts, width)
    return [rule(width, "Last roll"), *layout.wrap(roll.text, width - 1, " ", "strong")]


class Watch(Page):
    def __init__(self, host: Host, table: Table) -> None:
        super().__init__(host)
        self._table = table
        self.view: View = table.view(players=True)
        self.current = "table"
        self._scroll = 0
        self._node = ""
        self._board, self._viewport = Board(for_gm=False), Viewport(self._select)
        self._background = Background(host.soon)
        self._painter = MapPainter(ascii=host.config.ascii)
        self._picture: diagram.Picture | None = None

    def signature(self) -> object:
        return self._table.signature()

    def follow(self) -> None:
        # An error could quote a secret from the file, so the last good view just stays up.
        with suppress(TechnoirError):
            self._table.refresh()
            self.view = self._table.view(players=True)

    def press(self, key: str) -> None:
        if not keys.dispatch([self], self.host.config, key) and key in _BY_KEY:
            self._go_to(_BY_KEY[key])

    def scroll(self, step: int) -> None:
        self._move(0, step)

    def _go_to(self, page: str) -> None:
        self.current, self._scroll = page, 0

    def _select(self, key: str) -> None:
        if key in self.view.campaign.map.nodes:
            self._node = key

    def frame(self, width: int, height: int) -> Rows:
        panes = {
            "table": self._at_the_table,
            "sheets": self._sheets,
            "map": self._map,
            "log": self._log,
        }
        try:
            body = panes[self.current](width, height - 3)
        except TechnoirError:
            body = [rule(width), *layout.advice(["The GM's files cannot be read just now."], width)]
        return [
            bars.top_line(self.view, width),
            bars.tab_bar(TITLES, self.current, width, self._go_to, focused=True),
            *layout.pad(body, height - 3),
            keys.footer([self], self.host.config, width, self.press),
        ]

    def _at_the_table(self, width: int, height: int) -> Rows:
        campaign = self.view.campaign
        fight = campaign.contention
        rows: Rows = []
        if fight:
            rows = layout.trimmed(self._board.render(Bout(campaign, fight), width, height - 6))
        if resting := [pc for pc in campaign.pcs if not (fight and fight.fighter(pc.id))]:
            rows.append(rule(width, "Elsewhere" if fight else "The crew"))
            margin = min(max(Text(pc.name).cell_len for pc in resting), 20) + 2
            for pc in resting:
                lead = fit(f" {pc.name}", margin).append(fit(sheets.pips(pc.push), 8))
                rows += layout.cut(
                    layout.wrap(conditions.in_full(conditions.of_person(pc, [])), width - 1, lead),
                    2,
                    width,
                )
        recent = list(islice(self.view.passages(), LOOK_BACK))
        if roll := next((each for each in recent if each.kind == "roll"), None):
            rows += _last_roll(roll, width)
        return rows + self._log(width, height - len(rows))

    def _sheets(self, width: int, height: int) -> Rows:
        rows: Rows = []
        for who in sorted(self.view.campaign.characters.values(), key=lambda each: not each.pc):
            rows.append(rule(width, who.name, sheets.standing(who, players=True)))
            sheet = sheets.sheet(self.view, who)
            for (kind, title), same in groupby(sheet, key=lambda row: (row.kind, row.title)):
                if kind == "verbs":
                    rows += [Text(" " * 9) + row for row in sheets.verb_grid(who, 5)]
                else:
                    text = sheets.joined((row.text for row in same), " · ")
                    rows += layout.labelled(title, text, width - 1)
        self._scroll = min(max(self._scroll, 0), max(len(rows) - height, 0))
        return rows[self._scroll :] or [rule(width)]

    def _map(self, width: int, height: int) -> Rows:
        chart = self.view.campaign.map
        if not chart.nodes:
            return [rule(width), *layout.advice(["You know of nothing yet."], width)]
        if self._node not in chart.nodes:
            self._node = next(iter(chart.nodes))
        painter, room = self._painter.take(chart, self.view.drawing), (width - 2, height - 2)
        painter.prepare(self._background)
        if not painter.is_ready:
            return [
                rule(width),
                *layout.advice([f"One moment: {self._background.progress}"], width),
            ]
        framing = Framing(
            room, painter.spacing(room) if painter.has_room_for_labels(room) else None
        )
        self._picture = picture = painter.picture(framing)
        near = chart.links_of(self._node)
        unsaid = [chart.links[line.id] for line in painter.sketch(framing).numbered]
        legend = [
            row
            for link in sorted(unsaid, key=lambda link: link not in near)
            for row in layout.wrap(plot.sentence(chart, link), width - 1, f"{link.number:>3}  ")
        ]
        legend = legend[: max(height - picture.height - 2, height // 4)]
        lighting = Lighting(chart, {self._node, *(link.id for link in near)})
        rows = self._viewport.render(picture, lighting, room[0], room[1] - len(legend), self._node)
        return [
            rule(width, note=self._viewport.more),
            *rows,
            rule(width, chart.nodes[self._node].name),
            *legend,
        ]

    def _log(self, width: int, height: int) -> Rows:
        passages = list(islice(self.view.passages(), max(height, 0) - min(self._scroll, 0)))
        self._scroll = max(min(self._scroll, 0), min(height - 1 - len(passages), 0))
        rows: Rows = []
        for each in passages[-self._scroll :]:
            margin = Text(f" {chronicle.stamp(each)} ", "quiet")
            rows = layout.wrap(chronicle.styled(each), width - 1, margin) + rows
        return [rule(width), *rows[1 - height :]] if height > 1 else []

    def _move(self, dx: int, dy: int) -> None:
        if self.current == "map" and self._picture:
            self._node = diagram.nearest(self._picture, self._node, dx, dy) or self._node
        elif self.current != "table":
            self._scroll += 3 * dy

    @key("watch.next", "tab", label="or 1 to 4: next page")
    def next_page(self) -> None:
        """Go to the next page."""
        pages = list(TITLES)
        self._go_to(pages[(pages.index(self.current) + 1) % len(pages)])

    @key("watch.up", *UP)
    def up(self) -> None:
        """Scroll, or move on the map."""
        self._move(0, -1)

    @key("watch.down", *DOWN, label="scroll")
    def down(self) -> None:
        """Scroll, or move on the map."""
        self._move(0, 1)

    @key("watch.left", *LEFT)
    def left(self) -> None:
        """Move on the map."""
        self._move(-1, 0)

    @key("watch.right", *RIGHT)
    def right(self) -> None:
        """Move on the map."""
        self._move(1, 0)

    @key("watch.quit", "q", "ctrl+q", "ctrl+c", label="quit")
    def quit(self) -> None:
        """Quit."""
        self.host.leave()
