"""What holds whatever is typed."""

import random

import pytest

from technoir_tui import Table
from technoir_tui.errors import StorageError, TechnoirError
from tests.commands.random_lines import OPENING, RULES, random_line


def play_at_random(game, seed, lines):
    rng, table = random.Random(seed), game.table
    switches = {rule: (True, False, rng.random() < 0.5)[seed % 3] for rule in RULES}
    game.play("rule " + " ".join(f"{rule}={on}" for rule, on in switches.items()))
    game.play(OPENING)
    saved = 0
    for _ in range(lines):
        line, before = random_line(table, rng), table.show()
        try:
            result = table.run(line)
        except TechnoirError as error:
            assert not (isinstance(error, StorageError) and "unsound" in str(error)), line
            assert table.show() == before, line
            continue
        check_dice(table.show(), line)
        if result.entry and result.entry.kind == "line":
            saved += 1
            check_undo(table, before, line, rerun=rng.random() < 0.5)
    assert Table.open(table.path).show() == table.show()
    return saved


def check_dice(state, line):
    pcs = [who for who in state["characters"] if who["pc"] and not who["retired"]]
    hands = [state["gm"], *(who["push"] for who in pcs)]
    assert sum(sum(hand.values()) for hand in hands) == 3 * len(pcs), line


def check_undo(table, before, line, *, rerun):
    after = table.show()
    offer = table.undo().offer
    assert table.show() == before, line
    # The first shuffle of the cards and the picks of a `fill` are not written in their lines.
    if rerun and "cards=" not in line and " fill" not in line:
        table.run(offer)
    else:
        table.redo()
    assert table.show() == after, line


@pytest.mark.parametrize("seed", range(3), ids=["rules on", "rules off", "rules mixed"])
def test_any_line_keeps_the_campaign_sound(ashen, seed):
    assert play_at_random(ashen, seed, lines=120) > 30
