"""A seat's lines in play. Bao has Fight 3, Move 4 and Shoot 3; Ines has Fight 2; a Repo, Move 2."""

import random
from fractions import Fraction

import pytest

from technoir_tui import MalformedError, RuleError, StorageError, Table
from technoir_tui.commands.seat.language import SEAT
from technoir_tui.dice import Pool
from technoir_tui.seats.door import NoSeatError
from tests.shell import technoir
from tests.support import CREW

HIT = "act shoot repo1 +watchful dice=521/6"


def test_a_success_waits_and_only_apply_makes_the_suggestion_true(fight, bao):
    said = bao.play(f"{HIT} sticky: bleeding")
    assert said.splitlines() == [
        "Bao shoots Repo 1: 6 succeeds [action 5 2 1, push 6].",
        "Bao suggests sticky: bleeding.",
    ]
    assert (fight.adjectives("Repo 1"), fight.dice("Bao")) == ([], (2, 1))
    fight.play("apply")
    assert (fight.adjectives("Repo 1"), fight.dice("Bao")) == ([("bleeding", "sticky")], (2, 0))


@pytest.mark.parametrize("line", ["cancel", "end scene", "act repo2 coax ines dice=1"])
def test_moving_on_never_applies_a_suggestion(fight, bao, line):
    bao.play(f"{HIT} sticky: bleeding")
    fight.play(line)
    assert (fight.adjectives("Repo 1"), fight.state["action"]) == ([], None)


def test_the_gm_can_change_a_suggestion(fight, bao):
    bao.play(f"{HIT} sticky: dead")
    fight.play("apply: winged")
    assert fight.adjectives("Repo 1") == [("winged", "sticky")]


def test_a_suggestion_is_held_to_what_the_roll_can_pay(fight, bao, ines):
    assert "suggests sticky: maimed. The roll cannot pay" in bao.play(f"{HIT} locked: maimed")
    assert bao.outlook.moves.severities == ("fleeting", "sticky")
    assert "Suggest fleeting or sticky" in bao.refusal("suggest locked: maimed", RuleError)
    assert "No success of yours" in ines.refusal("suggest: maimed", MalformedError)
    bao.play("suggest fleeting: pinned")
    fight.play("apply")
    assert fight.adjectives("Repo 1") == [("pinned", "fleeting")]


def test_a_roll_never_closes_a_waiting_action(fight, bao, ines):
    bao.play(HIT)
    assert "Wait" in ines.refusal("act fight repo2 dice=66", RuleError)
    assert "still waits" in bao.refusal(HIT, RuleError)
    assert ines.outlook.moves.obstacle.startswith("Wait")


def test_the_defence_is_the_players(fight, ines, bao):
    fight.play("act repo1 fight ines dice=331: winded")
    told = "Repo 1 fights Ines: 3.1 vs Fight 2 succeeds. It waits: 2 push dice would stop it."
    assert ines.outlook.recent[0].text == told
    assert ines.outlook.last_roll.facts.action == ()
    owed = ines.outlook.defence
    assert (owed.result, owed.rating, owed.needed, owed.most) == (3.1, 2, 2, 3)
    assert bao.outlook.defence is None and bao.outlook.waiting.deciding == ("Ines",)
    assert "No action waits" in bao.refusal("defend +tough", MalformedError)
    ines.play("defend +quick")
    assert [each.label for each in ines.outlook.defence.sources] == ["dogged", "calm"]
    assert "already in this defence" in ines.refusal("defend +quick", RuleError)
    assert "stops it" in ines.play("defend +calm")
    assert (fight.state["action"], fight.adjectives("Ines"), fight.dice("Ines")) == (
        None,
        [],
        (1, 2),
    )


def test_after_accept_the_table_waits_for_the_gm(fight, ines):
    fight.play("act repo1 fight ines dice=331: winded")
    assert ines.play("accept") == "Ines accepts it."
    assert (ines.outlook.defence, ines.outlook.waiting.deciding) == (None, ())
    fight.play("apply")
    assert fight.adjectives("Ines") == [("winded", "fleeting")]


def test_whoever_is_seen_to_be_down_cannot_roll(fight, bao):
    fight.play("adj bao locked secret: dead")
    assert not bao.outlook.moves.obstacle and "fails" in bao.play("act shoot repo1 dice=111")
    fight.play("adj bao: unconscious")
    assert bao.refusal(HIT, RuleError) == bao.outlook.moves.obstacle


def test_help_asks_for_no_defence(ines, bao):
    assert "would stop" not in ines.play("act treat bao helping dice=41: steady")
    assert (bao.outlook.defence, bao.outlook.waiting.deciding) == (None, ())


