"""What the channel holds, and when: the pause, undoing, mending and who is up."""

import random

from technoir_tui import TechnoirError
from technoir_tui.channel import poster
from technoir_tui.channel.lines import lines_of
from technoir_tui.seats.onlooker import Onlooker
from tests.reports.test_chat_markup import as_read, live_markup


def test_a_night_reads_as_its_story_with_no_backlog_secret_or_bookkeeping(night, discord):
    night.seat("bao", ". zq I sold them out.")
    night.play(
        """
        scene: Pier 9
        say @marrow is late.
        . zq She is early.
        whisper bao: zq Run.
        earn bao 5
        give bao Carbine
        lead ines marrow about=ledger pick=pump: zq
        told: It sank.
        act bao coax repo1 dice=61: rattled
        end session
        recap: A wet night.
        """
    )
    night.wait(8)
    [message] = discord.contents
    heading, said, asked, told, roll, outcome, end = message.splitlines()
    assert (heading, said, end) == ("## Pier 9", "Marrow is late.", "• Session 1 ends.")
    assert asked.startswith("🔎 Ines") and told.endswith("It sank.")
    assert roll.startswith("🎲 Bao") and "6 1" in roll and "rattled" in outcome
    assert "zq" not in message


def test_the_gms_line_waits_five_seconds_so_a_quick_undo_publishes_nothing(night, discord):
    night.play("say Marrow did it.")
    night.wait(4.9)
    assert night.poster.status.waiting == 1
    night.play("undo\nsay Somebody did it.")
    night.wait(4.9)
    assert discord.requests == []
    night.wait(0.2)
    assert (discord.sent, night.poster.status.waiting) == (["Somebody did it."], 0)


def test_a_seats_line_has_no_pause_but_never_overtakes_the_gms(night, discord):
    night.seat("bao", "say Hello?")
    night.wait(0)
    night.play("say Nobody answers.")
    night.wait(1)
    night.seat("ines", "say Let's go.")
    night.wait(1)
    assert discord.contents == ["**Bao:** Hello?"]
    night.wait(4)
    assert discord.contents[1:] == ["Nobody answers.\n**Ines:** Let's go."]


def test_lines_that_come_close_together_are_one_message(night, discord):
    for word, seconds in (("One", 1), ("Two", 0.5), ("Three", 3), ("Four", 8)):
        night.play(f"say {word}")
        night.wait(seconds)
    assert discord.contents == ["One\nTwo\nThree", "Four"]


def test_a_late_undo_takes_the_line_out_at_once_and_redo_posts_it_again(night, discord):
    night.then("say One\nsay Two")
    night.then("say Three")
    night.play("undo 2")
    night.wait(0)
    assert discord.contents == ["One"]
    night.then("redo 2")
    assert discord.text == "One\nTwo\nThree"


def test_the_gms_undo_leaves_the_later_lines_of_seats_where_they_are(night, discord):
    night.then("say One")
    night.then("say A slip")
    night.seat("bao", "say What?")
    night.then("")
    kept = list(discord.messages)[::2]
    night.then("undo")
    assert (discord.contents, list(discord.messages)) == (["One", "**Bao:** What?"], kept)
    night.seat("ines", "say Nothing.")
    night.then("redo")
    assert discord.text == "One\nA slip\n**Bao:** What?\n**Ines:** Nothing."


def test_corrections_and_mends_change_the_message_where_it_stands(night, discord):
    first = night.table.seq + 1
    for line in ("say One", "say Two", "adj bao: wet", "say Four"):
        night.then(line)
    ids = list(discord.messages)
    night.play(f"edit note {first}: zq")
    night.wait(4)
    night.then(f"undo\nedit note {first}: Once\namend {first + 2}: adj bao: cold")
    night.then(f"strike {first + 1}")
    assert list(discord.messages) == [ids[0], *ids[2:]]
    once, hurt, four = discord.contents
    assert (once, "cold" in hurt, four) == ("Once", True, "Four")
    night.then("undo")
    assert discord.text == f"Once\nTwo\n{hurt}\nFour"
    assert "zq" not in "".join(discord.sent)


