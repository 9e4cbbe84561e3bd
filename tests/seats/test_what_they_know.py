"""They learn only what happens in front of them. Bao knows Marrow and Okoro, and not the Boss."""

import random
import shutil

import pytest

from technoir_tui import MalformedError, RuleError, Table
from technoir_tui.seats.door import Seats
from technoir_tui.seats.foresight import Foresight, foresee
from tests.shell import technoir
from tests.support import Game, run_line, script_lines

OPENING = """
pc Bao soldier soldier escort: tough, watchful, charming
pc Kit
connect bao marrow protective
connect bao okoro
favor bao marrow ride
npc Boss coax=4: ruthless
npc Guard x2
reveal guard
link okoro <> ledger
link marrow > ledger: sold it
edit link 2 told="Never saw it"
reveal link 1,2 ends
dice bao gm 1
session
"""


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    table = Table.create(tmp_path_factory.mktemp("opening") / "game", "port-ashen")
    Game(table).play(OPENING)
    return table.path


@pytest.fixture
def night(opening, tmp_path):
    return Game(Table.open(shutil.copytree(opening, tmp_path / "game"), rng=random.Random(1)))


def theirs(game):
    seats = Seats.open(game.table.path)
    return game.table.show(players=True), log(game), seats.outlook(seats.find("bao"))


def log(game):
    return [each.text for each in game.table.view(players=True).passages()]


def sheet(game, name):
    people = game.table.show(players=True)["characters"]
    return next((who for who in people if who["name"] == name), None)


def unnoticed(game, script):
    """Each line says `only you`, and is as good as its word."""
    before = theirs(game)
    for line in script_lines(script):
        assert not foresee(game.table, line).seen, line
        game.play(line)
        assert theirs(game) == before, line


MURDER = "scene with=marrow,okoro: Murder\nadj okoro locked injury: stabbed\n"


@pytest.mark.parametrize(
    "script",
    [
        "give marrow Detonator: hidden\nadj marrow locked: traitor\nedit slot okoro name=Viper",
        'edit slot okoro objects="Bomb (big)" adjectives=treacherous',
        MURDER + "end scene\nlethal okoro dice=6",
        MURDER + "act marrow hack bao dice=6 secret: traced\napply\nadj okoro: cold",
        "act marrow hack bao dice=6/6 secret sticky: traced\napply",
        "rename marrow Viper\nrename viper Snake",
        "rename group guard Assassin\nrename assassin2 Viktor",
        "merge okoro marrow",
        "merge marrow boss",
        "merge guard1 okoro\nremove character okoro",
        "remove character okoro",
        "rename marrow Viper\nremove character viper",
        "edit link 2 told=-",
        "edit link 1: wants it burnt\nedit link 1 reverse",
        "link ledger > okoro: names him",
        "act marrow fight okoro dice=6: dazed",
        "act boss fight guard1 dice=6: dazed",
        "hide boss\nset boss as=Stranger",
    ],
)
def test_what_is_done_behind_their_backs_changes_nothing_for_them(night, script):
    unnoticed(night, script)


@pytest.mark.parametrize(
    ("script", "who", "told"),
    [
        ("rename marrow Viper", "viper", "Mother Marrow proves to be Viper."),
        ("merge okoro marrow", "marrow", "Doctor Okoro proves to be Mother Marrow."),
        ("merge marrow boss", "boss", "Mother Marrow proves to be Boss."),
        ("remove character guard1", "guard1", "Guard 1's sheet is put away."),
        (MURDER + "end scene\nlethal okoro dice=6", "okoro", "is stabbed and dying."),
    ],
)
def test_reveal_offstage_tells_it_all(night, script, who, told):
    night.play(f"{script}\nreveal {who} offstage")
    assert any(each.endswith(told) for each in log(night)[:2])
    ours, seen = night.state, night.table.show(players=True)
    met = [who.name for who in night.table.campaign.characters.values() if who.known]
    assert [each["name"] for each in seen["characters"]] == met
    assert seen["characters"][0]["connections"] == ours["characters"][0]["connections"]
    assert len(seen["map"]["nodes"]) == len(ours["map"]["nodes"])


