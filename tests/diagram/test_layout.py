from dataclasses import replace
from random import Random

import pytest

from benchmarks.maps import inspect, stored_steps
from technoir_tui.diagram import Box, Graph, Layout, draw, move, pin, tidy, update
from technoir_tui.diagram.arranging import router


def measure(layout, graph):
    drawn = inspect(layout, graph)
    assert drawn.exact
    return drawn.picture.width, drawn.picture.height, drawn.reading.crossings


def test_grown_maps_meet_their_figures(small, medium, large):
    assert measure(*small)[2] == 0
    width, _, crossings = measure(*medium)
    assert width <= 118
    assert crossings <= 10
    assert inspect(*large).exact


@pytest.mark.parametrize(
    ("name", "limits"),
    [("small", (78, 16, 0)), ("medium", (118, 32, 5)), ("large", (300, 100, 90))],
)
def test_tidied_maps_meet_their_figures(name, limits):
    *_, graph = stored_steps(name)
    layout = tidy(Layout(), graph)
    one_row = replace(graph, boxes=tuple(replace(box, name=box.name[:15]) for box in graph.boxes))
    figures = measure(layout, one_row)
    assert all(figure <= limit for figure, limit in zip(figures, limits, strict=True)), figures
    # Each rank with a two-row name is a row taller, and so is the tray.
    tall = {layout.places.get(box.id, (0, "tray"))[1] for box in graph.boxes if len(box.name) > 15}
    assert measure(layout, graph) == (figures[0], figures[1] + len(tall), figures[2])


def test_a_hub_of_twelve_is_drawn_whole(hub):
    layout = Layout()
    for count in range(13):
        layout = update(layout, hub(count))
    for each in (layout, tidy(layout, hub(12))):
        drawn = inspect(each, hub(12))
        assert drawn.exact
        assert (drawn.reading.stubbed, drawn.reading.listed) == (0, 0)


def test_links_beyond_a_box_s_ports_are_listed(hub):
    drawn = inspect(update(Layout(), hub(20)), hub(20))
    assert drawn.exact
    assert drawn.reading.listed >= 4


def test_opening_and_wording_route_nothing(large, monkeypatch):
    layout, graph = large
    monkeypatch.delattr(router, "_search")
    reworded = Graph(
        tuple(replace(box, name=box.name.upper(), faded=True) for box in graph.boxes),
        tuple(
            replace(line, start=line.end, end=line.start, number=1000 - line.number, label="new")
            for line in graph.lines
        ),
    )
    assert update(layout, reworded) is layout
    assert update(Layout.from_data(layout.to_data()), reworded) == layout
    assert inspect(layout, reworded).exact


def test_a_box_floats_until_linked_and_stays_until_tidied(hub):
    linked = hub(1)
    floating = replace(linked, lines=())
    assert not update(Layout(), floating).placed("hub")
    layout = update(Layout(), linked)
    unlinked = update(layout, floating)
    assert unlinked.places == layout.places
    assert list(tidy(pin(unlinked, "hub", True), floating).places) == ["hub"]


def test_ids_leave_no_trace(small):
    def disguise(graph):
        def code(name):
            return str(Random(name).random())

        return Graph(
            tuple(replace(box, id=code(box.id)) for box in graph.boxes),
            tuple(
                replace(line, id=code(line.id), start=code(line.start), end=code(line.end))
                for line in graph.lines
            ),
        )

    layout = Layout()
    for graph in map(disguise, stored_steps("small")):
        layout = update(layout, graph)
    assert draw(layout, graph).text() == draw(*small).text()
    assert draw(tidy(layout, graph), graph).text() == draw(tidy(*small), small[1]).text()


def test_tidy_reports_progress_and_can_be_cancelled(small):
    reports = []
    tidy(*small, reports.append)
    assert reports == sorted(reports)
    assert len(reports) > 20
    assert reports[0] >= 0
    assert reports[-1] == 1

    def cancel(_):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        tidy(*small, cancel)


def test_tidy_of_nothing_is_empty():
    assert tidy(Layout(), Graph()) == Layout()


def test_a_move_hops_over_other_boxes(hub):
    graph = hub(2)
    start = Layout.from_data({"places": {"hub": "0,0 pinned", "n1": "1,0", "n2": "2,0"}})
    moved = move(start, graph, "hub", 1, 0)
    assert moved.places == {"hub": (3, 0), "n1": (1, 0), "n2": (2, 0)}
    assert moved.pinned("hub")
    assert not pin(moved, "hub", False).pinned("hub")
    with pytest.raises(ValueError, match="edge of the map"):
        move(moved, graph, "hub", 99, 0)


def test_a_tray_box_cannot_be_moved_or_pinned():
    graph = Graph((Box("a", "Alone", "event"),))
    with pytest.raises(ValueError, match="floating"):
        move(Layout(), graph, "a", 1, 0)
    assert not pin(Layout(), "a", True).pinned("a")


@pytest.mark.parametrize(
    "data",
    [
        None,
        [1],
        {"places": 3, "routes": "x"},
        {"places": {"a": 1, "b": "1;2", "c": "9999,0", 4: "0,0", "d": "1,2 nailed"}},
        {"routes": {"a": "0,0 5,5 >1,1", "b": "0,0 9999,0 >1,0", "c": "", "d": ["0,0"]}},
    ],
)
def test_malformed_data_is_dropped(data):
    assert Layout.from_data(data) == Layout()


@pytest.mark.parametrize("seed", range(40))
def test_hand_edited_data_is_repaired(small, seed):
    layout, graph = small
    random, data = Random(seed), layout.to_data()
    for table in data.values():
        for key in random.sample(list(table), 3):
            text = table[key]
            at = random.randrange(len(text))
            typo = text[:at] + random.choice("0123456789<>-") + text[at + 1 :]
            table[key] = random.choice([typo, typo, random.choice(list(table.values()))])
        table["long gone"] = text
    repaired = update(Layout.from_data(data), graph)
    assert inspect(repaired, graph).exact
    assert "long gone" not in str(repaired.to_data())
