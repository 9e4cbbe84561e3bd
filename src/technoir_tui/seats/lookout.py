"""Making each seat's outlook, and what they all share only once for each change."""

from dataclasses import dataclass, field, replace
from itertools import dropwhile, islice

from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.seat import undoing
from technoir_tui.commands.seat.desk import SeatDesk, seated, seen_state
from technoir_tui.reports import writings
from technoir_tui.reports.chronicle import Passage
from technoir_tui.reports.map import maps
from technoir_tui.reports.table import portraits
from technoir_tui.reports.table.board import board_of
from technoir_tui.reports.table.last_roll import LOOK_BACK, last_roll
from technoir_tui.reports.views import View
from technoir_tui.reports.writings import Writing
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.rules.mystery import plot
from technoir_tui.rules.seat import requests, sight, suspense
from technoir_tui.rules.seat.suspense import Suspense
from technoir_tui.seats import case, dealings, options
from technoir_tui.seats.kept_passages import KeptPassages
from technoir_tui.seats.outlook import Outlook, SessionZero
from technoir_tui.storage.campaign.state import State
from technoir_tui.storage.log.patches import digest
from technoir_tui.storage.log.queries import Query
from technoir_tui.table import Table
from technoir_tui.text import listed

RECENT = 30  # passages


@dataclass
class _Sighting:
    """What has been worked out since the campaign last changed."""

    of: tuple[State, int]
    seen: State
    desks: dict[str, Desk] = field(default_factory=dict)
    outlooks: dict[str, Outlook] = field(default_factory=dict)


class Lookout:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._sighting: _Sighting | None = None
        self._written: dict[str, KeptPassages] = {}  # by seat
        self._whispers = KeptPassages(table.log, Query(topics=("whisper",)))
        self._of_the_case = KeptPassages(table.log, Query(topics=case.TOPICS, public=True))

    def _now(self) -> _Sighting:
        table, old = self._table, self._sighting
        if old and old.of[0] is table.state and old.of[1] == table.seq:
            return old
        self._sighting = _Sighting((table.state, table.seq), seen_state(table.scratch()))
        return self._sighting

    def mark(self) -> str:
        return self._now().seen.hash

    def new_desk(self, seat: str) -> Desk:
        shelf = self._table.scratch().shelf
        return SeatDesk(self._now().seen, shelf, seat, lambda: self._writings(seat))

    def _writings(self, seat: str) -> tuple[Writing, ...]:
        if seat not in self._written:
            self._written[seat] = KeptPassages(self._table.log, writings.query_for(seat))
        return tuple(writings.by_entry(self._written[seat].passages()).values())

    def desk(self, seat: str) -> Desk:
        desks = self._now().desks
        if seat not in desks:
            desks[seat] = self.new_desk(seat)
        return desks[seat]

    def outlook(self, seat: str) -> Outlook:
        outlooks = self._now().outlooks
        if seat not in outlooks:
            outlooks[seat] = self._for_a_seat(seat) if seat else self._for_the_table()
        return outlooks[seat]

    def _for_the_table(self) -> Outlook:
        desk, view = self.desk(""), self._table.view(players=True)
        seen, scene = desk.campaign, desk.campaign.current_scene
        met = [who for who in seen.characters.values() if who.known and not who.pc]
        heard = list(filter(_says_something, self._of_the_case.passages()))
        return Outlook(
            campaign=seen.name,
            session=seen.session,
            in_session=seen.in_session,
            scene=scene.title if scene else "",
            gm_dice=seen.gm.total,
            real_dice=seen.settings.realdice,
            crew=tuple(portraits.portrait(seen, pc) for pc in seen.pcs),
            met=tuple(portraits.portrait(seen, who) for who in met),
            board=board_of(seen, seen.contention) if seen.contention else None,
            last_roll=last_roll(view),
            waiting=(waiting := suspense.as_seen(desk)),
            moment=_moment(view, waiting) if waiting else "",
            told=tuple(each for each in heard if each.topic in case.TOLD),
            recent=tuple(islice(view.passages(), RECENT)),
            case=case.case_of(view.campaign, heard),
            map_mark=_mark_of_map(view),
            map_in_words=_map_in_words(view.campaign.map),
            zero=self._session_zero(desk),
        )

    def _for_a_seat(self, seat: str) -> Outlook:
        desk, campaign = self.desk(seat), self._table.campaign
        written, request = self._writings(seat), requests.of(campaign, seat)
        return replace(
            self.outlook(""),
            me=portraits.portrait(desk.campaign, seated(desk)),
            writings=written,
            whispers=tuple(
                _heard(each) for each in self._whispers.passages() if seat in each.about
            ),
            to_undo=undoing.offered(seat, self._table.log, request),
            scene=sight.title_for(campaign, seated(desk)),
            dealings=dealings.dealings(desk, request),
            moves=options.moves(desk),
            defence=options.defence(desk),
            zero=self._session_zero(desk),
        )

    def _session_zero(self, desk: Desk) -> SessionZero | None:
        seen, pc = desk.campaign, desk.campaign.characters.get(desk.seat)
        if seen.session and not (pc and seen.is_making(pc)):
            return None
        city = self._table.scratch().cities.get(self._table.campaign.city)
        return dealings.session_zero(desk, city)


def _moment(view: View, waiting: Suspense) -> str:
    """By what led up to its roll, which later lines leave as it is."""
    passages = dropwhile(lambda each: each.topic != "action", islice(view.passages(), LOOK_BACK))
    story = [each.text for each in islice(passages, RECENT)]
    return digest({"story": story, "roll": [waiting.actor, waiting.verb, waiting.result]})


def _heard(whisper: Passage) -> Passage:
    """Only its words, and not who else heard them."""
    words = whisper.facts.words if whisper.facts else ""
    return Passage("note", words, whisper.time, whisper.session, topic="whisper")


def _says_something(passage: Passage) -> bool:
    """A lead is logged when it is asked for, and perhaps before the players hear anything."""
    facts = passage.facts
    return not facts or bool(facts.words or facts.what or facts.ends)


def _map_in_words(chart: PlotMap) -> tuple[str, ...]:
    sentences = [maps.told(chart, link) for link in chart.links.values()]
    if floating := maps.floating(chart):
        sentences.append(f"Linked to nothing yet: {listed(node.name for node in floating)}.")
    return tuple(sentences)


def _mark_of_map(view: View) -> str:
    chart = view.campaign.map
    if not chart.nodes:
        return ""
    return digest(
        {
            "nodes": [[node.name, node.kind] for node in chart.nodes.values()],
            "links": [plot.sentence(chart, link) for link in chart.links.values()],
            "drawing": {part: sorted(each.values()) for part, each in view.drawing.items()},
        }
    )
