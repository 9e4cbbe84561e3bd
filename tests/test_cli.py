"""The shell's commands, their output and their exit statuses."""

import json
import os
import subprocess
import sys

import pytest
from click.shell_completion import ShellComplete

from technoir_tui import Table, __version__, cli
from technoir_tui.storage import places
from tests.shell import start, technoir
from tests.support import CREW, DATA, Game

NIGHT = (DATA / "first-night.txt").read_text()


@pytest.fixture
def night():
    technoir("new", "night")
    technoir("run", "night", DATA / "first-night.txt")


def test_the_first_night_gives_what_its_comments_state():
    technoir("new", "night")
    game, lines = Game(Table.open("night")), iter(NIGHT.splitlines(keepends=True))

    def until(words):
        script = ""
        while words not in script:
            script += next(lines)
        return technoir("run", "night", stdin=script)

    def above_one(name):
        return {verb: n for verb, n in game.sheet(name)["verbs"].items() if n > 1}

    until("pc Bao")
    twos = dict.fromkeys(("fight", "hack", "move", "operate", "treat"), 2)
    assert above_one("Ines") == {"detect": 3, "prowl": 3} | twos
    assert above_one("Bao") == {"move": 4, "fight": 3, "shoot": 3, "coax": 2, "treat": 2}
    assert game.dice("Ines") == game.dice("Bao") == (3, 0)
    assert "6 vs Move 2" in until("act bao shoot")
    until("apply locked")
    assert (game.dice("Bao"), game.dice("GM")) == ((1, 0), (0, 2))
    assert "4.1 vs Fight 2" in until("act repo2")
    assert "still succeeds" in until("defend")
    until("apply sticky")
    assert (game.dice("GM"), game.dice("Ines")) == ((1, 0), (1, 3))
    assert "2 vs Move 2 fails" in until("act ines")
    assert game.sheet("Ines")["primed"] == ["shoot"]
    until("pass repo1")
    assert game.state["contention"]["round"] == 2
    assert "3.1 vs Coax 1" in until("act bao coax")
    assert game.adjectives("Repo 2") == [("rattled", "fleeting")]
    assert "Ines owes a lethal roll of 1 die" in until("end scene")
    assert (game.state["contention"], game.adjectives("Repo 2")) == (None, [])
    until("lethal ines")
    assert ("dying", "sticky") in game.adjectives("Ines")
    until("end scene")
    assert game.adjectives("Ines") == [("cracked ribs", "sticky")]
    assert (game.sheet("Ines")["verbs"]["shoot"], game.sheet("Ines")["primed"]) == (2, [])
    assert [game.dice(name) for name in ("Ines", "Bao", "GM")] == [(4, 0), (1, 0), (1, 0)]


def test_show_has_the_promised_keys_and_undo_gives_it_back(night):
    technoir("run", "night", stdin="connect ines marrow\ncontend bao vs ines\npass bao")
    printed = technoir("show", "night", "--json")
    state = json.loads(printed)
    people = {who["name"]: who for who in state["characters"]}
    ines, carbine = people["Ines"], people["Bao"]["objects"][0]
    assert state["gm"] == {"charged": 1, "discharged": 0}
    assert (ines["verbs"]["coax"], ines["primed"], ines["kreds"]) == (1, [], 10)
    assert ines["connections"] == [{"name": "Mother Marrow"}]
    assert ines["adjectives"][-1].items() >= {"text": "cracked ribs", "severity": "sticky"}.items()
    assert (carbine["name"], carbine["tags"][1]) == (
        "Carbine",
        {"name": "scoped", "state": "working"},
    )
    assert (
        state["contention"].items() >= {"round": 1, "acted": ["Bao"], "waiting": ["Ines"]}.items()
    )
    assert (
        state["map"]["nodes"][0].items() >= {"name": "Mother Marrow", "kind": "connection"}.items()
    )
    link = {"from": "Mother Marrow", "to": "Drowned Ledger", "mutual": False}
    assert (
        state["map"]["links"][0].items()
        >= (link | {"label": "fished it out of the harbor"}).items()
    )
    technoir("run", "night", stdin="remove character ines\nremove node marrow\nundo\nundo")
    assert technoir("show", "night", "--json") == printed