@pytest.mark.parametrize(
    "way",
    [
        "reveal marrow",
        "lead bao marrow pick=ledger",
        "act bao coax marrow dice=11",
        "scene with=bao,marrow: Tea",
        "contend bao vs marrow",
    ],
)
def test_someone_is_present_until_the_scene_ends(night, way):
    night.play(f"{way}\ngive marrow Teapot")
    assert log(night)[0] == "Mother Marrow gets Teapot."
    night.play("end scene")
    unnoticed(night, "give marrow Detonator")


@pytest.mark.parametrize("end", ["scene: Next", "session", "scene with=marrow\ncut bao"])
def test_presence_ends_with_a_scene_a_session_or_another_cast(night, end):
    night.play(f"scene: First\nreveal marrow\n{end}")
    unnoticed(night, "give marrow Detonator")


def test_a_lethal_roll_for_wounds_that_they_saw_is_public(night):
    night.play("reveal okoro\nadj okoro locked injury: stabbed\nend scene\nlethal okoro dice=6")
    assert log(night)[0] == "Doctor Okoro is dying."


def test_a_secret_wounds_lethal_roll_kills_a_pc_in_secret(night):
    night.play("scene: Tea\nadj bao sticky injury secret: poisoned\nend scene")
    unnoticed(night, "lethal dice=6")
    assert ("dying", "sticky") in night.adjectives("Bao")


def test_a_change_to_a_vehicle_that_a_pc_is_in_is_seen(night):
    night.play("reveal marrow\ngive marrow Van vehicle\nscene: Road\nboard van bao")
    night.play("adj marrow on=van sticky: burning\nadj marrow sticky: bought")
    assert [e["text"] for e in sheet(night, "Mother Marrow")["adjectives"]][-1] == "burning"
    assert "burning" in log(night)[0]


def test_an_action_from_off_stage_is_someones_and_the_table_stays(night):
    night.play("scene: The docks\n" + MURDER + "act marrow hack bao dice=6: traced\napply")
    assert log(night)[:2] == [
        "Bao takes fleeting: traced.",
        "Someone hacks Bao: 6 vs Hack 1 succeeds.",
    ]
    assert night.state["scene"] == "Murder"
    unnoticed(night, "adj marrow sticky: smug")


def test_a_plain_scene_typed_off_stage_returns_to_the_pcs(night):
    night.play("scene: The docks\n" + MURDER + "scene: Back at the docks")
    assert log(night)[0] == night.table.show(players=True)["scene"] == "Back at the docks"
    assert len(night.table.campaign.scenes) == 1


@pytest.mark.parametrize(
    "line", ["debt bao boss 3", "adj bao toward=boss: hunted", "adj bao locked toward=boss: hunted"]
)
def test_an_unmet_npc_is_someone(night, line):
    night.play(line)
    assert "Boss" not in repr(theirs(night)) and "someone" in repr(sheet(night, "Bao"))


def test_a_new_connection_shows_the_citys_sheet_without_the_prep(night):
    plain = Game(Table.open(shutil.copytree(night.table.path, night.table.path.with_name("twin"))))
    night.play("give grice Detonator\nadj grice locked positive: two-faced")
    for game in (plain, night):
        game.play("connect bao grice")
    assert sheet(night, "Teodor Grice") == sheet(plain, "Teodor Grice")
    assert sheet(night, "Teodor Grice")["objects"]
    assert "Detonator" in night.play("reveal grice offstage")


def test_a_links_words_reach_them_as_they_read_when_told(night):
    def labels():
        return [each["label"] for each in night.table.show(players=True)["map"]["links"]]

    night.play("edit link 2 told=-\nedit link 1: wants it")
    assert labels() == ["", "Never saw it"]
    night.play('reveal link 2\nedit link 1 told="Lost it"')
    assert labels() == ["Lost it", "sold it"]


def test_a_favors_text_is_the_gms(night):
    assert "bugged" in night.play("favor bao marrow ride: The boat is bugged")
    assert log(night)[0] == "Mother Marrow grants Bao ride: transport."


def test_a_secret_adjective_gives_a_pc_no_die_unless_it_is_put_in(night):
    night.play("adj bao sticky secret: infected\nadj kit sticky: cut")
    assert "hurt" not in night.play("act bao shoot guard1")
    assert "hurt" in night.play("act bao shoot guard1 hurt=infected")
    night.play("restore bao kit cut")
    assert len(next(e for e in night.table.view().passages() if e.kind == "roll").facts.hurt) == 1


