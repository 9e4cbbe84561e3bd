"""What can be made can be edited and removed, and a roll that is undone keeps its faces."""

import pytest

from technoir_tui.errors import RuleError
from tests.support import CREW


@pytest.fixture
def made(ashen):
    ashen.play(f"{CREW}\nconnect ines marrow\ngive bao Carbine: scoped\nlink ledger > tidewall: a")
    return ashen


@pytest.mark.parametrize(
    ("change", "back"),
    [
        ("adj repo sticky: wet", "remove adj repo wet"),
        ("adj bao: wet\nadj bao: wet", 'remove adj bao "wet 2"\nremove adj bao wet'),
        ("adj bao: wet\nadj bao: wet", "remove adj bao we\nremove adj bao we"),
        ("edit adj bao tough sticky positive=no injury: cut", "edit adj bao cut l positive: tough"),
        ("edit adj bao tough on=carbine secret", "edit adj bao tough on=- secret=no"),
        ("edit adj bao tough toward=ines sticky", "edit adj bao tough positive locked"),
        ("give ines specs", "remove object ines specs"),
        (
            "edit object bao carbine name=Cart vehicle: -",
            "edit object bao cart name=Carbine vehicle=no: scoped",
        ),
        ("set bao fight=5 kreds=1 primed=hack", "set bao fight=3 kreds=10 primed=none"),
        ("pc Kit\nnpc Mob x2", "remove character kit,mob"),
        ("connect bao ines loyal", "remove connection bao ines"),
        ("favor ines marrow shark", "remove favor ines shark\nremove node marrow"),
        ("rename ledger Book\nrename bao Bo", 'rename book "Drowned Ledger"\nrename bo Bao'),
        ("edit link 1 reverse mutual told=lie: b", "edit link 1 reverse mutual=no told=-: a"),
        ("link tidewall > ledger", "remove link 2"),
        ("reveal link 1\nreveal ledger,repo", "hide link 1\nhide ledger,repo"),
        (
            "edit node ledger kind=event owes=2: wet\njot ledger: torn",
            "edit node ledger kind=object owes=0 notes=-: -",
        ),
        ("resolve ledger", "resolve ledger reopen"),
        ("scene: Pier\nedit scene: Dock", "end scene"),
    ],
    ids=lambda line: line[:24],
)
def test_a_change_can_be_taken_back_by_hand(made, change, back):
    before = made.state
    made.play(change)
    assert made.state != before
    made.play(back)
    assert made.state == before


def test_the_favors_on_offer(made):
    made.play("set marrow favors=splice")
    made.refuses("favor ines marrow ride", RuleError, "offers splice")
    made.play("set marrow favors=-")
    made.refuses("favor ines marrow splice", RuleError, "offers ride")


@pytest.mark.parametrize(
    ("first", "line"),
    [
        ("adj bao: wet", "a bao sh repo1 +2 sticky: shot: twice"),
        ("adj bao: wet", "! act bao shoot repo +wet"),
        ("adj ines,bao sticky injury: cut\nend scene", "lethal"),
        ("adj ines sticky: cut", "restore bao ines cut +tough"),
        ("", "seed"),
        ("seed 11/12/13", "reseed okoro"),
        ("", "lead ines marrow about=ledger: why"),
        ("city add santa-espera", "travel espera"),
        ("city add santa-espera\ntravel espera", "introduce ines marrow"),
    ],
)
def test_undo_gives_the_line_back_with_its_faces(made, first, line):
    made.play(first)
    said, after = made.play(line), made.state
    offer = made.table.undo().offer
    assert "dice=" in offer
    assert (made.play(offer), made.state) == (said, after)
