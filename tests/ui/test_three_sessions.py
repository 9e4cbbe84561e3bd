"""A campaign of three sessions, typed with its slips, and the keys that its big fight takes."""

import random
from itertools import cycle, pairwise
from statistics import median

import pytest

from technoir_tui import Table
from tests.support import DATA, Game
from tests.ui.screen import Screen, Typist

CREW = ["Mara", "Dex", "Juno", "Kit"]
REFUSED = "# Refused: "
TROUBLES = "pinned winded dazed cut bruised limping deafened shaken scorched cornered"


def steps():
    """Each line of the script, with a part of its refusal if it is to be refused."""
    lines = (DATA / "three-sessions.txt").read_text(encoding="utf-8").splitlines()
    for line, after in pairwise([*lines, ""]):
        if line and not line.startswith("#"):
            yield line, after.removeprefix(REFUSED) if after.startswith(REFUSED) else None


class Master(Typist):
    """A GM who types on through the script, and clears each line that is refused."""

    def __init__(self, game):
        super().__init__(game)
        self.steps = steps()

    def step(self):
        line, refusal = next(self.steps)
        if refusal is None:
            return line, self.play(line)
        before = self.state
        assert refusal in self.screen.type(line).page.error, line
        assert (self.state, self.screen.prompt) == (before, line)
        self.screen.press("<ctrl+u>")
        return line, ""

    def through(self, start):
        """Play through the next line that starts this way, and give what it logged."""
        while True:
            line, said = self.step()
            if line.startswith(start):
                return said

    def reopen(self):
        before = self.state
        self.table = Table.open(self.table.path)
        self.screen = Screen.opening(self)
        assert self.state == before

    def raised(self, name):
        return {verb: rating for verb, rating in self.sheet(name)["verbs"].items() if rating > 1}

    def troubles(self, name):
        return [text for text, _ in self.adjectives(name)]

    @property
    def holdings(self):
        return [sum(self.dice(name)) for name in [*CREW, "GM"]]

    @property
    def public(self):
        return self.table.show(players=True)


@pytest.fixture
def gm(ashen):
    return Master(ashen)


def session_zero(gm):
    gm.through("pc Kit")
    assert [gm.raised(name) for name in CREW] == [
        {"detect": 3, "hack": 3, "prowl": 3, "shoot": 3, "operate": 2},
        {"fight": 4, "move": 3, "shoot": 3, "coax": 2, "treat": 2},
        {"coax": 3, "operate": 3, "treat": 3, "detect": 2, "hack": 2, "move": 2},
        {"hack": 3, "prowl": 3, "coax": 2, "fight": 2, "move": 2, "operate": 2, "shoot": 2},
    ]
    gm.through("favor mara")
    assert [gm.sheet(name)["kreds"] for name in CREW] == [15, 9, 6, 8]
    assert [each["name"] for each in gm.sheet("Juno")["objects"]] == ["Headjack"]
    assert "owed: 1 link" in gm.screen.lines[0]
    gm.through("seed")
    assert gm.nodes[2:] == ["Blank Policy", "Sluicemen's Lodge", "Loss Prevention"]
    assert len(gm.links) == 3


def investigation(gm):
    gm.through("lead mara ines")
    assert gm.links[-1] == ("Blank Policy", "Cooper Street Flood", "was dated before")
    gm.through("lead mara marrow")
    assert gm.links[-1] == ("Mother Marrow", "Doctor Okoro", "hides patients for")
    assert gm.screen.lines[0].endswith("owed: 2 untold leads")  # and no link
    assert "4 vs Detect 2 succeeds" in gm.through("a kit")
    assert gm.dice("Kit") == (2, 1)
    gm.through("lead juno")
    assert gm.links[-1] == ("Loss Prevention", "The Belvedere", "meets at")
    assert "6 vs Prowl 1 succeeds" in gm.through("a mara")
    assert "The claims hall" in gm.screen.lines[0]
    gm.through("ap")
    assert gm.holdings == [2, 3, 3, 3, 1]
    gm.through("lead dex")
    assert gm.links[-1] == ("Halloran Quay", "Blank Policy", "auctioned")
    gm.through("end scene")
    assert gm.troubles("Clerk") == ["oblivious", "exposed"]
    gm.through("end scene")
    assert gm.troubles("Clerk") == ["exposed"]
    gm.through("end session")


def first_round(gm):
    assert "6 vs Move 1 succeeds" in gm.through("a dex")
    gm.through("ap")
    assert (gm.dice("Dex"), gm.dice("GM")) == ((1, 0), (1, 2))
    assert "6 vs Move 3 succeeds" in gm.through("a str sh dex +ex +aim 6421")
    gm.through("ap")
    assert (gm.dice("Dex"), gm.dice("GM")) == ((1, 2), (1, 0))
    gm.through("ap")
    assert (gm.troubles("Agent 2"), gm.troubles("Agent 3")) == ([], ["winged"])
    gm.through("ap")
    assert "punctured lung" in str(gm.public)
    assert "Sniper" not in str(gm.public)
    assert "4.1 vs Coax 1 succeeds" in gm.through("a juno")
    assert "2 vs Move 2 fails" in gm.through("a 2")
    assert "2 vs Move 2 fails" in gm.through("a kit")
    assert gm.sheet("Kit")["primed"] == ["shoot"]
    assert "2 vs Move 1 succeeds" in gm.through("a 3")
    gm.through("d ")
    assert (gm.dice("Mara"), gm.troubles("Mara")) == ((0, 1), [])
    assert "6.1 vs Move 2 succeeds" in gm.through("a 5")
    gm.through("ap")
    assert (gm.dice("GM"), gm.state["contention"]["round"]) == ((0, 0), 2)


