import random
import shutil

import pytest

from technoir_tui import Table
from technoir_tui.ui.gm.starting.samples import SAMPLE
from tests.support import CREW, ROOT, Game
from tests.ui.screen import Screen


@pytest.fixture
def sample(tmp_path):
    """The sample campaign: Noor, Bao and Wren, in a fight with two Repo men."""
    folder = shutil.copytree(ROOT / "campaigns" / SAMPLE, tmp_path / "sample")
    return Game(Table.open(folder, rng=random.Random(1)))


@pytest.fixture
def screen(game):
    """Ines, Bao and two Repo men, with the prompt focused."""
    game.play(CREW)
    return Screen.of(game)
