"""The map as it was, rebuilt from the log."""

import pytest

from technoir_tui.errors import StorageError
from technoir_tui.reports.map_history import Timeline
from tests.shell import technoir

SESSIONS = [
    "node event Flood\nnode object Ledger\nlink flood > ledger: soaked",
    "session\nnode faction Mutual\nlink mutual > ledger: wants\nreveal link 2 ends\nend session",
    "node threat Prepared\nsession\nlabel 2: burned\nremove node flood\nmove ledger down",
    "session\nrename ledger Book\nreveal prepared",
]


def names(chart):
    return [node.name for node in chart.nodes.values()]


def test_each_session_is_printed_as_it_was_printed_then(game):
    path, forms, then = game.table.path, [(), ("--players",), ("--format", "story")], []
    for script in SESSIONS:
        game.play(script)
        then.append([technoir("map", path, *form) for form in forms])
    for session, printed in enumerate(then):
        assert [technoir("map", path, "--session", session, *form) for form in forms] == printed
    assert "Prepared" not in then[1][0] and "Flood" not in then[1][1]
    assert "no session 4" in technoir("map", path, "--session", 4, status=1)
    assert "Give one" in technoir("map", path, "--session", 1, "--story", 1, status=1)


def steps_back(table, by_session=False):
    timeline, seen = Timeline(table.log, table.state.document), [None]
    while (moment := timeline.earlier(seen[-1], by_session=by_session)) is not seen[-1]:
        seen.append(moment)
    return timeline, seen[1:]


def test_undone_and_struck_entries_are_no_part_of_the_past(game):
    game.play("session\nnode event Kept\nnode event Undone\nundo\nnode event Struck")
    struck = game.table.seq
    game.play(
        f". a note\nnode event Misspelt\nstrike {struck}\namend {struck + 2}: node event Last"
    )
    _, moments = steps_back(game.table)
    assert [names(each.chart) for each in moments] == [["Kept", "Last"], ["Kept"]]
    assert [each.entry.line for each in moments] == ["node event Last", "node event Kept"]


def test_steps_go_both_ways_and_know_what_is_new(game):
    game.play("\n".join(SESSIONS))
    timeline, ends = steps_back(game.table, by_session=True)
    assert [each.session for each in ends] == [2, 1, 0]
    assert timeline.later(ends[1], by_session=True) is ends[0]
    assert timeline.later(ends[0], by_session=True) is None
    change = timeline.later(ends[2], by_session=False)
    assert change.entry.line == "node faction Mutual"
    assert names(timeline.session_before(change)) == ["Flood", "Ledger"]


def test_a_hand_edit_that_is_not_logged_yet_is_not_in_the_past(game):
    game.play("\n".join(SESSIONS[:2]))
    file = game.table.path / "campaign.toml"
    file.write_text(file.read_text().replace("soaked", "drenched"))
    assert "drenched" in technoir("map", game.table.path)
    assert "soaked" in technoir("map", game.table.path, "--session", 0)


def test_a_gap_in_the_log_is_told_and_not_guessed_across(game):
    game.play("\n".join(SESSIONS))
    (game.table.path / "log" / "session-002.toml").unlink()
    with pytest.raises(StorageError, match="missing from the log"):
        game.table.view().map_after(1)


def test_a_gentle_tidy_that_would_not_help_changes_nothing(game):
    game.play(SESSIONS[0])
    seq = game.table.seq
    assert "No small move" in game.play("tidy gently")
    assert game.table.seq == seq
