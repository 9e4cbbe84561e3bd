"""The gentle tidy."""

from dataclasses import replace

from benchmarks.maps import inspect, stored_steps
from technoir_tui.diagram import Layout, untangle, update, worth_untangling


def test_it_moves_three_boxes_at_most_and_says_what_it_did(medium):
    layout, graph = medium
    result = untangle(layout, graph)
    moved = {key for key, slot in layout.places.items() if result.layout.places[key] != slot}
    assert 1 <= len(moved) <= 3 and moved == set(result.moved)
    before, after = inspect(layout, graph), inspect(result.layout, graph)
    assert after.exact
    assert (result.before, result.after) == (before.reading.crossings, after.reading.crossings)
    assert result.after < result.before


def test_pinned_boxes_stay(medium):
    layout, graph = medium
    pinned = replace(layout, pins=frozenset(layout.places))
    result = untangle(pinned, graph)
    assert (result.layout.places, result.layout.pins) == (layout.places, pinned.pins)


def test_a_clear_map_is_left_alone(small):
    assert untangle(*small).layout == small[0]
    assert worth_untangling(*small) is None


def test_taking_every_offer_halves_the_crossings():
    layout = Layout()
    for graph in stored_steps("medium"):
        layout = update(layout, graph)
        if offer := worth_untangling(layout, graph):
            layout = offer.layout
    assert inspect(layout, graph).reading.crossings <= 8 // 2
