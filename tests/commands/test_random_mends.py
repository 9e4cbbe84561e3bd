"""Mending a random entry gives the campaign that playing it right would have given."""

import random
import re
import shutil

import pytest

from technoir_tui import Table, TechnoirError
from technoir_tui.errors import ForbiddenError
from technoir_tui.storage.log import standing
from tests.commands.random_lines import OPENING, random_line
from tests.support import Game

LATER = 12


def play_one(table, rng):
    """Some line that makes an entry of its own, and draws on no luck but dice. Its entry."""
    while True:
        line = random_line(table, rng)
        if re.search("cards|fill|roll [a-z]|session|undo|redo|tidy", line):
            continue
        try:
            entry = table.run(line).entry
        except TechnoirError:
            continue
        if entry and not entry.amends and rng.random() < 0.9:
            return entry
        if entry:
            table.undo()


def all_that_shows(table):
    sides = [table.view(), table.view(players=True)]
    told = [[(e.text, e.ruling) for e in side.passages() if not e.undone] for side in sides]
    return table.show(), table.show(players=True), told


def mend_at_random(folder, seed):
    """Gives how many later entries were played again, word for word."""
    rng = random.Random(seed)
    table = Table.create(folder / "wrong" / "game", "port-ashen", rng=random.Random(seed))
    Game(table).play(f"rule mechnoir={seed % 2 == 0}\n{OPENING}")
    for _ in range(rng.randrange(8)):
        play_one(table, rng)
    right = Table.open(shutil.copytree(table.path, folder / "right" / "game"), rng=rng)
    instead = play_one(right, rng).line if seed % 3 else ""
    slip = play_one(table, rng)
    later = {each.seq: each.line for each in (play_one(table, rng) for _ in range(LATER))}
    before = all_that_shows(table), table.state.document

    line = f"amend {slip.seq}: {instead}" if instead else f"strike {slip.seq}"
    preview = table.mender.preview(table.rehearse(line).mend)
    if preview.obstacles:
        with pytest.raises(TechnoirError, match=f"Entry {preview.obstacles[0].seq}, "):
            table.run(line)
        assert (all_that_shows(table), table.state.document) == before
    try:
        table.run(preview.way_on)
    except ForbiddenError as refusal:
        assert "would become public" in str(refusal)
        table.run(f"! {preview.way_on}")

    obstacles = {each.seq: each for each in preview.obstacles}
    mended = {each.seq: each.entry.line for each in standing.standing(table.log)}
    for seq, typed in later.items():
        if seq not in obstacles:
            right.run(mended[seq])
        elif "stood for" not in obstacles[seq].reason:
            with pytest.raises(TechnoirError):
                right.run(typed)
    assert all_that_shows(table) == all_that_shows(right)
    assert Table.open(table.path).show() == table.show()
    table.undo()
    assert (all_that_shows(table), table.state.document) == before
    return sum(mended[seq] == typed for seq, typed in later.items() if seq not in obstacles)


def test_a_mend_is_as_good_as_playing_it_right_and_one_undo_takes_it_back(tmp_path):
    seeds = range(6)
    replayed = sum(mend_at_random(tmp_path / str(seed), seed) for seed in seeds)
    assert replayed > 0.75 * LATER * len(seeds)
