"""The plot map: nodes, links and their drawing."""

from technoir_tui.commands.language import arguments, hints, mentions, names
from technoir_tui.commands.language.arguments import LINK, NODE, PLOTTABLE
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.literals import new_text
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Values,
    arg,
    command,
    flag,
    option,
    text,
)
from technoir_tui.commands.language.tokens import ARROWS
from technoir_tui.errors import MalformedError
from technoir_tui.reports import briefing
from technoir_tui.reports.map import maps
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.facts.mystery import MapTidied, NodeArranged
from technoir_tui.rules.knowledge import meeting
from technoir_tui.rules.model import vocabulary
from technoir_tui.rules.model.plot_map import Link, Node, PlotMap
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.mystery import plot
from technoir_tui.storage.campaign.state import Document

KIND = arguments.one_of("kind", vocabulary.KINDS)
WHICH_LINK = arg("link", LINK, meta="N")
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def _off_the_map(desk: Desk, values: Values) -> list[names.Choice]:
    if values["kind"]:
        return []
    choices = PLOTTABLE.choices_for(desk, values)
    return [each for each in choices if each.value.id not in desk.campaign.map.nodes]


@command(
    "node",
    arg("kind", KIND, required=False),
    arg("name", ArgumentType("node", _off_the_map, arguments.short_text, free=True, shown=True)),
    text("text", "Description"),
    example='node location "Dry Dock": empty since the strike',
    aliases=("n",),
)
def node(desk: Desk, kind: vocabulary.NodeKind | None, name: str, text: str) -> None:
    """Put a new node on the map. With no kind, NAME is a node of the city or a character."""
    if kind:
        plot.add_node(desk, kind, name, text)
        return
    choices = PLOTTABLE.choices_for(desk, {})
    for choice in choices:
        on_map = choice.value.id in desk.campaign.map.nodes
        choice.reach = names.Reach.UNFIT if on_map else names.Reach.IN_PLAY
    try:
        thing = desk.find(name, choices, "node of the city").value
    except MalformedError as error:
        raise MalformedError(f"{error} A new one needs its kind: node event NAME.") from None
    plot.place_described(desk, thing, text)


def _arrow(said: str) -> str:
    if said not in ARROWS:
        raise MalformedError("Between the two nodes goes > or <>. A name with spaces needs quotes.")
    return said


def _preview_link(desk: Desk, values: Values) -> list[str]:
    ends = values["start"], values["end"]
    return plot.questions(desk, *ends) if all(ends) and not values["label"] else []


@command(
    "link",
    arg("start", PLOTTABLE, "From", meta="A"),
    arg(
        "arrow",
        ArgumentType(
            "arrow",
            arguments.one_of("arrow", (">", "<>", "<")).choices,
            _arrow,
            whole=True,
            alike=True,
        ),
        meta=">|<>",
    ),
    arg("end", PLOTTABLE, "To", meta="B"),
    text("label"),
    example="link tidewall > marrow: wants her ferry",
    aliases=("l",),
    preview=_preview_link,
)
def link(desk: Desk, start: Thing, arrow: str, end: Thing, label: str) -> None:
    """Draw a one-way or a mutual link. If the two have an unlabelled link, this fills it in."""
    ends = [plot.place(desk, thing) for thing in ((end, start) if arrow == "<" else (start, end))]
    plot.link(desk, ends[0], ends[1], label, mutual=arrow == "<>")


def _preview_label(desk: Desk, values: Values) -> list[str]:
    nodes, which = desk.campaign.map.nodes, values["link"]
    return plot.questions(desk, nodes[which.start], nodes[which.end]) if which else []


@command(
    "edit link",
    WHICH_LINK,
    flag("mutual"),
    flag("reverse"),
    option("told", arguments.AS_TYPED, "Players hear", rare=True),
    text("label"),
    example="edit link 1 reverse: sank it",
    aliases=("label",),
    preview=_preview_label,
)
def edit_link(
    desk: Desk, link: Link, mutual: bool | None, reverse: bool | None, told: str | None, label: str
) -> None:
    """Label, reverse or change a link, by its number. The players read `told=` in place of the
    label. A lone `-` clears either."""
    told = told and mentions.as_they_read(desk, told)
    edit = plot.LinkEdit(new_text(label), new_text(told), mutual)
    plot.edit_link(desk, link, edit, reverse=bool(reverse))


@command("remove link", WHICH_LINK, example="remove link 1", aliases=("unlink",))
def remove_link(desk: Desk, link: Link) -> None:
    """Rub out a link, by its number."""
    plot.unlink(desk, link)


@command(
    "reveal link",
    arg("links", LINK, "Link", many=True, meta="N"),
    flag("ends", "And both its ends"),
    example="reveal link 1",
)
def reveal_link(desk: Desk, links: list[Link], ends: bool | None) -> None:
    """Let the players see a link, once both its ends are revealed too; `ends` reveals those."""
    for each in links:
        words = mentions.as_they_read(desk, each.as_it_reads.words)
        meeting.reveal_link(desk, each, words, with_ends=bool(ends))
    if not desk.facts:
        desk.reply.append(Reply("That is already revealed. A link shows once both its ends are."))


@command("hide link", arg("links", LINK, "Link", many=True, meta="N"), example="hide link 1")
def hide_link(desk: Desk, links: list[Link]) -> None:
    """Keep a link from the players again."""
    for each in links:
        meeting.hide_link(desk, each)


