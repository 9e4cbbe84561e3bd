"""Prep: the truth so far, the plans, the loose ends, and the session's summary."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from rich.text import Text

from technoir_tui.reports import briefing, leads
from technoir_tui.reports.at_names import for_the_gm, named
from technoir_tui.rules.model.plot_map import Link, Node
from technoir_tui.rules.model.world import World
from technoir_tui.rules.mystery import plot
from technoir_tui.rules.story import plans
from technoir_tui.storage.log.phrases import Phrase
from technoir_tui.table import Result
from technoir_tui.text import counted
from technoir_tui.ui.gm.tabs.tab import Tab, step
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.shared.forms.owner import Preset
from technoir_tui.ui.toolkit import layout
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import Rows, Window, rule
from technoir_tui.ui.toolkit.marks import clickable_rows
from technoir_tui.ui.toolkit.memo import Memo

LABEL = 11  # cells
FOLDED = 2  # rows, for an item that is not selected
STORY, SEED, PLANS, LOOSE = "The story", "The seed", "Plans", "Loose ends"


@dataclass(frozen=True)
class PrepItem:
    section: str
    label: str
    text: str
    edit: str = ""  # the command that Enter opens
    remove: str = ""
    preset: Preset = field(default_factory=dict)
    subjects: tuple[str, ...] = ()
    aside: str = ""  # in a quieter style, after the text
    more: str = ""  # after that, while it is selected
    is_whole: bool = False  # never folded


def _questions(world: World, link: Link) -> list[str]:
    """Each link starts on another, since two of a seed may join the same kinds."""
    nodes = world.campaign.map.nodes
    asked = plot.questions(world, nodes[link.start], nodes[link.end])
    start = link.number % len(asked) if asked else 0
    return asked[start:] + asked[:start]


def _plan(tab: "PrepTab") -> bool:
    return "plan" in tab.item.preset


def _scheme(tab: "PrepTab") -> bool:
    kept = tab.campaign.prep.plans.values()
    return any(each.steps and str(each.number) == tab.item.preset.get("plan") for each in kept)


def _may_resolve(tab: "PrepTab") -> bool:
    return _plan(tab) or "node" in tab.item.preset


class PrepTab(Tab):
    tail = 1
    families = ("prep",)

    def __init__(self, game: Workspace) -> None:
        super().__init__(game)
        self.index = 0
        self._window = Window()
        self._listed: Memo[list[PrepItem]] = Memo()

    def _items(self) -> list[PrepItem]:
        """Kept until the campaign changes, since some are found in the log."""
        table = self.game.table
        return self._listed.get((table.seq, table.state.hash), self._find_items)

    def _find_items(self) -> list[PrepItem]:
        world = self.game.table.view().world
        story, planned = self._story(world), self._plans(world)
        ends = [*self._untold(world), *self._loose(world)]
        if not self._seed_links():
            return [*story, *planned, *ends]
        # A first night's descriptions and its first scene are read whole: each ends with its hook.
        opening = [*self._seed(world), *islice(planned, 1)]
        return [*(replace(each, is_whole=True) for each in opening), *planned, *story, *ends]

    def _story(self, world: World) -> Iterator[PrepItem]:
        campaign = self.campaign
        if truth := campaign.map.truth:
            yield PrepItem(STORY, "Truth", for_the_gm(world, truth), "truth", "remove truth")
        else:
            yield PrepItem(
                STORY, "Truth", "", "truth", aside="What is really going on? It may change."
            )
        if (scene := campaign.current_scene) and scene.plan:
            yield PrepItem(STORY, "This scene", for_the_gm(world, scene.plan))
        label = f"Recap {campaign.session}"
        if summary := briefing.summary_of(self.game.table.log, campaign.session):
            text = named(world, summary).text
            yield PrepItem(STORY, label, text, "recap", "remove recap", aside="players read it")
        elif campaign.session:
            yield PrepItem(STORY, label, "", "recap", aside="Sum the session up for the players.")

    def _seed_links(self) -> list[Link]:
        """Those that have no answer yet, on a first night. The tab then leads with them."""
        chart = self.campaign.map
        unlabelled = plot.loose_ends(chart).unlabelled if self.campaign.session <= 1 else []
        return [link for link in unlabelled if {link.start, link.end} <= set(chart.seeded)]

    def _seed(self, world: World) -> Iterator[PrepItem]:
        chart = self.campaign.map
        for node in filter(None, map(chart.nodes.get, chart.seeded)):
            text = ": ".join(filter(None, [node.name, world.description(node.id)]))
            preset: Preset = dict.fromkeys(("start", "node"), self.game.label_of(node.id))
            yield PrepItem(SEED, node.kind.title(), text, "edit node", "", preset, (node.id,))
        for link in self._seed_links():
            item = self._link(world, link)
            first, *others = _questions(world, link) or [item.text]
            label = f"Link {link.number}"
            yield replace(item, section=SEED, label=label, text=first, more=" ".join(others))

    def _plans(self, world: World) -> Iterator[PrepItem]:
        kept = self.campaign.prep.plans
        for plan in kept.values():
            yield PrepItem(
                PLANS,
                f"Plan {plan.number}",
                briefing.with_its_clock(world, plan),
                "edit plan",
                "remove plan",
                {"plan": str(plan.number)},
                tuple(plans.subjects(world, plan)),
                plans.heading(world, plan),
            )
        if not kept:
            advice = "A scene with its cast, a clue to drop, or what a faction does next."
            yield PrepItem(PLANS, "None yet", "", "plan", aside=advice)

    def _untold(self, world: World) -> Iterator[PrepItem]:
        for each in reversed(leads.owed(world, self.game.table.log)):
            lead, number = each.lead, str(each.seq)
            yield PrepItem(
                LOOSE,
                "Untold",
                leads.described(world, lead),
                "told",
                preset={"number": number},
                subjects=(lead.node, lead.connection),
                aside=f"entry {number}",
            )

    def _loose(self, world: World) -> Iterator[PrepItem]:
        chart = self.campaign.map
        loose = plot.loose_ends(chart)
        for node in loose.owing:
            yield self._node("Owes", node, counted(node.owes, "link"))
        asked = self._seed_links()
        yield from (self._link(world, each) for each in loose.unlabelled if each not in asked)
        yield from (self._node("Floating", each) for each in loose.floating if not each.owes)
        yield from (self._node("Dead end", each) for each in loose.dead_ends if not each.owes)

    def _link(self, world: World, link: Link) -> PrepItem:
        said = plot.sentence(self.campaign.map, link)
        preset: Preset = {"link": str(link.number)}
        ends, why = (link.start, link.end), " ".join(_questions(world, link))
        return PrepItem(
            LOOSE, "Unlabelled", said, "edit link", "remove link", preset, ends, more=why
        )

    def _node(self, label: str, node: Node, aside: str = "") -> PrepItem:
        preset: Preset = dict.fromkeys(("start", "node"), self.game.label_of(node.id))
        return PrepItem(LOOSE, label, node.name, "link", "", preset, (node.id,), aside or node.kind)

    @property
    def item(self) -> PrepItem:
        items = self._items()
        self.index = min(self.index, len(items) - 1)
        return items[self.index]

    def selection(self) -> Preset:
        return self.item.preset

    def subjects(self) -> list[str]:
        return list(self.item.subjects)

    def move(self, dx: int, dy: int) -> None:
        self.index = step(range(len(self._items())), self.index, dy)

    def _select(self, index: int) -> None:
        self.index = index

    def search(self, query: str) -> bool:
        phrase = Phrase(query)
        texts = (f"{each.label} {each.text} {each.aside}" for each in self._items())
        found = next((n for n, text in enumerate(texts) if query and phrase.is_in(text)), None)
        if found is not None:
            self.index = found
        return found is not None

    def after(self, result: Result) -> None:
        facts = [each.facts for each in result.events if each.topic == "plan"]
        made = {"plan": str(facts[-1].number)} if facts and facts[-1] else None
        fits = (n for n, item in enumerate(self._items()) if item.preset == made)
        self.index = next(fits, self.index)

    def render(self, width: int, height: int, *, focused: bool) -> Rows:
        items, selected = self._items(), self.item
        blocks = []
        for index, item in enumerate(items):
            rows = self._rows(item, width, on=item is selected, focused=focused)
            rows = clickable_rows(rows, width, partial(self._select, index))
            opens = index and items[index - 1].section != item.section
            blocks.append([rule(width, item.section), *rows] if opens else rows)
        shown = self._window.show_items(blocks, height - 1, self.index)
        return [
            rule(width, "" if self._window.top else items[0].section, self._window.more),
            *shown,
        ]

    def _rows(self, item: PrepItem, width: int, *, on: bool, focused: bool) -> Rows:
        label = layout.selectable(item.label, on, focused)
        margin = layout.fit(label, LABEL + 1, "" if on else "quiet")
        text = Text(item.text)
        if item.aside:
            text.append(f"  {item.aside}" if item.text else item.aside, "quiet")
        if on and item.more:
            text.append(f"  {item.more}", "quiet")
        rows = layout.wrap(text, width - 1, margin)
        if on or item.is_whole:
            return rows
        return layout.cut([row for row in rows if row.plain.strip()], FOLDED, width)

    @key("prep.edit", "enter", "e", label="write", when=lambda tab: tab.item.edit)
    def edit(self) -> None:
        """Write or change it. For a loose end: tell the lead, draw a link, or label one."""
        self.game.open_form(self.item.edit, **self.item.preset)

    @key("prep.plan", "N", "p", label="new plan")
    def plan(self) -> None:
        """Make a plan."""
        self.game.open_form("plan", about=self.item.preset.get("node", ""))

    @key("prep.play", "S", label="play it", when=_plan)
    def play(self) -> None:
        """Start a scene from the plan, with its cast."""
        self.form("scene", "plan")

    @key("prep.tick", "t", label="tick", when=_scheme)
    def tick(self) -> None:
        """Mark a step of the scheme."""
        self.form("tick", "plan")

    @key("prep.resolve", "R", label="resolve", when=_may_resolve)
    def resolve(self) -> None:
        """Close the plan, or mark the thread resolved."""
        self.game.open_form("resolve plan" if _plan(self) else "resolve", **self.item.preset)

    @key("prep.remove", "x", "delete", label="remove", when=lambda tab: tab.item.remove)
    def remove(self) -> None:
        """Remove it."""
        self.game.open_form(self.item.remove, **self.item.preset)


TAB = PrepTab
