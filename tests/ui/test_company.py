"""The GM's screen while players play from their seats."""

import pytest

from technoir_tui import Table
from technoir_tui.storage.seats.beacons import Beacon, Presence
from technoir_tui.ui.toolkit import qr
from tests.shell import technoir
from tests.support import CREW, Game
from tests.ui.screen import Screen

HIT = "act shoot repo1 +watchful dice=521/6 sticky: bleeding"
BLEEDING = [("bleeding", "sticky")]


@pytest.fixture
def gm(game):
    game.play(CREW + "rule realdice=on\nsession\nscene: Pier 9\ncontend ines bao vs repo")
    return Screen.of(game)


def from_seat(game, name, line):
    Table.open(game.table.path, seat=name).run(line)


@pytest.fixture
def connect(game):
    with Beacon(game.table.path) as beacon:

        def announce(*names, base=""):
            beacon.announce(Presence(base, frozenset(map(game.table.seat_of, names))))

        yield announce


def test_a_players_roll_is_ready_for_enter(gm, game):
    from_seat(game, "bao", HIT)
    assert gm.follow().prompt == "apply sticky: bleeding"
    assert f"Suggests sticky: bleeding · ^t accepts · strike {game.table.seq} takes" in gm.text
    gm.press("<enter>")
    assert game.adjectives("Repo 1") == BLEEDING


def test_one_key_accepts_it_and_leaves_a_half_typed_line(gm, game):
    gm.press(". The boat is la")
    from_seat(game, "bao", HIT)
    assert gm.follow().prompt == ". The boat is la"
    assert gm.press("<ctrl+t>te").prompt == ". The boat is late"
    assert game.adjectives("Repo 1") == BLEEDING


def test_the_key_works_in_a_tab_too(gm, game):
    gm.press("<escape>")
    from_seat(game, "bao", HIT)
    gm.follow().press("<ctrl+t>")
    assert game.adjectives("Repo 1") == BLEEDING


def test_a_line_that_would_drop_a_roll_that_has_just_come_in_asks_first(gm, game):
    gm.press("act repo2 coax ines dice=1")
    from_seat(game, "bao", HIT)
    assert "Bao's success still waits" in gm.press("<enter>").text
    gm.press("<down><enter>")
    assert game.adjectives("Repo 1") == BLEEDING
    assert game.state["contention"]["acted"] == ["Bao", "Repo 2"]


def test_words_for_a_secret_action_do_not_land_on_a_players(gm, game):
    game.play("npc Boss hidden\nnpc Clerk hidden\nact boss coax clerk dice=6")
    gm.follow().press("apply: blackmailed")
    from_seat(game, "bao", HIT)
    assert "Bao's roll has come in" in gm.follow().press("<enter>").text
    gm.press("<enter><enter><up><up><enter>")
    assert game.adjectives("Repo 1") == BLEEDING
    assert game.adjectives("Clerk") == [("blackmailed", "fleeting")]


def test_the_outcome_is_held_back_while_a_connected_player_decides(gm, game, connect):
    connect("ines")
    gm.follow().type("act repo1 fight ines dice=421: winded")
    assert gm.prompt == "" and "Waiting for Ines to defend or accept" in gm.text
    from_seat(game, "ines", "accept")
    assert gm.follow().prompt == "apply: winded" and "Accepted by Ines" in gm.text


def test_the_outcome_is_offered_once_that_player_drops_out(gm, connect):
    gm.type("act repo1 fight ines dice=421: winded")
    connect("ines")
    assert gm.follow().prompt == ""
    connect()
    assert gm.follow().prompt == "apply: winded"


def test_the_top_line_says_who_is_connected(gm, connect):
    before = gm.page.signature()
    assert "on:" not in gm.lines[0]
    connect("ines", "bao", base="http://192.0.2.1:7077")
    assert gm.page.signature() != before
    assert "on: Ines, Bao" in gm.follow().lines[0] and "`invite`" in gm.hint
    connect()
    assert "on:" not in gm.follow().lines[0]


def test_a_form_outlasts_a_change_to_something_else(gm, game):
    gm.press("<ctrl+p>adj<enter>").to_field("Who").press("repo2").to_field("Adjective").press("wet")
    from_seat(game, "bao", HIT)
    gm.press("<enter>")
    assert game.adjectives("Repo 2") == [("wet", "fleeting")]


def test_a_form_is_refused_once_when_its_subject_has_changed(gm, game):
    gm.press("<ctrl+p>adj<enter>").to_field("Who").press("repo2").to_field("Adjective").press("wet")
    Game(Table.open(game.table.path)).play("adj repo2: dry")
    assert "changed elsewhere" in gm.press("<enter>").words
    gm.press("<enter>")
    assert len(game.adjectives("Repo 2")) == 2


