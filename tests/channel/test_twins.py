"""Whatever secrets the GM adds, the channel gets the same requests at the same moments."""

import random
from contextlib import closing

from technoir_tui import Table
from technoir_tui.channel import poster
from tests.channel.conftest import Night
from tests.channel.discord import Discord
from tests.support import CREW, Game

# What the GM or a seat does, and the secrets that follow it in one of the twins.
STORY = (
    ("session\nconnect ines marrow", "npc Shade move=4 hidden\nnpc Boss\nnpc Clerk"),
    ("scene: Pier 9", ". zq\ntruth: zq\nplan: zq"),
    ("say @shade is on the wall, says @marrow.", "say zq\nundo"),
    (("ines", "say Who?"), ("bao", ". zq")),
    ("say A gull cries.", "whisper bao: zq\nedit note: zq again"),
    ("node ledger\nreveal ledger", "node threat Informer\nlink informer > ledger: zq"),
    ("say It rains.", "scene with=boss,clerk: zq\nact boss fight clerk dice=6: zq\nend scene"),
    ("contend ines bao vs repo", "join shade\nset repo1 prowl=5"),
    ("act bao shoot repo1 dice=666", ". zq\nannotate: zq"),
    ("apply: winged", "pass shade\nadj repo2 locked positive secret: zq"),
    ("act repo2 fight ines dice=321", "jot marrow: zq"),
    (("ines", "defend +quick"), ". zq\nedit note: zq again"),
    ("say A slip.", ""),
    ("undo", "leave shade"),
    ("end contention\nlead ines marrow about=ledger pick=pump", "edit slot ledger at=1: zq"),
    ("told: It sank.", "roll 3"),
    ("end session\nrecap: A wet night.\npost recap", ". zq"),
)


def heard(path, *, secrets):
    game = Game(Table.create(path / "night", "port-ashen", rng=random.Random(7)))
    game.play(CREW)
    with Discord() as discord, closing(Night(game.table)) as night:
        poster.link(game.table.path, discord.address)
        moments = []

        def do(deed):
            night.seat(*deed) if isinstance(deed, tuple) else night.play(deed)

        for deed, secret in STORY:
            do(deed)
            night.wait(1)
            do(secret if secrets else "")
            for seconds in (3.5, 1, 3):
                night.wait(seconds)
                moments.append((deed, list(discord.requests), discord.contents))
    assert not discord.breaches
    return moments, discord.sent


def test_secrets_leave_no_trace_in_the_channel(tmp_path):
    plain, sent = heard(tmp_path / "plain", secrets=False)
    twin, twin_sent = heard(tmp_path / "twin", secrets=True)
    assert "It sank." in sent[-1] and {"PATCH", "DELETE"} < set(plain[-1][1])
    for ours, theirs in zip(twin, plain, strict=True):
        assert ours == theirs
    assert twin_sent == sent
