"""Two secrets that random twins do not reach: a hidden connection, and a hidden foe's rounds."""

import pytest

from technoir_tui import MalformedError, RuleError

RIG = """
rule mechnoir=on
give ines Crawler vehicle: huge, winch
crew crawler ines,bao
npc Shade hidden
join shade
pass shade
pass shade
act ines shoot repo1 +winch dice=1/1
"""


def test_a_hidden_connection_is_not_on_offer_in_session_zero(ashen, sit):
    ashen.play("pc Kit")
    kit = sit(ashen, "kit")
    assert "Okoro" in repr(kit.outlook) and "Okoro" in repr(kit.assist("connect "))
    ashen.play("hide okoro")
    assert "Okoro" not in repr(kit.outlook) + repr(kit.assist("connect "))
    assert "Okoro" not in kit.refusal("connect okoro", MalformedError)


@pytest.fixture
def behind(fight):
    """A hidden foe has put the GM's count a round ahead of the players', and the winch is used."""
    fight.play(RIG)
    turns = fight.table.campaign.contention
    assert (turns.turns.round, turns.seen.round) == (2, 1)
    return fight


def test_a_tag_that_has_served_stays_used_in_the_players_own_round(behind, bao):
    assert "already served" in bao.refusal("act shoot repo1 +winch dice=111/1", RuleError)


def test_it_stays_used_in_a_defence_of_that_round(behind, bao):
    behind.play("act repo1 fight bao dice=651")
    assert "already served" in bao.refusal("defend +winch", RuleError)
