"""Tables to roll on, and the braces in their rows."""

import random
from collections import Counter

import pytest

from technoir_tui import MalformedError, RuleError, StorageError
from technoir_tui.rules.model.handbook import RollTable
from technoir_tui.rules.mystery import tables


def drawn(game, row, times=300):
    world, rng = game.table.view().world, random.Random(1)
    return Counter(tables.filled(world, row, rng).text for _ in range(times))


def test_the_question_is_logged_with_its_answer_for_the_gm_alone(game):
    assert game.play("roll yes dice=2: Is she home?") == "Is she home? No. (yes, 2)"
    assert game.play("roll 2 dice=34: How many") == "How many? The GM rolls 3 4: 7 in all."
    assert not list(game.table.view(players=True).passages())


@pytest.mark.parametrize(("table", "yeses"), [("unlikely", 2), ("yes", 3), ("likely", 4)])
def test_the_oracles_odds(game, table, yeses):
    answers = [game.play(f"roll {table} dice={face}") for face in range(1, 7)]
    assert sum(each.startswith("Yes") for each in answers) == yeses
    assert all(any(word in each for each in answers) for word in (", and", ", but"))


@pytest.mark.parametrize(("rows", "dice", "each"), [(2, 1, 3), (4, 1, 1), (7, 2, 5), (37, 3, 5)])
def test_every_row_has_the_same_chance(rows, dice, each):
    throws = tables.rows_by_throw(RollTable(name="t", rows=list(map(str, range(rows)))))
    assert {len(faces) for faces in throws} == {dice}
    assert Counter(throws.values()) == dict.fromkeys(map(str, range(rows)), each)


@pytest.mark.parametrize("where", ["game", "ashen"])
def test_every_shipped_row_can_be_filled(request, where):
    world = request.getfixturevalue(where).table.view().world
    assert [each.name for each in world.handbook.tables] == [
        *("yes", "likely", "unlikely", "twist", "move", "name")
    ]
    for row in (row for table in world.handbook.tables for row in table.rows):
        text = tables.filled(world, row, random.Random(1)).text
        assert "{" not in text and not text[0].islower()


def test_a_brace_is_filled_from_the_map_or_else_from_the_city(ashen):
    assert len(drawn(ashen, "{threat}")) == 6
    ashen.play("node threat Wreckers")
    assert set(drawn(ashen, "{threat}")) == {"Wreckers"}
    assert "Wreckers, Wreckers" not in drawn(ashen, "{threat}, {threat}")
    ashen.play("resolve wreckers")
    assert len(drawn(ashen, "{threat}")) == 5


def test_loose_ends_come_up_four_times_as_often(ashen):
    ashen.play("""
        link marrow > ledger: has it
        link ledger > tidewall: names it
        link tidewall > marrow: pays her
        node connection "Doctor Okoro"
    """)
    assert 210 < drawn(ashen, "{connection}")["Doctor Okoro"] < 270  # 240 of 300 are expected


def test_the_dead_make_no_calls_and_a_new_name_is_nobodys(ashen):
    ashen.play('npc "Wren Gallimore"\nenter marrow\nadj marrow locked: dead')
    assert "Mother Marrow" not in drawn(ashen, "{connection}")
    assert len(names := drawn(ashen, "{name}")) == 17 and "Wren Gallimore" not in names


def test_a_table_of_the_gms_own_can_replace_ours_until_it_is_removed(ashen):
    ashen.play("node threat Wreckers\nhouse table yes: { Threats } say so; Never;")
    assert ashen.play("roll yes dice=3\nroll yes dice=4") == (
        "Wreckers say so (yes, 3)\nNever (yes, 4)"
    )
    ashen.play("remove house yes")
    assert ashen.play("roll yes dice=5") == "Yes. (yes, 5)"


@pytest.mark.parametrize(
    ("line", "error", "said"),
    [
        ("roll dragons", MalformedError, "no table dragons. There are yes, likely"),
        ("roll twist dice=3", MalformedError, "twist takes 2 dice"),
        ("roll four dice=5", RuleError, "ends at 4. Roll again"),
        ("roll 0", MalformedError, "from 1 to"),
        ("house table empty: ;;", MalformedError, "needs a row"),
        ("house table odd: A {dragon} lands", MalformedError, "{dragon} is no kind.*{threat}"),
        ("house table odd: A {threat lands", MalformedError, "no partner"),
        ("house table 7: Sins", MalformedError, "starts with a letter"),
        ("house table long: " + "x;" * 217, MalformedError, "216 rows at most"),
    ],
    ids=range(9),
)
def test_bad_input(game, line, error, said):
    game.play("house table four: a; b; c; d")
    game.refuses(line, error, said)


def test_house_toml_takes_tables_and_names_their_faults(game):
    file = game.table.path / "house.toml"
    file.write_text('[[tables]]\nname = "sky"\nrows = ["{moon}"]')
    with pytest.raises(StorageError, match=r"house\.toml.*sky.*{moon} is no kind"):
        game.play("roll sky")
    file.write_text('[[tables]]\nname = "sky"\nrows = ["Ash; then rain"]')
    assert game.play("roll sky dice=6") == "Ash; then rain (sky, 6)"


def test_a_mend_leaves_every_answer_as_it_was(ashen):
    ashen.play("node threat Wreckers")
    first = ashen.table.seq
    answers = ashen.play("seed\nroll twist\nroll twist\nroll name\nroll twist").split("\n")[-4:]
    ashen.play(f"amend {first}: node faction Mudlarks")
    ashen.play(f"amend {ashen.table.seq - 1}: roll twist: And then?")
    now = [each.text for each in ashen.table.view().passages() if each.topic == "table-roll"]
    assert now[::-1] == [*answers[:3], f"And then? {answers[3]}"]


def test_with_no_city_two_braces_of_a_kind_still_differ(game):
    assert game.play("roll twist dice=62").startswith("The people upstairs and the competition ")