@command(
    "edit node",
    arg("node", NODE),
    option("kind", KIND),
    option("owes", arguments.number(0, 99), "Links owed"),
    option("notes", arguments.AS_TYPED),
    text("text", "Description"),
    example="edit node ledger owes=0: half of it is forged",
    preview=lambda _, values: hints.replaced_notes(filter(None, [values["node"]]), values["notes"]),
)
def edit_node(
    desk: Desk,
    node: Node,
    kind: vocabulary.NodeKind | None,
    owes: int | None,
    notes: str | None,
    text: str,
) -> None:
    """Change a node's kind, description, notes or the links it owes. A lone `-` clears a text."""
    plot.edit_node(desk, node, plot.NodeEdit(kind, owes, new_text(notes), new_text(text)))


@command("resolve", arg("node", NODE), flag("reopen"), example="resolve ledger")
def resolve(desk: Desk, node: Node, reopen: bool | None) -> None:
    """Mark a thread resolved, so that it is no loose end; `reopen` takes the mark off."""
    plot.resolve(desk, node, resolved=not reopen)


@command("remove node", arg("node", NODE), example="remove node ledger")
def remove_node(desk: Desk, node: Node) -> None:
    """Take a node off the map, with its links."""
    plot.remove_node(desk, node)


@command("loose", example="loose")
def loose(desk: Desk) -> None:
    """List the loose ends: untold leads, links owed, floating nodes, dead ends and unlabelled
    links."""
    lines = briefing.untold_lines(desk, desk.log) + maps.loose_lines(desk.campaign.map)
    desk.reply += lines or [Reply("The map has no loose ends.")]


@command(
    "chain",
    arg("start", NODE, "From", meta="A"),
    arg("end", NODE, "To", meta="B"),
    example="chain marrow tidewall",
)
def chain(desk: Desk, start: Node, end: Node) -> None:
    """Tell the shortest chain of links between two nodes."""
    desk.reply += maps.chain_lines(desk.campaign.map, start, end)


@command(
    "story",
    arg("ends", NODE, "Three ends", many=True, spread=True, meta="NODE"),
    example="story marrow ledger tidewall",
    preview=lambda desk, _: [str(each) for each in maps.loose_lines(desk.campaign.map)],
)
def story(desk: Desk, ends: list[Node]) -> None:
    """Start a fresh map from three loose ends. The old one is kept to look at."""
    plot.next_story(desk, ends)


def _old_maps(desk: Desk, _: Values) -> list[names.Choice]:
    return [names.Choice(str(old.story), old) for old in desk.campaign.old_maps]


@command(
    "remove story",
    arg("story", ArgumentType("old map", _old_maps), meta="N"),
    example="remove story 1",
)
def remove_story(desk: Desk, story: PlotMap) -> None:
    """Throw away the map of an earlier story."""
    plot.remove_story(desk, story)
    desk.drawings.pop(str(story.story), None)


@command(
    "tidy",
    flag("players", "The players' map"),
    flag("gently", "Three nodes at most"),
    example="tidy",
    slow=True,
)
def tidy(desk: Desk, players: bool | None, gently: bool | None) -> None:
    """Untangle your map, or with `players`, theirs. It is laid out afresh; `gently` moves three
    nodes at most. Pinned nodes stay where they are."""
    if gently and desk.tidied and _is_drawn_already(desk):
        desk.reply.append(Reply("No small move would help. Plain `tidy` lays it all out afresh."))
        return
    desk.record(MapTidied(bool(players), bool(gently), _moved(desk) if gently else ()))
    desk.drawings |= desk.tidied


def _is_drawn_already(desk: Desk) -> bool:
    empty: Document = {"places": {}, "routes": {}}
    return all(desk.drawings.get(key, empty) == made for key, made in desk.tidied.items())


def _moved(desk: Desk) -> tuple[Node, ...]:
    return tuple(
        node
        for key, made in desk.tidied.items()
        for node in maps.moved(desk.campaign.map, desk.drawings.get(key, {}), made)
    )


@command(
    "move",
    arg("node", NODE),
    arg("way", arguments.one_of("direction", STEPS), meta="left|right|up|down"),
    example="move ledger left",
)
def move(desk: Desk, node: Node, way: str) -> None:
    """Move a node to the next free place in a direction."""
    from technoir_tui import diagram

    chart = desk.campaign.map
    layout = maps.layout_of(chart, desk.drawings.get(str(chart.story), {}))
    try:
        layout = diagram.move(layout, maps.graph_of(chart), node.id, *STEPS[way])
    except ValueError as error:
        raise MalformedError(str(error)) from None
    desk.drawings[str(chart.story)] = layout.to_data()
    desk.record(NodeArranged("moved", node, way))


@command("pin", arg("node", NODE), flag("off", "Unpin"), example="pin ledger")
def pin(desk: Desk, node: Node, off: bool | None) -> None:
    """Keep a node in its place through `tidy`; `off` frees it."""
    from technoir_tui import diagram

    chart = desk.campaign.map
    layout = maps.layout_of(chart, desk.drawings.get(str(chart.story), {}))
    if not layout.placed(node.id):
        raise MalformedError(f"{node.name} floats, and has no place to keep until it is linked.")
    desk.drawings[str(chart.story)] = diagram.pin(layout, node.id, not off).to_data()
    desk.record(NodeArranged("unpinned" if off else "pinned", node))
