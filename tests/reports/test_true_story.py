"""A recap tells what happened, a mob is told once, and `previously` can be read aloud."""

import re

import pytest

from technoir_tui.rules.model.events import Event, LoggedFacts
from technoir_tui.storage.log import old_entries
from tests.shell import technoir
from tests.support import CREW, run_line


@pytest.fixture
def night(ashen):
    ashen.play(CREW + "connect ines marrow loyal\nsession\nscene: The pier")
    return ashen


def recap(game):
    return technoir("export", game.table.path, "--format", "chat")


def players_log(game):
    return technoir("log", game.table.path, "--players")


def test_what_the_gm_writes_during_an_action_is_not_put_down_to_it(night):
    night.play("act repo1 fight ines 653\nadj ines sticky: hungover\napply: dazed")
    assert "Trouble for Ines: hungover." in recap(night)
    assert "Repo 1 lays into Ines: dazed." in recap(night)


@pytest.mark.parametrize(
    ("line", "is_guessed"), [("apply sticky: cut", True), ("! adj yun sticky: cut", False)]
)
def test_an_old_entry_is_put_down_to_the_last_roll_unless_the_gm_wrote_it(line, is_guessed):
    old = Event("beat", "Yun takes sticky: cut.", topic="harmed", facts=LoggedFacts(who="Yun"))
    assert old_entries.up_to_date(old, 2, line).facts.of_the_last_roll is is_guessed


def test_a_hidden_attacker_is_someone(night):
    night.play("npc Sniper shoot=3 hidden\nact sniper shoot ines 665\napply: pinned")
    assert "Someone shoots Ines: pinned." in recap(night)
    assert "Sniper" not in recap(night)


def test_an_attacker_who_is_hidden_afterwards_is_no_longer_named(night):
    night.play(
        "npc Boss fight=3: mean\ndice bao gm 1\nact boss fight ines +1 665/4\napply sticky: cut"
    )
    night.play("hide boss")
    assert ("Ines is hurt: cut." in recap(night), "Boss" in recap(night)) == (True, False)


def test_only_the_last_fleeting_blow_of_each_contention_is_told(night):
    night.play(
        "contend pcs vs repo\nact bao shoot repo1 651: pinned\nact bao fight repo2 651: routed"
    )
    night.play(
        "scene: The office\nnpc Mbeki\ncontend ines vs mbeki\nact ines coax mbeki 6: doubting"
    )
    assert re.findall("• (.*)", recap(night)) == [
        "A showdown: Ines and Bao against Repo 1 and Repo 2.",
        "Bao lays into Repo 2: routed.",
        "An argument: Ines against Mbeki.",
        "Ines's words leave Mbeki doubting.",
    ]


def test_a_cure_reads_as_english(night):
    night.play("adj bao sticky injury: broken (arm)\n! restore ines bao broken dice=66")
    assert "Ines mends Bao's broken arm." in recap(night)


def test_a_finished_roll_no_longer_waits(night):
    night.play("act repo1 fight ines 431")
    assert "It waits" in players_log(night)
    night.play("apply: dazed")
    for form in ("markdown", "html"):
        flags = ("--players", "--mechanics", "--format", form)
        assert "waits" not in technoir("export", night.table.path, *flags)
    assert "waits" not in players_log(night)


def test_no_question_is_made_up_and_the_case_file_names_the_players_dead_ends(night):
    night.play("lead ines marrow about=ledger pick=pump\ntold: It sank.\nnode tidewall")
    assert "?" not in recap(night)
    page = technoir("export", night.table.path, "--format", "html").partition("<h2>Dead ends")[2]
    said = re.sub("<.*?>", "", page.partition("</section>")[0])
    assert said.strip().endswith("stops at Drowned Ledger and Pump House Six.")


def test_a_lead_that_is_told_again_is_marked(night):
    night.play("lead ines marrow pick=pump\ntold: It floated.\nsession\ntold: It sank.")
    assert "(in place of the earlier words): It sank." in players_log(night)
    assert "A correction. " in recap(night)


def test_a_lead_that_was_waived_has_no_earlier_words(night):
    night.play("lead ines marrow pick=pump\ntold: -\ntold: It sank.")
    assert ("earlier" in players_log(night), "correction" in recap(night)) == (False, False)


