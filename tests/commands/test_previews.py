"""What a roll is said to be before it is made, and while it waits."""

import pytest

from technoir_tui import MalformedError
from technoir_tui.commands.language import parser, resolver
from technoir_tui.commands.language.assistance import assist
from technoir_tui.reports.table import rolls
from technoir_tui.ui.shared import dice
from tests.support import CREW


@pytest.mark.parametrize(
    ("first", "line", "said"),
    [
        ("", "act bao move ines vs move=4", "4 action vs Move 4: 85%"),
        # One die wins with a 5 or a 6; two lose with 15 of their 36 throws.
        ("", "act ines coax bao vs move", "1 action vs Move 4: 33%"),
        ("", "act ines coax bao vs move +calm", "1 action + 1 push vs Move 4: 58%, sticky 58%"),
        (
            "",
            "act repo1 coax ines,bao",
            "1 action vs Coax 2: 67%; 1 die for the crowd; has 0 dice",
        ),
        ("", "act bao treat ines unopposed", "No roll. 3 dice to spend."),
        ("act bao fight ines dice=411", "defend +2", "4 vs Fight 4: it would fail; 3 charged"),
        ("act bao fight ines 411/2", "apply", "1 die to spend: up to sticky"),
        (
            "adj ines sticky: cut\nset ines primed=hack",
            "restore bao ines cut",
            "Treat, 2 action + 1 hurt: heals 65%; trains Hack 67%",
        ),
    ],
)
def test_before_the_roll(game, first, line, said):
    game.play(CREW + first)
    desk, parsed = game.table.scratch(), parser.parse(line)
    values = resolver.resolve(desk, parsed.command, parsed.typed)
    assert parsed.command.preview(desk, values) == [said]


def test_while_it_waits(game):
    game.play(f"{CREW}adj bao: dazed\nact bao fight ines 544/52/5")
    heading, faces = (row.plain for row in dice.waiting_roll(game.table.campaign, 80))
    assert heading.startswith("─ Bao fights Ines ─")
    assert " ".join(faces.split()) == "action (5) 4 4 push (5) 2 hurt 5 4.1 vs Fight 2"
    assert rolls.ways_on(game.table.scratch()) == (
        "Ines can raise it by 3: dogged, quick, calm. 1 die to spend: up to sticky."
    )


@pytest.mark.parametrize(
    ("first", "line", "said"),
    [
        ("contend bao vs repo", "rename repo1 Dutch", []),
        (
            "node faction Choir",
            "adj bao: hunted (Choir)",
            ['The players will read Choir. With toward= they read "someone"'],
        ),
        ("node faction Choir\nreveal choir", "adj bao: hunted (Choir)", []),
        (
            "give bao Van vehicle\nboard van bao ines",
            "board van ines",
            ["Name all who stay. This puts out Bao"],
        ),
        ("give bao Van vehicle\nboard van bao ines", "board van ines bao", []),
        (
            "away bao",
            "act bao treat ines unopposed",
            ["No roll. 3 dice to spend.", "Bao is marked away"],
        ),
    ],
)
def test_the_hint_warns_of_what_the_line_does_not_say(game, first, line, said):
    game.play(CREW + first)
    assert assist(game.table.scratch(), line).facts == said


def test_a_hint_keeps_the_brackets_within_a_parameter(game):
    game.play(CREW)
    assert assist(game.table.scratch(), "act bao shoot repo1 vs ").next.startswith("vs VERB[=N]")


def test_the_end_of_a_word_is_enough_for_a_suggestion(game):
    game.play(CREW)
    game.refuses("buy bao bike", MalformedError, "Motorbike")


@pytest.mark.parametrize(
    ("what", "line"), [("ledger", "edit node ledger notes={}"), ("bao", "set bao: {}")]
)
def test_notes_that_would_replace_jots_say_so(ashen, what, line):
    def warns(notes):
        return "Replaces your notes" in str(assist(ashen.table.scratch(), line.format(notes)))

    ashen.play("pc Bao\nnode ledger")
    assert not warns("dry")
    ashen.play(f"jot {what}: wet")
    assert (warns("dry"), warns("wet-through")) == (True, False)
