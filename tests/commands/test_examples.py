"""Every command's example runs."""

import random
import shutil

import pytest

from technoir_tui import Table
from technoir_tui.commands.language import parser
from technoir_tui.commands.language.registry import COMMANDS
from tests.support import CREW, Game

CAMPAIGN = f"""
{CREW}
pc Kit
session
scene: The pier
connect ines marrow loyal
give bao Carbine: burst fire, scoped
adj ines sticky injury: cracked ribs
link marrow > ledger: fished it out
link tidewall > ledger
. Marrow has the only copy.
contend ines bao vs repo
"""
RIG = 'rule mechnoir=on\ngive bao "dock loader"\nedit tag bao loader winch destroyed'
SHARK = "favor ines marrow shark"
ABROAD = "city add santa-espera"
PLAN = "plan: Okoro calls."
FIRST = {
    "edit plan": PLAN,
    "remove jot": "jot ledger: wet",
    "remove plan": PLAN,
    "remove recap": "recap: Rain.",
    "remove truth": "truth: Nobody did it.",
    "resolve plan": PLAN,
    "tick": "plan steps=3: Okoro packs.",
    "told": "lead ines marrow",
    "apply": "act bao shoot repo1 521/6",
    "cancel": "act bao shoot repo1 521/6",
    "card": "rule cards=on",
    "crew": RIG,
    "deal": "rule cards=on",
    "defend": "act repo1 fight ines dice=521",
    "edit remark": "annotate: She meant to miss.",
    "edit tag": RIG,
    "introduce": f"{ABROAD}\ntravel espera",
    "lethal": "end scene",
    "parts": RIG,
    "redo": "undo",
    "remove favor": SHARK,
    "remove house": "house gear Harpoon: barbed",
    "remove leads": "leads okoro from=marrow",
    "remove remark": "annotate: She meant to miss.",
    "remove story": "story marrow ledger tidewall",
    "repay": SHARK,
    "reseed": "seed dice=61/31/21",
    "reset": "connect bao okoro trusting\ndice bao gm",
    "slot": "remove slot pump",
    "travel": ABROAD,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("examples") / "game"
    Game(Table.create(path, "port-ashen")).play(CAMPAIGN)
    return path


@pytest.mark.parametrize("name", COMMANDS)
def test_example(name, folder, tmp_path):
    command = COMMANDS[name]
    game = Game(Table.open(shutil.copytree(folder, tmp_path / "game"), rng=random.Random(1)))
    game.play(FIRST.get(name, ""))
    if name in ("grant", "decline"):
        game.table.run_for(game.table.seat_of("ines"), "ask marrow")
    assert parser.parse(command.example).command is command
    assert game.play(command.example)
