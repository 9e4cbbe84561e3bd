"""Everyone undoes their own: the GM's undo passes under the seats' lines, and a seat has one."""

import shutil

import pytest

from technoir_tui import MalformedError, RuleError, Table
from tests.seats.test_twins import timeless
from tests.shell import technoir
from tests.support import CREW, Game

HIT = "act repo1 fight bao dice=666"


def story(game, *, players=False):
    game.table.refresh()
    passages = game.table.view(players=players).passages()
    return [each.text for each in passages if not each.undone][::-1]


def struck_through(game):
    game.table.refresh()
    return [each.text for each in game.table.view().passages() if each.undone][::-1]


def journal(player):
    return [each.text for each in player.outlook.journal][::-1]


def gear(game, name):
    return [each["name"] for each in game.sheet(name)["objects"]]


def last(game):
    game.table.refresh()
    return game.table.seq


@pytest.fixture
def zero(ashen):
    ashen.play(CREW)
    return ashen


class TestTheGm:
    def test_a_slip_goes_and_the_journal_after_it_stays(self, fight, bao):
        fight.play("say OOPS")
        bao.play(". I trust nobody.")
        result = fight.table.undo()
        assert (result.lines, result.offer) == (["Undid: OOPS"], "say OOPS")
        assert journal(bao) == ["I trust nobody."]
        assert "OOPS" not in technoir("log", fight.table.path, "--players") + repr(bao.outlook)
        assert "can be used" in technoir("check", fight.table.path)

    def test_the_gms_log_shows_it_struck_through_until_it_is_put_back(self, fight, bao):
        rain = last(fight) + 1
        fight.play("adj ines: soaked\nsay OOPS")
        bao.play(". Hm.")
        fight.play("undo")
        assert struck_through(fight) == ["OOPS"]
        fight.play(f"strike {rain}")
        assert struck_through(fight) == ["OOPS"]
        fight.play("undo\nsay Two.")
        bao.play(". Ha.")
        fight.play("undo\nredo")
        assert struck_through(fight) == ["OOPS"]

    def test_undos_go_on_back_through_the_gms_lines_and_redos_forward(self, fight, bao):
        start = len(story(fight))
        for number in "123":
            fight.play(f"say GM {number}")
            bao.play(f"say Bao {number}")
        whole, state = story(fight), fight.table.state.document
        fight.play("undo\nundo 2")
        assert story(fight)[start:] == ["Bao: Bao 1", "Bao: Bao 2", "Bao: Bao 3"]
        fight.play("redo")
        assert story(fight)[start:] == ["GM 1", "Bao: Bao 1", "Bao: Bao 2", "Bao: Bao 3"]
        fight.play("redo 2")
        assert (story(fight), fight.table.state.document) == (whole, state)
        fight.refuses("redo", MalformedError, "nothing to redo")

    def test_a_seats_line_does_not_end_the_redo(self, fight, bao):
        fight.play("adj ines: soaked\nsay Rain.\nundo 2")
        bao.play("say Hm.\n. Odd.\nundo")
        fight.play("redo 2")
        assert fight.adjectives("Ines") == [("soaked", "fleeting")]
        assert story(fight, players=True)[-2:] == ["Rain.", "Bao: Hm."]
        fight.play("undo")
        assert story(fight, players=True)[-2:] == ["Ines takes fleeting: soaked.", "Bao: Hm."]

    def test_a_line_of_the_gms_own_ends_it(self, fight, bao):
        fight.play("say One.")
        bao.play("say Hm.")
        fight.play("undo\nsay Two.")
        fight.refuses("redo", MalformedError, "nothing to redo")

    def test_it_crosses_a_session(self, fight, bao):
        fight.play("say OOPS\nsession")
        bao.play(". New week.")
        fight.play("undo 2")
        assert (fight.state["session"], journal(bao)) == (1, ["New week."])
        assert "New week." in technoir("log", fight.table.path, "--session", 1)
        fight.play("redo 2")
        assert "New week." in technoir("log", fight.table.path, "--session", 2)

    @pytest.mark.parametrize("answer", ["defend +tough", "accept"])
    def test_a_seats_answer_goes_with_the_action_and_comes_back_with_it(self, fight, bao, answer):
        before = fight.state
        fight.play(HIT)
        bao.play(f"{answer}\n. Ouch.")
        after = fight.state
        assert "Gone: Bao" in fight.play("undo")
        assert (fight.state, journal(bao)) == (before, ["Ouch."])
        fight.play("redo")
        assert fight.state == after

    def test_a_line_that_cannot_stay_is_named_and_only_drop_is_offered(self, zero, sit):
        zero.play("earn bao 20")
        bao = sit(zero, "bao")
        bao.play("buy Tank: " + ", ".join(["armor"] * 12))
        bought = last(zero)
        bao.play(". Mine.")
        with pytest.raises(RuleError, match=f"Entry {bought}, .*`undo drop={bought}`") as refusal:
            zero.table.undo()
        assert ("!" in str(refusal.value), last(zero)) == (False, bought + 1)
        zero.play(f"undo drop={bought}")
        assert (zero.sheet("Bao")["kreds"], gear(zero, "Bao"), journal(bao)) == (10, [], ["Mine."])
        zero.play("redo")
        assert gear(zero, "Bao") == ["Tank"]

    def test_several_are_undone_all_or_none(self, zero, sit):
        zero.play("pc Cy\nsay Welcome.")
        sit(zero, "cy").play(". Here I am.")
        number = last(zero)
        zero.refuses("undo 2", RuleError, f"`undo 2 drop={number}`")
        zero.refuses(f"undo drop={number - 2}", MalformedError, "drop= takes the seats' lines")
        zero.refuses("undo 9", MalformedError, "no more than 5 lines")

    def test_a_ruling_takes_the_last_line_whoever_made_it(self, fight, bao, ines):
        fight.play("say Rain.")
        bao.play("say Rude.")
        assert fight.table.run("! undo").offer == ""
        ines.play("say Hm.")
        assert story(fight)[-2:] == ["Rain.", "Ines: Hm."]
        fight.play("redo")
        assert story(fight)[-3:] == ["Rain.", "Bao: Rude.", "Ines: Hm."]

    def test_a_mend_is_undone_and_redone_under_a_seats_lines(self, fight, bao):
        fight.play("adj ines: soaked")
        slip = last(fight)
        bao.play("say One.")
        fight.play(f"amend {slip}: adj ines: dry")
        bao.play("say Two.")
        for line, held in [("undo", "soaked"), ("redo", "dry"), ("undo", "soaked")]:
            fight.play(line)
            assert fight.adjectives("Ines") == [(held, "fleeting")]
            assert story(fight)[-2:] == ["Bao: One.", "Bao: Two."]
        fight.play("undo")
        assert fight.adjectives("Ines") == []

    def test_a_redone_object_and_one_bought_meanwhile_stay_two(self, zero, sit):
        zero.play("give bao Locket\nundo")
        sit(zero, "bao").play("buy specs")
        zero.play("redo")
        assert len({thing.id for _, thing in zero.table.campaign.objects()}) == 2
        zero.play("remove object bao locket")
        assert gear(zero, "Bao") == ["Specs"]

    def test_a_redo_that_a_seats_roll_has_overtaken_offers_the_line(self, fight, bao):
        fight.play(f"{HIT}\nundo")
        bao.play("act shoot repo2 dice=666")
        last(fight)
        fight.refuses("redo", RuleError, f"Type the line again: `{HIT}`")

    def test_what_a_line_would_give_is_foreseen_and_not_saved(self, fight, bao):
        fight.play("adj ines: soaked")
        slip = last(fight)
        bao.play("say Hm.")
        end = last(fight)
        for line in ("undo", f"strike {slip}"):
            draft = fight.table.foresee(line)
            assert [each.seq for each in draft.entries] == [draft.log.head().seq] == [end + 1]
            assert Table.open(fight.table.path).seq == end
            fight.play(line)
            assert fight.table.state.document == draft.state.document
            assert fight.table.foresee("say Hi.") is None
            fight.play("redo" if line == "undo" else "undo")
            end += 2


