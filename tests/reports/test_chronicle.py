"""The log as a story: corrections, annotations, sessions and summaries."""

import pytest

from technoir_tui import MalformedError
from technoir_tui.reports import chronicle
from technoir_tui.reports.recap.previously import previously
from technoir_tui.storage.log.phrases import Phrase
from technoir_tui.storage.log.queries import Query
from tests.support import CREW


def story(game, *, players=False):
    passages = game.table.view(players=players).passages()
    return ["~" * each.undone + each.text for each in passages if each.seq != 1][::-1]


def test_a_correction_stands_where_the_note_stood_and_the_file_only_grows(game):
    game.play("say One.\n. Two.")
    written = game.table.log.last_file().read_bytes()
    game.play("edit note 2: Uno.\nedit note 2: Eins.")
    assert story(game) == ["Eins.", "Two."]
    assert story(game, players=True) == ["Eins."]
    assert game.table.log.last_file().read_bytes().startswith(written)
    game.play("undo")
    assert story(game) == ["Uno.", "Two."]


def test_an_amendment_finds_its_number_past_a_later_amended_entry(game):
    game.play(". One.\n. Two.\nedit note 3: Dos.\nedit note 2: Uno.\nannotate 2: Hm.")
    assert story(game) == ["Uno.", "Hm.", "Dos."]


def test_a_removed_note_is_gone_for_all_until_that_is_undone(game):
    game.play("say One.\nsay Two.\nremove note 2")
    assert story(game) == story(game, players=True) == ["Two."]
    game.refuses("edit note 2: Uno.", MalformedError)
    game.play("undo")
    assert story(game, players=True) == ["One.", "Two."]


def test_a_roll_is_annotated_for_the_gm_and_never_corrected(game):
    game.play(CREW + "act bao shoot repo1 dice=641\nsay Bang.\nannotate 5: A warning shot.")
    assert story(game)[-2:] == ["A warning shot.", "Bang."]
    assert "A warning shot." not in story(game, players=True)
    game.refuses("edit note 5: A miss.", MalformedError, "no note")


def test_undone_entries_are_marked_for_the_gm_alone(game):
    game.play("say A\nsay B\nsay C\nundo\nundo\nredo\nsay D")
    assert story(game) == ["A", "B", "~C", "D"]
    assert story(game, players=True) == ["A", "B", "D"]


def test_a_summary_counts_what_stands_and_no_cut_is_a_scene(game):
    game.play(CREW + "session\nscene: Old\nsession\nscene: Pier\nscene with=ines: Roof\ncut bao")
    game.play(
        "say Rain.\n. Oops.\nundo\nact bao coax repo1 vs fight dice=11\nadj ines sticky: lame"
    )
    summary = game.play("end session")
    assert "Session 2 had 2 scenes, 1 roll and 1 note." in summary
    rows = dict(previously(game.table.view().world, game.table.log))
    assert rows["Scenes"] == "Old; Pier; Roof (Ines)"
    assert (rows["Hurt"], rows["Primed"]) == ("Ines: lame", "Bao: Coax")


def test_a_search_that_passes_entries_over_still_knows_what_is_undone_or_corrected(game):
    game.play(". rain one\n. dry\n. rain two\n. dry\nundo\nundo\n. dry\n. Rain three\n. dry")
    game.play(f"edit note {game.table.seq}: rain four\n. dry")

    def hits(*query):
        entries = chronicle.backward(game.table.log, *query)
        return [each for entry in entries for each in entry if "rain" in each.text.casefold()]

    assert hits(Query(text="rain")) == hits()
    assert [each.undone for each in hits()] == [False, False, True, False]


def found(game, **parts):
    return [each.text for each in chronicle.newest_first(game.table.log, Query(**parts))][::-1]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("sakal", "Šakal"),
        ("ŠAKAL", "Sakal"),
        ("lodz", "Łódź"),
        ("strasse", "Straße"),
        ("oneil", "O’Neil"),
        ("ivan", "Иван"),
        ("οδος", "Οδός"),
        ("张伟", "张伟"),
        ('a "b" \\', 'A "b" \\'),
    ],
)
def test_a_search_minds_no_case_or_accent(game, typed, written):
    note = f"Straße’s end: {written}!" if typed != "strasse" else f"Œil: {written}!"
    game.play(f". {note}\n. 章薇 waits.")
    assert found(game, text=typed) == [note]
    assert [note[start:end] for start, end in Phrase(typed).spans(note)] == [written]


def test_a_mention_is_by_id_or_by_the_whole_name(game):
    game.play("npc Al\n. Also rain.\n. Ál's coat.\nrename al Bo\nadj bo: wet\n. Al again.\nundo")
    key = next(iter(game.table.campaign.characters))
    mentions = chronicle.newest_first(game.table.log, Query(about=key, name="Al"), undone=False)
    assert [each.seq for each in mentions] == [6, 5, 4, 2]


def test_a_search_of_the_players_side_reads_only_their_words(game):
    game.play("say The butler bows.\n. The butler did it.\nsay The butler left.\nundo")
    assert found(game, text="butler", public=True) == ["The butler bows."]
