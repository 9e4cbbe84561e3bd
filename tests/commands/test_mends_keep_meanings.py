"""A mend publishes nothing but its own line, and a later line lands only where it first landed."""

import pytest

from technoir_tui import RuleError
from technoir_tui.errors import ForbiddenError
from technoir_tui.seats.door import Seats
from tests.commands.test_amending import crew, edit_by_hand, entry, story  # noqa: F401

pytestmark = pytest.mark.usefixtures("crew")


@pytest.mark.parametrize(
    ("opening", "slip", "later", "mend"),
    [
        ("", "scene with=repo: Murder", "adj repo1 locked: zq", "strike {}"),
        ("", "npc Zq hidden", "act zq coax bao dice=1", "amend {}: npc Zq move=3"),
        (
            "node marrow\nnode ledger\nreveal marrow,ledger\nlink marrow > ledger: zq",
            "edit link 1 told=lost",
            "reveal link 1",
            "strike {}",
        ),
        (
            "connect bao marrow",
            "lead bao marrow about=okoro pick=ledger told=lost: zq",
            "reveal link 1 ends",
            "amend {}: lead bao marrow about=okoro pick=ledger: zq indeed",
        ),
        ("link marrow > ledger: zq", "edit link 1: ally", "reveal link 1 ends", "amend {}: . No."),
        ("", "link marrow > ledger", "reveal link 1 ends", "amend {}: link marrow > ledger: zq"),
    ],
)
def test_a_mend_that_would_publish_a_later_entry_names_it(ashen, opening, slip, later, mend):
    ashen.play(f"act repo1 coax bao dice=1\nact repo2 coax bao dice=1\n{opening}")
    mend, number = mend.format(entry(ashen, slip)), entry(ashen, later)
    ashen.refuses(mend, ForbiddenError, f"Entry {number}, `{later}`, would become public")
    assert "zq" not in " ".join(story(ashen, players=True)).lower()
    ashen.play(f"! {mend}")
    assert "zq" in " ".join(story(ashen, players=True)).lower()


def all_that_is_read(game):
    seats = Seats.open(game.table.path)
    return repr([seats.outlook(each) for each in ("", *seats.pcs())])


@pytest.mark.parametrize(
    ("slip", "later", "mend"),
    [
        ("npc Zq as=Heron", "reveal zq", "amend {}: npc Zq"),
        ("npc Zr as=Heron", "reveal zr", "amend {}: npc Zq"),
        ("npc Zr as=Heron", "contend bao vs zr", "amend {}: npc Zq"),
        ("npc Zr x2 as=Heron", "act zr1 coax bao dice=1", "amend {}: npc Zq x2"),
        ("npc Zq\nset zq as=Heron", "act zq coax bao dice=1", "strike {}"),
        ("npc Zq\nset zq as=Heron", "say It is @zq.", "strike {}"),
        ("npc Zq\nset zq as=Heron", "recap: It was @zq.", "strike {}"),
        ("npc Zq\nset zq as=Heron", "whisper bao: It is @zq.", "strike {}"),
    ],
)
def test_a_mend_unmasks_nobody_unasked(ashen, slip, later, mend):
    ashen.play(slip)
    mend, number = mend.format(ashen.table.seq), entry(ashen, later)
    ashen.refuses(mend, ForbiddenError, f"Entry {number}, .* would become public")
    assert "zq" not in all_that_is_read(ashen).lower()
    ashen.play(f"! {mend}")
    assert "zq" in all_that_is_read(ashen).lower()


def test_a_mask_can_be_put_right(ashen):
    slip = entry(ashen, "npc Zq as=Herron")
    ashen.play(f"reveal zq\nact zq coax bao dice=1\namend {slip}: npc Zq as=Heron")
    assert story(ashen, players=True)[-1].startswith("Heron ")


def test_a_mend_sends_no_whisper_to_another_seat(ashen):
    away, later = entry(ashen, "away ines"), entry(ashen, "whisper pcs: Run.")
    ashen.refuses(f"strike {away}", ForbiddenError, f"Entry {later}, .* Ines would read: Run.")


def test_an_answer_never_falls_to_another_seats_request(ashen):
    ashen.play("connect ines marrow")
    made = entry(ashen, "pc Cy soldier soldier escort: a, b, c")
    ashen.play("connect cy marrow")
    for name in ("cy", "ines"):
        ashen.table.run_for(ashen.table.seat_of(name), "ask marrow")
    answer = entry(ashen, "decline: She is your mother.")
    mend = f"! strike {made} drop={made + 1},{made + 2}"
    ashen.refuses(mend, RuleError, f"Entry {answer}, .* no longer run")


def test_a_later_change_that_they_would_only_see_on_a_sheet_counts(ashen):
    ashen.play("act repo1 coax bao dice=1")
    hiding = entry(ashen, "hide repo1")
    edit = edit_by_hand(ashen, 'text = "brawny"', 'text = "traitor"')
    ashen.refuses(f"strike {hiding}", ForbiddenError, f"Entry {edit}, .* see what it changes")


def test_a_name_that_is_put_right_publishes_nothing(ashen):
    slip = entry(ashen, "npc Gaurd x2")
    ashen.play(f"act gaurd1 coax bao dice=1\nadj gaurd1: wet\namend {slip}: npc Guard x2")
    assert story(ashen, players=True)[-1] == "Guard 1 takes fleeting: wet."