def test_run_stops_at_the_first_refused_line(game):
    said = technoir("run", game.table.path, stdin="say One.\n\n# Hm\ndance\nsay Two.", status=1)
    assert said.startswith("One.\nLine 4: Not understood:")
    assert "Two." not in technoir("log", game.table.path)


@pytest.mark.parametrize(
    ("script", "status", "said"),
    [
        (b"\xef\xbb\xbfsay Caf\xc3\xa9\r\nsay B\rsay C", 0, "Café\nB\nC\n"),
        (b"say A\nsay Caf\xe9\n", 1, "A\nLine 2: Not understood: This is not UTF-8"),
        ("say A\n".encode("utf-16"), 1, "Line 1: Not understood: This is not UTF-8"),
        (b"say " + b"x" * 50_000, 1, "Line 1: Not understood: A line holds 10,000"),
    ],
    ids=["windows", "latin-1", "utf-16", "too long"],
)
def test_run_reads_utf8_text(game, script, status, said):
    assert technoir("run", game.table.path, stdin=script, status=status).startswith(said)


def test_run_prints_each_line_once_it_is_saved_and_ends_quietly_on_a_closed_pipe(game):
    with start("run", game.table.path) as run:
        run.stdin.write("npc Guard\n")
        run.stdin.flush()
        assert "Guard" in run.stdout.readline()
        assert game.sheet("Guard")
        run.stdout.close()
        run.stdin.write("npc Gunner\n")
        run.stdin.close()
        assert run.stderr.read() == ""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_is_no_bug():
    with open("/dev/full", "w") as full, start("roll", 3, stdout=full) as roll:
        assert roll.stderr.read() == "File trouble: No space left on device.\n"
    assert roll.returncode == 1


def test_a_bug_names_its_line_and_its_report(game, monkeypatch):
    monkeypatch.setattr(Table, "commit", lambda *_: 1 / 0)
    said = technoir("run", game.table.path, stdin="\nsay Boom.", status=1)
    report = places.data_folder() / "bugs.log"
    assert said.startswith("Line 2: A bug")
    assert str(report) in said
    assert "Traceback" not in said
    assert "say Boom." in report.read_text()
    assert "ZeroDivisionError" in report.read_text()


