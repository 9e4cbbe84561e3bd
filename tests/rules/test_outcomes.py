import pytest

from technoir_tui.errors import MalformedError, RuleError


@pytest.mark.parametrize(
    ("word", "severity", "paid"), [("", "fleeting", 0), ("s", "sticky", 1), ("l", "locked", 2)]
)
def test_severity_is_paid_for(crew, word, severity, paid):
    crew.play(f"a bao sh repo1 521/64\nap {word}: shattered (knee)")
    assert crew.adjectives("Repo 1") == [("shattered (knee)", severity)]
    assert crew.sheet("Repo 1")["adjectives"][-1]["part"] == "knee"
    assert (crew.dice("Bao"), crew.dice("GM")) == ((1, 2 - paid), (0, paid))


@pytest.mark.parametrize("leave", ["rule anydice=on\napply", "! apply"])
def test_a_cancelled_or_unrolled_die_is_spent_only_by_leave(crew, leave):
    crew.play("adj bao: dazed\nact bao shoot repo1 611/43/3")
    crew.refuses("apply locked: lamed", RuleError, "rolled and not cancelled")
    crew.play(f"{leave} locked: lamed")
    assert (crew.dice("Bao"), crew.dice("GM")) == ((1, 0), (0, 2))


def test_the_gm_spends_a_die_once_on_an_action_between_npcs(crew):
    crew.play("rule anydice=on\ndice bao gm\nnpc Boss: loud")
    crew.play("act boss coax repo via=loud dice=6\napply sticky to=repo1: cowed")
    crew.refuses("apply sticky: cowed", RuleError, "0 to spend")


@pytest.mark.parametrize(
    ("line", "injury"),
    [
        ("shoot repo1 666/6 sticky", True),
        ("fight repo1 666/66 locked", True),
        ("shoot repo1 666/6", False),
        ("shoot repo1 666/6 sticky injury=no", False),
        ("shoot repo1 666/6 sticky on=radio", False),
        ("fight repo1 666/6 sticky positive", False),
        ("coax repo1 66/6 sticky", False),
        ("coax repo1 66/6 sticky injury", True),
    ],
)
def test_what_is_an_injury(crew, line, injury):
    crew.play(f"give repo1 Radio\nact bao {line}: marked")
    assert crew.sheet("Repo 1")["adjectives"][-1]["injury"] is injury


def test_an_action_clears_only_the_fleeting(crew):
    crew.play("adj repo1: prone\nadj repo1 sticky: lamed\nact bao treat repo1 dice=61")
    crew.refuses("apply clear lamed", RuleError, "clears a fleeting one")
    crew.refuses("apply replace=lamed: better", RuleError, "restoration")
    crew.play("apply clear prone")
    assert crew.adjectives("Repo 1") == [("lamed", "sticky")]


@pytest.mark.parametrize("words", ["replace=prone", "clear prone"])
def test_an_action_replaces_a_fleeting_one(crew, words):
    crew.play(f"adj repo1: prone\nact bao fight repo1 dice=611 {words}: pinned")
    assert crew.adjectives("Repo 1") == [("pinned", "fleeting")]


def test_a_locked_positive_one_is_overwritten_by_a_locked_one(crew):
    crew.play("act bao coax repo1 61/22")
    crew.refuses("apply sticky replace=brawny: meek", RuleError, "only a locked")
    crew.play("apply locked replace=brawny: meek")
    assert [each["text"] for each in crew.sheet("Repo 1")["adjectives"]] == ["meek"]


def test_unopposed_spends_charged_dice_and_rolls_none(crew):
    crew.play("discharge bao 3\nact bao treat ines unopposed helping locked: steady")
    assert crew.adjectives("Ines", "positive")[-1] == ("steady", "locked")
    assert (crew.dice("Bao"), crew.dice("GM")) == ((1, 0), (0, 2))
    crew.refuses("act bao treat ines unopposed positive locked: sure", RuleError, "1 to spend")


def test_standing_up(crew):
    crew.play("adj bao: prone\nact bao move bao unopposed clear prone")
    assert (crew.adjectives("Bao"), crew.dice("Bao")) == ([], (3, 0))


def test_one_line_waits_for_a_pc_who_can_defend(crew):
    said = crew.play("dice bao gm\nact repo1 fight ines 411/2 sticky: cut")
    assert "Ines has dice to defend with" in said
    crew.play("apply")
    assert crew.adjectives("Ines") == [("cut", "sticky")]


def test_one_line_lands_on_a_pc_who_cannot(crew):
    crew.play("discharge ines 3\nact repo1 fight ines dice=611: winded")
    assert crew.adjectives("Ines") == [("winded", "fleeting")]


def test_one_line_waits_when_the_severity_is_unpayable(crew):
    crew.play("adj bao: dazed\nact bao shoot repo1 611/43/3 locked: lamed")
    assert crew.state["action"]["spendable"] == 1
    crew.play("apply sticky")
    assert crew.adjectives("Repo 1") == [("lamed", "sticky")]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("repo1 sticky", "still to be named"),
        ("repo1 clear brawny", "clears a fleeting one"),
        ("repo1 replace=brawny: meek", "only a locked"),
        ("repo1 positive injury: odd", "Only a negative"),
        ("repo1 toward=repo1: vain", "themself"),
        ("repo via=tough on=radio: cracked", "not Repo 2's"),
    ],
)
def test_a_roll_is_never_thrown_away(crew, words, reason):
    line = f"act bao shoot {words}".replace("shoot ", "shoot 611/2 ")
    assert reason in crew.play(f"give repo1 Radio\n{line}")
    assert crew.state["action"]["result"] == 6
    assert crew.adjectives("Repo 1") == []


def test_apply_needs_an_adjective(crew):
    crew.play("act bao shoot repo1 611/2")
    crew.refuses("apply sticky", MalformedError, "after a colon")