class TestASeat:
    def test_it_takes_back_its_own_picks_from_under_other_lines(self, zero, sit):
        bao, ines = sit(zero, "bao"), sit(zero, "ines")
        before = zero.sheet("Bao")
        bao.play("connect marrow loyal\nbuy specs")
        ines.play("connect okoro\nbuy specs")
        zero.play("say Five minutes.")
        assert bao.play("undo").startswith("Taken back: Bao buys Specs")
        bao.play("undo")
        assert (zero.sheet("Bao"), gear(zero, "Ines")) == (before, ["Specs"])
        assert "nothing to take back" in bao.refusal("undo", MalformedError)
        assert zero.play("undo") == "Undid: Five minutes."

    @pytest.mark.parametrize("line", ["act shoot repo1 dice=111", "pass"])
    def test_never_a_roll_or_a_turn(self, fight, bao, line):
        bao.play(f"say Now.\n{line}")
        assert "and stands" in bao.refusal("undo", MalformedError)

    def test_never_a_defence(self, fight, bao):
        fight.play(HIT)
        bao.play("defend +tough")
        assert "and stands" in bao.refusal("undo", MalformedError)

    def test_not_what_something_rests_on_and_the_refusal_names_nothing(self, zero, sit):
        bao = sit(zero, "bao")
        bao.play("buy specs")
        zero.play("adj bao on=specs: cracked")
        said = bao.refusal("undo", RuleError)
        assert said == "Something that came later rests on that. Ask the GM."

    @pytest.mark.parametrize(
        ("line", "secret"),
        [
            ("buy specs", "adj bao secret on=specs: bugged"),
            ("buy specs", "adj bao secret on=specs: bugged\nedit adj bao bugged sticky"),
            ("connect marrow", "rename marrow Viper"),
            ("connect marrow", "whisper ines: Ask @marrow."),
            ("connect marrow", "give marrow Detonator\nlead bao marrow dice=4 preview"),
            ("connect marrow", "ines> ask marrow about=okoro"),
            ("rename Tran", ". @tran is lying.\nadj tran secret: marked"),
            ("say Hello.", "annotate: He is lying."),
        ],
    )
    def test_no_secret_shows_in_it(self, zero, sit, tmp_path, line, secret):
        if secret.startswith("ines> "):
            zero.play("connect ines marrow")
            line = "connect okoro"
        sit(zero, "bao").play(line)
        twin = Game(Table.open(shutil.copytree(zero.table.path, tmp_path / "twin" / "game")))
        (sit(zero, "ines") if secret.startswith("ines> ") else zero).play(secret.split("> ")[-1])
        name = "tran" if "Tran" in line else "bao"
        players = [sit(game, name) for game in (zero, twin)]
        ours, theirs = (timeless([each.play("undo"), each.outlook]) for each in players)
        assert ours == theirs

    def test_the_gm_is_told_of_a_secret_line_that_went_with_it(self, zero, sit):
        bao, ines = sit(zero, "bao"), sit(zero, "ines")
        bao.play("connect marrow\nbuy specs")
        zero.play("adj bao secret on=specs: bugged\nwhisper ines: Ask @marrow.")
        whispers = ines.outlook.whispers
        bao.play("undo\nundo")
        assert story(zero)[-2] == (
            "Dropped, since a player took back what it rested on: adj bao secret on=specs: bugged"
        )
        assert (zero.adjectives("Bao"), ines.outlook.whispers) == ([], whispers)
        zero.play("undo 2")
        assert "Dropped" not in " ".join(story(zero))

    def test_not_from_an_earlier_session(self, fight, bao):
        bao.play(". Old.")
        fight.play("session")
        assert "nothing to take back" in bao.refusal("undo", MalformedError)

    def test_no_undo_or_redo_of_the_gms_brings_it_back(self, fight, bao):
        bao.play("say Regretted.")
        fight.play("say Rain.\nundo")
        bao.play("undo")
        for line in ("redo", "! undo", "redo"):
            fight.play(line)
            assert "Bao: Regretted." not in story(fight)
        assert story(fight)[-1] == "Rain."

    def test_a_redo_says_nothing_of_what_a_seat_took_back_meanwhile(self, fight, bao):
        fight.play("say Rain.")
        bao.play(". Regretted.")
        fight.play("undo")
        bao.play("undo")
        assert (fight.play("redo"), journal(bao)) == ("Redid: Rain.", [])

    def test_an_undo_that_is_sent_twice_takes_back_one_line(self, fight, bao):
        bao.play(". One.\n. Two.")
        bao.play("undo\nundo", token="tap")
        assert journal(bao) == ["One."]

    @pytest.mark.parametrize("taking_back", ["! undo", "strike {}", "undo 2 drop={}", None])
    def test_a_form_sent_again_after_its_line_was_undone_is_refused(self, fight, bao, taking_back):
        bao.play("say Hello.", token="tap")
        if taking_back:
            fight.play(taking_back.format(last(fight)))
        else:
            bao.play("undo")
        with pytest.raises(RuleError, match="taken back since"):
            bao.play("say Hello.", token="tap")
        assert "Bao: Hello." not in story(fight)