def test_nothing_is_wrapped_or_cut(game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    long, name = " ".join(["word"] * 60), "N" * 100
    game.play(f"{CREW}say {long}\nset bao: {long}\nnode event {name}\nlink {name} > bao: {long}")
    for command in ("show", "log", "map", "export"):
        assert long in technoir(command, game.table.path)
    assert technoir("map", game.table.path).endswith(f"\n\n  1  {name} → Bao: {long}\n")


def test_an_earlier_story_is_for_the_gm_alone(night):
    first = technoir("map", "night")
    technoir("run", "night", stdin="story marrow ledger tidewall")
    assert technoir("map", "night", "--story", 1) == first != technoir("map", "night")
    assert "no map" in technoir("map", "night", "--story", 1, "--players", status=1)
    assert "no map" in technoir("map", "night", "--story", 3, status=1)


def test_export_writes_over_a_file_only_when_forced(night, tmp_path):
    file = tmp_path / "recap.md"
    assert technoir("export", "night", "-o", file) == ""
    assert "--force" in technoir("export", "night", "--sheets", "-o", file, status=1)
    assert file.read_text() == technoir("export", "night")
    technoir("export", "night", "--sheets", "-o", file, "--force")
    assert "| Coax | Detect |" in file.read_text()


@pytest.mark.parametrize("city", ["port-ashen", "Port Ashen", DATA / "transmission.toml"])
def test_new_takes_a_city_by_stem_name_or_file(city):
    assert "technoir play 'our game'" in technoir("new", "our game", "--city", city)
    assert json.loads(technoir("show", "our game", "--json"))["city"]


def test_a_campaign_goes_by_its_folder_or_its_file(game, monkeypatch):
    monkeypatch.chdir(game.table.path)
    for name in (".", "campaign.toml", "../game/", game.table.path / "campaign.toml"):
        assert technoir("show", name).startswith("game")
        assert technoir("check", name).endswith("can be used.\n")


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("new game", 1, "already a campaign"),
        ("new other --city atlantis", 1, "port-ashen"),
        ("new /dev/null/game", 1, "cannot be made"),
        ("show other", 1, "You have: game."),
        ("run game missing.txt", 2, "No such file"),
        ("log game --session 1", 1, "only at session 0"),
        ("export game --session 1", 1, "only at session 0"),
        ("export game -o /dev/null/x", 1, "cannot be written"),
        ("map game --format png", 2, "mermaid"),
        ("check missing.toml", 1, "cannot be used"),
        ("import missing.txt -o out.toml", 1, "does not exist"),
        ("roll 31 0 0", 2, "30"),
        ("roll 3 0 0 --dice 52", 1, "Not understood"),
        ("roll 3 0 0 --dice 527", 1, "Not understood"),
        ("odds 3 0 0", 2, "--vs"),
    ],
)
def test_a_mistake_gets_a_message(words, status, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    technoir("new", "game")
    assert said in technoir(*words.split(), status=status)
    assert [each.name for each in places.saved_campaigns()] == ["game"]


def test_check_lists_the_faults_of_a_campaign(ashen):
    path = ashen.table.path
    (path / "house.toml").write_text("[[gear]]\nnmae = 'Gaff'")
    next(path.glob("cities/*")).unlink()
    faults = technoir("check", path, status=1).splitlines()
    assert [each.partition(":")[0] for each in faults[:-1]] == ["fault", "fault"]
    assert "house.toml" in faults[0]
    assert "port-ashen" in faults[1]


def test_the_template_and_an_import_can_be_used(tmp_path):
    (tmp_path / "blank.toml").write_text(technoir("template"))
    words = ("import", DATA / "imports" / "outline.txt", "-o", tmp_path / "city.toml")
    assert "of 36 nodes" in technoir(*words)
    assert "--force" in technoir(*words, status=1)
    for name in ("blank.toml", "city.toml"):
        assert technoir("check", tmp_path / name).endswith("can be used.\n")


def test_roll_and_odds():
    given = json.loads(technoir("roll", 3, 2, 1, "--dice", "446/41/6", "--json"))
    assert given == {"result": 4.1, "action": [4, 4, 6], "push": [4, 1], "hurt": [6]}
    rolled = json.loads(technoir("roll", 3, 2, 1, "--json"))
    assert [len(rolled[group]) for group in ("action", "push", "hurt")] == [3, 2, 1]
    # Two dice beat 5 with a 6, or with two 5s: 12 throws of 36. One push die never pays for two.
    chances = json.loads(technoir("odds", 1, 1, 0, "--vs", 5, "--json"))
    assert chances == pytest.approx({"success": 1 / 3, "sticky": 1 / 3, "locked": 0})
    assert "33.3%" in technoir("odds", 1, 1, 0, "--vs", 5)


@pytest.mark.parametrize("words", ["roll 3 1 1", "--help"])
def test_the_quick_commands_import_nothing_heavy(words):
    command = [sys.executable, "-X", "importtime", "-m", "technoir_tui", *words.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "technoir_tui.dice" in imports
    assert not any(name in imports for name in ("textual", "pydantic", "rich"))


def test_version():
    assert __version__ in technoir("--version")


def test_campaign_names_complete():
    for name in ("harbor", "hive", "mars"):
        technoir("new", name)
    shell = ShellComplete(cli.technoir, {}, "technoir", "_TECHNOIR_COMPLETE")
    assert {each.value for each in shell.get_completions(["play"], "h")} == {"harbor", "hive"}
    assert [each.type for each in shell.get_completions(["show"], "./")] == ["dir"]
    assert [each.type for each in shell.get_completions(["check"], "./")] == ["file"]


@pytest.mark.parametrize(
    "words",
    ["import", "import notes.md -o", "export night -o", "new night --city", "run night"],
)
def test_file_arguments_complete_as_paths(words):
    shell = ShellComplete(cli.technoir, {}, "technoir", "_TECHNOIR_COMPLETE")
    found = shell.get_completions(words.split(), "./no")
    assert [(each.type, each.value) for each in found] == [("file", "./no")]


def test_campaigns_are_listed_as_the_shell_takes_them():
    technoir("new", "Glass Harvest")
    assert "You have: 'Glass Harvest'." in technoir("show", "glass", status=1)
