import random
import shutil

import pytest

from technoir_tui import Table
from tests.support import CREW, Game

LOCALS = "pc Kit\npc Bao\nconnect kit marrow\nconnect kit okoro\nconnect bao marrow"


@pytest.fixture(scope="session")
def openings(tmp_path_factory):
    """Played once, since a copy is far quicker."""
    folder = tmp_path_factory.mktemp("openings")
    Game(Table.create(folder / "crew")).play(CREW + "scene: The pier")
    Game(Table.create(folder / "locals", "port-ashen")).play(LOCALS)
    return folder


@pytest.fixture
def crew(openings, tmp_path):
    """In an open scene, with no city. Verbs not named are 1.

    Ines: Detect 3, Prowl 3, Fight 2, Hack 2, Move 2, Operate 2, Treat 2.
    Bao: Move 4, Fight 3, Shoot 3, Coax 2, Treat 2.
    Repo 1 and Repo 2: Fight 3, Shoot 3, Move 2.
    """
    return copy_of(openings / "crew", tmp_path)


@pytest.fixture
def locals_(openings, tmp_path):
    """Session zero in Port Ashen: both PCs know Mother Marrow, and Kit knows Doctor Okoro."""
    return copy_of(openings / "locals", tmp_path)


def copy_of(folder, tmp_path):
    return Game(Table.open(shutil.copytree(folder, tmp_path / "game"), rng=random.Random(1)))
