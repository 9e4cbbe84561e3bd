"""Whenever the sign says `only you`, nothing that any player can get changes."""

import random
from contextlib import suppress

import pytest

from technoir_tui import Table, TechnoirError
from technoir_tui.reports.recap import recap
from technoir_tui.seats.door import Seats
from technoir_tui.seats.foresight import foresee
from tests.commands.random_lines import OPENING, RULES, random_line
from tests.support import script_lines

SECRETS = """
connect bao okoro
npc Shade hidden
npc Boss as=Stranger
reveal link 1 ends
end contention
"""
# Lines that random ones seldom come to.
GM_LINES = (
    *("scene with=marrow,okoro: Apart", "scene: Here", "end scene", "session", "reveal okoro"),
    *("act shade shoot bao", "act boss hack ines secret: traced", "apply", "merge okoro boss"),
    *("undo", "undo", "redo", "strike {}", "strike {}", "amend {}: . A note", "edit note: Anew"),
    *(
        "grant",
        "decline: No",
        "whisper bao: Psst",
        "pc Cy",
        "roll twist",
        "edit slot grice name=Zq",
    ),
)
GM_LINES += ("plan steps=2: Zq", "tick 1", "lead bao", "told: Zq", "adj repo: wet")
GM_LINES += ("! act bao hack door vs 2: Zq", "! act shade hack door vs 2: Zq")
SEAT_LINES = (". Mine", "say Hello", "act shoot repo1", "accept", "pass", "undo", "jot marrow: Hm")
SEAT_LINES += ("ask okoro: Why?", "favor okoro splice", "connect grice", "buy specs", "fill")


def all_that_players_get(table, seats):
    seats.refresh()
    view = table.view(players=True)
    outlooks = [seats.outlook(each) for each in ("", *(pc.id for pc in table.campaign.pcs))]
    story = recap.build(view, None, mechanics=False)
    return table.show(players=True), list(view.passages()), outlooks, story


def next_line(table, rng):
    if rng.random() < 0.3:
        return rng.choice(GM_LINES).format(table.seq - rng.randrange(5))
    return random_line(table, rng)


def play_at_random(folder, seed, steps):
    """Gives how many lines were saved under `only you`."""
    rng = random.Random(seed)
    table = Table.create(folder / "game", "port-ashen", rng=random.Random(seed))
    rules = [f"rule {each}=on" for each in RULES if rng.random() < 0.3]
    for line in rules + script_lines(OPENING + SECRETS):
        table.run(line)
    seats, private = Seats.open(table.path, rng=rng), 0
    for _ in range(steps):
        if rng.random() < 0.15 and table.campaign.pcs:
            with suppress(TechnoirError):
                seats.run(rng.choice(table.campaign.pcs).id, rng.choice(SEAT_LINES))
            table.refresh()
        line, seq = next_line(table, rng), table.seq
        if "tidy" in line:
            continue
        before = None if foresee(table, line).seen else all_that_players_get(table, seats)
        with suppress(TechnoirError):
            table.run(line)
        if before and table.seq != seq:
            assert all_that_players_get(table, seats) == before, (seed, line)
            private += 1
    return private


@pytest.mark.parametrize("seed", range(3))
def test_only_you_is_as_good_as_its_word(tmp_path, seed):
    assert play_at_random(tmp_path, seed, 110) >= 10


def test_a_reason_for_declining_is_not_only_for_the_gm(ashen):
    ashen.play("pc Kit\nconnect kit marrow")
    ashen.table.run_for(ashen.table.seat_of("kit"), "ask marrow")
    assert foresee(ashen.table, "decline: She is dead.").seen


@pytest.mark.parametrize(("line", "seen"), [("s\u202eay Hello", True), ("plan steps=x: Y", False)])
def test_a_line_is_judged_as_it_would_be_read(ashen, line, seen):
    assert foresee(ashen.table, line).seen is seen
