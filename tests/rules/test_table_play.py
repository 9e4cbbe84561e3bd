"""Mobs, casts, quick NPCs, chases, and what the program does with a line that it cannot finish."""

import re

import pytest

from technoir_tui import AmbiguousError, MalformedError, RuleError
from technoir_tui.commands.language.assistance import assist
from technoir_tui.commands.waiting import moves_on, would_lose
from technoir_tui.reports.table.last_roll import last_roll
from technoir_tui.rules.conflict import restoration, vehicles
from technoir_tui.rules.people import roster, whereabouts

# The GM has a die, and Ines has too few to lift Move 2 over a 6.1.
GUTSHOT = "dice bao gm\nact repo1 shoot ines +brawny 666/6 sticky: gutshot"


def hint(game, line):
    return " | ".join(assist(game.table.scratch(), line).facts)


def names(people):
    return [who.name for who in people]


@pytest.mark.parametrize("line", ["act bao coax repo2 dice=11", "end scene", "scene: Later"])
def test_moving_on_applies_the_typed_outcome(crew, line):
    said = crew.play(GUTSHOT)
    assert "Ines cannot stop it" in said and "It waits" not in said
    assert "is applied" in crew.play(line)
    assert crew.adjectives("Ines") == [("gutshot", "sticky")]
    assert sum(crew.dice("Ines")) == 4
    assert crew.sheet("Ines")["owes_lethal"] == ("scene" in line)


@pytest.mark.parametrize(
    ("line", "harm"),
    [("cancel", []), ("apply", [("gutshot", "sticky")]), ("defend +quick\ncancel", [])],
)
def test_an_outcome_that_cannot_be_stopped_still_waits_for_the_next_line(crew, line, harm):
    crew.play(f"{GUTSHOT}\n{line}")
    assert crew.adjectives("Ines") == harm


def test_the_hint_counts_the_wound_that_is_about_to_land(crew):
    crew.play(GUTSHOT)
    said = hint(crew, "act ines fight repo1 ")
    assert "First applies sticky: gutshot to Ines" in said and "2 action + 1 hurt" in said
    assert "1 hurt die left out (gutshot)" in hint(crew, "act ines fight repo1 dice=11")


def test_an_outcome_that_cannot_be_paid_for_is_offered_cheaper_and_never_lost_in_silence(crew):
    assert "“apply fleeting”" in crew.play("act bao shoot repo1 dice=654 sticky: winged")
    crew.refuses("apply", RuleError, "“apply fleeting”")
    desk = crew.table.scratch()
    assert would_lose(desk, "act ines fight repo1").words == "sticky: winged"
    assert would_lose(desk, "end scene")
    assert not any(would_lose(desk, each) for each in ("apply fleeting", ". note", "act nobody"))
    assert "sticky: winged" in crew.play("! act ines fight repo1 dice=11")
    assert crew.adjectives("Repo 1") == []


def test_what_is_assumed_is_said_in_the_hint_and_in_the_log(crew):
    crew.play("adj bao: winded")
    for line, words in {
        "act bao shoot repo1 dice=111": "1 hurt die left out (winded)",
        "act ines shoot repo1 vs move=4 dice=1": "Move 4 stays on the sheet of Repo 1",
        "act ines coax bao unopposed: inspired": "negative",
    }.items():
        assert words in hint(crew, line)
        assert words in crew.play(line)
    assert "negative" not in hint(crew, "act ines coax bao unopposed positive: inspired")


def test_one_push_die_offers_sticky_on_one_target_and_not_on_two(crew):
    assert "sticky" in hint(crew, "act bao shoot repo1 +tough ")
    assert "sticky" not in hint(crew, "act bao shoot repo +tough via=watchful ")


@pytest.mark.parametrize(("faces", "stopped"), [("321", True), ("331", False)])
def test_a_defence_that_exactly_ties_stops_it(crew, faces, stopped):
    said = crew.play(f"act repo1 shoot ines dice={faces}\ndefend +quick")
    assert ("and stops it" in said, crew.state["action"] is None) == (stopped, stopped)


def test_a_helper_reacts_with_their_own_rating_and_dice(crew):
    crew.play("adj bao locked toward=ines: protective\nact repo1 shoot ines dice=521")
    assert "Bao defends Ines with Move 5" in crew.play("defend ines by=bao +protective")
    assert (crew.state["action"], crew.dice("Bao"), crew.dice("Ines")) == (None, (2, 1), (3, 0))


def test_a_helper_who_fails_leaves_the_harm_to_the_target(crew):
    crew.play("act repo1 shoot ines dice=621\ndefend by=bao\ndefend +tough")
    assert crew.state["action"]["targets"][0]["rating"] == 5
    crew.play("apply: pinned")
    assert (crew.adjectives("Ines"), crew.adjectives("Bao")) == ([("pinned", "fleeting")], [])


