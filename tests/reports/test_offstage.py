"""Each secret that once reached the players, and the way to reveal it."""

import pytest

from technoir_tui import MalformedError
from technoir_tui.commands.language.assistance import assist
from technoir_tui.seats.foresight import foresee


@pytest.fixture
def night(ashen):
    ashen.play("pc Bao soldier soldier escort: tough\nconnect bao marrow\nsession\nnpc Boss")
    return ashen


def theirs(game):
    log = [each.text for each in game.table.view(players=True).passages()]
    return game.table.show(players=True), log


def hint(game, line):
    return " | ".join(assist(game.table.scratch(), line).facts)


def test_what_is_done_off_stage_waits_to_be_revealed(night):
    night.play("reveal marrow\nadj marrow sticky: limping")
    before = theirs(night)
    night.play("scene with=marrow,boss: Behind their backs")
    assert "reveal marrow offstage" in foresee(night.table, "act boss coax marrow: x").hints[0]
    night.play("""
        act boss coax marrow dice=6: bought
        adj marrow locked: marked
        give marrow Dossier
        remove adj marrow limping
    """)
    assert theirs(night) == before
    night.play("end scene")
    assert theirs(night) == before
    assert night.play("reveal marrow offstage") == (
        "It comes to light: Mother Marrow is marked; is no longer limping; has Dossier."
    )
    assert (
        theirs(night)[0]["characters"][1]["adjectives"]
        == night.sheet("Mother Marrow")["adjectives"]
    )
    night.refuses("reveal marrow offstage", MalformedError)


def test_what_is_done_in_sight_shows_beside_an_old_secret(night):
    night.play("scene with=marrow,boss\ngive marrow Dossier\nend scene\nreveal marrow")
    night.play("adj marrow sticky: cut")
    marrow = theirs(night)[0]["characters"][1]
    assert marrow["adjectives"][-1]["text"] == "cut" and "Dossier" not in str(marrow)


@pytest.mark.parametrize("way_in", ["contend bao vs boss", "contend marrow vs boss\njoin bao"])
def test_a_pc_who_walks_in_does_not_learn_the_title(night, way_in):
    night.play(f"scene with=marrow,boss: Behind their backs\n{way_in}\nscene with=marrow\ncut bao")
    assert "Behind" not in str(theirs(night))
    night.play("edit scene: Caught")
    assert theirs(night)[0]["scene"] == "Caught"


def test_an_unrevealed_faction_is_someone(night):
    night.play('node faction "Pale Choir"')
    line = "adj bao sticky toward=choir: afraid"
    assert '"someone" until you reveal Pale Choir' in hint(night, line)
    night.play(f"{line}\nadj bao sticky toward=tidewall: angry")
    assert "Choir" not in str(theirs(night)) and "Tidewall" not in str(theirs(night))
    night.play("remove node choir")
    assert "Choir" not in str(theirs(night))
    night.play("undo\nreveal choir")
    assert theirs(night)[0]["characters"][0]["adjectives"][1]["toward"] == ["Pale Choir"]


@pytest.mark.parametrize("open_wound", [True, False])
def test_a_secret_injury_changes_nothing_of_the_public_lethal_roll(night, open_wound):
    night.play(
        "adj bao sticky injury: old scar\nscene: Pier\nadj bao sticky injury secret: poisoned"
    )
    if open_wound:
        night.play("adj bao sticky injury: shot")
    night.play("end scene")
    state, log = theirs(night)
    assert state["characters"][0]["owes_lethal"] == open_wound
    assert ("Bao owes a lethal roll of 2 dice." in log) == open_wound
    assert night.sheet("Bao")["owes_lethal"]


def test_a_hidden_member_leaves_no_gap_in_a_groups_numbers(night):
    night.play("npc Guard x3\nhide guard2\ncontend bao vs guard\nadj guard3: wet")
    state, log = theirs(night)
    assert state["contention"]["sides"][1] == ["Guard 1", "Guard 2"]
    assert log[0] == "Guard 2 takes fleeting: wet." and "Guard 3" not in str(log)
    night.play("reveal guard2")
    assert theirs(night)[1][0] == "Guard 3 comes to light."


def test_merging_a_stranger_into_a_friend_tells_nothing(night):
    night.play("npc Viper hidden: cold\ngive viper Rifle\nadj bao sticky toward=viper: afraid")
    before = theirs(night)
    night.play("merge viper marrow")
    assert theirs(night) == before
    night.play("reveal marrow offstage")
    assert theirs(night)[0]["characters"][0]["adjectives"][1]["toward"] == ["Mother Marrow"]
