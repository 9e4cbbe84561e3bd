from dataclasses import replace

import pytest
from rich.cells import cell_len

from benchmarks.readback import links_of, read
from technoir_tui.diagram import Box, Graph, Layout, MapLine, draw, focus, move, nearest, update


def words(picture, owner, part):
    runs = [run for y in range(picture.height) for run in picture.row(y)]
    return " ".join(run.text for run in runs if owner in run.owners and run.part == part).split()


def assert_rows_fill(picture):
    for y in range(picture.height):
        assert cell_len("".join(run.text for run in picture.row(y))) == picture.width


def assert_all_reachable(picture):
    steps = {
        box_id: {nearest(picture, box_id, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        for box_id in picture.boxes
    }
    for start in picture.boxes:
        seen = [start]
        for box_id in seen:
            seen += steps[box_id] - {None, *seen}
        assert len(seen) == len(picture.boxes)


def test_a_pair_and_a_tray():
    graph = Graph(
        (
            Box("a", "Unlicensed Drone Swarm", "threat"),
            Box("b", "Mother Marrow", "connection", faded=True),
            Box("c", "Black Vial", "object"),
        ),
        (MapLine("l", 12, "a", "b", False, "is hunting"),),
    )
    layout = update(Layout.from_data({"places": {"a": "0,0", "b": "1,0"}}), graph)
    assert draw(layout, graph, selected="a").text().splitlines() == [
        "┏ threat ━━━━━━━━┓       ╭ connection ┄┄┄┄╮",
        "┃ Unlicensed     ┣━ 12 ━►┆ Mother Marrow  ┆",
        "┃ Drone Swarm    ┃       ┆                ┆",
        "┗━━━━━━━━━━━━━━━━┛       ╰┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄╯",
        "",
        "Floating",
        "╭ object ────────╮",
        "│ Black Vial     │",
        "╰────────────────╯",
    ]


def test_an_empty_map_is_an_empty_picture():
    picture = draw(Layout(), Graph())
    assert (picture.width, picture.height, picture.text()) == (0, 0, "")


def test_runs_say_whose_they_are(large):
    layout, graph = large
    picture = draw(layout, graph)
    assert_rows_fill(picture)
    for box in graph.boxes:
        assert words(picture, box.id, "name") == box.name.split()
        assert words(picture, box.id, "tag") == [box.tag]
    runs = [run for y in range(picture.height) for run in picture.row(y)]
    assert {len(run.owners) for run in runs if "┼" in run.text} == {2}


@pytest.mark.parametrize(
    "name", ["", "\u0301a\x1b[2J\tb", "👩\u200d👩\u200d👧" * 20, "a\u200d", "界" * 40, "x" * 200]
)
@pytest.mark.parametrize("ascii", [False, True])
def test_odd_text_keeps_to_its_cells(name, ascii):
    boxes = (Box("a", name, "event"), Box("b", f"{name} {name}", "event"))
    graph = Graph(boxes, (MapLine("l", 1, "a", "b", False, name),))
    whole = draw(update(Layout(), graph), graph, ascii=ascii)
    for picture in (whole, focus(graph, "a", 80, 16, ascii=ascii)):
        assert_rows_fill(picture)
        assert "\x1b" not in picture.text()
        assert picture.text().isascii() == ascii


def test_overlong_names_keep_their_last_word():
    names = [f"Amalgamated Interplanetary Dockworkers {last}" for last in ("Union", "Cartel")]
    picture = draw(Layout(), Graph(tuple(Box(name, name, "faction") for name in names)))
    assert [words(picture, name, "name")[-1] for name in names] == ["Union", "Cartel"]


def test_the_tray_wraps_to_the_width():
    graph = Graph(tuple(Box(str(number), "Alone", "event") for number in range(9)))
    assert [draw(Layout(), graph, width=width).width for width in (10, 78, 118)] == [18, 78, 118]


def test_a_filter_keeps_boxes_in_their_places(medium):
    layout, graph = medium
    only = {box.id for box in graph.boxes if box.tag in ("threat", "faction", "connection")}
    whole, part = draw(layout, graph), draw(layout, graph, only=only)
    lines = tuple(line for line in graph.lines if {line.start, line.end} <= only)
    assert set(part.boxes) == only
    assert read(part, graph).links == links_of(replace(graph, lines=lines))
    for box_id in filter(layout.placed, only):
        for axis in (0, 1):
            place = whole.boxes[box_id][axis] - whole.origin[axis]
            assert part.boxes[box_id][axis] - part.origin[axis] == place


def test_the_origin_follows_growth_up_and_left(hub):
    graph = hub(1)
    layout = update(Layout.from_data({"places": {"hub": "0,0", "n1": "1,0"}}), graph)
    picture = draw(move(layout, graph, "n1", -3, -2), graph)
    assert picture.origin == picture.boxes["hub"][:2] == (50, 12)


def test_arrows_reach_every_box(small, medium, large, hub):
    for layout, graph in (small, medium, large):
        assert_all_reachable(draw(layout, graph))
        assert_all_reachable(draw(layout, graph, only={box.id for box in graph.boxes[::3]}))
    for count in range(14):
        assert_all_reachable(focus(hub(count), "hub", 80, 16))


def test_arrows_go_the_way_they_point(hub):
    places = {"hub": "0,0", "n1": "1,0", "n2": "-2,0", "n3": "0,1", "n4": "-1,1"}
    picture = draw(update(Layout.from_data({"places": places}), hub(4)), hub(4))
    ways = ((1, 0), (-1, 0), (0, 1), (0, -1))
    assert [nearest(picture, "hub", *way) for way in ways] == ["n1", "n2", "n3", None]


@pytest.mark.parametrize("width", [24, 50, 76, 80, 120])
@pytest.mark.parametrize("count", [0, 1, 5, 12, 17])
@pytest.mark.parametrize(
    "label", ["", "owes", "leaked the sluice codes to her rivals out of spite"]
)
def test_focus_spells_out_every_link(hub, width, count, label):
    graph = hub(count, label)
    if count:
        graph = replace(
            graph, lines=(*graph.lines, MapLine("again", 345, "n1", "hub", False, label))
        )
    picture = focus(graph, "hub", width, 16)
    assert picture.width == width
    assert_rows_fill(picture)
    assert len(picture.boxes) == count + 1
    for line in graph.lines:
        assert words(picture, line.id, "number") == [str(line.number)]
        assert "".join(words(picture, line.id, "label")) == label.replace(" ", "")
        strokes = "".join(words(picture, line.id, "line"))
        head = "►" if picture.boxes[line.start].x < picture.boxes[line.end].x else "◄"
        assert set(strokes) - {"─"} == ({"►", "◄"} if line.mutual else {head})


def test_focus_fits_a_small_screen(hub):
    assert focus(hub(10), "hub", 80, 16).height <= 16
    assert focus(hub(12, "leaked the sluice codes to"), "hub", 120, 32).height <= 32