def test_a_renamed_persons_card_keeps_what_she_said(night):
    night.play("lead ines marrow pick=pump\ntold: It sank.\nrename marrow Viper")
    page = technoir("export", night.table.path, "--players", "--format", "html")
    assert "It sank." in page.partition("<h3>Viper</h3>")[2].partition("</article>")[0]


@pytest.mark.parametrize("mention", ["@marrow", "@Mother Marrow", '@"mother marrow"'])
def test_an_at_name_reads_as_the_name_that_she_has_now(night, mention):
    for start in (".", "plan:", "truth:", "jot ines:"):
        night.play(f"{start} Ask {mention} at me@home.")
    assert "Marrow at me@home." in night.play("previously")
    night.play("rename marrow Viper")
    pages = [night.play(each) for each in ("previously", "plans", "truth", "about ines")]
    pages += [technoir(each, night.table.path) for each in ("log", "export", "show")]
    for page in pages:
        assert ("Ask Viper at me@home." in page, "Ask @" in page) == (True, False)


def test_previously_opens_with_the_story_that_the_players_saw_and_then_the_last_notes(night):
    night.play("say Fog rolls in.\n. one\n. two\n. three\n. four\nlink ledger > tidewall")
    night.play("scene with=repo1: Upstairs\nadj repo1 sticky: bought\nend session\nsession")
    said = night.play("previously")
    assert said.startswith(
        "Last time: The pier — Fog rolls in.\nYour notes: two\n  three\n  four\n"
    )
    assert "Unlabelled: Drowned Ledger → Tidewall" in said


def test_previously_opens_with_the_gms_recap_where_there_is_one(night):
    night.play("say Fog rolls in.\nend session\nrecap: @marrow was late.")
    assert night.play("previously").startswith("Last time: Marrow was late.\n")


@pytest.fixture
def mob(night):
    night.play("npc Thug x5 move=2\nbuy bao shotgun\ncontend pcs vs thug")
    return night


def test_what_a_mob_shares_is_said_once(mob):
    assert mob.play("act bao shoot thug via=spread 651: pinned").splitlines() == [
        "Bao shoots Thug 1–5: 6 vs Move 2 succeeds [action 6 5 1].",
        "Thug 1–5 take fleeting: pinned.",
    ]
    assert "Bao shoots Thug (×5): pinned." in recap(mob)
    assert "Thug 1–5 take" in mob.play("about thug4")
    assert re.findall(".* shakes? off .*", mob.play("end scene")) == ["Thug 1–5 shake off pinned."]
    assert players_log(mob).count("pinned") == 2


def test_those_who_fare_otherwise_are_told_apart(mob):
    said = mob.play("set thug2 move=5\nact bao shoot thug via=spread 521: pinned")
    assert "vs Move 2 succeeds on Thug 1 and Thug 3–5; vs Move 5 fails on Thug 2" in said
    assert "Thug 1 and Thug 3–5 take fleeting: pinned." in said


def test_the_dice_that_a_mob_costs_are_added_up(mob):
    said = mob.play("act bao shoot thug1,thug2 via=spread +2 651/43 sticky: winged")
    assert "Thug 1 and Thug 2 take sticky injury: winged. 2 dice to the GM." in said


def test_a_hidden_member_is_not_counted_in_what_the_players_read(mob):
    mob.play("npc Guard x4\nhide guard4\nreveal guard1,guard2,guard3\nadj guard: wet")
    assert ("Guard 1–3 take" in players_log(mob), "4 take" in players_log(mob)) == (True, False)


def test_an_adjective_that_is_held_already_is_said_first(mob):
    mob.play("adj thug: pinned")
    assert mob.play("adj thug sticky: Pinned").splitlines()[0] == "Thug 1–5 are already Pinned."


