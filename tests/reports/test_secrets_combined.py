"""Secrets where two features meet: merges, vehicles, groups, city edits and scenes off stage."""

import pytest

from technoir_tui import MalformedError
from tests.reports.test_offstage import theirs

OFF_STAGE = "scene with=boss,marrow\n"


@pytest.fixture
def night(ashen):
    ashen.play("""
        pc Bao soldier soldier escort: tough
        connect bao marrow
        give bao Van vehicle
        npc Boss
        npc Shade hidden
        npc Repo x3
        session
        scene: The pier
    """)
    return ashen


def last_heard(game):
    return theirs(game)[1][0]


@pytest.mark.parametrize(
    ("known", "secret"),
    [
        ("board van bao", "board van bao shade\nboard van shade out"),
        ("", "board van shade\nboard van"),
        ("", "! crew van bao shade"),
        ("", OFF_STAGE + "board van marrow\nact boss shoot marrow 6 on=van: dented"),
        ("", OFF_STAGE + 'edit slot marrow adjectives=false objects="Bomb (big)"\nend scene'),
        ("adj marrow sticky: dying", "adj marrow locked secret: dead"),
        ("adj marrow sticky: dying\nadj shade locked: dead", "merge shade marrow"),
        ("adj marrow sticky toward=shade: afraid", "merge shade marrow"),
        ("adj bao sticky toward=marrow,shade: afraid", "merge shade marrow"),
    ],
)
def test_it_leaves_no_trace(night, known, secret):
    night.play(known)
    before = theirs(night)
    night.play(secret)
    assert theirs(night) == before


@pytest.mark.parametrize(
    ("tie", "place"),
    [
        ("board van bao shade", "aboard Van"),
        ("crew van shade", "aboard Van"),
        ("connect bao shade", "as Bao's connection"),
        ("! favor bao shade fix", "behind a favor"),
    ],
)
def test_a_merge_that_would_show_is_refused(night, tie, place):
    night.play(tie)
    night.refuses("merge shade marrow", MalformedError, f"see Mother Marrow {place}")


def test_what_was_owed_to_a_mask_is_not_owed_to_the_face_in_public(night):
    night.play("debt bao shade 4\nadj bao sticky toward=shade: afraid\nmerge shade marrow")
    night.play("remove connection bao marrow")
    heard = len(theirs(night)[1])
    night.play("repay bao marrow 1\nedit adj bao afraid locked")
    assert theirs(night)[1][:-heard] == [
        "Bao now has locked: afraid (someone).",
        "Bao repays someone 1 Kred, and still owes 3.",
    ]
    night.play("! favor bao marrow shark")
    debts = theirs(night)[0]["characters"][0]["debts"]
    assert debts == [{"to": "someone", "kreds": 3}, {"to": "Mother Marrow", "kreds": 10}]
    assert sum(each["kreds"] for each in night.sheet("Bao")["debts"]) == 13


def test_a_secret_faction_merged_into_a_known_one_stays_someone_until_revealed(night):
    night.play("node faction Choir\nnode tidewall\nreveal tidewall")
    night.play("adj bao sticky toward=choir: afraid")
    before = theirs(night)
    night.play("merge choir tidewall")
    assert theirs(night) == before
    night.play("reveal tidewall offstage")
    assert theirs(night)[0]["characters"][0]["adjectives"][-1]["toward"] == ["Tidewall Mutual"]


def test_a_member_has_one_public_number_everywhere(night):
    night.play("hide repo1\nnode repo3\nreveal repo2,repo3\nadj bao sticky toward=repo3: afraid")
    assert last_heard(night) == "Bao takes sticky: afraid (Repo 2)."
    night.play("node ledger\nlink repo3 > ledger: has\nreveal link 1 ends")
    view = night.table.view(players=True)
    assert "Repo 3" not in repr([theirs(night), [*view.passages()], [*view.session_maps()]])


def test_a_mask_that_proves_to_be_a_member_leaves_no_gap(night):
    night.play("reveal boss\nhide repo1\nmerge boss repo2")
    assert last_heard(night) == "Boss proves to be Repo 1."


def test_a_threat_with_no_node_is_revealed_and_hidden_as_its_members(night):
    night.play('enter "loss prevention"\nreveal loss')
    assert "Strake comes to light." in theirs(night)[1]
    night.play("hide loss")
    assert [each["name"] for each in theirs(night)[0]["characters"]] == ["Bao", "Mother Marrow"]


@pytest.mark.parametrize("harm", ["disable on=picket: baton", "destroy absorb on=picket: baton"])
def test_damage_to_a_pcs_rig_off_stage_waits_to_be_revealed(night, harm):
    night.play('rule mechnoir=on\ngive bao "picket rig"\ndice bao gm 2')
    before = theirs(night)
    night.play(OFF_STAGE + "board picket marrow\nact boss shoot marrow dice=6")
    night.play(f"! apply {harm}\nboard picket boss\nend scene")
    assert theirs(night) == before
    told = night.play("reveal bao offstage")
    assert told.endswith(("with baton disabled.", "with armor destroyed."))
    assert theirs(night)[0]["characters"][0]["objects"] == night.sheet("Bao")["objects"]
