import pytest

from tests.web.served import FIGHT, Served


@pytest.fixture
def server(ashen, own_home):
    with Served(ashen.table.path) as served:
        yield served
    bugs = own_home / "data" / "technoir" / "bugs.log"
    assert not bugs.exists(), bugs.read_text()


@pytest.fixture
def fight(ashen):
    ashen.play(FIGHT)
    return ashen
