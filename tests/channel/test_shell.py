"""Linking, the address as a secret, recaps, and `log --follow`."""

import select
import subprocess
import sys
import time

import pytest

from technoir_tui.channel.webhook import address_in
from technoir_tui.errors import MalformedError, TechnoirError
from tests.channel.discord import TOKEN, Answer
from tests.shell import start, technoir

HOOK = f"/api/webhooks/42/{TOKEN}"


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        (f"https://chat.test{HOOK}", f"https://chat.test{HOOK}"),
        (f"\ufeff <HTTPS://chat.test{HOOK}/?wait=false>\r\n", f"https://chat.test{HOOK}"),
        (f'"https://chat.test{HOOK}?thread_id=9"', f"https://chat.test{HOOK}?thread_id=9"),
        (f"http://127.0.0.1:80{HOOK}", f"http://127.0.0.1:80{HOOK}"),
        (f"http://[::1]{HOOK}", f"http://[::1]{HOOK}"),
        (f"http://localhost{HOOK}", f"http://localhost{HOOK}"),
    ],
)
def test_an_address_is_https_or_on_loopback_however_it_was_pasted(pasted, kept):
    assert address_in(pasted) == kept


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        TOKEN,
        f"http://chat.test{HOOK}",
        f"http://192.0.2.1{HOOK}",
        f"http://127.0.0.1.chat.test{HOOK}",
        f"http://127.0.0.1@chat.test{HOOK}",
        f"ftp://127.0.0.1{HOOK}",
        f"https://chat.test:port{HOOK}",
        f"https://[chat.test{HOOK}",
        f"https://chat.test/channels/42/{TOKEN}",
        f"https://chat.test{HOOK}/messages/1",
        f"https://chat.test{HOOK}?thread_id=x",
        f"https://chat.test{HOOK}\nhttps://chat.test{HOOK}",
        f"https://chat.test{HOOK}{'x' * 1000}",
    ],
)
def test_any_other_address_is_refused_and_not_quoted(pasted):
    with pytest.raises(MalformedError) as refusal:
        address_in(pasted)
    assert TOKEN not in str(refusal.value)


def holders_of_the_token(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return [each for each in files if TOKEN.encode() in each.read_bytes()]


def test_linking_posts_nothing_and_keeps_the_address_with_the_seats_links(game, discord):
    path = game.table.path
    game.play("say Before")
    said = technoir("discord", path, "--link", stdin=f"{discord.address}\n")
    assert ("Night Desk" in said, TOKEN in said) == (True, False)
    technoir("discord", path, "--once")
    assert discord.requests == ["GET"]
    [file] = holders_of_the_token(path)
    assert (file.parent.name, file.stat().st_mode & 0o777) == (".seats", 0o600)
    technoir("discord", path, "--unlink")
    assert not holders_of_the_token(path)
    for flags in (["--once"], ["--recap"], []):
        assert "No channel is linked" in technoir("discord", path, *flags, status=1)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Answer(401, {"code": 50027}), "token"),
        (Answer(404, {"code": 10015}), "deleted"),
        (Answer(200, "<html>"), "not as a webhook"),
        (Answer(302, None, {"Location": "/elsewhere"}), "redirect"),
    ],
)
def test_an_address_that_fails_its_check_replaces_no_link(night, discord, answer, reason):
    discord.planned = [answer]
    said = technoir("discord", night.table.path, "--link", stdin=discord.address + "x", status=1)
    assert (reason in said, TOKEN in said, discord.requests) == (True, False, ["GET"])
    night.then("say One")
    assert discord.contents == ["One"]


def test_a_misplaced_address_is_in_no_error_and_no_file(game, discord, own_home):
    path, address = game.table.path, discord.address
    said = [
        technoir("discord", path, "--link", address, status=2),
        technoir("discord", address, "--link", status=2),
        *(technoir("run", path, stdin=f"{e} {address}", status=1) for e in ("post", "say", ".")),
    ]
    assert TOKEN not in "".join(said)
    assert not holders_of_the_token(path) + holders_of_the_token(own_home)


def test_a_recap_is_whole_in_as_many_messages_as_it_needs(game, discord):
    said = [f"{number}: {'Rain. ' * 50}End." for number in range(12)]
    summary = "Fog. " * 500 + "Dawn."
    game.play("\n".join(["session", *(f"say {each}" for each in said), f"recap: {summary}"]))
    game.play("session")
    path = game.table.path
    technoir("discord", path, "--link", stdin=discord.address)
    assert "Nothing has happened" in technoir("discord", path, "--recap", status=1)
    assert "only at session 2" in technoir("discord", path, "--recap", "--session", 3, status=1)
    discord.after_saving = lambda: setattr(discord, "down", len(discord.messages) == 2)
    technoir("discord", path, "--recap", "--session", 1, status=1)
    discord.down = False
    assert "4 messages" in technoir("discord", path, "--recap", "--session", 1)
    assert discord.text.split() == " ".join(["# Recap of game: session 1", summary, *said]).split()


def test_post_recap_follows_the_lines_that_wait(night, discord):
    assert "`post recap`" in night.play("say The last word.\nend session")
    night.then("recap: A wet night.\npost recap")
    night.then("post")
    lines, recap = discord.contents
    assert lines.startswith("The last word.")
    assert recap.startswith("# Recap of game: session 1\n\nA wet night.")


def test_post_says_how_to_link_a_channel(game):
    assert "--link" in game.play("post")
    assert "post recap" not in game.play("session\nend session")
    game.refuses("post recap", TechnoirError, "--link")


def test_nothing_of_the_channel_is_loaded_until_one_is_linked(game):
    script = (
        "import sys, technoir_tui.cli, technoir_tui.ui.launch\n"
        "from technoir_tui import Table\n"
        "from tests.support import Game\n"
        "from tests.ui.screen import Screen\n"
        "Screen.of(Game(Table.open(sys.argv[1]))).type('session').type('end session').follow()\n"
        "print(*sorted(e for e in sys.modules if 'httpx' in e or 'channel' in e))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, game.table.path], text=True)
    assert loaded.split() == ["technoir_tui.cli.channel"]  # the flags, for --help


def test_discord_alone_keeps_the_channel_in_step_until_it_is_unlinked(night, discord):
    with start("discord", night.table.path) as program:
        assert "in step" in program.stdout.readline()
        night.seat("bao", "say Hello?")
        deadline = time.monotonic() + 30
        while not discord.messages and time.monotonic() < deadline:
            time.sleep(0.02)
        technoir("discord", night.table.path, "--unlink")
    assert (discord.contents, program.returncode) == (["**Bao:** Hello?"], 1)


def next_line(program):
    assert select.select([program.stdout], [], [], 30)[0]
    return program.stdout.readline().rstrip()


@pytest.mark.parametrize(
    ("side", "wanted"),
    [
        ([], [". zq", "» One", "undone: » One", "» Two"]),
        (["--players"], ["", "» One", "undone: an earlier line.", "» Two"]),
    ],
)
def test_log_follow_prints_entries_as_they_come(game, side, wanted):
    game.play("say Long ago\nsession")
    with start("log", game.table.path, "--follow", "--session", 1, *side) as program:
        try:
            assert next_line(program).endswith("Session 1")
            for line, printed in zip([". zq", "say One", "undo", "say Two"], wanted, strict=True):
                game.play(line)
                assert not printed or next_line(program).endswith(f" {printed}")
        finally:
            program.kill()
