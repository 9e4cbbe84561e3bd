from fractions import Fraction

import pytest

from technoir_tui.errors import AmbiguousError, MalformedError, RuleError
from technoir_tui.rules.conflict.restoration import Treatment


@pytest.fixture
def ward(crew):
    crew.play("adj ines sticky injury: cut")
    return crew


@pytest.mark.parametrize(
    ("words", "healed"),
    [("41//2", True), ("33//2", False), ("61//6", False), ("+tough 11/5/2", True)],
)
def test_four_heals_and_failure_primes_the_healer(ward, words, healed):
    ward.play(f"restore bao ines cut {words}")
    assert (not ward.adjectives("Ines")) is healed
    assert ward.sheet("Bao")["primed"] == ([] if healed else ["treat"])


def test_the_result_needed_is_a_setting(ward):
    ward.play("rule healing=5\nrestore bao ines cut 44//2")
    assert ward.adjectives("Ines") == [("cut", "sticky")]


def test_push_dice_are_discharged_and_kept(ward):
    ward.play("discharge bao 3\nrestore bao ines cut +tough 61/1/2")
    assert (ward.dice("Bao"), ward.dice("GM")) == ((2, 1), (0, 0))


@pytest.mark.parametrize(
    ("line", "pool"),
    [
        ("bao ines cut", [2, 0, 3]),
        ("bao ines cut ignore=tired", [2, 0, 2]),
        ("ines ines cut", [2, 0, 4]),
        ("bao ines cracked", [1, 0, 3]),
        ("bao ines cut verb=move", [4, 0, 3]),
    ],
)
def test_the_pool(ward, line, pool):
    ward.play("adj bao: tired\ngive ines specs\nadj ines sticky on=specs: cracked")
    assert [len(group) for group in ward.table.rehearse(f"restore {line}").rolled] == pool


def test_every_hurt_die_is_rolled(ward):
    ward.refuses("restore bao ines cut dice=61", RuleError, "1 hurt die, not 0")


def test_the_fleeting_needs_no_restoration(ward):
    ward.play("adj ines: dazed")
    ward.refuses("restore bao ines dazed", MalformedError, "Choose from cut")


def test_a_replacement_is_paid_for_once_and_before_the_roll(crew):
    crew.play("adj ines locked injury: severed (arm)")
    crew.refuses("restore bao ines severed", RuleError, "with=")
    crew.play('restore bao ines severed with="artificial arm" 11//2')
    assert (crew.sheet("Ines")["kreds"], len(crew.adjectives("Ines"))) == (2, 1)  # 3 tags and 5
    crew.refuses("restore bao ines severed with=legs", RuleError, "costs 8 Kreds")
    crew.play("restore bao ines severed with=arm 61//2")
    assert (crew.sheet("Ines")["kreds"], crew.adjectives("Ines")) == (2, [])


@pytest.mark.parametrize(("faces", "gone"), [("61//2", False), ("31//2", True)])
def test_the_dead_are_gone_only_if_the_roll_fails(crew, faces, gone):
    crew.play(f"adj ines locked: dead\ngive ines Heart implant\nr bao ines dead with=heart {faces}")
    assert crew.sheet("Ines")["gone"] is gone
    if gone:
        crew.refuses("restore bao ines dead with=heart", RuleError, "is gone")
        crew.refuses("act ines coax bao", RuleError, "gone")
        crew.play("remove adj ines dead")
        assert not crew.sheet("Ines")["gone"]


@pytest.mark.parametrize(
    ("rating", "faces", "after"),
    [(2, "61//3", 3), (2, "11//3", 3), (2, "61//2", 2), (4, "61//5", 5), (5, "51//6", 5)],
)
def test_a_hurt_die_above_the_primed_verb_raises_it(ward, rating, faces, after):
    ward.play(f"set ines hack={rating} primed=hack\nrestore bao ines cut {faces}")
    assert ward.sheet("Ines")["verbs"]["hack"] == after
    assert ward.sheet("Ines")["primed"] == (["hack"] if after == rating else [])


def test_one_of_several_primed_verbs_is_picked(ward):
    ward.play("set ines primed=coax,shoot")
    ward.refuses("restore bao ines cut", AmbiguousError, "train=coax or train=shoot")
    ward.refuses("restore bao ines cut train=hack", RuleError, "not primed")
    ward.play("restore bao ines cut train=shoot 11//6")
    sheet = ward.sheet("Ines")
    assert (sheet["verbs"]["coax"], sheet["verbs"]["shoot"], sheet["primed"]) == (1, 2, ["coax"])


def test_a_failure_does_not_train_the_verb_that_it_primes(ward):
    ward.play("restore ines ines cut 11//66")
    assert (ward.sheet("Ines")["verbs"]["treat"], ward.sheet("Ines")["primed"]) == (2, ["treat"])


def test_the_odds(ward):
    ward.play("set ines prowl=5")
    campaign = ward.table.campaign
    ines, bao = campaign.pcs
    treatment = Treatment(bao, ines, ines.harm[0])
    # Half the time the hurt die is low and two dice have three good faces; otherwise, two.
    assert treatment.chance_to_heal(campaign) == (Fraction(3, 4) + Fraction(5, 9)) / 2
    assert treatment.chance_to_train("hack") == Fraction(4, 6)
    assert treatment.chance_to_train("prowl") == 0


@pytest.mark.parametrize(
    "script",
    [
        "adj ines locked: dead\nend scene",
        "adj ines locked: dead\nadj ines sticky injury: burned\nend scene",
        "adj ines sticky injury: burned\nend scene\nadj ines locked: dead",
        "adj ines sticky: dying\nrestore bao ines dying dice=11//1\nend scene",
    ],
)
def test_the_dead_owe_no_lethal_roll_to_pull_through(crew, script):
    crew.play(f"scene: The pier\n{script}")
    assert ("dead", "locked") in crew.adjectives("Ines")
    crew.refuses("lethal", MalformedError, "Nobody owes")


def test_a_secret_death_does_not_call_off_the_roll_that_the_players_expect(crew):
    crew.play("scene: The pier\nadj ines sticky injury: burned\nadj ines locked secret: dead")
    assert "Ines owes a lethal roll" in crew.play("end scene")
