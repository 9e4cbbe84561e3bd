"""Rules state facts, one place decides what the players know of them, and nothing reads words."""

import random
import re

import pytest

from technoir_tui import Table, TechnoirError
from technoir_tui.reports.recap import recap
from technoir_tui.rules.facts.people import Shared
from technoir_tui.rules.facts.story import Written
from technoir_tui.rules.knowledge import disclosure
from technoir_tui.rules.model.fact import Fact, filed
from technoir_tui.wording import events
from technoir_tui.wording.catalogue import SENTENCES
from tests.commands.random_lines import OPENING, random_line
from tests.support import DATA, ROOT, script_lines

NIGHT = """
pc Bao soldier soldier escort: tough, watchful, charming
connect bao marrow
npc Thug x3 fight=3
session
scene: The pier
lead bao marrow pick=ledger
told: It was never on the ferry.
contend bao vs thug
act thug1 fight bao dice=666 fleeting: winded
apply
act bao shoot thug1 +tough dice=666/6 sticky: bleeding
scene: The pumps
say Water drips.
"""


def garble(monkeypatch):
    """The user's own words are no sentence of ours."""
    for family in SENTENCES.keys() - {Written}:
        monkeypatch.setitem(SENTENCES, family, lambda _: "Zq.")


def outcomes(folder, lines):
    table = Table.create(folder, "port-ashen", rng=random.Random(4))
    for line in lines(table):
        try:
            table.run(line)
        except TechnoirError as error:
            yield line, type(error)
    yield table.state.hash, table.show(players=True)


def three_sessions(_):
    return script_lines((DATA / "three-sessions.txt").read_text(encoding="utf-8"))


def at_random(table):
    rng = random.Random(5)
    yield from script_lines(OPENING)
    lines = (random_line(table, rng) for _ in range(200))
    yield from (line for line in lines if not re.search("tidy|export", line))


@pytest.mark.parametrize("lines", [three_sessions, at_random])
def test_every_command_works_alike_with_every_sentence_garbled(tmp_path, monkeypatch, lines):
    plain = list(outcomes(tmp_path / "plain" / "game", lines))
    garble(monkeypatch)
    assert list(outcomes(tmp_path / "garbled" / "game", lines)) == plain


@pytest.mark.parametrize("players", [False, True])
def test_the_recap_finds_its_scenes_leads_and_causes_in_a_garbled_log(ashen, monkeypatch, players):
    garble(monkeypatch)
    logged = (event for line in script_lines(NIGHT) for event in ashen.table.run(line).events)
    assert {each.text for each in logged} == {"Zq.", "Water drips."}
    view = ashen.table.view(players=players)
    (chapter,) = recap.build(view, 1, mechanics=False).chapters
    assert [each.title for each in chapter.episodes] == ["The pier", "The pumps"]
    told = " ".join(each.text for each in chapter.episodes[0].moments)
    for words in ("It was never on the ferry.", "Thug (×3)", "Bao shoots Thug 1: bleeding"):
        assert words in told


def test_the_gms_own_words_are_never_renumbered(game):
    game.play("npc Guard x3\nhide guard1\nreveal guard2,guard3\nscene: Guard 3 takes a bribe")
    view = game.table.view(players=True)
    assert (
        next(view.passages()).text == view.campaign.current_scene.title == "Guard 3 takes a bribe"
    )


def test_a_card_is_not_taken_for_a_members_number(game):
    game.play("rule cards=on\npc Kit\nnpc Guard x2\nhide guard1\ncontend kit vs guard")
    game.play("card guard2 2h")
    assert "Guard draws 2♥." in [each.text for each in game.table.view(players=True).passages()]


def test_every_family_of_facts_has_its_sentence():
    families = {each for each in Fact.__subclasses__() if each.__module__ != __name__}
    families = families - {Shared} | set(Shared.__subclasses__())
    assert families == SENTENCES.keys()
    assert events.sentence(Written("note", "Mine.")) == "Mine."


def test_a_new_family_starts_secret(crew):
    class Omen(Fact):
        def filing(self):
            return filed("other")

    desk = crew.table.scratch()
    assert disclosure.for_players(Omen(), disclosure.settle(desk, desk.before)) is None


def test_few_files_of_rules_touch_secrecy():
    """By a flag of the model's, or by asking `knowledge`."""
    flags = "known|shown|secret\\w*|likeness|offstage|revealed|veiled|public_number"
    touches = re.compile(rf"\.({flags})\b|\b({flags})=|rules\.knowledge")
    files = (ROOT / "src" / "technoir_tui" / "rules").rglob("*.py")
    found = [each.name for each in files if touches.search(each.read_text(encoding="utf-8"))]
    assert len(found) <= 10, found
