"""What the players do and do not see."""

import json

import pytest

from tests.shell import technoir
from tests.support import CREW


@pytest.fixture
def crew(game):
    game.play(CREW + "session\nscene: The pier")
    return game


def told(game):
    return [each.text for each in game.table.view(players=True).passages()][::-1]


def sheet(game, name):
    return next(who for who in game.table.show(players=True)["characters"] if who["name"] == name)


def everything(game):
    commands = (["show"], ["show", "--json"], ["log"], ["map"], ["export"], ["export", "--sheets"])
    return "".join(technoir(*words, game.table.path, "--players") for words in commands)


def test_an_npc_is_met_in_a_fight_and_their_verbs_and_faces_stay_secret(crew):
    assert "Repo" not in everything(crew)
    crew.play("contend ines vs repo1\nact repo1 fight ines dice=542: winded\ncancel")
    assert sheet(crew, "Repo 1")["verbs"] == {}
    assert "Repo 2" not in everything(crew)
    roll = next(text for text in told(crew) if text.startswith("Repo 1 fights Ines"))
    assert roll.startswith("Repo 1 fights Ines: 5 vs Fight 2 succeeds.")
    assert "4" not in roll and "[" not in roll


def test_a_pc_sees_their_own_faces_but_not_the_rating_they_beat(crew):
    crew.play("act bao shoot repo1 dice=641")
    assert "6 4 1" in told(crew)[-1]
    assert "Move" not in told(crew)[-1]


def test_a_hidden_foe_leaves_a_wound_and_no_name(crew):
    crew.play("npc Shade fight=2 hidden\ncontend ines bao vs shade repo1")
    crew.play("act shade fight ines dice=66\napply: bleeding")
    assert "bleeding" in [each["text"] for each in sheet(crew, "Ines")["adjectives"]]
    assert "Shade" not in everything(crew)
    fight = crew.table.show(players=True)["contention"]
    assert (fight["acted"], fight["waiting"]) == ([], ["Ines", "Bao", "Repo 1"])
    crew.play("pass ines\npass bao\npass repo1")
    assert crew.table.show(players=True)["contention"]["round"] == 2


def test_a_secret_adjective_shows_only_once_it_is_no_longer_secret(crew):
    crew.play("adj ines sticky secret: bugged")
    assert "bugged" not in everything(crew)
    crew.play("edit adj ines bugged secret=no")
    assert "bugged" in technoir("show", crew.table.path, "--players")


def test_a_link_needs_both_its_ends_and_reads_as_it_was_told(crew):
    crew.play("""
        node event Fire: arson
        node object Key
        node faction Club
        link club > key: owns it
        link fire > key: melted it
        edit link 2 told="spared it"
        reveal link 2
        reveal fire
    """)
    assert crew.table.show(players=True)["map"]["links"] == []
    crew.play("reveal key")
    chart = json.loads(technoir("show", crew.table.path, "--json", "--players"))["map"]
    assert [node["name"] for node in chart["nodes"]] == ["Fire", "Key"]
    assert [(link["number"], link["label"]) for link in chart["links"]] == [(1, "spared it")]
    assert not any(word in everything(crew) for word in ("arson", "melted", "Club", "owns"))


def test_their_map_is_tidied_only_on_purpose(game):
    game.play("\n".join(f"node event E{n}\nreveal e{n}" for n in range(6)))
    for number, (start, end) in enumerate(("01", "23", "45", "05", "12", "34"), 1):
        game.play(f"link e{start} > e{end}\nreveal link {number}")
    grown = dict(game.table.state.drawing)
    game.play("tidy")
    assert game.table.state.drawing["players"] == grown["players"]
    game.play("tidy players")
    assert game.table.state.drawing["players"] == game.table.state.drawing["1"] != grown["1"]


@pytest.mark.parametrize("line", ["remove node cult", "story a b c"])
def test_a_hidden_node_stays_unnamed_once_it_leaves_the_map(crew, line):
    crew.play("node faction Cult\nhide cult\nnode event A\nnode event B\nnode event C")
    crew.play(f"adj ines sticky toward=cult: afraid\n{line}")
    assert "afraid (someone)" in everything(crew)
    assert "Cult" not in everything(crew)


def test_a_scene_with_no_pc_goes_by_unseen(crew):
    crew.play("scene with=ines: The roof\ncut bao")
    before = everything(crew)
    crew.play("scene with=repo: The van\ncontend repo1 vs repo2\nact repo1 coax repo2: cowed")
    assert everything(crew) == before
    crew.play("cut bao")
    assert everything(crew) == before
    crew.play("cut ines")
    assert told(crew)[-1] == "Cut to: The roof"


def test_a_ruling_is_marked_even_after_a_secret_sentence(crew):
    crew.play("npc Shade hidden\nact shade coax repo2 unopposed\n! act bao shoot repo1 dice=66666")
    assert "ruling: Bao shoots" in technoir("log", crew.table.path, "--players")


def test_a_favor_that_can_be_drawn_on_is_on_their_sheet(ashen):
    ashen.play(CREW + "connect bao okoro\nfavor bao okoro splice")
    assert sheet(ashen, "Bao")["favors"] == ["splice"]


def test_a_fight_among_the_hidden_between_scenes_leaves_no_trace(game):
    game.play("pc Kit\nadj kit: damp\nnpc Cat hidden\nnpc Mouse hidden\ncontend cat vs mouse")
    game.play("scene: The pier")
    told = [each.text for each in game.table.view(players=True).passages()]
    assert told[:2] == ["The pier", "Kit takes fleeting: damp."]
