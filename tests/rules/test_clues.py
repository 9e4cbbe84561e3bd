"""Leads in the order that they are played: roll, talk, and write what was said."""

import pytest

from technoir_tui import MalformedError
from technoir_tui.reports.table import sheets
from tests.support import CREW


@pytest.fixture
def asked(ashen):
    ashen.play(CREW + "connect ines marrow loyal\nsession\nnode ledger")
    ashen.play("lead ines marrow about=ledger pick=pump: was hidden in")
    return ashen


def known(game):
    chart = game.table.show(players=True)["map"]
    links = [(each["from"], each["to"], each["label"]) for each in chart["links"]]
    return [each["name"] for each in chart["nodes"]], links


def owed(game, players=False):
    return sheets.owed(game.table.view(players=players).campaign)


def test_told_reveals_the_link_and_its_ends_in_the_words_told(asked):
    assert (owed(asked), owed(asked, players=True)) == (["1 untold lead"], [])
    assert len(asked.table.run("told: It floated out.").events) == 1
    ends = ["Drowned Ledger", "Pump House Six"]
    assert known(asked) == (ends, [(*ends, "It floated out.")])
    assert (asked.links, owed(asked)) == ([(*ends, "was hidden in")], [])


def test_an_earlier_lead_is_told_by_its_entry(asked):
    first = asked.table.seq
    asked.play("lead ines marrow pick=tidewall\n. They talk.")
    assert f"entry {first} (Mother Marrow to Ines: Pump House Six)" in asked.play("loose")
    asked.play(f"told {first}: It floated out.")
    assert "Tidewall Mutual" not in known(asked)[0]
    asked.play("told: They pay well.")
    assert "Tidewall Mutual" in known(asked)[0]
    assert owed(asked) == ["1 link"]


@pytest.mark.parametrize("line", ["told: -", "reveal link 1", "remove node pump", "undo"])
def test_other_ways_to_owe_nothing(asked, line):
    asked.play(line)
    assert (owed(asked), known(asked)) == ([], ([], []))


def test_told_needs_a_lead(asked):
    lead = asked.table.seq
    for number in (lead - 1, lead + 50):
        asked.refuses(f"told {number}: Words.", MalformedError, f"Entry {number} is no lead")
    asked.play("undo")
    asked.refuses(f"told {lead}: Words.", MalformedError, "undone or struck")
    asked.refuses("told: Words.", MalformedError, "No lead has been given")


def test_words_never_fall_to_an_earlier_lead_when_their_own_is_struck(asked):
    asked.play("lead ines marrow about=ledger pick=tidewall: is insured by")
    second = asked.table.seq
    asked.play("told: They pay well.")
    asked.refuses(f"strike {second}", Exception, f"drop={second + 1}")
    asked.play(f"amend {second}: lead ines marrow about=ledger pick=zurbrigg: is insured by")
    assert known(asked)[1] == [("Drowned Ledger", "Zurbrigg Re", "They pay well.")]


def test_a_lead_along_a_link_draws_no_blank_one_beside_it(asked):
    asked.play("link ledger > marrow: was found by\nlead ines marrow pick=ledger\ntold: I have it.")
    assert len(asked.links) == 2
    assert known(asked)[1] == [("Drowned Ledger", "Mother Marrow", "I have it.")]


def test_a_hidden_source_stays_hidden(asked):
    asked.play("hide marrow\ntold: It floated out.")
    [last, *_] = asked.table.view(players=True).passages()
    assert "Marrow" not in repr(last)
    assert "It floated out." in last.text


def test_revealing_twice_logs_once(asked):
    asked.play("reveal ledger,pump\nreveal link 1")
    seq = asked.table.seq
    assert "already" in asked.play("reveal ledger")
    assert "already" in asked.play("reveal link 1")
    assert asked.table.seq == seq
