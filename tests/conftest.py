import gc
import os
import random

import pytest
from hypothesis import HealthCheck, settings

from technoir_tui import Table
from tests.support import Game

os.environ.pop("NO_COLOR", None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each program that a test starts compiles anew
gc.set_threshold(100_000, 100)  # as the shell has it

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's campaigns or settings."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    return home


@pytest.fixture(autouse=True)
def no_sync(monkeypatch):
    """The tests save thousands of times, and none of them can cut the power."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def game(tmp_path):
    """An empty campaign with no city."""
    return Game(Table.create(tmp_path / "game", rng=random.Random(1)))


@pytest.fixture
def ashen(tmp_path):
    """An empty campaign in Port Ashen."""
    return Game(Table.create(tmp_path / "game", "port-ashen", rng=random.Random(1)))
