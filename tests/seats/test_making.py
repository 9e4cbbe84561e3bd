"""A character is made at any time, and each pick can be taken back with what it cost."""

import pytest

from technoir_tui import MalformedError, RuleError


@pytest.fixture(params=["in session zero", "later"])
def kit(request, ashen, sit):
    ashen.play("pc Kit" if request.param == "in session zero" else "session\npc Kit")
    return sit(ashen, "kit")


def picked(picks):
    return [(each.label, each.detail) for each in picks]


def test_any_program_goes_back_with_its_own_adjective(ashen, kit):
    kit.play("program soldier: tough\nprogram courier: quick\nprogram soldier: calm")
    kit.play("remove program soldier")
    assert picked(kit.outlook.zero.trained) == [("Courier", "quick"), ("Soldier", "calm")]
    verbs = ashen.sheet("Kit")["verbs"]
    assert [verbs[each] for each in ("fight", "move", "shoot", "prowl")] == [3, 3, 2, 2]
    kit.play("program pilot")
    assert kit.outlook.zero.adjectives_owed == 1
    kit.play("program: steady")
    assert [word for word, _ in ashen.adjectives("Kit", "positive")] == ["quick", "calm", "steady"]
    kit.refusal("program: loud", RuleError)


def test_a_purchase_goes_back_with_its_kreds_and_its_favor(ashen, kit):
    kit.play("connect okoro\nfavor okoro splice\nbuy ballistic\nbuy headjack\nbuy shotgun")
    assert [each["implant"] for each in ashen.sheet("Kit")["objects"]] == [False, True, False]
    assert ashen.sheet("Kit")["kreds"] == 10 - 1 - 4 - 2
    assert "Headjack" in kit.refusal("remove favor splice", RuleError)
    assert "Headjack" in kit.refusal("remove connection okoro", RuleError)
    kit.play("remove object headjack")
    assert (kit.outlook.me.kreds, [kind for kind, _ in kit.outlook.me.favors]) == (7, ["splice"])
    kit.play("remove object shotgun\nbuy headjack splice=no")
    assert kit.outlook.me.kreds == 10 - 1 - 4 - 5


def test_what_a_fix_took_off_is_not_paid_back(ashen, kit):
    ashen.play("connect kit marrow\nset marrow favors=fix")
    kit.play("favor marrow fix\nbuy specs fix")
    assert "Specs" in kit.refusal("remove favor fix", RuleError)
    kit.play("remove object specs\nremove favor fix")
    assert (kit.outlook.me.kreds, kit.outlook.me.favors) == (10, ())


def test_a_gift_is_no_way_to_get_kreds(ashen, kit):
    ashen.play("give kit shotgun")
    assert "not bought" in kit.refusal("remove object shotgun", MalformedError)


def test_a_connection_goes_back_with_their_loan_their_word_and_their_node(ashen, kit):
    kit.play("connect marrow loyal\nfavor marrow shark\nfavor marrow shark\nbuy motorbike")
    assert "2 favors at most" in kit.refusal("favor marrow shark", RuleError)
    kit.play("remove favor shark")
    ashen.table.refresh()
    assert [node.owes for node in ashen.table.campaign.map.nodes.values()] == [0]
    assert "loan is spent" in kit.refusal("remove connection marrow", RuleError)
    kit.play("remove object motorbike\nremove connection marrow")
    sheet = ashen.sheet("Kit")
    assert (sheet["kreds"], sheet["debts"], sheet["connections"]) == (10, [], [])
    assert "loyal" in kit.outlook.zero.relationships and not ashen.nodes


def test_three_connections_are_all_that_a_pc_starts_with(kit):
    kit.play("connect marrow\nconnect okoro\nconnect grice")
    fourth = next(e for e in kit.outlook.zero.connections if not e.mine)
    assert "3 connections" in kit.refusal(f'connect "{fourth.label}"', RuleError)


