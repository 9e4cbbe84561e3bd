"""A campaign to measure: the sample's story, 20 nodes, and a log of any length."""

import re
from itertools import cycle, islice
from pathlib import Path
from random import Random

from technoir_tui import Table

SAMPLE = Path(__file__).parent.parent / "campaigns" / "the-drowned-ledger.txt"
NODES = 20
SESSION = 500  # entries
OLDEST_WORD = "zugzwang"
FIGHT = ["scene: The last stand", "contend noor bao wren vs repo", "say They are coming."]


def build(path: Path, entries: int) -> Table:
    table = Table.create(path, "port-ashen", rng=Random(1))
    for line in [f". A {OLDEST_WORD} to start with.", *SAMPLE.read_text("utf-8").splitlines()]:
        table.run(line)
    played = [each.raw for each in table.log.backward() if each.kind == "line"][-2::-1]
    for number in range(NODES - len(table.campaign.map.nodes)):
        other = Random(number).choice(table.show()["map"]["nodes"])["name"]
        table.run(f'node event "Incident {number}"')
        table.run(f'link "Incident {number}" > "{other}": points to')
    while (missing := entries - len(FIGHT) - table.seq) > 0:
        table.run("session")
        repeat(table, played, min(missing, SESSION) - 1)
    for line in FIGHT:
        table.run(line)
    return table


def repeat(table: Table, played: list[bytes], count: int) -> None:
    """Append copies of real entries, renumbered, since playing 200,000 lines takes an hour."""
    now = {"session": table.campaign.session, "state": f'"{table.state.hash}"'}
    with table.log.last_file().open("ab") as file:
        for seq, raw in enumerate(islice(cycle(played), count), table.seq + 1):
            text = re.sub(r"(\nformat = .*)(\nsession = .*)?", r"\1\nsession = 0", raw.decode())
            for key, value in (now | {"seq": seq, "undo": seq}).items():
                text = re.sub(rf"\n{key} = .*", f"\n{key} = {value}", text)
            file.write(f"\n[[entry]]{text}".encode())
    table.refresh()