def test_a_called_result_keeps_its_push_dice_to_spend(crew):
    crew.play("rule realdice=on\nact bao shoot repo1 +tough +watchful result=5.1 locked: maimed")
    assert (crew.adjectives("Repo 1"), crew.dice("GM")) == ([("maimed", "locked")], (0, 2))
    assert "fails" in crew.play("act ines shoot repo2 result=2")
    crew.refuses("act ines shoot repo2 result=2.1", RuleError, "double")
    crew.refuses("act ines shoot repo2 result=5.2", MalformedError)
    crew.refuses("act ines shoot repo2 result=5 dice=5", MalformedError, "not both")


def test_an_objects_adjective_hinders_only_when_it_is_used(crew):
    crew.play("give bao Gun: loud\nadj bao sticky on=gun: jammed")
    assert "hurt" not in hint(crew, "act bao shoot repo1 ")
    for words in ("+gun", "+loud", "hurt=jammed"):
        assert "1 hurt" in hint(crew, f"act bao shoot repo1 {words} ")
    assert "hurt 6" in crew.play("act bao shoot repo1 611//6")


def test_a_group_acts_with_each_member_who_is_up(crew):
    crew.play("npc Guard x3\ncontend pcs vs guard\nadj guard2 sticky: unconscious")
    actors = [crew.play("act guard fight bao dice=1").split(" fights")[0] for _ in range(3)]
    assert [each.splitlines()[-1] for each in actors] == ["Guard 1", "Guard 3", "Guard 1"]


def test_those_who_are_down_get_no_turn_and_stay_out(crew):
    said = crew.play("contend pcs vs repo\npass pcs\npass repo1\nadj repo2 locked: dead")
    assert said.endswith("Round 2.")
    assert crew.state["contention"]["waiting"] == ["Ines", "Bao", "Repo 1"]
    crew.refuses("act repo2 fight bao", RuleError, "dead")
    crew.play("leave repo\njoin repo")
    assert crew.state["contention"]["sides"][1] == ["Repo 1"]
    crew.refuses("join repo", MalformedError, "Down: Repo 2")


def test_a_round_is_announced_after_its_last_outcome(crew):
    assert "Round" not in crew.play(
        "contend bao vs repo1\npass repo1\nact bao fight repo1 dice=654"
    )
    assert crew.play("apply: dazed") == "Repo 1 takes fleeting: dazed.\nRound 2."


def test_pcs_are_those_present_and_never_take_a_names_place(crew):
    crew.play("away ines\nadj pcs: wet")
    assert (crew.adjectives("Ines"), crew.adjectives("Bao")) == ([], [("wet", "fleeting")])
    assert crew.dice("Ines") == (3, 0)
    assert "Ines" not in assist(crew.table.scratch(), "act ").completions
    crew.play("away ines back")
    assert "pcs" in assist(crew.table.scratch(), "contend pc").completions
    crew.refuses("earn pcs 2", AmbiguousError)
    assert crew.play('npc "PC Smith"\nadj pcs: smug').endswith("PC Smith takes fleeting: smug.")


def test_a_threats_name_is_its_members_in_play(locals_):
    locals_.refuses('contend pcs vs "Repo Crew"', MalformedError, '`enter "Repo Crew"`')
    locals_.play('enter "Repo Crew"')
    members = [who["name"] for who in locals_.state["characters"][4:]]
    locals_.play('contend pcs vs "Repo Crew"')
    assert locals_.state["contention"]["sides"] == [["Kit", "Bao"], members]
    assert len(members) > 1


def test_programs_make_a_henchman_or_a_heavy(crew):
    crew.play("npc Thug x2 soldier\nnpc Ace soldier soldier pilot fight=5")
    thug, ace = crew.sheet("Thug 2")["verbs"], crew.sheet("Ace")["verbs"]
    assert (sum(thug.values()), thug["shoot"]) == (12, 2)
    assert (ace["shoot"], ace["move"], ace["fight"]) == (4, 3, 5)
    crew.refuses("npc Big Boss", MalformedError, "quotes")


def test_a_suggested_name_is_free(ashen):
    first = roster.suggest_name(ashen.table.scratch())
    ashen.play(f'npc "{first}"')
    assert roster.suggest_name(ashen.table.scratch()) not in ("", first)