def test_the_rest_is_picked_and_can_be_changed(ashen, kit):
    kit.play("program doctor: calm\nfill")
    assert (kit.outlook.me.lacks, kit.outlook.me.programs[0]) == ((), "Doctor")
    for each in kit.outlook.zero.bought:
        kit.play(f'remove object "{each.label}"')
    assert ashen.sheet("Kit")["kreds"] == 10


def test_it_lasts_until_the_first_roll(ashen, sit):
    ashen.play("pc Noor\nnpc Clerk\nsession\npc Cy fill\nreveal clerk")
    for name in ("noor", "cy"):
        seat = sit(ashen, name)
        seat.play(f'rename "{name.title()} Vane"\nact coax clerk')
        assert seat.outlook.zero is None
        assert "is made" in seat.refusal("rename Other", RuleError)
        if seat.outlook.waiting:
            ashen.play("cancel")


def test_two_players_cannot_use_up_the_nine_words(ashen, sit):
    ashen.play("pc Kit\npc Noor\npc Bao\npc Wren")  # each has a share of two, and one is over
    kit, noor = sit(ashen, "kit"), sit(ashen, "noor")
    kit.play("connect noor loyal\nconnect bao trusting\nconnect wren protective")
    noor.play("connect kit dependent\nconnect bao respectful")
    for seat in (kit, noor):
        assert not seat.outlook.zero.may_feel
        assert "their share" in seat.refusal("connect marrow obsessive", RuleError)
    sit(ashen, "bao").play("connect marrow obsessive\nconnect okoro affectionate")
    assert len(kit.outlook.zero.relationships) == 2


def test_a_late_pc_is_offered_no_hidden_connection_and_no_gear_made_in_play(ashen, sit):
    ashen.play("session\npc Cy\nenter grice\nhide grice\nhouse gear Zqbox: ticking")
    shown = repr(sit(ashen, "cy").outlook)
    assert "Marrow" in shown and "Grice" not in shown and "Zqbox" not in shown


def test_picks_and_take_backs_are_played_again_by_a_mend(ashen, kit):
    ashen.play("say Rain.")
    entry = ashen.table.seq
    kit.play("program soldier: tough\nprogram pilot: calm\nremove program soldier")
    kit.play("connect okoro\nfavor okoro splice\nbuy headjack\nremove object headjack\nfill")
    before = ashen.sheet("Kit")
    ashen.play(f"strike {entry}")
    assert ashen.sheet("Kit") == before


@pytest.mark.parametrize(
    ("gms", "picks", "left"),
    [
        ("", "program soldier\nprogram pilot: keen", ["keen"]),
        ("adj kit locked positive: chromed", "program soldier: grim", ["chromed"]),
    ],
)
def test_a_program_takes_no_other_adjective_with_it(ashen, kit, gms, picks, left):
    ashen.play(gms)
    kit.play(f"{picks}\nremove program soldier")
    assert [word for word, _ in ashen.adjectives("Kit", "positive")] == left


def test_a_favor_that_goes_back_leaves_a_node_that_the_gm_has_described(ashen, kit):
    ashen.play("node marrow: She did it.")
    kit.play("connect marrow\nfavor marrow ride\nremove favor ride")
    assert ashen.nodes == ["Mother Marrow"]


def test_no_kreds_are_lost_in_taking_a_pick_back(ashen, kit):
    kit.play("buy specs")
    ashen.play("upgrade kit specs: zoom, thermal")
    kit.play("remove object specs\nconnect marrow\nfavor marrow shark")
    ashen.play("repay kit marrow 10")
    assert "repaid" in kit.refusal("remove favor shark", RuleError)
    assert ashen.sheet("Kit")["kreds"] == 10


def test_the_dead_are_no_connections(ashen, kit):
    ashen.play("npc Thug\nreveal thug\nadj thug locked: dead")
    assert "not on offer" in kit.refusal("connect thug", RuleError)
