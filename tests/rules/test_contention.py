import pytest

from technoir_tui.errors import MalformedError
from technoir_tui.rules.conflict.contention import up_next


@pytest.fixture
def fight(crew):
    crew.play("contend ines bao vs repo")
    return crew


def turns(game, *keys):
    return tuple(game.state["contention"][key] for key in keys)


def test_sides_alternate_until_one_runs_out(fight):
    assert turns(fight, "round", "next") == (1, ["Ines", "Bao"])
    fight.play("act bao shoot repo1 dice=111")
    assert turns(fight, "acted", "next") == (["Bao"], ["Repo 1", "Repo 2"])
    fight.play("pass repo1\npass repo2")
    assert turns(fight, "round", "waiting", "next") == (1, ["Ines"], ["Ines"])
    fight.play("pass ines")
    assert turns(fight, "round", "acted", "next") == (2, [], ["Repo 1", "Repo 2"])


def test_acting_twice_starts_a_round_and_names_the_skipped(fight):
    said = fight.play("pass bao\npass repo1\nact bao shoot repo1 dice=111")
    assert "Round 2. Skipped: Ines and Repo 2." in said
    assert turns(fight, "round", "acted") == (2, ["Bao"])


def test_a_group_passes_without_skipping_a_round(fight):
    fight.play("pass repo1\npass repo")
    assert turns(fight, "round", "waiting") == (1, ["Ines", "Bao"])


def test_a_newcomer_acts_this_round(fight):
    fight.play("pass ines,bao,repo1\nnpc Dutch\njoin dutch with=bao\npass repo2")
    assert turns(fight, "round", "waiting") == (1, ["Dutch"])
    assert turns(fight, "sides")[0][0] == ["Ines", "Bao", "Dutch"]


def test_reinforcements_join_by_their_groups_name(fight):
    fight.play("npc Repo x1\njoin repo")
    assert turns(fight, "sides") == ([["Ines", "Bao"], ["Repo 1", "Repo 2", "Repo 3"]],)


@pytest.mark.parametrize(
    "move", ["join repo1 with=bao", "join repo1", "leave repo1\njoin repo1 with=bao"]
)
def test_changing_sides_gives_no_second_turn(fight, move):
    fight.play(f"pass repo1\n{move}")
    assert turns(fight, "sides") == ([["Ines", "Bao", "Repo 1"], ["Repo 2"]],)
    assert turns(fight, "waiting") == (["Ines", "Bao", "Repo 2"],)


@pytest.mark.parametrize("line", ["leave repo2", "remove character repo2"])
def test_the_round_turns_when_the_last_to_act_goes(fight, line):
    fight.play(f"pass ines,bao,repo1\n{line}")
    assert turns(fight, "round", "waiting") == (2, ["Ines", "Bao", "Repo 1"])


def test_a_bystander_acts_without_taking_a_turn(fight):
    fight.play("npc Dutch\nact dutch coax bao dice=1")
    assert turns(fight, "acted") == ([],)


@pytest.mark.parametrize("line", ["end contention", "end scene", "leave ines,bao,repo"])
def test_it_ends(fight, line):
    fight.play(line)
    assert fight.state["contention"] is None


def test_a_revealed_fighter_is_in_step_for_the_players(crew):
    crew.play("hide repo2\ncontend bao vs repo\npass repo2\nreveal repo2\npass bao,repo1")
    assert crew.table.show(players=True)["contention"] == crew.state["contention"]
    assert turns(crew, "round") == (2,)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("contend bao repo1 vs repo", "both sides"),
        ("contend bao", "still needs vs"),
        ("join bao", "No contention"),
        ("end contention", "No contention"),
        ("pass bao", "No fighter"),
    ],
)
def test_refusals(crew, line, reason):
    crew.refuses(line, MalformedError, reason)


@pytest.mark.parametrize("joins", ["", "join sniper", "join sniper with=ines"])
def test_after_someones_attack_the_crew_is_up_whoever_it_was(fight, joins):
    fight.play(f"npc Sniper hidden\n{joins}\npass bao\nact sniper shoot ines dice=1")
    theirs = fight.table.view(players=True).world.campaign
    assert [each.id for each in up_next(theirs, theirs.contention)] == [theirs.pcs[0].id]
    assert "Ines" in turns(fight, "next")[0]


@pytest.mark.parametrize("line", ["shoot ines dice=1 secret: traced", "shoot repo1 dice=1"])
def test_an_attack_that_they_do_not_see_leaves_their_turns_alone(fight, line):
    fight.play("npc Sniper hidden\njoin sniper\npass bao")
    before = fight.table.view(players=True).world.campaign.contention
    fight.play(f"act sniper {line}")
    assert fight.table.view(players=True).world.campaign.contention == before
