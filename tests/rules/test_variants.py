"""Surprise, hard medicine, and switching a rule off."""

import pytest

from technoir_tui.errors import RuleError


@pytest.fixture
def ambush(crew):
    """The sentry can take 5."""
    crew.play("rule surprise=on\nnpc Sentry fight=4\ncontend ines bao vs sentry surprise")
    return crew


@pytest.fixture
def flame(crew):
    crew.play("rule medicine=on")
    return crew


def test_only_the_ambushers_act_in_the_surprise_round(ambush):
    assert ambush.state["contention"]["waiting"] == ["Ines", "Bao"]
    ambush.play("pass ines,bao")
    assert ambush.state["contention"]["waiting"] == ["Ines", "Bao", "Sentry"]


def test_the_surprise_round_ends_when_the_ambushers_go(ambush):
    ambush.play("leave ines,bao")
    assert ambush.state["contention"]["waiting"] == ["Sentry"]


@pytest.mark.parametrize(
    ("shot", "then", "drops"),
    [
        ("611", "act ines fight sentry dice=44: held", True),  # 5 and at least 1
        ("551", "act ines fight sentry dice=44: held", False),  # 4 and 1
        ("511", "act ines fight sentry dice=61\ncancel", True),  # 4 and 2
        ("611", "act ines fight sentry dice=41", False),
        ("611", "pass ines\nact ines fight sentry dice=61: held", False),
    ],
)
def test_margins_add_up_to_a_takedown(ambush, shot, then, drops):
    ambush.play(f"act bao shoot sentry dice={shot}: pinned\n{then}")
    assert (("unconscious", "sticky") in ambush.adjectives("Sentry")) is drops
    assert ambush.dice("GM") == (0, 0)


@pytest.mark.parametrize(
    ("sort", "faces", "after"),
    [
        ("", "411//2", []),
        ("", "311//2", [("sick", False)]),
        ("injury", "411//2", [("sick", False)]),
        ("injury", "311//2", [("sick", True)]),
    ],
)
def test_hard_medicine_has_one_more_die_and_always_sears(flame, sort, faces, after):
    flame.play(f"adj ines sticky {sort}: sick\nrestore bao ines sick hard {faces}")
    held = [(each["text"], each["injury"]) for each in flame.sheet("Ines")["adjectives"][3:]]
    assert held == [*after, ("seared", False)]
    assert flame.adjectives("Ines")[-1] == ("seared", "sticky")


def test_hard_medicine_takes_a_turn_and_treats_only_the_sticky(flame):
    flame.play("contend ines bao vs repo\nadj ines sticky: sick\nadj ines locked: lame")
    flame.refuses("restore bao ines lame hard", RuleError, "only a sticky")
    flame.play("restore bao ines sick hard")
    assert flame.state["contention"]["acted"] == ["Bao"]


def test_babble_justifies_a_crowd(crew):
    crew.play("buy ines babble\nact ines hack repo via=contagious dice=61: babbling")
    assert crew.adjectives("Repo 2") == [("babbling", "fleeting")]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("contend bao vs repo surprise", "surprise"),
        ("restore bao ines cut hard", "medicine"),
        ("deal", "cards"),
        ("parts bao claw", "mechnoir"),
    ],
)
def test_off_by_default(crew, line, rule):
    crew.refuses(line, RuleError, f"rule {rule}=on")


def test_switching_off_loses_nothing(crew):
    on = "rule mechnoir=on cards=on surprise=on medicine=on relationships=on"
    crew.play(f'{on}\ngive bao "dock loader"\nedit tag bao loader winch destroyed')
    crew.play("adj repo1 sticky toward=bao: afraid\ncontend bao vs repo surprise")
    before = crew.state
    crew.play(on.replace("=on", "=off"))
    assert crew.state["characters"] == before["characters"]
    assert crew.state["contention"]["cards"] == {}
    crew.play(on)
    assert crew.state == before
