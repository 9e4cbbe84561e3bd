"""What a case file holds beside the recap: a card for each person and node, linked by name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from technoir_tui.reports import briefing, dossier
from technoir_tui.reports.at_names import for_the_gm
from technoir_tui.reports.dossier import Detail
from technoir_tui.reports.recap.recap import Recap
from technoir_tui.reports.table import sheets
from technoir_tui.reports.views import View
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.rules.model.vocabulary import VERBS
from technoir_tui.rules.mystery import notes, plot
from technoir_tui.text import name_key

_CLUES_SHOWN = 12  # on a card; the latest
# Rows of a sheet that a card has in a form of its own, or that only matter at the table.
_LEFT_OFF: tuple[sheets.RowKind, ...] = ("verbs", "about", "notes", "push", "net", "lacks")


class Span(NamedTuple):
    """A part of a text. With an anchor, it is a name that has a card."""

    text: str
    anchor: str = ""


@dataclass
class Card:
    key: str
    name: str
    kind: str
    anchor: str = ""  # no id, whose serial number would count the secrets
    standing: str = ""
    description: str = ""
    verbs: list[tuple[str, int]] = field(default_factory=list)
    details: list[Detail] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    sessions: list[int] = field(default_factory=list)
    is_secret: bool = False


class CaseFile:
    def __init__(self, view: View, recap: Recap, chart: PlotMap, *, severities: bool) -> None:
        self.recap, self.players = recap, view.players
        people = sorted(view.campaign.characters.values(), key=lambda who: name_key(who.name))
        cards = [_person(view, chart, who, severities=severities) for who in people]
        self.crew = [each for each in cards if each.kind == "pc"]
        self.people = [each for each in cards if each.kind != "pc"]
        self.things: list[Card] = []
        for card in _nodes(view, chart):
            (self.people if card.kind == "connection" else self.things).append(card)
        self.first_of = {each.number: each for each in reversed(recap.chapters)}
        self.truth = for_the_gm(view.world, chart.truth)
        self.plans = [Detail(each.heading, each.text) for each in briefing.plan_lines(view.world)]
        self.dead_ends = _dead_ends(view, chart)
        self.cards = [*self.crew, *self.people, *self.things]
        for number, card in enumerate(self.cards, 1):
            card.anchor = f"card-{number}"
        self._by_name = {card.name: card for card in self.cards}
        for old, new in view.later_names.items():
            if new in self._by_name:
                self._by_name.setdefault(old, self._by_name[new])
        longest_first = sorted(map(re.escape, self._by_name), key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)({'|'.join(longest_first) or '(?!)'})(?!\w)")
        self._cross_refer()

    def linked(self, text: str) -> Iterator[Span]:
        for index, part in enumerate(self._names.split(text)):
            yield Span(part, self._by_name[part].anchor) if index % 2 else Span(part)

    def _named_in(self, text: str) -> list[Card]:
        cards = map(self._by_name.__getitem__, self._names.findall(text))
        return list({card.key: card for card in cards}.values())

    def _cross_refer(self) -> None:
        for chapter in self.recap.chapters:
            moments = [each for episode in chapter.episodes for each in episode.moments]
            texts = [chapter.summary, *chapter.met, *(each.title for each in chapter.episodes)]
            for card in self._named_in("\n".join([*texts, *(each.text for each in moments)])):
                card.sessions.append(chapter.number)
            for clue in (each.text for each in moments if each.kind == "clue"):
                for card in self._named_in(clue):
                    card.clues.append(clue)
        for card in self.cards:
            card.sessions = sorted(set(card.sessions))
            card.clues = [] if card.kind == "pc" else [*dict.fromkeys(card.clues)][-_CLUES_SHOWN:]


def _dead_ends(view: View, chart: PlotMap) -> list[str]:
    """The nodes of the players' map that have one link or none."""
    theirs = chart if view.players else secrecy.known_map(chart, view.campaign.characters.values())
    loose, people = plot.loose_ends(theirs), view.campaign.characters
    nodes = (*loose.dead_ends, *loose.floating)
    return [node.name for node in nodes if not (node.id in people and people[node.id].pc)]


def _person(view: View, chart: PlotMap, who: Character, *, severities: bool) -> Card:
    card = _card(view, chart, who.id, who.name, "pc" if who.pc else "person")
    card.standing = sheets.standing(who, players=view.players)
    card.is_secret = not who.known
    if who.pc or not view.players:
        card.verbs = [(verb.title(), who.rating(verb)) for verb in VERBS]
    card.details[:0] = dossier.sheet_rows(view, who, without=_LEFT_OFF, severities=severities)
    return card


def _nodes(view: View, chart: PlotMap) -> Iterator[Card]:
    for key, node in sorted(chart.nodes.items(), key=lambda pair: name_key(pair[1].name)):
        if key not in view.campaign.characters:
            card = _card(view, chart, key, node.name, node.kind)
            card.standing, card.is_secret = node.kind, node.shown != "known"
            yield card


def _card(view: View, chart: PlotMap, key: str, name: str, kind: str) -> Card:
    card = Card(key, name, kind, description=view.world.description(key))
    if jotted := notes.notes_on(view.world, key):
        card.details.append(Detail("Notes", for_the_gm(view.world, jotted)))
    for link in chart.links_of(key):
        said = plot.sentence(chart, link)
        card.links.append(said if view.players else f"{said}\n{dossier.believed(chart, link)}")
    return card
