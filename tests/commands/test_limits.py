import pytest

from technoir_tui.errors import MalformedError
from technoir_tui.rules.mystery import plot


def test_a_line(game):
    game.refuses("." + "x" * 10_000, MalformedError, "10,000")
    assert len(game.play("." + "x" * 9_999)) == 9_999


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("npc " + "x" * 101, "100"),
        ("npc " + "x" * 100 + " x2", "100"),
        ("adj kit: " + "x" * 101, "100"),
        ('set kit favors="fix: ' + "x" * 100 + '"', "100"),
        ("npc Mob x51", "50"),
        ("npc Mob fight=6", "1 to 5"),
        ("act kit coax kit +31", "30"),
        ("act kit coax kit dice=" + "1" * 31, "30"),
    ],
    ids=lambda value: value[:24],
)
def test_no_ruling_passes_a_limit(game, line, limit):
    game.play("pc Kit")
    game.refuses(f"! {line}", MalformedError, limit)


def test_groups_and_characters(game):
    game.play("\n".join(f"npc Mob{letter} x50" for letter in "ABCDEFGHIJ"))
    game.refuses("npc MobA", MalformedError, "group holds 50")
    game.refuses("pc Kit", MalformedError, "500 characters")


def test_nodes(game):
    desk = game.table.scratch()
    for number in range(300):
        plot.add_node(desk, "event", f"Event {number}", "")
    with pytest.raises(MalformedError, match="300 nodes"):
        plot.add_node(desk, "event", "One more", "")
