"""A seat's notes on the case, and correcting its own writing."""

import re

import pytest

from technoir_tui import TechnoirError
from technoir_tui.seats.door import Seats
from tests.shell import technoir
from tests.support import CREW
from tests.ui.test_seat import seat_of, watching


class Crew:
    def __init__(self, game):
        self.game, self.seats = game, Seats.open(game.table.path)

    def run(self, who, *lines):
        return [self.seats.run(self.seats.find(who), line) for line in lines][-1]

    def outlook(self, who):
        self.seats.refresh()
        return self.seats.outlook(self.seats.find(who))

    def written(self, who):
        return [(each.number, each.words) for each in self.outlook(who).writings]

    def notes(self, name):
        return [each.text for each in self.outlook("bao").case.subject(name).notes]


@pytest.fixture
def crew(ashen):
    ashen.play(CREW + "session\nnode ledger\nreveal ledger\nreveal repo\nnode okoro\nnpc Boss")
    return Crew(ashen)


def test_a_jot_is_signed_read_by_all_and_follows_a_rename(crew):
    assert crew.run("ines", "jot drown: Page 9.") == ["Ines, on Drowned Ledger: Page 9."]
    crew.run("bao", "jot repo2: He limps.")
    crew.game.play('rename ledger "Red Book"\nrename repo2 Vic')
    assert crew.notes("Red Book") == ["Ines, on Drowned Ledger: Page 9."]
    assert crew.notes("Vic") == ["Bao, on Repo 2: He limps."]
    assert "Page 9." in technoir("log", crew.game.table.path, "--players")


def test_a_jot_on_a_mask_keeps_the_mask_until_it_comes_off(crew):
    crew.game.play('npc Vega as="The Heron"\nreveal vega')
    assert crew.run("ines", "jot heron: Tall.") == ["Ines, on The Heron: Tall."]
    assert "Vega" not in str(crew.outlook("ines"))
    crew.game.play("reveal vega offstage")
    assert crew.notes("Vega") == ["Ines, on The Heron: Tall."]


def test_what_is_secret_is_refused_just_as_what_does_not_exist(crew):
    def refusal(name):
        with pytest.raises(TechnoirError) as refused:
            crew.run("ines", f"jot {name}: Hm.")
        return str(refused.value).replace(name, "")

    assert refusal("okoro") == refusal("boss") == refusal("marrow") == refusal("zzyzx")


def test_numbers_count_only_ones_own_writing_and_never_pass_to_another_note(crew):
    crew.run("ines", ". One.")
    crew.game.play(". A secret.\nsay Rain.")
    crew.run("bao", ". His own.")
    crew.run("ines", "say Two.", "jot ledger: Three.", "remove note 2")
    assert crew.written("ines") == [(3, "Three."), (1, "One.")]
    with pytest.raises(TechnoirError, match="You have no note 2"):
        crew.run("ines", "remove note 2")
    crew.run("ines", "remove note", ". Four.", "edit note 1: One, anew.")
    assert crew.written("ines") == [(4, "Four."), (1, "One, anew.")]
    assert crew.written("bao") == [(1, "His own.")]


@pytest.mark.parametrize("mend", ["strike {}", "amend {}: . Mine.", "amend {}: adj bao: wet"])
def test_a_mend_renumbers_no_later_note(crew, mend):
    crew.run("ines", "say One.", ". Two.", ". Three.")
    crew.game.table.refresh()
    assert crew.written("ines") == [(3, "Three."), (2, "Two."), (1, "One.")]
    crew.game.play(mend.format(crew.game.table.seq - 2))
    crew.run("ines", "edit note 2: Two, anew.", ". Four.")
    assert crew.written("ines") == [(4, "Four."), (3, "Three."), (2, "Two, anew.")]


def test_taking_back_a_note_under_other_lines_frees_no_number(crew):
    crew.run("ines", ". One.")
    crew.game.play(". A secret.")
    crew.run("ines", "undo", ". Two.")
    assert crew.written("ines") == [(2, "Two.")]


def test_a_correction_is_as_public_as_what_it_corrects(crew):
    crew.run("ines", "jot ledger: Page 8.", "say Helo.", ". Bao lies.")
    crew.run("ines", "edit note 1: Page 9.", "edit note 2: Hello.", "edit note: Bao lies badly.")
    public = [each.text for each in crew.outlook("bao").recent]
    assert public[:2] == ["Ines: Hello.", "Ines, on Drowned Ledger: Page 9."]
    assert [each.text for each in crew.outlook("ines").journal] == ["Bao lies badly."]
    assert "Bao lies" not in str(crew.outlook("bao"))


def test_a_correction_outlasts_the_gms_undo_and_goes_with_the_seats_own(crew):
    crew.game.play("say Rain.")
    crew.run("ines", "jot ledger: Page 8.", "edit note: Page 9.")
    crew.game.play("undo")
    assert crew.notes("Drowned Ledger") == ["Ines, on Drowned Ledger: Page 9."]
    assert not re.search(r"Note \d", " ".join(crew.run("ines", "undo")))  # no entry's number
    assert crew.written("ines") == [(1, "Page 8.")]


def test_a_seat_cannot_change_anothers_writing(crew):
    crew.game.play("say Rain.")
    crew.run("ines", "say Hello.")
    for line in ("remove note", "edit note 1: Mine.", f"remove note {crew.game.table.seq}"):
        with pytest.raises(TechnoirError, match="You have written nothing"):
            crew.run("bao", line)


def test_a_terminal_seat_walks_writes_and_searches(crew):
    crew.game.play("reveal okoro\nlink okoro > ledger: hunts\nreveal link 1")
    screen = seat_of(crew.game, "ines").press(
        "jot ledger: Page 8 is red.<enter>. A red page.<enter>"
    )
    assert "Note 1, which all read: Page 8 is red" in screen.press("edit note 1").text
    assert screen.press("<ctrl+c><escape>e1<down>").prompt == "edit note 1: Page 8 is red."
    screen.press("<left>" * 8 + "<backspace>9<enter>")
    assert "On Drowned Ledger: Page 9 is red." in screen.press("<f5>").text
    page = watching(crew.game).press("3/drown<enter> ").words
    assert "→ Drowned Ledger: hunts." in page and "Ines, on Drowned Ledger: Page 9 is red." in page

    crew.game.play("\n".join(f"say Drip {number}." for number in range(40)))
    hits = screen.follow().press("<escape><f4>/red page<enter>").text
    assert "A red page." in hits and "Page 9 is red." in hits
    in_place = screen.press("<up><right>").text
    assert "Page 9 is red." in in_place and "Drip 0." in in_place and "Drip 39." not in in_place
    assert "A red page." in screen.press("<left>").text


def test_a_terminal_seat_rings_once_for_each_call(crew):
    screen = seat_of(crew.game, "ines")
    crew.game.play("say Rain.")
    assert screen.follow().bells == 0
    crew.game.play("act repo1 fight ines dice=421")
    screen.follow()
    crew.game.play("say More rain.")
    assert screen.follow().bells == 1