def test_a_villain_is_a_node_and_a_sheet_until_a_merge_unmasks_him(locals_):
    locals_.play("""
        node threat Viper
        npc Viper shoot=5: cold
        give viper Rifle: scoped
        link viper > ledger: wants
        link viper > okoro: blackmails
        contend kit vs viper
        adj kit sticky: afraid (Viper)
        merge viper okoro
    """)
    okoro = locals_.sheet("Doctor Okoro")
    assert (okoro["verbs"]["shoot"], okoro["objects"][-1]["name"]) == (5, "Rifle")
    assert locals_.links == [("Doctor Okoro", "Drowned Ledger", "wants")]
    assert locals_.state["contention"]["sides"] == [["Kit"], ["Doctor Okoro"]]
    theirs = locals_.table.show(players=True)
    assert theirs["characters"][0]["adjectives"][0]["toward"] == ["Doctor Okoro"]
    assert "Viper" not in str(locals_.state) and "Rifle" in str(theirs)
    locals_.refuses("merge kit marrow", MalformedError, "PC")


def test_the_cast_is_whoever_has_come_up_in_the_scene(crew):
    crew.play("session\nnpc Clerk\nsession\nscene: Bar\nnpc Barman\nscene: Street\nadj repo2: wet")
    campaign = crew.table.campaign
    assert names(whereabouts.cast(campaign)) == ["Ines", "Bao", "Repo 2"]
    nearness = {
        who.name: whereabouts.nearness(campaign, who).name for who in campaign.characters.values()
    }
    assert (nearness["Barman"], nearness["Clerk"]) == ("THIS_SESSION", "EARLIER")


def test_healers_are_those_who_are_there(crew):
    crew.play("adj ines sticky: cut\nscene: Clinic\nnpc Nurse treat=4\naway bao")
    campaign = crew.table.campaign
    ines = campaign.pcs[0]
    options = restoration.options(campaign, ines, ines.harm[0])
    assert names(each.healer for each in options) == ["Nurse", "Ines"]


def test_a_failed_roll_to_mend_dying_kills(crew):
    crew.play("end scene\nadj ines sticky: dying\nscene: Clinic")
    assert "If it fails, Ines is dead" in hint(crew, "restore bao ines dying ")
    crew.play("restore bao ines dying 32//1\nend scene")
    ines = crew.sheet("Ines")
    assert (crew.adjectives("Ines"), ines["gone"], ines["owes_lethal"]) == (
        [("dead", "locked")],
        False,
        False,
    )


def test_a_replacement_makes_locked_sticky_for_good(crew):
    crew.play("adj ines locked: lame\ngive ines Leg: steel\nrestore bao ines lame with=leg 32//1")
    assert crew.adjectives("Ines") == [("lame", "sticky")]
    crew.play("restore bao ines lame 65//1")
    assert crew.adjectives("Ines") == []


@pytest.mark.parametrize(("words", "out"), [(": rattled", False), (" injury: burned", True)])
def test_only_harm_counts_toward_a_takedown(crew, words, out):
    crew.play("rule surprise=on\nnpc Sentry\ncontend pcs vs sentry surprise")
    crew.play(f"act ines hack sentry dice=61{words}")
    assert crew.sheet("Sentry")["down"] == out


def test_a_whole_name_in_brackets_makes_a_relationship(crew):
    crew.play("npc Paul\nadj ines sticky: trusting (Paul)\nadj ines sticky: broken (Pau)")
    assert crew.adjectives("Ines", "relationship") == [("trusting", "sticky")]
    assert crew.adjectives("Ines") == [("broken (Pau)", "sticky")]


def test_a_chase(crew):
    crew.play("give bao Van vehicle: fast\nboard van ines bao")
    assert "vs Operate 2" in crew.play("act repo1 shoot ines dice=654\napply on=van: smoking")
    assert "vs Move 4" in crew.play("act repo2 shoot bao dice=111")
    (ride,) = vehicles.rides(crew.table.campaign)
    assert (ride.driver.name, names(ride.passengers), ride.damage[0].text) == (
        "Ines",
        ["Bao"],
        "smoking",
    )
    assert "1 hurt" in hint(crew, "act ines operate repo1 ")
    assert "hurt" not in hint(crew, "act bao shoot repo1 ")
    assert crew.play("board van ines out") == "Bao is at the controls of Van."
    crew.play("end scene")
    assert vehicles.rides(crew.table.campaign) == []


def test_a_chop_sells_a_vehicle(crew):
    crew.play("npc Mo\nconnect bao mo\nfavor bao mo chop\nbuy bao Coupe chop price=6: fast")
    assert crew.sheet("Bao")["objects"][0]["vehicle"]


