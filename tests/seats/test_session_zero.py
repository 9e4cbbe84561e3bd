"""Players make their own characters, all at once."""

import pytest

from technoir_tui import MalformedError, RuleError


@pytest.fixture
def kit(ashen, sit):
    ashen.play("pc Kit\npc Noor")
    return sit(ashen, "kit")


def connection(player, name):
    return next(each for each in player.outlook.zero.connections if name in each.label)


def test_three_programs_make_the_verbs(ashen, kit):
    assert kit.assist("program soldier").facts[0] == "Fight 2, Move 2, Shoot 2."
    kit.play("program soldier: tough\nprogram soldier: calm")
    assert "twice at most" in kit.refusal("program soldier: loud", RuleError)
    assert [each.name for each in kit.outlook.zero.programs if not each.open] == ["Soldier"]
    kit.play('program courier: quick\nrename "Kit Vane"')
    verbs = ashen.sheet("Kit Vane")["verbs"]
    assert [verbs[each] for each in ("fight", "move", "shoot", "prowl", "hack")] == [4, 4, 3, 2, 1]
    assert "all 3 programs" in kit.refusal("program pilot", RuleError)


def test_a_sheet_from_paper_takes_no_more_programs(ashen, sit):
    ashen.play("sheet Vik fight=4")
    sit(ashen, "vik").refusal("program soldier", RuleError)


def test_the_second_to_pick_a_relationship_is_told(ashen, kit, sit):
    noor = sit(ashen, "noor")
    assert "trusting" in noor.outlook.zero.relationships
    kit.play("connect okoro trusting")
    assert "Kit has that one" in noor.refusal("connect marrow trusting", RuleError)
    assert "trusting" not in noor.outlook.zero.relationships
    assert "already trusting" in kit.refusal("connect okoro loyal", RuleError)
    noor.play("connect marrow\nconnect marrow loyal")
    assert connection(noor, "Marrow").relationship == "loyal"


def test_a_connection_grants_the_table_two_favors(ashen, kit, sit):
    noor = sit(ashen, "noor")
    assert "not Kit's connection" in kit.refusal("favor marrow shark", RuleError)
    kit.play("connect marrow\nfavor marrow shark")
    noor.play("connect marrow\nfavor marrow shark")
    assert (ashen.sheet("Kit")["kreds"], connection(kit, "Marrow").favors_left) == (20, 0)
    assert "2 favors at most" in kit.refusal("favor marrow shark", RuleError)


def test_shopping_costs_what_the_shop_says(ashen, kit):
    kit.play("connect okoro\nfavor okoro splice")
    headjack = next(each for each in kit.outlook.zero.shop if each.name.lower() == "headjack")
    assert (headjack.price, headjack.deals) == (9, (("splice", 4),))
    kit.play("buy headjack splice\nbuy Cane: heavy, concealed")
    assert ashen.sheet("Kit")["kreds"] == 10 - 4 - 2
    kit.refusal("buy headjack implant=no", RuleError)
    kit.refusal("buy specs price=0", MalformedError)


def test_connections_are_names_and_favors_only(ashen, kit):
    kit.play("connect okoro")
    shown = repr(kit.outlook) + repr(kit.assist("connect marrow")) + repr(kit.assist("connect "))
    city = next(iter(ashen.table.scratch().cities.values()))
    assert city.society in [text for _, text in kit.outlook.zero.paragraphs]
    for each in city.connections:
        assert each.name in shown and each.description not in shown
    assert "Tidewall" not in repr(kit.outlook.zero.connections)
    assert "No target fits" in kit.refusal("act coax marrow", MalformedError)


def test_for_a_finished_pc_it_ends_with_the_first_session(ashen, kit):
    kit.play("fill")
    ashen.play("session")
    assert kit.outlook.zero is None and kit.assist("pr").completions == []
    for line in ("program soldier", "connect noor", "remove program soldier", "rename Vane"):
        assert "Kit is made" in kit.refusal(line, RuleError)
