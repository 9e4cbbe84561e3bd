"""What the tests share: a campaign that is played by lines and read as its JSON."""

import re
from pathlib import Path

import pytest

from technoir_tui import Table

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parent.parent

CREW = """
pc Ines investigator courier doctor: dogged, quick, calm
pc Bao soldier soldier escort: tough, watchful, charming
npc Repo x2 fight=3 shoot=3 move=2: brawny
"""


def script_lines(script):
    lines = (line.strip() for line in script.splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def run_line(table, line):
    """One that starts with `NAME> ` is that PC's, from their seat."""
    if seat := re.fullmatch(r"(\w+)> (.*)", line):
        return Table.open(table.path, rng=table.rng, seat=seat[1]).run(seat[2])
    return table.run(line)


def cut_to(found, expected):
    """What was found, without the keys that have been added since."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: cut_to(found[key], expected[key]) for key in found if key in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(cut_to, found, expected))
    return found


class Game:
    def __init__(self, table):
        self.table = table

    def play(self, script):
        """Run each line, and give all that they printed."""
        return "\n".join(
            said for line in script_lines(script) for said in self.table.run(line).lines
        )

    def refuses(self, line, error, match=None):
        """The line is refused, and changes nothing."""
        before, seq = self.state, self.table.seq
        with pytest.raises(error, match=match):
            self.table.run(line)
        assert (self.state, self.table.seq) == (before, seq)

    @property
    def state(self):
        return self.table.show()

    def sheet(self, name):
        return next(who for who in self.state["characters"] if who["name"] == name)

    def adjectives(self, name, polarity="negative"):
        held = self.sheet(name)["adjectives"]
        return [(each["text"], each["severity"]) for each in held if each["polarity"] == polarity]

    def dice(self, name):
        """Charged and discharged."""
        held = self.state["gm"] if name == "GM" else self.sheet(name)["push"]
        return held["charged"], held["discharged"]

    @property
    def nodes(self):
        return [node["name"] for node in self.state["map"]["nodes"]]

    @property
    def links(self):
        return [(link["from"], link["to"], link["label"]) for link in self.state["map"]["links"]]
