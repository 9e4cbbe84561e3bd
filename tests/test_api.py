"""The Python API, which is a promise."""

import random

import pytest

import technoir_tui
from technoir_tui import AmbiguousError, MalformedError, RuleError, StorageError, Table
from tests.support import CREW

ERRORS = {"AmbiguousError", "MalformedError", "RuleError", "StorageError", "TechnoirError"}


def test_the_promised_names_are_there():
    assert set(technoir_tui.__all__) >= ERRORS | {"Table"}
    for name in ERRORS:
        assert issubclass(getattr(technoir_tui, name), technoir_tui.TechnoirError)
    assert not hasattr(technoir_tui, "Folder")


def test_a_campaign_is_made_played_and_opened_by_name():
    table = Table.create("harbor", city="Port Ashen")
    assert table.run("! say The ferry is late.").lines == ["Ruling: The ferry is late."]
    table.run("node marrow")
    assert table.undo().lines == ["Undid: On the map: Mother Marrow (connection)."]
    assert Table.open("harbor").show()["map"]["nodes"] == []
    table.redo()
    assert Table.open("harbor").show()["map"]["nodes"][0]["name"] == "Mother Marrow"
    assert table.show(players=True)["map"]["nodes"] == []


def test_the_same_generator_rolls_the_same_dice(tmp_path):
    tables = [Table.create(tmp_path / name, "port-ashen", rng=random.Random(5)) for name in "ab"]
    assert tables[0].run("seed").lines == tables[1].run("seed").lines


def test_each_kind_of_refusal_has_its_error(game):
    game.play(CREW + "npc Basil")
    game.refuses("dance", MalformedError)
    game.refuses("adj ba: tired", AmbiguousError)
    game.refuses("pay bao 11", RuleError)
    with pytest.raises(StorageError, match="no campaign"):
        Table.open("nowhere")