def test_plain_dice_are_logged_for_the_gm_alone(crew):
    assert crew.play("roll 2 dice=35") == "The GM rolls 3 5: 8 in all."
    crew.play("roll 3")
    assert len(last_roll(crew.table.view()).facts.action) == 3
    assert last_roll(crew.table.view(players=True)) is None
    crew.refuses("roll 2 dice=3", MalformedError)


def test_a_full_split_leaves_no_empty_scene_to_go_back_to(crew):
    said = crew.play("scene with=ines: Roof\nscene with=bao: Cellar\nend scene\nend scene")
    assert "The pier" not in said and crew.table.campaign.scenes == []


def test_a_pc_whose_scene_has_ended_is_in_the_one_where_they_next_act(crew):
    crew.play("scene with=ines: Roof\nscene with=bao: Cellar\nend scene")
    crew.play("act repo1 fight bao dice=654\ncancel\nadj bao sticky injury: cut\nend scene")
    assert crew.sheet("Bao")["owes_lethal"]


def test_a_campaign_can_be_renamed(crew):
    crew.play("edit campaign: Low Tide")
    assert crew.table.show(players=True)["name"] == "Low Tide"


def test_a_merged_connection_keeps_the_favors_and_leads_of_their_city(locals_):
    table = locals_.play("leads okoro")
    locals_.play("npc Boss\nmerge okoro boss")
    assert locals_.play("leads boss") == table
    locals_.refuses("favor kit boss shark", RuleError, "offers splice and fix, not shark")


def test_one_person_is_not_both_dying_and_dead_nor_loyal_to_themself(crew):
    crew.play("npc Boss\nadj boss locked: dead\nadj boss toward=repo1: loyal\nreveal boss")
    crew.play("adj repo1 sticky: dying\nmerge boss repo1")
    assert crew.adjectives("Repo 1") == [("dead", "locked")]
    assert crew.adjectives("Repo 1", "relationship") == []
    crew.refuses("reveal repo1 offstage", MalformedError, "Nothing")


def test_the_hint_names_who_acts_for_a_group_and_offers_a_severity_once(crew):
    crew.play("adj repo1: unconscious")
    assert (
        assist(crew.table.scratch(), "act repo shoot bao")
        .facts[0]
        .startswith("Repo 2 acts. 3 action")
    )
    crew.play("act bao shoot repo2 +tough 555/5")
    assert assist(crew.table.scratch(), "apply sticky").next == "SEVERITY: sticky"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("act ines fight repo1", True),
        ("act ines fight repo1 dice=1", False),  # refused: her Fight is 2
        ("! act ines fight repo1 dice=1", True),
        ("scene: Next", True),
        ("scene with=repo2: Elsewhere", False),
        ("session", False),  # none is running, so no scene ends
        ("retire bao", True),
        ("retire ines", False),
        ("cancel", False),
    ],
)
def test_the_rules_say_which_lines_move_on(crew, line, expected):
    crew.play("act bao shoot repo1 555")
    dice = crew.table.rng.getstate()
    assert moves_on(crew.table.scratch(), line) == expected
    assert crew.table.scratch().campaign.action
    assert crew.table.rng.getstate() == dice


@pytest.mark.parametrize(
    ("last", "said"),
    [
        (". Bao is the leak.", r"Note \d+: Bao is the leak."),
        ("say It rains.", r"Note \d+, which the players read: It rains."),
        ("recap: It rained.", "Your recap, which the players read: It rained."),
    ],
)
@pytest.mark.parametrize("line", ["edit note: Ines is the leak.", "remove note "])
def test_the_hint_says_which_note_would_go_and_who_reads_it(crew, last, said, line):
    crew.play(f". An older one.\n{last}")
    assert re.fullmatch(said, hint(crew, line))


def test_the_hint_gives_no_list_price_for_what_a_chop_sells(crew):
    assert "Van: name its price with price=N" in hint(crew, "buy bao Van chop: fast")
    assert "Van: 4 Kreds" in hint(crew, "buy bao Van chop price=4: fast")


@pytest.mark.parametrize(("faces", "said"), [("11", "cut and sore"), ("11//2", "cut or sore")])
def test_hurt_dice_that_are_left_out_are_named_as_far_as_is_known(crew, faces, said):
    crew.play("adj ines: cut\nadj ines: sore")
    assert f"left out ({said})" in crew.play(f"act ines fight repo1 dice={faces}")


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (GUTSHOT, "It lands when you apply it or move on, as sticky: gutshot."),
        ("act bao fight repo1 dice=666 locked: broken", "“apply fleeting” can be paid for."),
        ("act ines treat bao unopposed: calm", "the line did not say “positive”."),
    ],
)
def test_advice_that_stays_in_the_log_reads_as_prose(crew, script, said):
    logged = crew.play(script)
    assert said in logged and "`" not in logged
