"""A seat asks, and the GM grants or declines."""

import pytest

from technoir_tui import AmbiguousError, MalformedError, RuleError
from technoir_tui.commands.requests import ready_line
from technoir_tui.reports.table.last_roll import last_roll

CREW = """
pc Ines investigator courier doctor fill: dogged, quick, calm
pc Bao soldier soldier escort: tough, watchful, charming
connect bao okoro
set bao fill
npc Vendor
! connect bao vendor
set vendor favors=shark,splice
set bao kreds=6
node ledger
reveal ledger
session
"""


@pytest.fixture
def bao(ashen, sit):
    ashen.play(CREW)
    return sit(ashen, "bao")


@pytest.fixture
def ines(ashen, bao, sit):
    return sit(ashen, "ines")


def ready(game):
    game.table.refresh()
    return [ready_line(game.table.scratch(), each) for each in game.table.campaign.requests]


def test_a_request_changes_nothing_until_it_is_granted(ashen, bao, ines):
    before, theirs = ashen.state, ines.outlook
    bao.play("ask vendor about=ledger: Who wants it?")
    assert (ashen.state, ines.outlook) == (before, theirs)
    assert ready(ashen) == ['lead Bao Vendor about="Drowned Ledger"']
    assert "Who wants it?" in bao.outlook.dealings.request
    ashen.play("grant dice=21")
    assert [(start, label) for start, _, label in ashen.links] == [("Drowned Ledger", "")]
    assert (ready(ashen), bao.outlook.dealings.request) == ([], "")


def test_the_gms_own_line_meets_a_request_and_another_line_does_not(ashen, bao):
    bao.play("buy shotgun")
    ashen.play("buy bao ballistic")
    assert ready(ashen) == ["buy Bao Shotgun"]
    ashen.play("buy bao shotgun price=1")
    assert (ready(ashen), ashen.sheet("Bao")["kreds"]) == ([], 6 - 1 - 1)


def test_a_seat_has_one_at_a_time_and_the_oldest_comes_first(ashen, bao, ines):
    bao.play("ask vendor")
    ashen.play("earn ines 5")
    ines.play("buy Cane: heavy, concealed")
    bao.play("favor vendor shark")
    assert ready(ashen) == ["buy Ines Cane: heavy, concealed", "favor Bao Vendor shark"]
    assert "Cane (heavy, concealed)" in ashen.play("grant")
    ashen.play("grant bao")
    assert ashen.sheet("Bao")["kreds"] == 16
    with pytest.raises(MalformedError, match="No request"):
        ashen.play("grant")


def test_only_that_seat_reads_why_it_is_declined(ashen, bao, ines):
    theirs = ines.outlook, bao.seats.outlook("")
    bao.play("favor vendor shark")
    ashen.play("decline: He is out of town.")
    assert (bao.outlook.dealings.declined, bao.outlook.to_undo) == ("He is out of town.", "")
    assert (ines.outlook, bao.seats.outlook("")) == theirs
    with pytest.raises(MalformedError, match="asked for nothing"):
        ashen.play("grant bao")
    ashen.play("undo\ngrant")
    assert ashen.sheet("Bao")["kreds"] == 16


def test_what_the_rules_would_refuse_is_not_passed_on(ashen, bao, ines):
    assert "Bao has 6" in bao.refusal("buy motorbike", RuleError)
    assert "not ride" in bao.refusal("favor vendor ride", RuleError)
    assert "not Ines's connection" in ines.refusal("ask vendor", RuleError)
    ashen.play("adj bao sticky injury: bleeding\nset bao primed=fight,hack")
    ines.refusal("restore bao bleeding", AmbiguousError)


def test_a_restoration_heals_and_trains(ashen, bao, ines):
    ashen.play("adj bao sticky injury: bleeding\nset bao primed=fight,hack")
    # Two dice heal unless each is under 4 or cancelled: 9/36 fail on a low hurt die, else 16/36.
    assert "heals 65%" in ines.assist("restore bao bleeding ").facts[0]
    assert "at 65%: restore Bao bleeding" in ines.assist("act treat bao helping ").facts[0]
    ines.play("restore bao bleeding +calm train=hack")
    assert ashen.dice("Ines") == (3, 0)
    ashen.play("grant ines dice=41/2/3")
    assert (ashen.adjectives("Bao"), ashen.sheet("Bao")["verbs"]["hack"]) == ([], 2)
    assert ashen.dice("Ines") == (2, 1)


def test_it_follows_a_rename_for_the_gm_and_can_be_undone_by_its_seat(ashen, bao):
    bao.play("ask vendor")
    ashen.play("rename vendor Zq")
    assert ready(ashen) == ["lead Bao Zq"]
    bao.play("undo")
    assert ready(ashen) == []


