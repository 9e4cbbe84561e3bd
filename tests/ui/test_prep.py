"""The Prep tab, dossiers, telling a lead, and pasted paragraphs."""

import pytest

from tests.support import CREW
from tests.ui.screen import Screen

PARAGRAPHS = "It rained.\n\nThen it rained some more."


@pytest.fixture
def night(ashen):
    ashen.play(CREW + "connect ines marrow loyal\nsession\nscene: Pier\nnode ledger")
    return ashen


def heard(game):
    return [each.text for each in game.table.view(players=True).passages()]


def test_plans_and_the_truth_are_written_and_used_in_the_tab(night):
    screen = Screen.of(night).press("<escape>7<enter>Nobody did it<enter><enter>, yet.<enter>")
    assert night.play("truth") == "Nobody did it, yet."
    screen.press("NA knock<enter>NA call<enter>e from Okoro<enter>")
    assert night.play("plans") == "Plan 1: A knock\nPlan 2: A call from Okoro"
    screen.press("<up>SThe flat<enter>")
    assert "The flat" in screen.lines[0]
    assert "This scene A knock" in screen.words
    screen.press("<escape>/okoro<enter>R<enter>")
    assert "no plans" in night.play("plans")


def test_a_plan_comes_back_when_its_subject_comes_into_play_until_the_scene_ends(night):
    screen = Screen.of(night).type('plan about="repo crew": They want the book.')
    screen.type("plan about=okoro: He lies.").type("jot okoro: Tired.")
    assert "► Plan" not in screen.text
    assert "► Plan 2 Doctor Okoro: He lies." in screen.type("act ines coax okoro dice=1").text
    assert "► Plan 1 Repo Crew: They want" in screen.type('enter "repo crew"').text
    assert "+1 in Prep" in screen.text
    assert "► Plan" not in screen.type("scene: Home").text


def test_one_key_tells_the_last_untold_lead(night):
    screen = Screen.of(night).type("lead ines marrow about=ledger pick=pump")
    screen.type("lead ines marrow about=ledger pick=tidewall")
    assert "owed: 2 untold leads" in screen.lines[0]
    screen.type("told: They insure it.").press("<ctrl+t>")
    assert "Pump House Six on their map" in screen.pause().words
    screen.type("It floated out.")
    assert "owed" not in screen.lines[0]
    assert heard(night)[0].endswith("Pump House Six: It floated out.")


@pytest.mark.parametrize("tab", ["1/bao", "2/bao", "3/bao", "4/bao", "5/bao", "6/okoro", "7/okoro"])
def test_the_dossier_key_works_in_every_tab(night, tab):
    night.play("node bao\nplan about=okoro: Okoro lies.\ncontend ines bao vs repo")
    night.play("adj bao sticky: wet")
    screen = Screen.of(night).press(f"<escape>{tab}<enter>I")
    assert screen.lines[-3] == f" Dossier: {'Doctor Okoro' if 'okoro' in tab else 'Bao'}"


def test_a_dossier_sets_truth_beside_belief_and_jumps_to_a_mention(night):
    night.play(". @ledger is a forgery.")
    night.play("lead ines marrow about=ledger pick=pump: hid in\ntold: Sank in")
    night.play("\n".join(f". Page {number} of the Drowned Ledger." for number in range(70)))
    screen = Screen.of(night, size=(110, 30)).press("<escape>3/ledger<enter>i")
    [row] = [line for line in screen.lines if line.startswith(" Link 1")]
    assert " ".join(row.split()).endswith("Pump House Six: hid in They believe: Sank in")
    screen.press("<pagedown>" * 12 + "<up>")
    assert "▸Session 1 . Ledger is a forgery." in screen.words
    screen.press("<enter>")
    assert "[5 Log]" in screen.lines[1]
    assert "forgery" in next(line for line in screen.lines if line.startswith("▸"))


@pytest.mark.parametrize("start", ["truth:", "recap:", "plan about=ledger:"])
def test_pasted_paragraphs_stay_one_text(night, start):
    seq = night.table.seq
    Screen.of(night).paste(f"{start} {PARAGRAPHS}").press("<enter>")
    assert night.table.seq == seq + 1
    assert next(night.table.view().passages()).text.endswith(PARAGRAPHS)


def test_a_pasted_list_of_plans_is_several(night):
    Screen.of(night).paste("truth: Nobody.\nplan: One.\n\nplan: Two.").press("<enter>")
    assert night.play("truth\nplans") == "Nobody.\nPlan 1: One.\nPlan 2: Two."


def test_a_pasted_recap_asks_before_it_publishes_a_note(night):
    screen = Screen.of(night).paste("recap: It rained.\n. Marrow lies.").press("<enter>")
    assert "read as commands" in screen.text
    screen.press("<enter>")
    assert (night.play("recap"), "lies" in str(heard(night))) == ("It rained.", False)


def test_the_end_of_a_session_offers_the_summary_and_says_how_to_send_it(night):
    screen = Screen.of(night).type("end session")
    assert "copy recap" in screen.words
    screen.type(" It rained.")
    assert night.play("recap") == "It rained."
