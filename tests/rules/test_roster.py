import pytest

from technoir_tui.errors import MalformedError


def names(game):
    return [who["name"] for who in game.state["characters"]]


def test_a_group_numbers_on_with_its_stats(crew):
    crew.play("adj repo2 sticky: lame\nnpc repo x2")
    assert names(crew)[2:] == ["Repo 1", "Repo 2", "Repo 3", "Repo 4"]
    assert crew.sheet("Repo 4") == crew.sheet("Repo 1") | {"name": "Repo 4"}
    assert crew.adjectives("Repo 4", "positive") == [("brawny", "locked")]


def test_renaming_a_group_spares_a_members_own_name(crew):
    crew.play("rename repo1 Dutch\nrename group repo Bailiff\nnpc bailiff\nadj bailiff: wet")
    assert names(crew)[2:] == ["Dutch", "Bailiff 2", "Bailiff 3"]
    assert crew.adjectives("Dutch") == [("wet", "fleeting")]
    crew.play("npc Guard x1")
    crew.refuses("rename group guard bailiff", MalformedError, "already a group")


@pytest.mark.parametrize("line", ["npc BAO", "pc GM", 'rename ines "repo 1"', "npc Ines x2"])
def test_a_name_is_used_once(crew, line):
    crew.refuses(line, MalformedError, "Choose another")


def test_a_connection_is_one_thing_everywhere(locals_):
    locals_.play("connect kit marrow loyal\nfavor kit marrow shark\nrename marrow Ma")
    kit = locals_.sheet("Kit")
    assert kit["connections"][0]["name"] == kit["debts"][0]["to"] == "Ma"
    assert kit["adjectives"][0]["toward"] == locals_.nodes == ["Ma"]
    assert locals_.sheet("Ma")["verbs"]["operate"] == 4


def test_a_threats_members_enter_with_their_stats(ashen):
    ashen.play("enter prevention")
    assert names(ashen) == ["Strake", "Agent 1", "Agent 2", "Agent 3"]
    assert ashen.sheet("Strake")["verbs"]["shoot"] == 4
    ashen.play("node threat Strake\nenter prevention\nadj agent1 toward=strake: afraid")
    assert names(ashen)[4:] == ["Agent 4", "Agent 5", "Agent 6"]


def test_an_action_makes_an_npc_known_unless_hidden(crew):
    crew.play("hide repo2\nact bao shoot repo via=tough dice=111")
    assert [crew.sheet(name)["revealed"] for name in ("Repo 1", "Repo 2")] == [True, False]
