"""The shell commands that give the players their seats."""

from typing import TYPE_CHECKING

import click

from technoir_tui.cli.options import campaign_argument, json_option
from technoir_tui.cli.output import acknowledge, print_lines

if TYPE_CHECKING:
    from technoir_tui.storage.campaign.links import Links
    from technoir_tui.table import Table


@click.command()
@campaign_argument
@click.option("--renew", metavar="PC|table", help="Replace this link. The old one stops at once.")
@json_option
def seats(campaign: str, renew: str | None, as_json: bool) -> None:
    """List the players' links, or replace one."""
    import json

    from technoir_tui.storage.campaign import links, presence
    from technoir_tui.table import Table

    table = Table.open(campaign)
    holder = None if renew is None else _holder_called(renew, table)
    issued = links.issue(table.path, table.campaign, table.log, renew=holder)
    if as_json:
        paths = {pc.name: issued.paths[pc.id] for pc in table.campaign.pcs}
        said = [json.dumps({"table": issued.table_path, "seats": paths}, ensure_ascii=False)]
    elif base := presence.read(table.path).base:
        said = _listing(table, issued, base)
    else:
        advice = "No server runs. Each path follows the address that `technoir serve` prints."
        said = [*_listing(table, issued, ""), advice]
    if holder is None:
        print_lines(said)
    else:
        acknowledge(said, "The link was replaced")


def _holder_called(name: str, table: "Table") -> str:
    """A PC who is called Table is reached by that very spelling."""
    from technoir_tui.commands.language.names import Choice, find, tell_apart
    from technoir_tui.storage.campaign.links import TABLE

    if name == "table":
        return TABLE
    choices = tell_apart([Choice(pc.name, pc.id) for pc in table.campaign.pcs])
    if name.casefold() == "table" and all(each.name != name for each in choices):
        return TABLE
    return str(find(name, choices, "PC")[0].value)


def _listing(table: "Table", issued: "Links", base: str) -> list[str]:
    from rich.cells import cell_len, set_cell_size

    rows = [(pc.name, issued.paths[pc.id]) for pc in table.campaign.pcs]
    rows.append(("The table's screen", issued.table_path))
    width = max(cell_len(name) for name, _ in rows)
    return [f"{set_cell_size(name, width)}  {base}{path}" for name, path in rows]