def test_an_undo_that_would_make_a_seats_line_tell_more_offers_only_drop(ashen):
    ashen.play("rule realdice=on\nact bao shoot ines dice=111")
    ashen.table.run_for(ashen.table.seat_of("bao"), "act shoot ines dice=111")
    roll = ashen.table.seq  # it would now be the one to prime the verb
    ashen.refuses("undo", RuleError, f"Entry {roll}, .* become public.*`undo drop={roll}`.$")


@pytest.mark.parametrize("answer", ["apply: tripped", "cancel", "defend vs move"])
@pytest.mark.parametrize("second", ["act ines fight repo2 dice=66", "act bao shoot repo2 dice=666"])
def test_an_answer_never_falls_to_another_action(ashen, second, answer):
    ashen.play("act bao shoot repo1 dice=666")
    struck, later = entry(ashen, second), entry(ashen, f"! {answer}")
    for ruling in ("", "!"):
        ashen.refuses(f"{ruling} strike {struck}", RuleError, f"Entry {later}, .*answered an")


def test_an_answer_follows_its_own_action_when_that_is_amended(ashen):
    first = entry(ashen, "act bao shoot repo1 dice=666")
    second = entry(ashen, "act ines fight repo1 dice=66")
    ashen.play(f"apply: tripped\nstrike {first}\namend {second}: act ines fight repo2")
    assert (ashen.adjectives("Repo 1"), ashen.adjectives("Repo 2")[0][0]) == ([], "tripped")


@pytest.mark.parametrize("named", [0, 1])
@pytest.mark.parametrize(
    ("making", "removal"),
    [("adj bao sticky: {}", "remove adj bao {}"), ("give bao {}", "remove object bao {}")],
)
def test_a_removal_never_takes_a_namesake(ashen, making, removal, named):
    made = [entry(ashen, making.format("hook")) for _ in range(2)]
    later = entry(ashen, removal.format(("hook", '"hook 2"')[named]))
    ashen.refuses(f"strike {made[named]}", RuleError, f"Entry {later}, ")
    ashen.play(f"strike {made[1 - named]}")
    assert "hook" not in str(ashen.sheet("Bao")).lower()


def test_a_new_title_never_falls_to_another_scene(ashen):
    scene, later = entry(ashen, "scene: The vault"), entry(ashen, "edit scene: The bank")
    ashen.refuses(f"strike {scene}", RuleError, f"Entry {later}, .*another scene")
    ashen.play(f"amend {scene}: scene: The safe")


@pytest.mark.parametrize("theirs", ["say Hello.", ". Dear diary.", "act shoot ines"])
def test_a_note_in_place_of_a_seats_entry_is_the_gms_own(ashen, theirs):
    ashen.table.run_for(ashen.table.seat_of("bao"), theirs)
    ashen.play(f"amend {ashen.table.seq}: . my note")
    note = next(ashen.table.view().passages())
    assert (note.text, note.author, note.topic) == ("my note", "", "note")


def test_words_stay_a_players_only_where_they_correct_that_players_words(ashen):
    seat = ashen.table.seat_of("bao")
    said, roll, page = (
        ashen.table.run_for(seat, line) and ashen.table.seq
        for line in ("say Helo.", "act shoot ines", ". Diray.")
    )
    ashen.play(f"amend {said}: say Hello.\namend {roll}: say A shot.")
    assert story(ashen, players=True)[-2:] == ["Bao: Hello.", "A shot."]
    assert ashen.table.mender.line_to_edit(page) == f"edit note {page}: Diray."


HARPOON = '[[gear]]\nname = "Harpoon"\ntags = {}\n'
SPECS = '[[gear]]\nname = "Specs"\ntags = ["gold"]\n'


@pytest.mark.parametrize(
    ("then", "now", "bought"),
    [
        (HARPOON.format('["barbed"]'), HARPOON.format('["barbed", "long", "silent"]'), "harpoon"),
        (HARPOON.format('["barbed"]'), "", "harpoon"),
        ("", SPECS, "specs"),
    ],
)
def test_a_purchase_keeps_its_price_under_new_house_rules(ashen, then, now, bought):
    house = ashen.table.path / "house.toml"
    if then:
        house.write_text(then)
    slip = entry(ashen, "adj ines: soaked")
    ashen.play(f"buy bao {bought}")
    sheet = ashen.sheet("Bao")
    house.write_text(now)
    ashen.play(f"amend {slip}: adj ines: damp\nstrike {slip}")
    assert ashen.sheet("Bao") == sheet


def test_an_amended_purchase_takes_the_house_rules_of_today(ashen):
    bought = entry(ashen, "buy bao specs")
    (ashen.table.path / "house.toml").write_text(SPECS)
    ashen.play(f"amend {bought}: buy bao specs")
    assert [each["name"] for each in ashen.sheet("Bao")["objects"][0]["tags"]] == ["gold"]


def test_a_mend_plays_past_a_sheet_that_was_removed_and_made_again(ashen):
    ashen.play("session\n. A slip.")
    slip = ashen.table.seq
    ashen.play(f"adj marrow: wet\nremove character marrow\nadj marrow: dry\nstrike {slip}")
    assert ashen.adjectives("Mother Marrow") == [("dry", "fleeting")]


def test_a_mend_does_not_put_more_on_a_sheet_at_first_sight(ashen):
    ashen.play("npc Spy: treacherous")
    slip = entry(ashen, "remove adj spy treacherous")
    ashen.play("reveal spy")
    ashen.refuses(f"strike {slip}", ForbiddenError, "on a sheet: treacherous")
