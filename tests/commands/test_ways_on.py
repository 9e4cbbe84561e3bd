"""A refusal offers a line that would run, and a removal says what it leaves."""

import pytest

from technoir_tui import RuleError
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
