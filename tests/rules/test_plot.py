from itertools import combinations_with_replacement

import pytest

from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.vocabulary import KINDS
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.mystery import plot


@pytest.fixture
def chart(game):
    game.play("node event Fire\nnode faction Guild\nnode object Key\nnode location Mill")
    return game


def test_a_link_fills_in_the_pairs_unlabelled_one(chart):
    chart.play("link fire <> guild\nlink guild > fire: set it\nlink guild < fire: ruined it")
    assert chart.links == [("Guild", "Fire", "set it"), ("Fire", "Guild", "ruined it")]
    assert not any(link["mutual"] for link in chart.state["map"]["links"])
    chart.refuses("link key > key", MalformedError, "two nodes")


def test_a_node_goes_with_its_links(chart):
    chart.play("link fire > guild\nlink key > mill\nremove node guild")
    assert (chart.nodes, chart.links) == (["Fire", "Key", "Mill"], [("Key", "Mill", "")])


def test_loose_ends_and_chains(chart):
    chart.play("link fire > guild: a\nlink key > guild\nresolve fire")
    found = chart.table.campaign.map
    fire, _, key, mill = found.nodes.values()
    ends = plot.loose_ends(found)
    assert (ends.floating, ends.dead_ends) == ([mill], [key])
    assert [link.number for link in ends.unlabelled] == [2]
    assert [link.number for link in plot.chain(found, key, fire)] == [2, 1]
    assert plot.chain(found, key, mill) is None


def test_three_loose_ends_start_the_next_story(chart):
    chart.play("link fire > guild: a")
    chart.refuses("story fire key key", MalformedError, "three different")
    chart.play("story fire key mill")
    assert chart.links == [("Fire", "Key", ""), ("Key", "Mill", ""), ("Mill", "Fire", "")]
    assert [len(old.nodes) for old in chart.table.campaign.old_maps] == [4]
    chart.play("remove story 1")
    assert (chart.table.campaign.old_maps, chart.nodes) == ([], ["Fire", "Key", "Mill"])


def test_every_pair_of_kinds_has_its_questions(game):
    for one, other in combinations_with_replacement(KINDS, 2):
        ends = Thing("b", "Bee", other), Thing("a", "Ay", one)
        asked = plot.questions(game.table.scratch(), *ends)
        assert len(asked) in (2, 3)
        assert "{" not in "".join(asked)
