import pytest

from technoir_tui.errors import MalformedError, RuleError

PROGRAMS = {
    "bodyguard": "coax fight treat",
    "courier": "fight move prowl",
    "criminal": "hack prowl shoot",
    "doctor": "detect operate treat",
    "engineer": "coax hack operate",
    "escort": "coax move treat",
    "investigator": "detect hack prowl",
    "pilot": "detect operate shoot",
    "soldier": "fight move shoot",
    "priest": "coax move treat",
    "smuggler": "hack operate prowl",
    "enforcer": "coax fight move",
}


def raised(game, name="Kit"):
    return {verb: rating for verb, rating in game.sheet(name)["verbs"].items() if rating > 1}


def test_each_program_adds_to_three_verbs_and_can_be_taken_back(game):
    game.play("rule mechnoir=on\npc Kit")
    for program, verbs in PROGRAMS.items():
        game.play(f"program kit {program}")
        assert raised(game) == dict.fromkeys(verbs.split(), 2)
        game.play(f"remove program kit {program}")


def test_a_pc_in_one_line_or_in_steps(game):
    game.play("pc Bao soldier soldier escort: tough, wry\npc Kit")
    game.play("program kit soldier: tough\nprogram kit soldier: wry\nprogram kit escort")
    assert raised(game) == {"coax": 2, "fight": 3, "move": 4, "shoot": 3, "treat": 2}
    assert game.adjectives("Kit", "positive") == [("tough", "locked"), ("wry", "locked")]
    assert game.sheet("Kit") == game.sheet("Bao") | {"name": "Kit"}
    assert game.sheet("Kit")["kreds"] == 10
    game.refuses("program kit pilot", RuleError, "3 programs")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("pilot pilot pilot", "twice at most"),
        ("pilot doctor", "3 programs, not 2"),
        ("pilot doctor escort: a, b, c, d", "3 in all"),
    ],
)
def test_a_ruling_can_bend_a_pc(game, words, reason):
    game.refuses(f"pc Kit {words}", RuleError, reason)
    game.play(f"! pc Kit {words}")
    assert game.dice("Kit") == (3, 0)


def test_a_paper_sheet(game):
    game.play("sheet Kit fight=5 move=3 kreds=0 primed=hack: scarred")
    assert raised(game) == {"fight": 5, "move": 3}
    assert (game.sheet("Kit")["kreds"], game.sheet("Kit")["primed"]) == (0, ["hack"])


def test_three_connections_to_start_with_and_fellow_pcs_on_top(locals_):
    locals_.play("connect kit grice\nconnect kit bao")
    locals_.refuses("connect kit quay", RuleError, "3 connections")
    locals_.refuses("connect kit grice", MalformedError, "already")
    locals_.play("session\nconnect kit quay")
    assert len(locals_.sheet("Kit")["connections"]) == 5


def test_the_table_takes_each_of_the_nine_once(locals_):
    locals_.play("connect kit marrow loyal")
    assert locals_.adjectives("Kit", "relationship") == [("loyal", "locked")]
    locals_.refuses("connect bao marrow loyal", RuleError, "Kit has that one")
    locals_.play("remove connection kit marrow\nconnect bao marrow loyal")
    assert locals_.adjectives("Kit", "relationship") == []


def test_the_checklist(locals_):
    said = locals_.play("program kit pilot: calm\nconnect kit marrow loyal\nchecklist")
    assert "Kit lacks 2 programs, 2 adjectives, 1 connection, 1 relationship and gear" in said
    assert "left: affectionate, dependent, lustful" in said


def test_a_removed_character_is_mentioned_nowhere(locals_):
    locals_.play("favor kit marrow fix\ngive kit motorbike\ncrew motorbike marrow")
    locals_.play("contend kit vs marrow\npass marrow\nremove character marrow")
    kit = locals_.sheet("Kit")
    assert (kit["connections"], kit["favors"]) == ([{"name": "Doctor Okoro"}], [])
    assert kit["objects"][0]["crew"] == locals_.table.campaign.contention.turns.acted == []
    assert locals_.nodes == ["Mother Marrow"]