def test_the_die_for_a_secret_adjective_comes_out_with_it(night):
    night.play("act boss hack bao dice=6/6 secret sticky: traced\napply\nend scene")
    assert (night.dice("Bao"), sheet(night, "Bao")["push"]["charged"]) == ((3, 0), 2)
    night.play("edit adj bao traced secret=no")
    assert sheet(night, "Bao")["push"]["charged"] == 3


@pytest.mark.parametrize(
    "flags", [["--format", "chat"], ["--players"], ["--players", "--format", "html"]]
)
def test_a_recap_drops_what_has_been_made_a_secret_again(night, flags):
    night.play(
        "scene: Tea\nsay Tea.\nadj bao sticky: infected\ncontend bao vs boss\nend contention"
    )
    assert "infected" in (told := technoir("export", night.table.path, *flags)) and "Boss" in told
    night.play("edit adj bao infected secret\nhide boss")
    assert "infected" not in (told := technoir("export", night.table.path, *flags))
    assert "Boss" not in told
    night.play("reveal boss")
    assert "against Boss" in technoir("export", night.table.path, "--players")


def test_they_know_someone_by_the_name_they_were_given(night):
    night.play("npc Viper as=Stranger\nnpc Assassin x2 as=Waiter\ncontend bao vs viper assassin")
    night.play("adj stranger: wet\nrename viper Snake\nsay @snake smiles, and @marrow does not.")
    assert log(night)[:2] == [
        "Stranger smiles, and Marrow does not.",
        "Stranger takes fleeting: wet.",
    ]
    assert not any(each in repr(theirs(night)) for each in ("Viper", "Snake", "Assassin"))
    assert sheet(night, "Waiter 2")
    night.play("reveal viper offstage")
    assert log(night)[0] == "Stranger proves to be Snake."


def test_a_dash_gives_them_the_true_name_and_nothing_else(night):
    night.play("give marrow Detonator\nrename marrow Morrow\nset morrow as=-")
    assert sheet(night, "Morrow") and "Detonator" not in repr(theirs(night))


def test_a_former_name_finds_its_person_after_all_current_ones(night):
    night.play("rename boss Viper\nset boss fight=5")
    assert night.sheet("Viper")["verbs"]["fight"] == 5
    night.play("npc Bosun\nset bos fight=4")
    assert night.sheet("Bosun")["verbs"]["fight"] == 4


def test_here_is_nobodys_name(night):
    night.play("npc Hereward\nreveal hereward\nsay @here the lights go out")
    assert log(night)[0] == "@here the lights go out"
    assert "Hereward the" not in technoir("export", night.table.path, "--players", "--no-mechanics")


def test_say_to_is_refused_with_a_pointer(night):
    night.refuses("say to=bao psst", MalformedError, "whisper bao: psst")


@pytest.mark.parametrize(
    ("first", "line", "hint"),
    [
        ("give boss Cane", "act bao coax boss", "reveals Boss: ruthless, Cane"),
        ("give marrow Bomb", "reveal marrow offstage", "shows on Mother Marrow: Bomb"),
        ("edit link 1: wants it", "reveal link 1", "they read the label “wants it”"),
        ("scene: Docks\nscene with=kit: Roof", "act bao coax guard1", "cuts to Docks"),
        (
            "rename marrow Viper",
            "reveal viper offstage",
            "they read: Mother Marrow proves to be Viper.",
        ),
        ("", "whisper bao: psst", "only Bao"),
    ],
)
def test_the_hint_adds_what_they_would_learn(night, first, line, hint):
    night.play(first)
    found = foresee(night.table, line)
    assert found.seen and hint in found.hints


def test_the_hint_offers_reveal_for_what_is_off_stage(night):
    (hint,) = foresee(night.table, "adj okoro sticky").hints
    assert "reveal okoro first" in hint and "reveal okoro offstage" in hint


@pytest.mark.parametrize(
    ("first", "line", "seen"),
    [
        ("say A", "undo", True),
        (". A", "undo", False),
        ("say A\n. B", "edit note: C", False),
        ("say A", "edit note: C", True),
        ("say A\nedit note: B", "undo", True),
        ("say A", "annotate: C", False),
        ("whisper bao: A", "remove note", True),
        (". A", "amend 16: . B", False),
        (". A", "amend 16: say A", True),
        ("give marrow Bomb", "strike 16", False),
        ("", "tidy players", True),
        ("", "lead bao marrow preview", False),
    ],
)
def test_the_sign_covers_corrections_undo_and_mends(night, first, line, seen):
    night.play(first)
    assert foresee(night.table, line).seen == seen