def test_the_outcomes_form_outlasts_a_defence_but_not_another_action(gm, game):
    game.play("act repo1 fight ines dice=621")
    gm.follow().press("<escape>awinded")
    from_seat(game, "ines", "defend +quick")
    gm.follow().press("<enter>")
    assert game.adjectives("Ines") == [("winded", "fleeting")]
    game.play("act repo2 fight ines dice=621")
    gm.follow().press("adazed")
    Game(Table.open(game.table.path)).play("act repo1 fight bao dice=621")
    assert "changed elsewhere" in gm.follow().press("<enter>").words


def test_a_seats_line_is_not_recalled_in_the_gms_prompt(game):
    game.play(CREW + "say Mine.")
    from_seat(game, "bao", "say Theirs.")
    game.table.refresh()
    gm = Screen.of(game)
    assert gm.press("<up>").prompt == "say Mine."
    assert gm.press("<ctrl+c>").type("! undo").prompt == ""


def modules_of(lines):
    """The dark modules that rows of half blocks show."""
    rows = [[char in marks for char in line] for line in lines for marks in ("▀█", "▄█")]
    return {(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}


@pytest.mark.parametrize("base", ["http://192.168.100.200:7077", f"https://{'x' * 60}.example.org"])
def test_invite_shows_a_link_and_its_code_at_80x24(gm, game, connect, base):
    import segno

    connect("bao", base=base)
    link = technoir("run", game.table.path, stdin="invite bao").split()[-1]
    seq = game.table.seq
    gm.type("invite bao")
    assert link.startswith(base) and link in "".join(gm.lines) and "▸Bao  connected" in gm.text
    assert len(gm.lines) == 24 and max(map(len, gm.lines)) <= 80
    matrix = segno.make(link, error="L", micro=False).matrix
    wanted = {(x, y) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark}
    shown = modules_of(gm.lines)
    margin = min(x for x, _ in shown)
    assert margin >= 2 and {(x - margin, y - margin) for x, y in shown} == wanted
    assert link not in "".join(gm.press("<down>").lines)
    assert "Round 1" in gm.press("<escape>").text and game.table.log.head().seq == seq


def test_invite_offers_the_machines_other_addresses(gm, game):
    bridge, home = "http://172.17.0.1:7077", "http://172.20.0.7:7077"
    with Beacon(game.table.path) as beacon:
        beacon.announce(Presence(bridge, others=(home,)))
        assert "another address" in gm.type("invite").text and bridge in gm.lines[-1]
        assert home in gm.press("<right>").lines[-1]
        assert home in technoir("seats", game.table.path)


def test_invite_says_how_to_start_a_server(gm):
    assert "No server runs" in gm.type("invite").words


def test_a_code_that_cannot_fit_is_left_out():
    link = "http://192.168.1.2:7077/" + "k" * 24
    assert qr.code(link, 56, 23, ascii=True) == []
    assert all(row.plain.isspace() for row in qr.code(link, 100, 50, ascii=True))
    assert len(qr.code(link, 100, 50, ascii=True)) == 29 + 2 * 4


def test_a_full_table_is_counted_and_one_that_lacks_someone_is_named(gm, game, connect):
    game.play("pc Kit")
    connect("ines", "bao", "kit")
    assert "on: all 3 " in gm.follow().lines[0]
    connect("ines", "kit")
    assert "on: Ines, Kit " in gm.follow().lines[0]


def test_the_gm_is_told_when_the_server_stops(gm, connect):
    connect("Bao", base="http://127.0.0.1:7077")
    assert "Serving at" in gm.follow().text
    connect()
    assert "The server has stopped" in gm.follow().text


@pytest.fixture
def asked(ashen):
    ashen.play("pc Kit\npc Noor\nconnect kit marrow\nconnect noor okoro\nsession\nnpc Thug")
    return Screen.of(ashen)


def test_a_request_is_ready_for_enter_and_the_next_once_it_is_told(asked, ashen):
    from_seat(ashen, "kit", "ask marrow: Who paid you?")
    from_seat(ashen, "noor", "ask okoro")
    assert asked.follow().prompt == 'lead Kit "Mother Marrow"'
    assert "1 more: Kit wants a lead from Mother Marrow: “Who paid you?”" in asked.words
    assert (asked.press("<enter>").prompt, len(ashen.nodes)) == ("", 1)
    assert asked.type("told: A man in a wet coat.").prompt == 'lead Noor "Doctor Okoro"'


def test_in_a_fight_or_mid_line_a_request_waits_for_its_key(asked, ashen):
    ashen.play("contend kit vs thug")
    from_seat(ashen, "noor", "ask okoro")
    assert asked.follow().prompt == ""
    assert asked.press(". Half a<ctrl+t>").prompt == 'lead Noor "Doctor Okoro"'
    assert asked.press("<ctrl+c><up><up>").prompt == ". Half a"