def test_a_mend_never_turns_a_grant_to_another_request(ashen, bao, ines):
    ashen.play("earn ines 5")
    bao.play("buy shotgun")
    ashen.table.refresh()
    asked = ashen.table.seq
    ines.play("buy shotgun")
    ashen.play("grant")
    with pytest.raises((MalformedError, RuleError), match="Bao has asked for nothing"):
        ashen.play(f"strike {asked}")


def test_a_seat_can_have_any_word_explained(bao):
    assert "1 push die" in bao.play("help sticky")
    assert "10 Kreds now" in bao.play("help shark")
    assert "favor CONNECTION KIND" in bao.play("help favor")


@pytest.mark.parametrize(
    "secret",
    [
        "set vendor favors=ride",
        "edit slot okoro favors=ride",
        "remove character vendor",
        "rename vendor Zq",
        "house gear Zqbox: ticking",
    ],
)
def test_what_is_done_off_stage_shows_in_no_offer_and_no_answer(ashen, bao, secret):
    ashen.play("scene: Elsewhere")
    before = bao.outlook
    ashen.play(secret)
    assert bao.outlook == before
    assert bao.play("favor vendor shark") == "You put a request to the GM."
    assert bao.outlook.dealings.request == "Bao wants a favor from Vendor: shark."


def test_a_connection_who_is_present_offers_what_they_now_do(ashen, bao):
    ashen.play("set vendor favors=ride\nreveal vendor")
    assert [each.kind for each in bao.outlook.dealings.connections[-1].favors] == ["ride"]


def test_an_unseen_attacker_is_nobody_to_know_or_to_ask_about(ashen, bao, sit):
    ashen.play("pc Cy\nnpc Zq hidden\nact zq shoot bao dice=6")
    outlook = sit(ashen, "cy").outlook
    assert outlook.waiting.actor == "Someone"
    assert "'Someone'" not in repr((outlook.zero, outlook.dealings, outlook.moves))


@pytest.mark.parametrize(
    ("first", "asked", "left"),
    [
        ("give ines Saw\nadj ines sticky on=saw: cut", '"cut 2"', {"on": "Saw"}),
        ("adj ines sticky secret: cut", "cut", {"secret": True}),
    ],
)
def test_a_restoration_heals_the_hurt_that_was_asked_for(ashen, bao, first, asked, left):
    ashen.play(f"{first}\nadj ines sticky: cut")
    bao.play(f"restore ines {asked}")
    ashen.play("! grant dice=66//1")
    (held,) = [each for each in ashen.sheet("Ines")["adjectives"] if each["text"] == "cut"]
    assert left.items() <= held.items()


@pytest.mark.parametrize(
    ("asked", "other"),
    [("favor vendor shark", "favor bao vendor splice"), ("restore ines cut", "r bao ines burned")],
)
def test_a_line_that_does_something_else_leaves_a_request_waiting(ashen, bao, asked, other):
    ashen.play("adj ines sticky: cut\nadj ines sticky: burned")
    bao.play(asked)
    ashen.play(other)
    assert len(ashen.table.campaign.requests) == 1


def test_an_answer_that_is_played_again_meets_no_other_request(ashen, bao):
    bao.play("favor vendor shark\nbuy specs")
    ashen.play("decline: Too dear.")
    ashen.refuses(f"strike {ashen.table.seq - 1}", RuleError, "another request")


@pytest.mark.parametrize("line", ["ask vendor", "favor vendor shark"])
def test_nothing_is_asked_of_one_whom_they_know_to_be_dead(ashen, bao, line):
    ashen.play("reveal vendor\nadj vendor locked: dead")
    assert "Vendor is dead" in bao.refusal(line, RuleError)


def test_a_seat_is_told_which_request_its_new_one_replaces(bao):
    bao.play("favor vendor shark")
    assert "takes the place of your last" in bao.play("buy specs")


def test_a_declined_request_is_forgotten_at_the_next_session(ashen, bao):
    bao.play("buy specs")
    ashen.play("decline\nsession")
    assert not bao.outlook.dealings.request


def test_the_dead_ask_for_nothing_and_are_offered_nothing(ashen, bao):
    ashen.play("adj bao locked: dead")
    assert "Bao is dead" in bao.refusal("buy specs", RuleError)
    assert not (bao.outlook.dealings.contacts or bao.outlook.dealings.shop)


@pytest.mark.parametrize("later", ["end scene", "adj vendor: wet"])
def test_a_cancelled_roll_is_not_credited_with_what_comes_later(ashen, bao, later):
    ashen.play(f"scene: Pier\nadj bao: dazed\nact bao coax vendor result=6\ncancel\n{later}")
    roll = last_roll(ashen.table.view(players=True))
    assert roll.verdict == "leaves no mark"
    assert not roll.sequel


def test_a_request_is_met_though_its_hurt_was_reworded(ashen, bao):
    ashen.play("adj ines sticky: cut")
    bao.play("restore ines cut")
    ashen.play("edit adj ines cut: gash\nrestore bao ines gash")
    assert not ashen.table.campaign.requests