def test_a_seats_roll_brings_nobody_back_who_was_removed(night, sit):
    night.play("remove character guard1")
    assert "Ask the GM" in sit(night, "bao").refusal("act shoot guard1", RuleError)


def test_a_seats_roll_at_a_mask_finds_the_stranger_behind_it(night, sit):
    night.play("merge marrow boss")
    assert sit(night, "bao").play("act coax marrow").startswith("Bao coaxes Mother Marrow")
    assert "Boss" not in repr(theirs(night))
    assert sheet(night, "Bao")["connections"][0]["name"] == "Mother Marrow"


def test_the_hint_says_when_a_mask_outlasts_a_rename(night):
    night.play("set boss as=Stranger\nreveal boss")
    assert foresee(night.table, "rename boss Viper") == Foresight(
        False, ("they still say Stranger",)
    )


def test_a_secret_treatment_tells_nothing_of_its_training(night):
    night.play("act bao prowl marrow 1\nadj bao secret sticky injury: poisoned\nscene: On")
    said = log(night)
    assert "Prowl stays at 1" in night.play("restore kit bao poisoned dice=6//1")
    assert log(night) == said


def test_a_pc_who_joins_a_fight_off_stage_sees_all_but_the_hidden(night):
    night.play("npc Sniper hidden\nscene with=boss,sniper,okoro: X\ncontend boss,sniper vs okoro")
    night.play("join bao with=okoro")
    assert sheet(night, "Boss") and not sheet(night, "Sniper")


@pytest.mark.parametrize(
    ("first", "line", "hints"),
    [
        (
            "debt bao boss 4",
            "reveal boss",
            ("reveals Boss: ruthless", "shows on Bao: owes Boss"),
        ),
        (
            "give marrow Detonator\nreveal marrow",
            "give bao detonator from=marrow",
            ("shows on Bao: Detonator",),
        ),
        (
            "edit object marrow ferry: rigged",
            "board ferry bao",
            ("shows on Mother Marrow: Ferry (rigged)",),
        ),
        (
            "give boss Van vehicle\nadj boss sticky on=van: bugged",
            "board van bao",
            ("shows on Bao: bugged, Van",),
        ),
        ("", "pc Cy fill", ()),
        ("scene with=marrow,okoro: X\nadj okoro: shaken", "end scene", ()),
        (
            "scene with=guard: X",
            "adj guard sticky: bought",
            ("off stage, until: reveal Guard offstage",),
        ),
    ],
)
def test_the_hint_says_what_comes_out_and_offers_only_what_would_run(night, first, line, hints):
    night.play(first)
    assert foresee(night.table, line).hints == hints


def test_a_players_aside_is_not_published(night):
    with pytest.raises(MalformedError, match="Everyone reads"):
        run_line(night.table, "bao> say to=kit psst")


def test_a_strangers_vehicle_is_seen_while_a_pc_is_in_it(night):
    night.play("give boss Van vehicle: fast\nboard van bao\nadj boss sticky on=van: burning")
    assert log(night)[0] == "Someone takes sticky: burning, on Van."
    run_line(night.table, "bao> act operate kit +fast")
    assert "Boss" not in repr(theirs(night))
    night.play("! adj kit: x\nboard van out")
    assert log(night)[0] == "Van stands empty."
    assert sheet(night, "Bao")["objects"] == []


def test_favors_that_were_changed_off_stage_can_be_revealed(night):
    night.play("set marrow favors=date\nreveal marrow offstage")
    with pytest.raises(RuleError, match="offers date, not shark"):
        run_line(night.table, "bao> favor marrow shark")


def test_an_undo_may_move_a_deal_of_cards_to_a_later_line(night):
    night.play("rule cards=on\ncontend bao vs guard1\ndeal\ndeal")
    run_line(night.table, "bao> pass")
    night.play("pass guard1")
    run_line(night.table, "bao> act fight guard1")
    night.play("undo")
    assert "Guard 1 passes." not in log(night)
