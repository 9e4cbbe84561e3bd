import pytest


@pytest.fixture
def split(crew):
    """Bao is fighting on the pier, and the table is with Ines on the roof."""
    crew.play("contend bao vs repo1\npass bao\nscene with=ines: The roof")
    return crew


def test_each_scene_keeps_its_contention(split):
    assert (split.state["scene"], split.state["contention"]) == ("The roof", None)
    split.play("cut bao")
    assert (split.state["scene"], split.state["contention"]["acted"]) == ("The pier", ["Bao"])


def test_a_scene_ends_for_its_cast_only(split):
    split.play("dice ines gm\ndischarge gm\ndischarge ines\ndischarge bao")
    split.play("adj ines,bao,repo1: wet\nadj ines,bao sticky injury: cut\nend scene")
    assert [len(split.adjectives(name)) for name in ("Ines", "Bao", "Repo 1")] == [1, 2, 1]
    assert [split.dice(name) for name in ("Ines", "Bao", "GM")] == [(2, 0), (2, 1), (0, 1)]
    assert [split.sheet(name)["owes_lethal"] for name in ("Ines", "Bao")] == [True, False]
    assert split.state["scene"] == "The pier"


def test_an_npc_who_is_acted_on_joins_the_cast_and_brings_the_gms_dice(split):
    split.play("act ines coax repo2 6/2 sticky: bribed\nadj repo2: wet\nend scene")
    assert (split.adjectives("Repo 2"), split.dice("GM")) == ([("bribed", "sticky")], (1, 0))


@pytest.mark.parametrize("line", ["act bao shoot repo1 dice=111", "act repo1 shoot bao dice=111"])
def test_an_action_takes_the_table_to_its_pc(split, line):
    split.play(line)
    assert split.state["scene"] == "The pier"


def test_a_contention_starts_where_its_pcs_are(split):
    split.play("cut bao\ncontend ines vs repo2")
    assert split.state["scene"] == "The roof"
    split.play("cut bao")
    assert split.state["contention"]["sides"] == [["Bao"], ["Repo 1"]]


def test_the_next_scene_apart_keeps_its_pcs(split):
    split.play("adj ines,bao: wet\nscene: The stairs\ncut bao\ncut ines")
    assert split.state["scene"] == "The stairs"
    assert (split.adjectives("Ines"), len(split.adjectives("Bao"))) == ([], 1)


def test_a_scene_that_everyone_has_left_is_not_come_back_to(split):
    split.play("scene with=ines: The cellar\nend scene")
    assert split.state["scene"] == "The pier"
