import pytest

from technoir_tui.errors import MalformedError, RuleError


def money(game, name="Kit"):
    sheet = game.sheet(name)
    return sheet["kreds"], {debt["to"]: debt["kreds"] for debt in sheet["debts"]}


def tags(game):
    return [tag["name"] for tag in game.sheet("Kit")["objects"][-1]["tags"]]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("favor bao okoro splice", "not Bao's connection"),
        ("favor kit marrow splice", "offers ride, shark and fix, not splice"),
        ("favor kit marrow stable", "mechnoir=on"),
        ("buy kit shotgun fix", "no fix"),
        ("buy kit headjack splice", "no splice"),
    ],
)
def test_refusals(locals_, line, reason):
    locals_.refuses(line, RuleError, reason)


def test_before_play_a_connection_grants_the_table_two(locals_):
    locals_.play("favor kit marrow ride\nfavor bao marrow ride")
    locals_.refuses("favor bao marrow shark", RuleError, "2 favors at most")
    locals_.play("session\nfavor bao marrow shark")
    assert money(locals_, "Bao")[0] == 20


def test_the_first_favor_maps_a_connection_and_later_ones_owe_links(locals_):
    def owed():
        return [node["owes"] for node in locals_.state["map"]["nodes"]]

    locals_.play("session\nnode okoro\nfavor kit okoro splice\nfavor kit marrow ride")
    assert (locals_.nodes, owed()) == (["Doctor Okoro", "Mother Marrow"], [0, 0])
    locals_.play("favor bao marrow ride\nfavor kit marrow ride")
    assert (locals_.links, owed()) == ([], [0, 2])
    locals_.play("link okoro > marrow\nlink okoro <> marrow: one link, labelled late")
    assert owed() == [0, 1]


def test_shark_and_repayment(locals_):
    locals_.play("favor kit marrow shark\nfavor kit marrow shark\nrepay kit marrow 4")
    assert money(locals_) == (26, {"Mother Marrow": 16})
    locals_.refuses("repay kit marrow 17", MalformedError, "only 16")
    locals_.play("remove favor kit shark")
    assert money(locals_) == (16, {"Mother Marrow": 6})
    locals_.play("repay kit marrow")
    assert money(locals_) == (10, {})


def test_kreds_and_debts_by_hand(locals_):
    locals_.play("earn kit 5\npay kit 3 to=bao\ndebt kit bao 4\nrepay kit bao 1")
    assert (money(locals_), money(locals_, "Bao")) == ((11, {"Bao": 3}), (14, {}))
    locals_.play("debt kit bao 0")
    assert money(locals_) == (11, {})


def test_fix_takes_two_off_each_object_of_its_kind(locals_):
    locals_.play("favor kit marrow fix\nbuy kit knife fix\nbuy kit marksman fix")
    assert (money(locals_)[0], tags(locals_)[-1]) == (10 - 0 - 2, "stolen")
    locals_.refuses("buy kit specs fix", RuleError, "covers weapons, not electronics")
    locals_.refuses("buy bao knife fix", RuleError, "no fix")


def test_a_fix_for_two_kinds_of_goods_covers_no_third(locals_):
    locals_.play('set marrow favors="fix: weapons","fix: tools"\nfavor kit marrow fix')
    locals_.play("buy kit lockpicks fix\nbuy kit shotgun fix")
    locals_.refuses("buy kit specs fix", RuleError, "not electronics")


@pytest.mark.parametrize("line", ["scene: Next", "end scene", "session", "end session"])
def test_a_fix_lapses_and_a_splice_keeps(locals_, line):
    locals_.play(f"favor kit okoro fix\nfavor kit okoro splice\n{line}")
    assert locals_.sheet("Kit")["favors"] == ["splice"]


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("buy kit headjack splice", 6),
        ("buy kit headjack splice fix", 8),
        ("buy kit knife\ninstall kit knife splice", 9),
        ("adj kit locked: maimed\nrestore bao kit maimed with=legs", 7),
    ],
)
def test_a_splice_installs_one_implant(locals_, lines, left):
    locals_.play(f"favor kit okoro fix\nfavor kit okoro splice\n{lines}")
    assert (money(locals_)[0], locals_.sheet("Kit")["favors"]) == (left, ["fix"])
    assert locals_.sheet("Kit")["objects"][0]["implant"]


def test_chop_trades_stolen_vehicles_at_the_gms_price(locals_):
    locals_.play("connect kit grice\nfavor kit grice chop")
    locals_.refuses("buy kit motorbike chop", MalformedError, "price=N")
    locals_.refuses("buy kit knife chop price=1", RuleError, "vehicles")
    locals_.play("buy kit motorbike chop price=6")
    assert (money(locals_)[0], tags(locals_)[-1]) == (4, "stolen")
    locals_.play("sell kit motorbike price=5")
    assert money(locals_)[0] == 9


def test_stolen_goods_need_a_fence(locals_):
    locals_.play("connect kit quay\ngive kit Painting: stolen")
    locals_.refuses("sell kit painting price=8", RuleError, "no fence")
    locals_.play("favor kit quay fence\nsell kit painting price=8")
    assert money(locals_)[0] == 18


def test_deal_and_date(locals_):
    locals_.play("connect kit sabbath\nfavor kit sabbath deal\nbuy kit stimulants deal price=3")
    said = locals_.play("connect bao quay\nfavor bao quay date: into the Belvedere")
    assert (money(locals_)[0], tags(locals_)) == (7, ["wakeful"])
    assert "Halloran Quay grants Bao date: into the Belvedere." in said
