"""Pick the rest for me."""

import random

from technoir_tui import MalformedError, Table
from tests.support import Game

SECRETS = """
roll 5
npc Boss hidden
enter okoro
adj okoro locked secret: dead
link marrow > ledger: has it
adj noor locked secret toward=grice: loyal
plan: Grice sells them out.
"""


def test_a_seat_has_the_rest_picked_and_can_take_it_back(ashen, sit):
    ashen.play("pc Kit\npc Noor fill")
    kit = sit(ashen, "kit")
    kit.play("program doctor: calm\nfill")
    assert kit.outlook.me.lacks == () and kit.outlook.me.programs[0] == "Doctor"
    assert "lacks nothing" in kit.refusal("fill", MalformedError)
    kit.play("undo")
    assert (kit.outlook.me.programs, kit.outlook.me.kreds) == (("Doctor",), 10)


def test_no_secret_sways_a_pick(tmp_path, sit):
    def filled(folder, secrets):
        game = Game(Table.create(tmp_path / folder / "game", "port-ashen", rng=random.Random(1)))
        game.play(f"pc Kit\npc Noor\n{secrets}")
        seats = [sit(game, name) for name in ("kit", "noor")]
        return [each.play("fill") for each in seats], [each.outlook.me for each in seats]

    said, sheets = filled("plain", "")
    assert [each.lacks for each in sheets] == [(), ()]
    assert filled("secret", SECRETS) == (said, sheets)


def test_a_seat_is_given_nobody_who_is_hidden_or_is_no_connection(ashen, sit):
    ashen.play("""
        pc Kit
        hide marrow,okoro,vanterpool,grice
        npc Guard
        npc Wreckers
        reveal guard,wreckers
    """)
    kit = sit(ashen, "kit")
    assert "still lacks 1 connection" in kit.play("fill")
    assert sorted(kit.outlook.me.connections) == ["Halloran Quay", "Little Sabbath"]


def test_a_mend_leaves_a_seats_picks_as_they_were(ashen, sit):
    ashen.play("pc Kit\npc Noor")
    noor = ashen.table.seq
    kit = sit(ashen, "kit")
    kit.play("fill")
    before = kit.outlook.me
    ashen.play(f"amend {noor}: pc Bao soldier soldier escort")
    assert kit.outlook.me == before


def test_a_late_pc_is_filled_and_a_pick_can_be_taken_back(ashen, sit):
    ashen.play("pc Noor fill\nsession\nscene: The pier\npc Kit")
    kit = sit(ashen, "kit")
    kit.play("fill")
    assert len(kit.outlook.me.connections) == 3
    for thing in kit.outlook.me.objects:
        kit.play(f'remove object "{thing.name}"')
    assert kit.outlook.me.kreds == 10
