"""Each of the service's errors, outages, kills, and two programs at once."""

import shutil
import threading
from contextlib import closing

import pytest

from technoir_tui.channel.poster import Poster
from tests.channel.discord import TOKEN, Answer
from tests.shell import start, technoir

LONG = [f"{number} " + "rain " * 199 + "falls." for number in range(6)]  # a message each


def once(night, status=0):
    said = technoir("discord", night.table.path, "--once", status=status)
    assert TOKEN not in said
    return said


def say_all(night, texts):
    night.play("\n".join(f"say {each}" for each in texts))


def test_in_an_outage_lines_wait_and_then_go_out_in_order(night, discord):
    night.then("say One")
    discord.down = True
    night.then("undo\nsay Two")
    night.then("say Three")
    night.wait(120)
    status = night.poster.status
    assert (status.waiting, status.trouble) == (2, "Discord cannot be reached.")
    assert len(discord.requests) < 12, "it tries less and less often"
    assert "cannot be reached" in night.play("post")
    discord.down = False
    night.wait(30)
    assert (discord.contents, night.poster.status.trouble) == (["Two\nThree"], "")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Answer(502, "<html>"), "in trouble (HTTP 502)"),
        (Answer(400, {"code": 50083, "message": TOKEN}), "refused the request (HTTP 400, code"),
        (Answer(204), "did not say that it had kept"),
        (Answer(307, None, {"Location": "/elsewhere"}), "redirect"),
    ],
)
def test_a_failure_is_status_1_and_the_next_run_catches_up(night, discord, answer, reason):
    night.play("say One")
    discord.planned = [answer]
    assert reason in once(night, status=1)
    assert discord.requests == ["POST"]
    once(night)
    once(night)
    assert discord.contents == ["One"]


def test_rate_limits_are_obeyed_as_the_answers_give_them(night, discord):
    discord.limit = (3, 0.15)
    discord.planned = [
        Answer(429, {"retry_after": 0.1}),
        Answer(429, "<html>", {"Retry-After": "0.1"}),
    ]
    say_all(night, LONG[:4])
    once(night)
    say_all(night, LONG[4:])
    once(night)
    assert discord.contents == LONG


def test_a_long_rate_limit_outlasts_the_program(night, discord):
    discord.planned = [Answer(429, {"retry_after": 3600})]
    night.play("say One")
    assert "long pause" in once(night, status=1)
    assert "long pause" in once(night, status=1)
    assert discord.requests == ["POST"]


def test_a_deleted_webhook_is_never_used_again_and_says_how_to_link_another(night, discord):
    discord.deleted = True
    night.then("say One")
    night.then("say Two")
    assert night.poster.status.dead
    for said in (once(night, status=1), night.play("post")):
        assert "has been deleted" in said and "--link" in said
    assert discord.requests == ["POST"]


def test_a_forum_needs_a_thread_on_every_request(night, discord):
    discord.forum = True
    night.play("say One")
    assert "?thread_id=" in once(night, status=1)
    technoir("discord", night.table.path, "--link", stdin=f"{discord.address}?thread_id=9")
    for lines in ("say Two", "say Three", "edit note: Thrice", "remove note"):
        night.then(lines)
    assert (discord.contents, discord.requests[-2:]) == (["Two"], ["PATCH", "DELETE"])


def test_a_message_that_a_moderator_deleted_stays_out_and_stops_nothing(night, discord):
    for word in ("One", "Two", "Three"):
        night.then(f"say {word}")
    for message in list(discord.messages)[1:]:
        del discord.messages[message]
    night.then("undo\nedit note: Twice")
    night.then("say Four")
    assert discord.contents == ["One", "Four"]


def test_a_kill_between_a_post_and_its_record_repeats_one_message_and_loses_none(night, discord):
    say_all(night, LONG[:3])
    with start("discord", night.table.path, "--once") as program:
        discord.after_saving = lambda: len(discord.messages) == 2 and program.kill()
    once(night)
    assert discord.contents == [LONG[0], LONG[1], LONG[1], LONG[2]]


def test_two_programs_post_each_line_once(night, discord):
    def send_all():
        with closing(Poster(night.table.path)) as poster:
            poster.send_all()

    night.wait(0)  # this one has seen the log as it was before
    say_all(night, LONG)
    others = [threading.Thread(target=send_all) for _ in range(2)]
    for each in others:
        each.start()
    for each in others:
        each.join()
    night.wait(8)
    assert (discord.contents, discord.requests) == (LONG, ["POST"] * len(LONG))


def test_an_older_copy_of_the_log_deletes_nothing_and_is_followed_from_there(
    night, discord, tmp_path
):
    path, private = night.table.path, shutil.ignore_patterns(".seats")
    older = shutil.copytree(path, tmp_path / "older", ignore=private)
    night.then("say One\nsay Two")
    shutil.copytree(older, path, dirs_exist_ok=True)
    night.wait(1)
    night.then("say Three")
    assert discord.contents == ["One\nTwo", "Three"]


@pytest.mark.parametrize("name", ["channel.json", "channel-*.json"])
def test_a_damaged_record_is_not_quoted_and_linking_again_mends_it(night, discord, name):
    night.then("say Before")
    [file] = (night.table.path / ".seats").glob(name)
    file.write_text(f'{{"address": "{discord.address}"}}')
    assert "--link" in once(night, status=1)
    technoir("discord", night.table.path, "--link", stdin=discord.address)
    night.then("say One")
    assert discord.contents == ["Before", "One"]


def test_a_campaign_that_cannot_be_read_takes_nothing_out_of_the_channel(night, discord):
    night.then("say One")
    (night.table.path / "campaign.toml").write_text("zq = ")
    assert "zq" not in once(night, status=1)
    assert discord.contents == ["One"]
