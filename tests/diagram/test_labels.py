"""Labels on the lines, read back from the characters."""

from dataclasses import replace

import pytest

from benchmarks.maps import random_steps
from benchmarks.readback import is_exact, read
from technoir_tui import diagram
from technoir_tui.diagram import SPACINGS, Box, Graph, Layout, MapLine, Spacing, paint, update

WIDE = Spacing(27, 7)


def pair(label, **looks):
    boxes = (Box("a", "Wren", "connection"), Box("b", "Black Vial", "object"))
    graph = Graph(boxes, (MapLine("l", 7, "a", "b", False, label, **looks),))
    return update(Layout.from_data({"places": {"a": "0,0", "b": "1,0"}}), graph), graph


def labels_read(layout, graph, spacing, **options):
    picture = paint(diagram.labelled(layout, graph, spacing, **options))
    reading = read(picture, graph)
    assert is_exact(reading, graph)
    return picture, reading.labels.total()


def test_a_label_stands_in_its_line_and_wraps():
    assert paint(diagram.labelled(*pair("stole it"), Spacing(17, 3))).text().splitlines() == [
        "╭ connection ────╮                 ╭ object ────────╮",
        "│ Wren           ├─── stole it ───►│ Black Vial     │",
        "╰────────────────╯                 ╰────────────────╯",
    ]
    assert labels_read(*pair("stole it from the pump house"), Spacing(17, 3))[1] == 1


@pytest.mark.parametrize(
    ("name", "room", "least"), [("small", (118, 28), 9), ("medium", (198, 56), 24)]
)
def test_tidied_maps_fit_their_windows(request, name, room, least):
    _, graph = request.getfixturevalue(name)
    layout = diagram.tidy(Layout(), graph)
    spacing = diagram.spacing_for(layout, graph, room)
    picture, count = labels_read(layout, graph, spacing, room=room)
    assert picture.width <= room[0] and picture.height <= room[1]
    assert count >= least


@pytest.mark.parametrize("spacing", SPACINGS)
def test_a_tangled_map_reads_back_at_every_spacing(medium, spacing):
    assert labels_read(*medium, spacing)[1] >= 13


@pytest.mark.parametrize("seed", [3, 9])
def test_random_maps_read_back(seed):
    *_, graph = random_steps(seed, nodes=14, labelled=True)
    assert labels_read(update(Layout(), graph), graph, WIDE)[1] > len(graph.lines) / 2


def test_wider_gaps_keep_the_order_of_the_boxes(medium):
    def order(picture, axis):
        edges = sorted({rect[axis] for rect in picture.boxes.values()})
        return {key: edges.index(rect[axis]) for key, rect in picture.boxes.items()}

    layout, graph = medium
    only = set(layout.places)
    narrow = diagram.draw(layout, graph, only=only)
    wide = paint(diagram.labelled(layout, graph, WIDE, only=only))
    assert [order(wide, axis) for axis in (0, 1)] == [order(narrow, axis) for axis in (0, 1)]


@pytest.mark.parametrize("label", ["", "far too long " * 40, "1987", "──► 12 ┼"])
def test_a_label_with_no_room_or_that_would_mislead_is_a_number(label):
    layout, graph = pair(label)
    picture, count = labels_read(layout, graph, WIDE)
    assert (count, list(read(picture, graph).links)) == (0, [7])


@pytest.mark.parametrize("label", ["東京電力に借金がある" * 3, "owes 10 to", "re: job 180"])
def test_wide_letters_and_digits_are_labels_too(label):
    assert labels_read(*pair(label), WIDE)[1] == 1


def test_a_window_too_small_has_no_spacing(small):
    # Three columns of 18 with gaps of 12.
    assert diagram.spacing_for(*small, (78, 99)).across == 12
    assert diagram.spacing_for(*small, (77, 99)) is None
    assert diagram.spacing_for(*small, (200, 16)) is None


def test_the_ascii_form_has_the_same_shape(small):
    plain, ascii = (paint(diagram.labelled(*small, WIDE, ascii=flag)) for flag in (False, True))
    assert ascii.text().isascii()
    assert list(map(len, ascii.text().splitlines())) == list(map(len, plain.text().splitlines()))


def test_strokes_and_signs_need_no_colour():
    layout, graph = pair("stole", stroke="dashed")
    graph = replace(graph, boxes=(replace(graph.boxes[0], sign="✓"), graph.boxes[1]))
    top, middle, _ = paint(diagram.labelled(layout, graph, Spacing(12, 3))).text().splitlines()
    assert top.startswith("╭✓ connection ───╮")
    assert "├┄┄ stole ┄┄►" in middle