def second_round(gm):
    gm.through("a dex")
    assert gm.dice("Dex") == (3, 1)
    assert gm.troubles("Agent 4") == gm.troubles("Agent 5") == ["ducking"]
    assert "4 vs Coax 3 succeeds" in gm.through("a str co juno 421")
    gm.through("d ")
    assert (gm.state["action"], gm.troubles("Juno")) == (None, [])
    assert "3 vs Move 1 succeeds" in gm.through("a sni")
    assert "Sniper" in str(gm.public)
    assert "6 vs Move 2 succeeds" in gm.through("a kit")
    assert "3 vs Move 3 fails" in gm.through("a 5")
    gm.through("end scene")
    assert gm.holdings == [1, 4, 3, 3, 1]
    assert [name for name in CREW if gm.sheet(name)["owes_lethal"]] == ["Dex", "Kit"]


def aftermath(gm):
    gm.through("lethal kit")
    assert ("dead", "locked") in gm.adjectives("Dex")
    gm.through("buy dex")
    assert gm.sheet("Dex")["kreds"] == 3
    gm.through("restore juno")
    assert gm.adjectives("Dex") == [("gut shot", "locked"), ("punctured lung", "sticky")]
    gm.through("restore okoro")
    assert gm.troubles("Kit") == ["burned"]
    assert (gm.raised("Kit")["shoot"], gm.sheet("Kit")["primed"]) == (3, [])
    gm.through("reset")
    assert gm.holdings == [2, 4, 3, 3, 0]
    gm.through("end session")


def another_story(gm):
    gm.through("restore")
    assert gm.troubles("Kit") == []
    gm.through("label")
    assert gm.links[-1] == ("Blank Policy", "Board of Trustees", "was underwritten by")
    gm.through("introduce")
    assert gm.sheet("Mara")["connections"][3]["name"] == "Wilmer Quispe"
    gm.through("story")
    assert sorted(gm.nodes) == ["Board of Trustees", "Cooper Street Flood", "Halloran Quay"]
    assert len(gm.links) == 3
    gm.through("end session")
    assert gm.links[-1] == ("Board of Trustees", "Parlor Nine", "owns")
    seen = gm.public["map"]
    assert sorted(node["name"] for node in seen["nodes"]) == [
        "Board of Trustees",
        "Cooper Street Flood",
        "Parlor Nine",
    ]
    assert [link["label"] for link in seen["links"]] == ["They only lease it."]


def test_typed_it_gives_every_result_that_its_comments_state(gm):
    session_zero(gm)
    investigation(gm)
    gm.reopen()
    assert "Mara owes Mother Marrow 10" in gm.screen.words
    first_round(gm)
    second_round(gm)
    aftermath(gm)
    gm.reopen()
    assert "gut shot, punctured lung" in gm.screen.words
    another_story(gm)
    assert next(gm.steps, None) is None


@pytest.fixture
def roof(ashen):
    """The campaign as the fight starts, reached without the interface."""
    script = steps()
    for line, refusal in script:
        if refusal is None:
            ashen.play(line)
        if line.startswith("contend"):
            break
    gm = Master(Game(Table.open(ashen.table.path, rng=random.Random(1))))
    gm.steps = script
    return gm


def test_a_typed_action_takes_a_median_of_30_keys_at_most(roof):
    """Refused and undone lines count toward the action that mends them."""
    counts, keys = [], 0
    while roof.state["contention"]:
        before = roof.screen.pressed
        line, said = roof.step()
        if line.split()[0] in {"a", "d", "ap", "undo"}:
            keys += roof.screen.pressed - before - len(line.partition(": ")[2])
            if said and line != "undo" and not roof.state["action"]:
                counts.append(keys)
                keys = 0
    assert len(counts) == 18
    assert median(counts) <= 30, counts


def act_by_forms(gm, turn, adjective):
    """Answer each form of one action, and give the names of those that came up."""
    screen, forms = gm.screen, []

    def is_open(title):
        if f"─ {title} ─" in screen.text:
            forms.append(title)
        return title in forms

    screen.press("a")
    assert is_open("Action")
    actor = screen.prompt.split()[1]
    held = sum(gm.dice(actor if actor in CREW else "GM"))
    screen.press({"Dex": "f", "Juno": "c"}.get(actor, "s"))
    if turn % 3:
        screen.press("<right>" * (turn % 3))
    screen.press("12"[: min(held, 1 + turn % 2)] + "<enter>")
    if is_open("Defence"):
        screen.press("1<enter>")
    if is_open("Outcome"):
        severity = "l" if "up to locked" in screen.words else "s"
        screen.press(adjective if "fleeting only" in screen.words else f"{adjective}<up>{severity}")
        screen.press("<enter>")
    return forms


def test_an_action_by_forms_takes_a_median_of_12_keys_at_most(roof):
    screen, counts, forms = roof.screen, [], []
    screen.press("<f2><escape>")
    for turn, adjective in zip(range(18), cycle(TROUBLES.split())):
        if turn == 8:
            screen.press(":").type("npc Agent x2").type("join 4,5").press("<escape>")
        before, seq = screen.pressed, roof.table.seq
        came_up = act_by_forms(roof, turn, adjective)
        letters = len(adjective) if "Outcome" in came_up else 0
        counts.append(screen.pressed - before - letters)
        forms += came_up
        assert not screen.page.error
        assert roof.table.seq > seq
        assert (screen.page.dialog, roof.state["action"]) == (None, None)
        assert "[2 Contention]" in screen.lines[1]
        assert sum(roof.holdings) == 12
    assert set(forms) == {"Action", "Defence", "Outcome"}
    assert any(kind != "fleeting" for name in CREW for _, kind in roof.adjectives(name))
    assert median(counts) <= 12, counts
