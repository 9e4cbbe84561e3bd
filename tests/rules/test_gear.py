import pytest

from technoir_tui.errors import MalformedError, RuleError
from technoir_tui.rules.goods import gear


@pytest.fixture
def rich(game):
    game.play("sheet Kit kreds=30")
    return game


@pytest.mark.parametrize(
    ("words", "price"),
    [
        ("specs", 4),
        ("headjack", 4 + 5),
        ("headjack implant=no", 4),
        ('"light pistol"', 1),
        ("heavy", 2),
        ("shotgun", 2),
        ("vest", 1),
        ("jumpsuit", 1),
        ("motorbike", 14),
        ("Cane: sharp, long, stolen", 2),
        ("Skiff vehicle: quiet", 11),
        ("Fangs implant: sharp", 6),
        ("specs price=7", 7),
    ],
)
def test_prices(rich, words, price):
    rich.play(f"buy kit {words}")
    assert rich.sheet("Kit")["kreds"] == 30 - price


def test_what_cannot_be_paid_for_takes_a_ruling(rich):
    rich.play("pay kit 29")
    rich.refuses("buy kit specs", RuleError, "costs 4 Kreds, and Kit has 1")
    rich.play("! buy kit specs")
    assert (rich.sheet("Kit")["kreds"], len(rich.sheet("Kit")["objects"])) == (0, 1)


def test_an_object_outside_the_catalogue_needs_tags(rich):
    rich.refuses("buy kit Theremin", MalformedError, "give its tags")


def test_upgrading_installing_and_selling(rich):
    rich.play("buy kit knife\nupgrade kit knife: long, hidden\ninstall kit knife")
    assert rich.sheet("Kit")["kreds"] == 30 - 1 - 2 - 5
    rich.refuses("upgrade kit knife: Sharp", RuleError, "already")
    rich.refuses("install kit knife", MalformedError, "already")
    rich.play("adj kit sticky on=knife: blunt\nsell kit knife price=3")
    kit = rich.sheet("Kit")
    assert (kit["kreds"], kit["objects"], kit["adjectives"]) == (25, [], [])


def test_an_object_changes_hands_with_its_adjectives(crew):
    crew.play("give bao motorbike\nadj bao sticky on=motorbike: bent\ngive ines motor from=bao")
    assert crew.sheet("Ines")["objects"][0]["crew"] == ["Ines"]
    assert (crew.adjectives("Ines"), crew.adjectives("Bao")) == ([("bent", "sticky")], [])
    assert crew.sheet("Ines")["kreds"] == 10


@pytest.mark.parametrize(
    ("things", "lacks", "networks"),
    [
        (["specs"], [], 1),
        (["headjack"], [], 1),
        (["knife"], ["a linked device"], 0),
        (["earpiece"], ["a display", "an input"], 1),
        (["earpiece", "control gloves", "artificial eye"], ["a display", "an input"], 3),
        (["bridge cuff", "control gloves", "artificial eye"], ["a display"], 2),
        (["control gloves", "artificial eye", "bridge cuff", "palm contact"], [], 1),
    ],
)
def test_reaching_the_interface(rich, things, lacks, networks):
    rich.play("\n".join(f'give kit "{thing}"' for thing in things))
    [kit] = rich.table.campaign.pcs
    assert (gear.lacks_for_interface(kit), len(gear.networks(kit))) == (lacks, networks)