@pytest.mark.parametrize(
    ("script", "told", "untold"),
    [
        ("adj bao sticky: brokn / edit adj bao brokn: broken", "• Bao: broken.", "brokn"),
        (
            "adj bao sticky: sick / edit adj bao sick: pox / edit adj bao pox secret / say Hm",
            "Hm",
            "sick",
        ),
        (
            "act repo1 fight ines 653 / apply: cut / edit adj ines cut sticky",
            "Repo 1 lays into Ines: cut.",
            "Trouble",
        ),
        ("adj bao sticky: cut / edit adj bao cut fleeting", "Trouble for Bao", "The cost"),
        ("adj bao locked: dying / rename bao Chen / remove adj chen dying", "Chen", "The cost"),
        ("adj bao sticky: cut / rename bao Chen", "• Chen: cut.", "• Bao: cut."),
        ("npc Thug x5 / reveal thug", "Thug (×5) come to light.", "Thug 2"),
        ("npc Thug x5 / reveal thug / adj thug locked: dead", "Thug 1–5 are dead.", "Thug 2"),
        (
            "give ines Van vehicle / board van ines bao / board van bao out",
            "Ines takes the controls of Van, with Bao aboard.",
            "of Van.",
        ),
        (
            "link marrow > ledger: old / reveal link 1 ends / edit link 1: new / reveal link 1",
            "Drowned Ledger: new.",
            "old",
        ),
        (
            "act repo1 fight ines 653 / apply: dazed / scene: On / adj ines: dazed"
            " / edit adj ines dazed sticky: poisoned",
            "Repo 1 lays into Ines: dazed.",
            "into Ines: poisoned",
        ),
        (
            "link marrow > ledger: old / link marrow > ledger: other / reveal link 1,2 ends"
            " / edit link 1: new / reveal link 1",
            "Ledger: other",
            "old",
        ),
        ("adj bao sticky: shot / edit adj bao shot positive: lucky / say Hm", "Hm", "Trouble"),
        ("adj bao sticky: shot / rename bao Bo / edit adj bo shot: cut", "for Bao: cut", "shot"),
        ("reveal repo / adj repo locked: dead / hide repo1", "Repo 2 dies.", "Repo 1"),
        ("npc Thug x3 / reveal thug / hide thug1", "Thug 2 and Thug 3 come to light", "Thug 1"),
        ("edit campaign: Other / say Hm", "Hm", "now called"),
    ],
)
def test_a_recap_tells_a_thing_once_and_as_it_was_corrected(night, script, told, untold):
    night.play(script.replace(" / ", "\n"))
    assert recap(night).count(told) == 1
    assert untold not in recap(night)


def test_a_revealed_secret_does_not_bring_out_its_earlier_wording(night):
    night.play("adj bao secret: zq\nedit adj bao zq sticky secret=no: sick")
    passages = list(night.table.view(players=True).passages())
    assert "sick" in passages[0].text and "zq" not in repr(passages)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("give thug Bat", "Thug 1–3 each get Bat."),
        ("set thug fight=3", "The sheets of Thug 1–3: Fight 3."),
        ("npc Spy x4 as=Waiter", "To the players, Spy 1–4 are of the group Waiter."),
        ("hide thug", "Thug 1–3 are hidden from the players."),
        ("leave thug", "Thug 1–3 leave the contention."),
        ("leave thug\njoin thug", "Thug 1–3 join the contention."),
        ("remove character thug", "The sheets of Thug 1–3 are put away."),
    ],
)
def test_a_mob_comes_and_goes_in_one_sentence(night, line, said):
    night.play("npc Thug x3\ncontend pcs vs thug,repo")
    assert night.play(line).splitlines()[-1] == said


def test_previously_keeps_the_last_night_while_this_one_has_hardly_begun(night):
    night.play(". Marrow lied.\nend session\nrecap: The ferry came in empty.\nsession")
    run_line(night.table, "bao> say hi all")
    said = night.play("previously")
    assert said.index("came in empty") < said.index("hi all") < said.index("Marrow lied")
    night.play("\n".join(f"say Line {each}." for each in range(4)))
    assert "came in empty" not in night.play("previously")


def test_a_new_guise_is_no_rename_in_the_gms_story(night):
    night.play("npc Orlov\nreveal orlov\nadj orlov locked: dead\nset orlov as=Heron")
    story = technoir("export", night.table.path, "--no-mechanics")
    assert "Orlov is dead." in story and "now called" not in story


def test_a_shared_sentence_does_not_keep_one_who_is_hidden_since(night):
    night.play("npc Ann\nnpc Zed\nreveal ann,zed\nadj ann,zed sticky: burned\nhide zed")
    assert "Zed" not in technoir("export", night.table.path, "--players")