def test_a_pc_who_stands_in_answers_in_the_targets_place(fight, ines, bao):
    fight.play("act repo1 fight ines dice=421\ndefend by=bao")
    assert ines.outlook.defence is None
    assert (bao.outlook.defence.rating, bao.outlook.defence.needed) == (3, 1)
    assert "stops it" in bao.play("defend +tough")


def test_a_seat_passes_once_a_round(fight, ines):
    assert ines.play("pass") == "Ines passes."
    assert fight.state["contention"]["acted"] == ["Ines"]
    assert not ines.outlook.moves.can_pass
    assert "already had" in ines.refusal("pass", RuleError)


@pytest.mark.parametrize(
    "line",
    [
        "undo",
        "apply: dead",
        "adj repo1: dead",
        "! act shoot repo1 dice=666666",
        "！say hello",
        "act shoot repo1 dice=6666",
        "act shoot repo1 result=6",
        "act shoot repo1 vs move=1 dice=111",
        "act ines shoot repo1 dice=1",
        "act shoot repo1,repo2 dice=111",
        "program pilot",
        "buy specs price=0",
        "grant",
    ],
)
def test_a_seat_has_none_of_the_gms_powers(bao, line):
    assert "start the line with !" not in bao.refusal(line, (MalformedError, RuleError))


def test_faces_are_a_seats_own_only_with_real_dice(fight, bao):
    assert "add the faces" in bao.refusal("act shoot repo1", MalformedError)
    fight.play("rule realdice=off")
    for line in ("act shoot repo1 dice=666", "act shoot repo1 666", "act shoot repo1 dice＝666"):
        assert "Leave out the faces" in bao.refusal(line, MalformedError)
    bao.play("act shoot repo1 +tough")
    facts = bao.outlook.last_roll.facts
    assert (len(facts.action), len(facts.push), facts.hurt) == (3, 1, ())
    assert bao.seats.earlier_lines(bao.seat) == ["act shoot repo1 +tough"]


def test_odds_are_given_for_each_rating(fight, ines):
    prospect = ines.seats.prospect(ines.seat, "act shoot repo1")
    assert prospect.pool == Pool(1)
    assert [each.success for each in prospect.odds] == [Fraction(n, 6) for n in (5, 4, 3, 2, 1)]
    assert ines.assist("act shoot repo1").facts == [
        "1 action beats 1:83%  2:67%  3:50%  4:33%  5:17%"
    ]


def test_a_token_rolls_once_even_for_another_process(fight, bao, sit):
    fight.play("rule realdice=off")
    first, seq = bao.play("act shoot repo1", token="tap"), fight.table.seq + 1
    assert sit(fight, "bao").play("act shoot repo1", token="tap") == first
    assert fight.table.log.head().seq == seq
    assert bao.play("say Again.", token="tap") == "Bao: Again."


def test_a_journal_is_for_its_seat_and_the_gm(fight, bao, ines):
    bao.play(". Ines is lying.\nsay All clear.")
    assert [each.text for each in bao.outlook.journal] == ["Ines is lying."]
    assert "is lying" not in repr(ines.outlook) + repr(bao.seats.outlook(""))
    assert "Bao's journal: Ines is lying." in technoir("log", fight.table.path)
    public = technoir("log", fight.table.path, "--players")
    assert "Bao: All clear." in public and "lying" not in public


def test_the_journal_follows_corrections_and_undo(fight, bao):
    fight.play(". The GM's own.")
    bao.play(". One.\n. Two.")
    assert len(bao.outlook.journal) == 2
    fight.play(f"edit note {fight.table.seq + 1}: Uno.\nedit note: Still the GM's.")
    bao.play(". Three.")
    assert [each.text for each in bao.outlook.journal] == ["Three.", "Two.", "Uno."]
    fight.play("! undo")
    assert [each.text for each in bao.outlook.journal] == ["Two.", "Uno."]


def test_the_log_says_who_made_an_entry(fight, bao):
    bao.play(HIT)
    fight.play("apply: pinned")
    for flags in ([], ["--players"]):
        log = technoir("log", fight.table.path, *flags)
        assert "[Bao] Bao shoots Repo 1" in log and log.count("[Bao]") == 1


def test_a_seat_outlasts_a_rename_but_not_its_pc(fight, bao):
    fight.play("rename bao Tran")
    assert bao.play("say Hello.") == "Tran: Hello."
    fight.play("retire tran")
    bao.refusal("say Hello.", NoSeatError)
    with pytest.raises(NoSeatError):
        _ = bao.outlook


