import pytest

from technoir_tui.errors import RuleError


@pytest.fixture
def gang(crew):
    crew.play("node faction Tidewall\nnpc Paul")
    return crew


@pytest.mark.parametrize(
    ("line", "hurt"),
    [
        ("bao coax paul", 1),
        ("bao coax paul helping", 0),
        ("bao coax repo1", 0),
        ("bao coax paul flip=trusting", 0),
        ("bao coax paul helping flip=trusting", 1),
        ("paul coax bao", 0),
    ],
)
def test_it_hinders_its_holder_against_that_person(gang, line, hurt):
    gang.play("adj bao sticky toward=paul: trusting")
    assert len(gang.table.rehearse(f"act {line}").rolled[2]) == hurt


@pytest.mark.parametrize(
    "words", ["paul helping", "paul positive", "repo1 for=paul", "paul flip=trusting"]
)
def test_it_helps_in_acting_for_them(gang, words):
    gang.play("adj bao sticky toward=paul: trusting")
    gang.refuses("act bao coax repo1 +trusting", RuleError, "for=WHO")
    gang.play(f"act bao coax {words} +trusting 11/6")
    assert gang.state["action"]["result"] == 6


def test_it_helps_in_defending_them(gang):
    gang.play("adj bao sticky toward=paul: trusting\nact repo1 fight bao dice=411")
    gang.refuses("defend +trusting", RuleError, "for=WHO")
    gang.play("defend +trusting for=paul")
    assert gang.state["action"] is None


@pytest.mark.parametrize(
    ("targets", "toward", "cost"),
    [
        ("repo", "tidewall", 2),
        ("repo1", "tidewall", 1),
        ("repo", "paul", 1),
        ("repo1", "paul,ines", 1),
        ("repo1", "paul", 0),
    ],
)
def test_a_crowd_on_either_side_costs_a_die(gang, targets, toward, cost):
    line = f"act bao coax {targets} toward={toward} dice=61"
    if cost:
        gang.refuses(line, RuleError, "via=")
    gang.play(f"{line} {'via=charming' if cost else ''}: loyal")
    assert (gang.dice("Bao"), gang.dice("GM")) == ((3 - cost, cost), (0, 0))
    assert gang.sheet("Repo 1")["adjectives"][-1]["toward"] == toward.title().split(",")


def test_a_crowd_is_paid_for_before_the_roll(gang):
    gang.play("act bao coax repo1 dice=61")
    gang.refuses("apply toward=tidewall: loyal", RuleError, "before the roll")
    gang.play("apply toward=paul: loyal")
    assert gang.adjectives("Repo 1", "relationship") == [("loyal", "fleeting")]


@pytest.mark.parametrize(("severity", "made"), [("sticky", []), ("locked", [{"name": "Paul"}])])
def test_locked_onto_a_pc_it_makes_a_connection(gang, severity, made):
    gang.play(f"dice ines gm 2\nact paul coax bao unopposed toward=paul {severity}: smitten")
    assert gang.sheet("Bao")["connections"] == made


def test_such_a_connection_gives_leads(locals_):
    locals_.play("npc Paul\nadj kit locked toward=paul: smitten\nlead kit paul dice=51")
    locals_.play("leads paul from=okoro\nlead kit paul dice=2\nnode paul")
    assert locals_.nodes == ["Drowned Ledger", "Long Ebb", "Paul"]


def test_with_the_rule_off_only_the_nine_toward_connections(gang):
    gang.play("rule relationships=off\nconnect bao paul loyal\nadj bao toward=paul: trusting")
    gang.refuses("adj bao toward=paul: smitten", RuleError, "one of the nine")
    gang.refuses("adj bao toward=repo1: trusting", RuleError, "one of the nine")
    gang.refuses("act bao coax repo1 toward=paul", RuleError, "rule relationships=on")
    assert len(gang.table.rehearse("act bao coax paul").rolled[2]) == 2
