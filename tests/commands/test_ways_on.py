"""A refusal offers a line that would run, and a removal says what it leaves."""

import pytest

from technoir_tui import MalformedError, RuleError
from tests.support import CREW
from tests.ui.screen import Screen


@pytest.fixture
def mob(game):
    game.play(CREW + "npc Thug x5 move=2\nbuy bao shotgun\nsession\ncontend pcs vs thug")
    return game


def test_a_missing_via_is_offered_with_the_source_that_is_made_for_crowds(mob):
    offer = "act bao shoot thug 651 via=spread: pinned"
    mob.refuses("act bao shoot thug 651: pinned", RuleError, f"“{offer}”")
    screen = Screen.of(mob).type("act bao shoot thug 651: pinned")
    assert screen.press("<tab>").prompt == offer
    screen.press("<enter>")
    assert mob.adjectives("Thug 5") == [("pinned", "fleeting")]


def test_no_source_is_offered_where_the_line_would_still_be_refused(mob):
    mob.play("dice bao gm 3")
    with pytest.raises(RuleError, match="via=SOURCE") as refusal:
        mob.table.run("act bao shoot thug")
    assert "“" not in str(refusal.value)


def test_removing_a_spent_loan_says_what_was_not_paid_back(ashen):
    ashen.play(CREW + "connect bao marrow\nfavor bao marrow shark\npay bao 16")
    said = ashen.play("remove favor bao shark")
    assert "Bao had spent 6 of the 10 Kreds" in said
    ashen.play(said.rpartition("To have that owed: ")[2])
    assert ashen.sheet("Bao")["debts"] == [{"to": "Mother Marrow", "kreds": 6}]


def test_removing_a_loan_that_is_all_there_adds_nothing(ashen):
    ashen.play(CREW + "connect bao marrow\nfavor bao marrow shark")
    assert "spent" not in ashen.play("remove favor bao shark")


@pytest.fixture
def wired(ashen):
    """Bao has 10 Kreds, less 4 for a headjack and 5 to have it installed."""
    ashen.play(CREW + "connect bao okoro\nbuy bao headjack")
    return ashen


def test_a_splice_just_after_its_implant_offers_the_kreds_back_once(wired):
    screen = Screen.of(wired).type("favor bao okoro splice")
    assert (screen.prompt, wired.sheet("Bao")["kreds"]) == ("install Bao Headjack splice", 1)
    assert "Bao gets 5 Kreds back, and has 6" in screen.press("<enter>").words
    assert (wired.sheet("Bao")["kreds"], wired.sheet("Bao")["favors"]) == (6, [])
    assert "back" not in wired.play("favor bao okoro splice")
    wired.refuses("install bao headjack splice", MalformedError, "already installed")


def test_the_kreds_come_back_only_with_a_splice_and_only_that_session(wired):
    wired.refuses("install bao headjack splice", RuleError, "no splice")
    assert "back" not in wired.play("session\nfavor bao okoro splice")


def test_a_player_who_then_returns_the_implant_is_not_paid_twice(wired):
    wired.play("favor bao okoro splice\ninstall bao headjack splice")
    wired.table.run_for(wired.table.seat_of("bao"), "remove object headjack")
    assert (wired.sheet("Bao")["kreds"], wired.sheet("Bao")["favors"]) == (10, ["splice"])


@pytest.mark.parametrize("line", ["remove connection bao marrow", "remove character marrow"])
def test_removing_someone_who_is_owed_says_so(ashen, line):
    ashen.play(CREW + "connect bao marrow\nfavor bao marrow shark")
    assert "Bao still owes Mother Marrow 10 Kreds" in ashen.play(line)
