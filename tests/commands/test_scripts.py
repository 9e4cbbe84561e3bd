"""The two scripts in tests/data give every result that their comments state."""

from tests.support import DATA, script_lines


def reader(game, name):
    """A function that plays on through the next line that starts a given way."""
    lines = iter(script_lines((DATA / name).read_text(encoding="utf-8")))

    def through(start):
        for line in lines:
            said = game.play(line)
            if line.startswith(start):
                return said
        raise AssertionError(f"no further line starts with {start}")

    return through


def raised(game, name):
    return {verb: rating for verb, rating in game.sheet(name)["verbs"].items() if rating > 1}


def contest(game):
    action = game.state["action"]
    return action["result"], *((each["verb"], each["rating"]) for each in action["targets"])


def test_first_night(game):
    through = reader(game, "first-night.txt")
    through("pc Bao")
    twos = dict.fromkeys(["fight", "hack", "move", "operate", "treat"], 2)
    assert raised(game, "Ines") == {"detect": 3, "prowl": 3} | twos
    assert raised(game, "Bao") == {"move": 4, "fight": 3, "shoot": 3, "coax": 2, "treat": 2}
    assert game.dice("Ines") == game.dice("Bao") == (3, 0)
    through("act bao")
    assert contest(game) == (6, ("move", 2))
    through("apply")
    assert (game.dice("Bao"), game.dice("GM")) == ((1, 0), (0, 2))
    through("act repo2")
    assert (game.dice("GM"), contest(game)) == ((1, 1), (4.1, ("fight", 2)))
    through("defend")
    assert contest(game) == (4.1, ("fight", 4))
    through("apply")
    assert (game.dice("GM"), game.dice("Ines")) == ((1, 0), (1, 3))
    assert "2 vs Move 2 fails" in through("act ines")
    assert game.sheet("Ines")["primed"] == ["shoot"]
    through("pass")
    assert game.state["contention"]["round"] == 2
    assert "3.1 vs Coax 1 succeeds" in through("act bao")
    assert (game.adjectives("Repo 2"), game.dice("Bao")) == ([("rattled", "fleeting")], (0, 1))
    assert "Ines owes a lethal roll of 1 die" in through("end scene")
    assert (game.state["contention"], game.adjectives("Repo 2")) == (None, [])
    assert [game.dice(name)[1] for name in ("Ines", "Bao", "GM")] == [0, 0, 0]
    through("lethal")
    assert game.adjectives("Ines") == [("cracked ribs", "sticky"), ("dying", "sticky")]
    through("restore")
    assert game.adjectives("Ines") == [("cracked ribs", "sticky")]
    assert (raised(game, "Ines")["shoot"], game.sheet("Ines")["primed"]) == (2, [])
    through("end scene")
    assert [game.dice(name) for name in ("Ines", "Bao", "GM")] == [(4, 0), (1, 0), (1, 0)]


def test_session_zero(game):
    def owing():
        return [node["name"] for node in game.state["map"]["nodes"] if node["owes"]]

    through = reader(game, "session-zero.txt")
    assert through("checklist").splitlines() == [
        "Kit is ready; 3 Kreds left.",
        "Bao is ready; 5 Kreds left.",
        "Noor is ready; 6 Kreds left.",
        "Relationships left: none.",
    ]
    twos = dict.fromkeys(["detect", "fight", "move", "shoot"], 2)
    assert raised(game, "Kit") == {"prowl": 4, "hack": 3} | twos
    assert raised(game, "Noor") == {"operate": 4, "detect": 3, "treat": 3, "coax": 2, "hack": 2}
    assert game.sheet("Bao")["debts"] == [{"to": "Mother Marrow", "kreds": 10}]
    assert game.sheet("Bao")["objects"][0]["tags"][-1]["name"] == "stolen"
    assert (game.nodes, game.links) == (["Doctor Okoro", "Mother Marrow", "Halloran Quay"], [])
    assert owing() == ["Mother Marrow"]
    through("lead noor vanterpool dice")
    assert owing() == ["Eel Market"]
    through("introduce")
    assert game.links == [
        ("Repo Crew", "Tidewall Mutual", ""),
        ("Tidewall Mutual", "Drowned Ledger", ""),
        ("Drowned Ledger", "Repo Crew", ""),
        ("Mother Marrow", "Drowned Ledger", "fished it out"),
        ("Repo Crew", "Hotel Plimsoll", "drinks at"),
        ("Drowned Ledger", "Cooper Street Flood", "foretold"),
        ("Ines Vanterpool", "Tidewall Mutual", "adjusts for"),
        ("Halloran Quay", "Eel Market", "buys there"),
        ("Cooper Street Flood", "Forged Almanac", "was caused by"),
        ("Drowned Ledger", "Board of Trustees", ""),
    ]
    assert game.sheet("Bao")["connections"][3:] == [{"name": "Wilmer Quispe"}]
    assert (game.state["city"], game.nodes[12:], owing()) == ("Santa Espera", ["Wilmer Quispe"], [])
