"""The list of campaigns, the demo, the tutorial and the players' screen."""

from technoir_tui import Table
from technoir_tui.seats.door import Seats
from technoir_tui.ui.gm.starting import samples
from technoir_tui.ui.gm.starting.lobby import Lobby
from technoir_tui.ui.players.watch import Watch
from tests.support import ROOT, Game
from tests.ui.screen import Screen


def test_a_new_campaign_is_started_and_found_again(tmp_path):
    screen = Screen(lambda host: Lobby(host, tmp_path)).press("<enter><enter>")
    assert "Give the campaign a name." in screen.text
    screen.press("Salt<down><right><enter>").type(". begun")
    assert Table.open("Salt").show()["city"] == "Santa Espera"
    assert ". begun" in Screen(lambda host: Lobby(host, tmp_path)).press("<enter>").text


def test_the_demo_never_changes_the_shipped_copy(tmp_path):
    def shipped():
        return {
            path: path.read_bytes() for path in (ROOT / "campaigns").rglob("*") if path.is_file()
        }

    before = shipped()
    screen = Screen(lambda host: samples.demo(host, tmp_path)).type("end scene")
    assert ("owed: 1 lethal roll" in screen.text, shipped()) == (True, before)


def test_the_sample_is_what_its_script_gives(sample, tmp_path):
    again = Game(Table.create(tmp_path / "The Drowned Ledger", "port-ashen"))
    again.play((ROOT / "campaigns" / f"{samples.SAMPLE}.txt").read_text())
    assert again.state == sample.state


def test_the_tutorial_is_played_by_typing_what_it_prints(tmp_path):
    screen = Screen(lambda host: samples.tutorial(host, tmp_path))
    typed = 0
    while line := next((each[7:] for each in screen.lines if each.startswith(" Type: ")), None):
        assert not screen.type(line).page.error, (line, screen.page.error)
        typed += 1
        assert f" {typed + 1} of " in screen.text
    game = Game(screen.page.table)
    assert "That is the game." in screen.text
    assert (game.adjectives("Noor"), game.sheet("Noor")["verbs"]["coax"]) == ([], 2)
    assert len(game.links) == 4


def test_the_players_see_the_fight_their_sheets_the_known_map_and_the_public_log(sample):
    screen = Screen(lambda host: Watch(host, Seats.open(sample.table.path)))
    assert "Round 1 · crew to act" in screen.text
    assert "Last roll" in screen.text
    assert "cracked ribs sticky, injury" in screen.press("2").words
    text = screen.press("3").text
    assert ("Pump House Six" in text, "Tidewall" in text, "was hidden in" in text) == (
        True,
        False,
        False,
    )
    sample.play("say The lights fail.")
    assert "The lights fail." in screen.press("4").follow().text


def test_a_hidden_foe_leaves_the_players_screen_as_it_was(sample):
    screen = Screen(lambda host: Watch(host, Seats.open(sample.table.path)))
    before = screen.text
    sample.play("join strake\npass strake\nact agent1 prowl agent2 unopposed: jumpy\n. He waits.")
    assert screen.follow().text == before


def test_a_broken_file_tells_the_players_nothing(sample):
    screen = Screen(lambda host: Watch(host, Seats.open(sample.table.path)))
    before, file = screen.text, sample.table.path / "campaign.toml"
    file.write_text(file.read_text().replace('name = "Strake"', 'nmae = "Strake"'))
    assert screen.follow().text == before
