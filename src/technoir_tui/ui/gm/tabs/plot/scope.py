"""Which map the Plot tab shows: of what story and moment, how much of it, and with what marks."""

from technoir_tui.reports.map import map_marks
from technoir_tui.reports.map.map_marks import Marks
from technoir_tui.reports.map_history import MapMoment, Timeline
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.rules.model.world import city_of
from technoir_tui.storage.campaign.state import Document
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.memo import Memo


class PlotScope:
    def __init__(self, game: Workspace) -> None:
        self._game = game
        self.story = 0  # an earlier map's number
        self.kind = self.city = ""
        self.sides = False  # whether what the players know is marked
        self._timeline: Memo[Timeline] = Memo()
        # The log's last entry when the GM went back, and the moment that they went to.
        self._visit: tuple[int, MapMoment] | None = None
        self._earlier = PlotMap()  # at the end of the session before that moment's
        self._marks: Memo[Marks] = Memo()

    @property
    def moment(self) -> MapMoment | None:
        """None for the present, to which any new entry brings the tab back."""
        if self._visit and self._visit[0] == self._game.table.seq:
            return self._visit[1]
        return None

    @property
    def is_editable(self) -> bool:
        return not (self.story or self.moment)

    @property
    def chart(self) -> PlotMap:
        if self.moment:
            return self.moment.chart
        campaign = self._game.campaign
        return next((each for each in campaign.old_maps if each.story == self.story), campaign.map)

    @property
    def drawing(self) -> Document:
        drawings = self.moment.drawings if self.moment else self._game.table.state.drawing
        return dict(drawings.get(str(self.chart.story), {}))

    @property
    def shown(self) -> list[str]:
        return [
            key
            for key, node in self.chart.nodes.items()
            if self.kind in ("", node.kind) and self.city in ("", city_of(key))
        ]

    @property
    def only(self) -> frozenset[str] | None:
        return frozenset(self.shown) if self.kind or self.city else None

    @property
    def marks(self) -> Marks:
        return self._marks.get((self.chart, self.sides, self.moment), self._find_marks)

    def _find_marks(self) -> Marks:
        if self.sides:
            return map_marks.sides(self.chart)
        return map_marks.news(self.chart, self._earlier) if self.moment else {}

    @property
    def title(self) -> str:
        cities = (each.name for each in self._game.campaign.cities if each.id == self.city)
        parts = {
            f"Story {self.story}, to look at": self.story,
            f"{self.kind.title()}s": self.kind,
            **dict.fromkeys(cities, True),
        }
        return layout.signs(parts, " · ")

    def step(self, way: int, *, by_session: bool) -> None:
        """Back in time for -1, and forward for 1."""
        table = self._game.table
        timeline = self._timeline.get(table.seq, lambda: Timeline(table.log, table.state.document))
        move = timeline.earlier if way < 0 else timeline.later
        if not (moment := move(self.moment, by_session=by_session)):
            self.return_to_present()
            return
        self._earlier = timeline.session_before(moment)
        self._visit, self.story = (table.seq, moment), 0

    def return_to_present(self) -> None:
        self._visit = None
