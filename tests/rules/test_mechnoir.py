import pytest

from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.rules.conflict.optional import mechnoir

HIT = "act bao shoot repo1 611/22\n"


@pytest.fixture
def rigs(crew):
    crew.play("rule mechnoir=on\ngive bao,repo1 Rig vehicle: armor, armor, claw")
    return crew


def states(game, name="Repo 1"):
    return " ".join(tag["state"] for tag in game.sheet(name)["objects"][0]["tags"])


@pytest.mark.parametrize(
    ("words", "after", "paid"),
    [
        ("disable on=rig: claw", "working working disabled", 1),
        ("destroy: cl", "working working destroyed", 2),
        ("disable absorb: claw", "disabled working working", 1),
        ("destroy absorb: claw", "destroyed working working", 2),
        ("sticky absorb: dented", "disabled working working", 1),
        ("locked absorb: crushed", "destroyed working working", 2),
    ],
)
def test_damage_and_armor(rigs, words, after, paid):
    rigs.play(f"{HIT}apply {words}")
    assert (states(rigs), rigs.dice("GM"), rigs.adjectives("Repo 1")) == (after, (0, paid), [])


def test_armor_runs_out(rigs):
    rigs.play(f"{HIT}apply sticky absorb\n" * 2 + "act bao shoot repo1 611/2")
    assert states(rigs) == "disabled disabled working"
    rigs.refuses("apply sticky absorb", RuleError, "no working armor")
    rigs.refuses("apply disable: armor", MalformedError, "no armor left")


@pytest.mark.parametrize(
    ("then", "after"),
    [
        ("apply absorb", "disabled working working"),
        ("apply", "working working disabled"),
        ("apply: arm", "disabled working working"),
    ],
)
def test_one_line_waits_to_offer_armor(rigs, then, after):
    assert "apply absorb" in rigs.play("act bao shoot repo1 611/2 disable: claw")
    rigs.play(then)
    assert states(rigs) == after


def test_a_broken_tag_gives_no_die_and_hinders_only_its_repair(rigs):
    rigs.play("edit tag bao rig claw disabled")
    rigs.refuses("act bao fight repo1 +claw", RuleError, "until repaired")
    assert rigs.table.rehearse("act bao fight repo1").rolled[2] == ()
    assert [len(each) for each in rigs.table.rehearse("restore ines bao claw").rolled] == [2, 0, 1]


def test_parts_and_repair(rigs):
    rigs.play("edit tag bao rig claw destroyed")
    rigs.refuses("restore ines bao claw", RuleError, "parts")
    rigs.play("parts bao claw")
    rigs.refuses("restore ines bao claw verb=treat", RuleError, "Operate or Hack")
    rigs.play("restore ines bao claw verb=hack 41//1")
    assert (states(rigs, "Bao"), rigs.sheet("Bao")["kreds"]) == ("working working working", 9)


@pytest.mark.parametrize("next_round", ["pass ines,repo1\nact ines", "act bao"])
def test_each_tag_of_a_huge_vehicle_serves_once_a_round(rigs, next_round):
    rigs.refuses("crew rig ines bao", RuleError, "huge")
    rigs.play("give bao Crawler vehicle: huge, turret\ncrew crawler bao ines")
    rigs.play("contend ines bao vs repo1\nact bao shoot repo1 +turret 111/1")
    rigs.refuses("act ines shoot repo1 +turret", RuleError, "already served")
    rigs.play(f"{next_round} shoot repo1 +turret")
    assert rigs.state["contention"]["round"] == 2


def test_a_rig_takes_on_several_people_without_a_tag(rigs):
    rigs.refuses("act bao fight repo", RuleError, "via=")
    rigs.play("act bao fight ines,repo2 dice=111")
    assert rigs.dice("Bao") == (2, 1)


def test_scale_is_only_a_reminder(rigs):
    def reminder():
        campaign = rigs.table.campaign
        return mechnoir.scale_reminder(campaign, campaign.pcs[0], campaign.pcs[1:])

    assert "vector" in reminder()
    rigs.play("act ines move bao dice=61\napply: boarded")
    assert not reminder()


def test_a_stable_covers_one_vehicle_and_its_upgrades(rigs):
    rigs.play("npc Boss\nconnect ines boss\nfavor ines boss stable\nbuy ines loader stable")
    rigs.play("upgrade ines loader stable: armor, radar")
    ines = rigs.sheet("Ines")
    assert (ines["kreds"], ines["debts"]) == (10, [{"to": "Boss", "kreds": 16 + 2}])
    rigs.refuses("buy ines strider stable", RuleError, "no stable")


def test_off_by_default(crew):
    crew.play(f"give repo1 Rig vehicle: claw\n{HIT}")
    crew.refuses("apply disable: claw", RuleError, "rule mechnoir=on")
    crew.refuses("buy bao loader", MalformedError, "No object")
    crew.refuses("pc Kit priest priest pilot", MalformedError, "No program")