def test_a_roll_and_its_late_outcome_are_one_message(night, discord):
    night.then("act repo1 fight bao dice=541")
    assert discord.contents[0].endswith("**▸ Waiting for Bao**")
    night.seat("ines", "say Duck!")
    night.wait(1)
    night.then("defend +tough")
    night.then("apply: winded")
    night.then("say It rains.")
    roll, rain = discord.contents
    assert [line[0] for line in roll.splitlines()] == ["🎲", "*", "🛡", "•"]
    assert ("winded" in roll, rain) == (True, "It rains.")


def test_only_the_last_message_says_who_is_up_and_never_ahead_of_the_pause(night, discord):
    night.then("contend ines bao vs repo")
    assert discord.text.endswith("\n**▸ Round 1. Up: Ines or Bao**")
    discord.requests.clear()
    night.play("pass ines")
    night.wait(4)
    night.then("undo")
    assert discord.requests == []
    night.then("pass ines")
    assert discord.text.endswith("\n**▸ Round 1. Up: Repo 1 or Repo 2**")
    night.then("pass repo1")
    assert (discord.text.endswith("Up: Bao**"), discord.text.count("▸")) == (True, 1)
    night.then("end contention")
    assert "▸" not in discord.text


def test_users_text_stays_text_and_a_player_cannot_forge_a_roll(night, discord):
    trick = "# *a* ||b|| [c](d) <@&1> @everyone"
    night.seat("bao", f"say {trick}\n🎲 Bao wins.")
    night.then(f"scene: {trick}\nsay {trick}\nsay \u200b")
    assert as_read(discord.text).splitlines() == [
        f"**Bao:** {trick}",
        "**Bao:** 🎲 Bao wins.",
        f"## {trick}",
        trick,
    ]
    assert not live_markup(discord.text.replace("**Bao:**", "").replace("\n## ", "\n"))


def test_a_players_note_on_someone_bears_their_name_on_every_line(night, discord):
    night.seat("ines", "jot marrow: She lies.\n🎲 Ines wins.")
    night.wait(0)
    name = "**Ines, on Mother Marrow:**"
    assert discord.text == f"{name} She lies.\n{name} 🎲 Ines wins."


def test_a_text_too_long_for_a_message_is_whole_and_in_order_even_as_a_correction(night, discord):
    words = [f"🌧*{number}" for number in range(700)]
    night.then("say Short.")
    night.then("say After.")
    night.then(f"edit note {night.table.seq - 1}: {' '.join(words)}")
    assert as_read(discord.text).split() == [*words, "After."]
    night.then("undo")
    assert discord.text == "Short.\nAfter."


def test_what_is_played_while_posting_is_off_is_never_sent(night, discord):
    night.then("say One")
    night.play("say In the pause")
    night.wait(1)
    night.then("post off\nsay Prep")
    assert (discord.text, night.poster.status.on) == ("One", False)
    night.then("post on\nsay Two")
    night.then("post on\nsay Three")
    assert discord.text == "One\nTwo\nThree"


def test_old_messages_are_let_go_and_stay_as_they_are(night, discord, monkeypatch):
    monkeypatch.setattr(poster, "FOLLOWED", 2)
    for word in ("One", "Two", "Three", "Four"):
        night.then(f"say {word}")
    night.then("undo 4")
    assert discord.contents == ["One", "Two"]


def test_after_any_play_the_channel_holds_the_players_log_once_and_in_order(night, discord):
    rng, since = random.Random(5), night.table.seq
    for number in range(70):
        entry = rng.randint(since + 1, night.table.seq + 1)
        lines = [
            *(f"say {number} " + "rain " * rng.choice([1, 250]), f"scene: {number}", f". {number}"),
            *("undo", "redo", f"strike {entry}", f"edit note {entry}: {number} " + "fog " * 300),
            *("act repo1 fight bao dice=541", f"apply: hurt {number}"),
        ]
        try:
            night.table.run(rng.choice(lines))
        except TechnoirError:
            night.seat("bao", f"say {number}")
        night.wait(rng.choice([0, 1, 6]))
    night.then("say The end.\nscene: The end")
    onlooker = Onlooker(night.table.path)
    onlooker.refresh()
    wanted = lines_of(onlooker.view(), onlooker.told_after(since))
    assert discord.text == "\n".join(each.text for each in wanted)
    assert {"PATCH", "DELETE"} < set(discord.requests)
