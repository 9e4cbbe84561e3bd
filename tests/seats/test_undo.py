"""Everyone undoes their own: the GM's undo passes under the seats' lines, and a seat has one."""

import pytest

from technoir_tui import MalformedError, RuleError, Table
from tests.shell import technoir
from tests.support import CREW

HIT = "act repo1 fight bao dice=666"


def story(game, *, players=False):
    game.table.refresh()
    passages = game.table.view(players=players).passages()
    return [each.text for each in passages if not each.undone][::-1]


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
        zero.play("adj bao secret on=specs: bugged")
        said = bao.refusal("undo", RuleError)
        assert said == "Something that came later rests on that. Ask the GM."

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
