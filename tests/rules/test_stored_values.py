"""Numbers and cards as a hand may write them in campaign.toml."""

from copy import deepcopy

import pytest
from pydantic import ValidationError

from technoir_tui.rules.model.campaign import Campaign

BUSY_TABLE = """
session
rule cards=on
rule surprise=on
debt bao repo1 3
node event Fire
node location Dock
link fire > dock
contend bao vs repo surprise
act bao fight repo1 dice=611: winded
pass repo
act repo2 shoot bao dice=654
"""


def numbers_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from numbers_in(value[key], (*path, key))
    elif type(value) is int:
        yield path


def test_no_stored_number_takes_true_for_one(crew):
    crew.play(BUSY_TABLE)
    sound = crew.table.campaign.model_dump(mode="json")
    paths = list(numbers_in(sound))
    assert {"kreds", "side", "healing", "shuffles", "order", "round"} <= {
        each[-1] for each in paths
    }
    for *way, last in paths:
        spoiled = place = deepcopy(sound)
        for key in way:
            place = place[key]
        place[last] = True
        with pytest.raises(ValidationError, match="whole number, not true"):
            Campaign.model_validate(spoiled)


def test_a_card_is_read_as_it_is_typed_or_else_named():
    deck = Campaign(name="Noir", deck={"cards": ["qs", "10h", "A♣", "joker"]}).deck
    assert deck.cards == ["QS", "TH", "AC", "Joker"]
    with pytest.raises(ValidationError, match="1x is no card"):
        Campaign(name="Noir", deck={"cards": ["1x"]})
