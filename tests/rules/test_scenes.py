import pytest

from technoir_tui.errors import MalformedError, RuleError

HURT = "adj ines sticky injury: cut\nadj ines locked injury: lame\nend scene\n"


def owes(game, name="Ines"):
    return game.sheet(name)["owes_lethal"]


@pytest.mark.parametrize("ending", ["end scene", "scene: Next", "end session"])
def test_only_fleeting_adjectives_clear(crew, ending):
    crew.play(f"adj bao,repo1: dazed\nadj bao sticky: lame\nadj bao positive: keen\n{ending}")
    assert (crew.adjectives("Bao"), crew.adjectives("Repo 1")) == ([("lame", "sticky")], [])
    assert len(crew.adjectives("Bao", "positive")) == 3


@pytest.mark.parametrize(
    ("lines", "owed"),
    [
        ("adj ines sticky injury: cut", True),
        ("act bao shoot ines 611/2\napply sticky: cut", True),
        ("adj ines sticky: cut\nedit adj ines cut injury", True),
        ("adj ines injury: winded", False),
        ("adj ines locked: ashamed", False),
        ("adj ines sticky injury: cut\nremove adj ines cut", False),
        (HURT + "lethal dice=11\nscene: Next", False),
        (HURT + "scene: Next\nlethal dice=61", False),
        ("end scene\nadj ines sticky injury: old wound\nscene: Next", False),
        ("end scene\nadj ines sticky injury: old wound\nsession", False),
    ],
)
def test_only_a_fresh_lasting_injury_owes_a_roll(crew, lines, owed):
    crew.play(f"{lines}\nend scene")
    assert owes(crew) is owed


@pytest.mark.parametrize(
    ("faces", "fate"), [("55", []), ("61", [("dying", "sticky")]), ("66", [("dead", "locked")])]
)
def test_sixes_kill(crew, faces, fate):
    crew.play(f"{HURT}lethal ines dice={faces}")
    assert (crew.adjectives("Ines")[2:], owes(crew)) == (fate, False)


@pytest.mark.parametrize(("faces", "fate"), [("6111", "dying"), ("6611", "dead")])
def test_old_injuries_and_dying_are_rolled_for_and_one_fate_is_held(crew, faces, fate):
    crew.play(f"{HURT}lethal dice=61\nscene: Next\nadj ines sticky injury: burned\nend scene")
    crew.refuses("lethal dice=111", RuleError, "4 dice")
    crew.play(f"lethal dice={faces}")
    assert {text for text, _ in crew.adjectives("Ines")} == {"cut", "lame", "burned", fate}
    assert len(crew.adjectives("Ines")) == 4


def test_an_edit_makes_no_second_fate(crew):
    crew.play(f"{HURT}lethal dice=61")
    crew.refuses("edit adj ines cut: dying", MalformedError, "already dying")
    crew.play("edit adj ines lame: dead")
    assert crew.adjectives("Ines") == [("cut", "sticky"), ("dead", "locked")]


def test_the_dying_still_act(crew):
    crew.play(f"{HURT}lethal dice=61\nact ines fight repo1 61//222: dazed")
    assert crew.adjectives("Repo 1") == [("dazed", "fleeting")]


def test_a_dead_battery_is_no_death(crew):
    crew.play(f"give ines specs\nadj ines sticky on=specs: dead\n{HURT}lethal dice=61")
    assert crew.adjectives("Ines")[-1] == ("dying", "sticky")
    crew.play("restore bao ines dead 1//1111")
    assert not crew.sheet("Ines")["gone"]


def test_everyone_rolls_at_once_and_npcs_only_if_asked(crew):
    crew.play("adj ines,bao,repo1 sticky injury: cut\nend scene")
    crew.refuses("lethal dice=6", MalformedError, "each of: Ines and Bao")
    crew.play("lethal dice=1/6")
    assert [len(crew.adjectives(name)) for name in ("Ines", "Bao", "Repo 1")] == [1, 2, 1]
    crew.refuses("lethal", MalformedError, "Nobody owes")
    crew.refuses("lethal ines", RuleError, "owes no lethal roll")
    crew.play("lethal repo1 dice=6")
    assert crew.adjectives("Repo 1")[-1] == ("dying", "sticky")


@pytest.mark.parametrize(
    "line",
    [
        "remove lethal ines",
        "remove adj ines cut",
        "edit adj ines cut injury=no",
        "rule medicine=on\nrestore bao ines cut hard 611//2",
    ],
)
def test_a_roll_is_no_longer_owed(crew, line):
    crew.play(f"adj ines sticky injury: cut\nend scene\n{line}")
    assert not owes(crew)


def test_a_positive_sticky_one_lasts_through_the_next_session(crew):
    crew.play("session\nadj bao sticky positive: inspired\nadj bao sticky: lame\nsession")
    assert ("inspired", "sticky") in crew.adjectives("Bao", "positive")
    crew.play("end session")
    assert (len(crew.adjectives("Bao", "positive")), len(crew.adjectives("Bao"))) == (3, 1)
    crew.refuses("end session", MalformedError, "has ended")
