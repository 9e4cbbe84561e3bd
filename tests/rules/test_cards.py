import pytest

from technoir_tui import Table
from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.rules.conflict.optional import cards

ROUND = "pass ines,bao,repo"


@pytest.fixture
def dealt(crew):
    crew.play("rule cards=on\ncontend ines bao vs repo")
    return crew


def hands(game):
    return game.state["contention"]["cards"]


def deck(game):
    return game.table.campaign.deck


@pytest.mark.parametrize(
    ("hand", "bonus", "kept"),
    [
        (["9S", "KC", "KD"], 2, "KD"),
        (["2S", "AC"], -1, "2S"),
        (["2S", "2H"], -1, "2H"),
        (["2C", "Joker"], -1, "Joker"),
    ],
)
def test_the_card_kept(hand, bonus, kept):
    assert cards.keep(hand, bonus) == kept


def test_one_card_for_each_pc_and_group_and_more_by_move(dealt):
    assert hands(dealt)["Repo 1"] == hands(dealt)["Repo 2"]
    assert len(set(hands(dealt).values())) == 3
    assert len(deck(dealt).cards) == 54 - (1 + 3 + 1)


def test_play_runs_from_the_ace_down_and_by_suit(dealt):
    dealt.play("rule realdice=on\ncard ines KD\ncard bao 10s\ncard repo1 K♥")
    order = []
    for line in ("pass repo", "pass ines", "pass bao"):
        order.append(dealt.state["contention"]["next"])
        dealt.play(line)
    assert order == [["Repo 1", "Repo 2"], ["Ines"], ["Bao"]]
    assert hands(dealt) == {}
    dealt.refuses("card bao 1S", MalformedError, "no card")


def test_a_joker_acts_at_any_moment_with_one_more_die(dealt):
    dealt.play("card bao AS\ncard repo 2C\ncard ines joker")
    assert dealt.state["contention"]["next"] == ["Ines", "Bao"]
    dealt.refuses("act ines coax bao dice=1", RuleError, "2 action dice")


@pytest.mark.parametrize(
    "lines", [ROUND, "leave ines\npass bao,repo", "end scene\ncontend bao vs repo"]
)
def test_a_joker_brings_a_reshuffle(dealt, lines):
    shuffles = deck(dealt).shuffles
    dealt.play(f"card ines joker\n{lines}")
    assert deck(dealt).shuffles == shuffles + 1


def test_a_deck_that_runs_out_is_reshuffled(crew):
    crew.play("rule cards=on")
    desk = crew.table.rehearse("contend ines bao vs repo")
    fight = desk.campaign.contention
    desk.campaign.deck.cards, fight.fighters[1].card = ["2C"], ""
    cards.deal(desk, fight, cards.Pile(fight.fighters, apart=False))
    assert len(desk.campaign.deck.cards) == 54 - 2 - 3


def test_undo_and_a_restart_never_deal_again(dealt):
    first = hands(dealt)
    dealt.play(ROUND)
    second = hands(dealt)
    dealt.play("undo")
    assert hands(dealt) == first != second
    dealt.table = Table.open(dealt.table.path)
    dealt.play(ROUND)
    assert hands(dealt) == second


def test_one_deal_for_the_whole_contention(dealt):
    first = hands(dealt)
    dealt.play(f"rule dealonce=on\n{ROUND}")
    assert hands(dealt) == first
    dealt.play("deal")
    assert hands(dealt) != first
