import pytest

from technoir_tui.errors import MalformedError, RuleError


def hands(game):
    return [game.dice(name) for name in ("Ines", "Bao", "GM")]


def test_each_pc_brings_three_and_the_gm_none(crew):
    assert hands(crew) == [(3, 0), (3, 0), (0, 0)]


def test_used_dice_wait_for_their_owners_next_action(crew):
    crew.play("act bao shoot repo1 +tough +watchful 111/11")
    crew.play("act ines fight repo1 dice=11")
    assert crew.dice("Bao") == (1, 2)
    crew.play("act bao shoot repo1 111/1")
    assert crew.dice("Bao") == (2, 1)


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("act bao shoot repo1 611/22", [(2, 0), (1, 1), (1, 1)]),
        ("act bao shoot ines 611/2", [(2, 0), (2, 0), (1, 1)]),
        ("act repo1 shoot bao 611/2", [(2, 0), (3, 1), (0, 0)]),
        ("act repo1 shoot repo2 611/2", [(2, 0), (3, 0), (0, 1)]),
    ],
    ids=["PC on NPC", "PC on PC", "NPC on PC", "NPC on NPC"],
)
def test_a_spent_die_arrives_discharged(crew, line, after):
    crew.play(f"dice ines gm\n{line}\napply sticky: grazed")
    assert hands(crew) == after


def test_any_npcs_action_recharges_the_gm(crew):
    crew.play("act bao shoot repo1 611/22 locked: lamed\nact repo2 coax bao dice=1")
    assert crew.dice("GM") == (2, 0)


def test_a_scenes_end_recharges_everyone(crew):
    crew.play("act bao shoot repo1 611/22 sticky: lamed\ndischarge ines 2\nend scene")
    assert hands(crew) == [(3, 0), (2, 0), (1, 0)]


@pytest.mark.parametrize(
    "line",
    ["act repo1 shoot bao +brawny", "dice gm bao", "dice bao gm 4", "discharge bao 4"],
)
def test_no_ruling_makes_a_die(crew, line):
    crew.refuses(f"! {line}", RuleError, "never made from nothing")


def test_dice_pass_between_two(crew):
    crew.refuses("dice bao bao", MalformedError, "recharge")


def test_a_reset_scene_tops_up_from_the_gms_own(crew):
    crew.play("dice bao gm 2\ndice bao ines")
    crew.refuses("reset bao", RuleError, "relationship")
    crew.play("connect bao ines loyal\nreset bao")
    assert hands(crew) == [(4, 0), (2, 0), (0, 0)]
    crew.refuses("! reset bao", RuleError, "no dice")
    crew.play("dice ines gm 4\nreset bao")
    assert hands(crew) == [(0, 0), (3, 0), (3, 0)]
    crew.refuses("reset bao", RuleError, "tops up to 3")


@pytest.mark.parametrize(
    ("moves", "ines", "gm"),
    [("", 3, 0), ("dice ines bao 2", 1, 2), ("dice bao gm\ndice bao ines", 3, 0)],
)
def test_three_dice_leave_with_a_pc(crew, moves, ines, gm):
    crew.play(f"{moves}\nretire bao")
    assert [sum(hand) for hand in hands(crew)] == [ines, 0, gm]
    crew.play("retire bao back")
    assert crew.dice("Bao") == (3, 0)


def test_no_die_is_spent_into_retirement(crew):
    crew.play("retire bao\ndice ines gm\nact repo1 shoot bao 611/2 sticky: grazed")
    assert hands(crew) == [(2, 0), (0, 0), (0, 1)]
    crew.refuses("! reset bao", RuleError, "retired")
