"""Seeded random play with seats, undos and mends, and what must hold after each of those."""

import random
from contextlib import suppress

from technoir_tui import AmbiguousError, MalformedError, RuleError, Table
from technoir_tui.errors import ForbiddenError
from technoir_tui.storage.campaign import past
from technoir_tui.storage.log import standing
from tests.commands.random_lines import OPENING, random_line
from tests.support import Game

NIGHTS, STEPS = 5, 60
SECRETS = (
    *("npc Wisp hidden", "scene with=repo2: Back room", "adj repo2 sticky: bribed", "hide repo1"),
    *("act shade coax repo2 dice=6", "give repo2 Detonator", "adj repo1,shade: wet", "end scene"),
)
SEATS_LINES = ("act shoot repo1", "accept", "defend +tough", "pass", "buy specs", "undo")


def entries(table):
    return {each.seq: each.entry for each in standing.standing(table.log)}


def writings(table):
    told = (each for each in table.view().passages() if each.author and not each.undone)
    return {each.seq: each.text for each in told if each.kind in ("say", "note")}


def public(entry):
    return [each.public for each in entry.events if each.public]


def ordinary_line(table, rng):
    while True:
        line = rng.choice(SECRETS) if rng.random() < 0.5 else random_line(table, rng)
        if not any(word in line for word in ("do", "amend", "strike", "note", "tidy", "remark")):
            return line


def going_back(table, rng):
    """A line, and the entries that it asks to have changed."""
    story = entries(table)
    seq = rng.choice(list(story)[:8])
    lines = [f"strike {seq}", f"amend {seq}: {story[seq].line.replace(' hidden', '')}"]
    lines.append(f"amend {seq}: {ordinary_line(table, rng)}")
    if rng.random() < 0.5:
        return rng.choice(lines), {seq}
    return rng.choice(["undo", "undo", "undo 2", "redo", "redo", "redo 2"]), set()


class Night:
    def __init__(self, folder, seed):
        self.rng = random.Random(seed)
        self.table = Table.create(folder, "port-ashen", rng=random.Random(seed))
        Game(self.table).play(f"{OPENING}\nend contention")
        self.seats = [pc.id for pc in self.table.campaign.pcs]
        self.asked = set()  # the GM has struck or amended these, and a redo may do so again
        self.passed_under = self.refused = 0

    def open(self):
        """With one case of each kind, whatever the dice do later."""
        made = self.table.run("npc Shade hidden").entry.seq
        self.table.run("act shade coax bao dice=1")
        with suppress(ForbiddenError):
            self.go_back(f"amend {made}: npc Shade", {made})
        self.table.run_for(self.seats[0], ". Who is there?")
        self.go_back("undo", set())

    def step(self, number):
        table, rng, draw = self.table, self.rng, self.rng.random()
        with suppress(MalformedError, AmbiguousError, RuleError):
            if draw < 0.35:
                table.run(ordinary_line(table, rng))
            elif draw < 0.65:
                line = rng.choice([f"say Said {number}.", f". Kept {number}.", *SEATS_LINES[:2]])
                line = line if rng.random() < 0.7 else rng.choice(SEATS_LINES)
                table.run_for(rng.choice(self.seats), line)
            else:
                self.go_back(*going_back(table, rng))

    def go_back(self, line, named):
        table = self.table
        written, before = writings(table), entries(table)
        try:
            entry = table.run(line).entry
        except ForbiddenError as error:
            self.refused += "would become public" in str(error)
            raise
        self.asked |= named
        after, kept = entries(table), writings(table)
        for seq, words in written.items():
            assert seq in self.asked or seq in kept, (line, words)
        self.passed_under += bool(entry.revised and not named)
        for seq in (each for each in before if named and each > min(named)):
            assert len(public(after[seq])) <= len(public(before[seq])), (line, after[seq].line)
            if "shade" not in line.lower() and "Shade" not in " ".join(public(before[seq])):
                assert "Shade" not in " ".join(public(after[seq])), (line, after[seq].line)
        # The story's patches still lead back to the start, as every later mend needs.
        assert past.before(table.log, table.state, 2).state.campaign.characters == {}


def test_no_writing_is_lost_unasked_and_no_later_entry_becomes_public(tmp_path):
    nights = [Night(tmp_path / str(seed), seed) for seed in range(NIGHTS)]
    for night in nights:
        night.open()
        for number in range(STEPS):
            night.step(number)
    assert sum(night.passed_under for night in nights) > NIGHTS
    assert all(night.refused for night in nights)
