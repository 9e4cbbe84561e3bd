"""A campaign whose slips were mended shows the players just what its faultless twin does."""

import random
import re

import pytest

from technoir_tui import Table
from tests.shell import technoir
from tests.support import CREW, Game, script_lines

OPENING = f"{CREW}\nnpc Boss\nnode faction Choir\nsession\nscene: Pier 9"
STORY = """
link marrow > ledger: fished it out
reveal marrow,ledger
say The ferry comes in.
contend ines bao vs repo
act bao shoot repo1 +watchful dice=621/6 sticky: limping
link tidewall > ledger: wants it burned
reveal tidewall
reveal link {fished it out},{wants it burned}
tidy players
act repo2 fight ines dice=442: winded
end scene
"""
OUTPUTS = (("show", "--json"), ("log",), ("map",), ("map", "--format", "dot"), ("export",))


def seen_by_players(path, slip, *, mend=None):
    """Play the story with these lines early in it, and afterwards mend the first of them."""
    table = Table.create(path / "night", "port-ashen", rng=random.Random(7))
    Game(table).play(OPENING)
    first = table.seq + 1
    Game(table).play(slip)
    for line in script_lines(STORY):
        numbers = {each.label: each.number for each in table.campaign.map.links.values()}
        table.run(line.format_map(numbers))
    if mend:
        table.run(mend.format(first, first + 1, first + 2))
    printed = (technoir(name, table.path, *flags, "--players") for name, *flags in OUTPUTS)
    return [re.sub(r"(?m)^\d\d:\d\d ", "", each) for each in printed]


@pytest.mark.parametrize(
    ("slip", "mend", "right"),
    [
        ("say Marrow is the killer.", "amend {0}: . Marrow is the killer.", ""),
        ("say Marow lies.\nedit note: Marrow lies.", "strike {0}", ""),
        (
            "adj bao sticky positive: cursed",
            "amend {0}: adj bao sticky positive secret: cursed",
            "",
        ),
        ("reveal boss\nadj boss: smug", "strike {0}", "adj boss: smug"),
        (
            "reveal choir\nlink choir > marrow: owns\nreveal link 1",
            "strike {0} drop={1},{2}",
            "",
        ),
    ],
)
def test_a_secret_that_slipped_out_leaves_no_trace_once_mended(tmp_path, slip, mend, right):
    twin = seen_by_players(tmp_path / "twin", right)
    assert seen_by_players(tmp_path / "mended", slip, mend=mend) == twin


def test_a_slip_that_is_not_mended_does_show(tmp_path):
    assert "killer" in seen_by_players(tmp_path, "say Marrow is the killer.")[1]