def test_a_table_opened_at_a_seat_is_a_players(fight):
    table = Table.open(fight.table.path, seat="ines")
    assert table.run("pass").lines == ["Ines passes."]
    assert table.show() == fight.table.show(players=True)
    with pytest.raises(MalformedError):
        table.undo()
    for name in ("", "repo1"):
        with pytest.raises(MalformedError):
            Table.open(fight.table.path, seat=name)


def test_a_broken_file_is_not_quoted_to_a_seat(fight, bao):
    table, file = Table.open(fight.table.path, seat="bao"), fight.table.path / "campaign.toml"
    file.write_text(file.read_text() + "\nculprit = 'Okoro\n")
    attempts = [
        lambda: table.run("pass"),
        table.show,
        bao.seats.refresh,
        lambda: Table.open(fight.table.path, seat="bao"),
    ]
    for attempt in attempts:
        with pytest.raises(StorageError, match=r"^The campaign cannot be opened\. The GM can see"):
            attempt()


def test_the_shell_runs_a_seats_lines(fight, tmp_path):
    (script := tmp_path / "lines.txt").write_text(f"{HIT}: pinned\n")
    printed = technoir("run", fight.table.path, script, "--seat", "Bao")
    assert "Bao suggests fleeting: pinned." in printed and "Move" not in printed


class TestAmending:
    def test_a_seats_lines_are_played_again_with_their_faces(self, fight, bao):
        fight.play("rule realdice=off\nadj repo1: slow")
        slip = fight.table.seq
        bao.play("act shoot repo1 +tough +watchful: pinned\n. Got him.")
        rolled = bao.outlook.last_roll.text
        fight.play(f"amend {slip}: adj repo2: slow")
        assert (bao.outlook.last_roll.text, bao.outlook.last_roll.signed) == (rolled, "Bao")
        assert [each.text for each in bao.outlook.journal] == ["Got him."]

    def test_in_the_seats_words_it_stays_theirs(self, fight, bao):
        bao.play(f"{HIT} sticky: bleeding")
        fight.play(
            f"amend {fight.table.seq + 1}: act shoot repo2 +watchful sticky: bleeding\napply"
        )
        assert fight.adjectives("Repo 2") == [("bleeding", "sticky")]
        roll = bao.outlook.last_roll
        assert (roll.signed, roll.facts.action, roll.facts.push) == ("Bao", (5, 2, 1), (6,))

    def test_in_the_gms_words_it_becomes_the_gms(self, fight, bao):
        bao.play(HIT)
        fight.play(f"amend {fight.table.seq + 1}: act bao shoot repo2 +watchful: pinned")
        assert fight.adjectives("Repo 2") == [("pinned", "fleeting")]
        assert (bao.outlook.last_roll.signed, bao.outlook.last_roll.facts.push) == ("", (6,))

    def test_a_struck_roll_gives_the_dice_back(self, fight, bao):
        bao.play(HIT)
        fight.play(f"strike {fight.table.seq + 1}")
        assert (fight.dice("Bao"), bao.outlook.waiting, bao.outlook.last_roll) == (
            (3, 0),
            None,
            None,
        )


@pytest.mark.parametrize("name", SEAT.commands)
def test_each_example_runs(ashen, name):
    ready = {
        "suggest": "act bao shoot repo1 +tough dice=666/6",
        "defend": "act repo1 fight bao dice=666",
        "accept": "act repo1 fight bao dice=666",
        "program": "remove program bao escort\nremove adj bao charming",
        "favor": "connect bao okoro",
        "ask": "connect bao marrow\nnode ledger\nreveal ledger",
        "restore": "adj ines sticky: cracked ribs",
        "remove connection": "connect bao okoro",
        "remove favor": "connect bao okoro\nfavor bao okoro splice",
        "remove object": "buy bao specs",
    }
    ashen.play(CREW + "contend ines bao vs repo\n" + ready.get(name, ""))
    table = Table.open(ashen.table.path, seat="bao", rng=random.Random(1))
    if name.endswith((" note", "undo")):
        table.run(". Okoro is lying.")
    assert table.run(SEAT.commands[name].example).lines


def test_a_seat_opened_by_a_former_name_is_still_that_pcs(fight):
    """A forced SSH command keeps the name that the PC had when it was written."""
    bao, ines = fight.table.seat_of("Bao"), fight.table.seat_of("Ines")
    fight.play("rename bao Kestrel")
    assert fight.table.seat_of("Bao") == bao
    fight.play("rename ines Baolin")
    assert fight.table.seat_of("bao") == bao
    fight.play("rename baolin Bao")
    assert fight.table.seat_of("Bao") == ines
