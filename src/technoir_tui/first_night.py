"""A new campaign that is ready to play: a crew, a seed and a first scene.

It is made of ordinary lines, so any of them can be undone or amended.
"""

import os
import random
from itertools import cycle

from technoir_tui.commands.language.tokens import quote
from technoir_tui.errors import MalformedError
from technoir_tui.rules.goods import outfitting
from technoir_tui.rules.model.handbook import BRACE
from technoir_tui.rules.mystery import leads
from technoir_tui.rules.people import roster
from technoir_tui.storage.files import DATA, read_toml
from technoir_tui.table import Table
from technoir_tui.text import listed

MAX_CREW = 8
_CORNERS = 3


def create(
    campaign: str | os.PathLike[str], city: str | None, crew: int, rng: random.Random | None = None
) -> Table:
    """What there is to tell, such as what a small city left undone, is in the table's `opening`."""
    if not 1 <= crew <= MAX_CREW:
        raise MalformedError(f"A ready crew has 1 to {MAX_CREW} PCs. Add more with: pc NAME fill")
    if not city:
        raise MalformedError("A ready crew needs a city, for its names and its connections.")
    table = Table.create(campaign, city, rng=rng)
    # All are named before any is filled, so that they share the nine relationships evenly.
    names = list(map(quote, _names(table, crew)))
    for name in names:
        table.run(f"pc {name}")
    table.opening += map(str, table.run(f"set {','.join(names)} fill").reply)
    _give_rigs(table)
    if len(leads.master_table(table.scratch(), table.campaign.city)) < _CORNERS:
        table.opening.append(f"The city needs {_CORNERS} nodes before you can `seed` a story.")
        return table
    table.run("seed")
    if plan := _first_scene(table):
        table.run(plan)
    return table


def _names(table: Table, count: int) -> list[str]:
    """The city's own first. With different initials, one letter is enough to name a PC."""
    world = table.scratch()
    shelves = (table.rng.sample(names, len(names)) for names in roster.unused_names(world))
    by_initial: dict[str, str] = {}
    for name in (name for names in shelves for name in names):
        by_initial.setdefault(name[0].casefold(), name)
    return list(by_initial.values())[:count]


def _give_rigs(table: Table) -> None:
    """Under MechNoir. No new PC can pay for one, and a stable's debt is a player's to choose."""
    rigs = outfitting.rigs(table.scratch(), table.rng)
    for pc, rig in zip(table.campaign.pcs, cycle(rigs)):
        table.run(f"give {quote(pc.name)} {quote(rig.name)}")


def _first_scene(table: Table) -> str:
    """A plan, in which a PC's connection is caught up with a node of the seed."""
    campaign, rng = table.campaign, table.rng
    seed = [campaign.map.nodes[key] for key in campaign.map.seeded]
    ties = [(pc, campaign.characters[key]) for pc in campaign.pcs for key in pc.connections]
    ties = [(pc, other) for pc, other in ties if not other.pc]
    if not ties:
        return ""
    pc, connection = rng.choice([tie for tie in ties if tie[1].id in campaign.map.nodes] or ties)
    node = rng.choice([each for each in seed if each.id != connection.id])
    names = {"pc": pc.name, "connection": connection.name, "node": node.name}
    opening = rng.choice(read_toml(DATA / "openings.toml")[node.kind])
    text = BRACE.sub(lambda found: names[found[1]], opening)
    return f"plan about={quote(node.name)} cast={quote(connection.name)}: {text}"


def summary(table: Table) -> list[str]:
    """For the shell. It is empty for a campaign that was made with no crew."""
    campaign = table.campaign
    said = []
    for pc in campaign.pcs:
        rigs = [f" Rig: {thing.name}." for thing in pc.objects if thing.vehicle]
        said.append(f"{pc.name}: {listed(pc.programs)}.{''.join(rigs)}")
    if seed := [campaign.map.nodes[key].name for key in campaign.map.seeded]:
        said.append(f"The seed: {listed(seed)}.")
    return said
