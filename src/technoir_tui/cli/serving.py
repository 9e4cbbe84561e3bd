"""The shell commands that give the players their seats."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from technoir_tui.cli.options import campaign_argument, json_option
from technoir_tui.cli.output import acknowledge, print_lines

if TYPE_CHECKING:
    from technoir_tui.storage.seats.keys import Links
    from technoir_tui.table import Table
    from technoir_tui.web.address import Listener

_Command = Callable[..., None]


def address_options(command: _Command) -> _Command:
    host = click.option("--host", metavar="H", help="The address to listen on: 127.0.0.1 if none.")
    port = click.option(
        "--port", type=click.IntRange(0, 65535), metavar="N", help="7077 if none; 0 for any."
    )
    url = click.option("--url", metavar="BASE", help="What the links start with, behind a proxy.")
    return host(port(url(command)))


def serve_options(command: _Command) -> _Command:
    flag = click.option("--serve", is_flag=True, help="Serve the players' pages meanwhile.")
    return flag(address_options(command))


@contextmanager
def beside_the_interface(serve: bool, **address: Any) -> Iterator[Callable[[Path], None] | None]:
    """With `serve`, take the port, and give the function that starts a server on a campaign."""
    if not serve:
        if given := [name for name, value in address.items() if value is not None]:
            raise click.UsageError(f"--{given[0]} goes with --serve.")
        yield None
        return
    from technoir_tui.web import child
    from technoir_tui.web.address import listen

    listener = listen(**address)
    with listener.socket, ExitStack() as running:

        def start(campaign: Path) -> None:
            _welcome(campaign, listener)
            running.enter_context(child.serving(campaign, listener))

        yield start


@click.command()
@campaign_argument
@address_options
def serve(campaign: str, **address: Any) -> None:
    """Serve the players' pages, and print their links."""
    from technoir_tui.storage import places
    from technoir_tui.web import server
    from technoir_tui.web.address import listen

    path, listener = places.find(campaign), listen(**address)
    with listener.socket:
        _welcome(path, listener)
        print_lines(["For the link of a PC made later: `technoir seats`. Ctrl+C ends the server."])
        server.serve(path, listener)


def _welcome(campaign: Path, listener: "Listener") -> None:
    from technoir_tui.storage.seats import keys
    from technoir_tui.table import Table

    table = Table.open(campaign)
    issued = keys.issue(table.path, table.campaign, table.log)
    print_lines([f"Serving at {listener.base}", *_listing(table, issued, listener.base)])
    print_lines(_other_addresses(listener.others))
    if listener.exposed:
        print_lines(["This is plain HTTP: others on the network can read the links and the game."])


@click.command()
@campaign_argument
@click.option("--renew", metavar="PC|table", help="Replace this link. The old one stops at once.")
@json_option
def seats(campaign: str, renew: str | None, as_json: bool) -> None:
    """List the players' links, or replace one."""
    import json

    from technoir_tui.storage.seats import beacons, keys
    from technoir_tui.table import Table

    table = Table.open(campaign)
    holder = None if renew is None else _holder_called(renew, table)
    issued = keys.issue(table.path, table.campaign, table.log, renew=holder)
    if as_json:
        paths = {pc.name: issued.paths[pc.id] for pc in table.campaign.pcs}
        said = [json.dumps({"table": issued.table_path, "seats": paths}, ensure_ascii=False)]
    elif (server := beacons.read(table.path)).base:
        said = [*_listing(table, issued, server.base), *_other_addresses(server.others)]
    else:
        advice = "No server runs. Each path follows the address that `technoir serve` prints."
        said = [*_listing(table, issued, ""), advice]
    if holder is None:
        print_lines(said)
    else:
        acknowledge(said, "The link was replaced")


def _holder_called(name: str, table: "Table") -> str:
    """A PC who is called Table is reached by that very spelling."""
    from technoir_tui.storage.seats.keys import TABLE

    spells_a_pc = name != "table" and any(pc.name == name for pc in table.campaign.pcs)
    if name.casefold() == "table" and not spells_a_pc:
        return TABLE
    return table.seat_of(name)


def _other_addresses(others: tuple[str, ...]) -> list[str]:
    advice = "If phones cannot open these, start each link with another address of this machine:"
    return [advice, *(f"  {each}" for each in others)] if others else []


def _listing(table: "Table", issued: "Links", base: str) -> list[str]:
    from rich.cells import cell_len, set_cell_size

    rows = [(pc.name, issued.paths[pc.id]) for pc in table.campaign.pcs]
    rows.append(("The table's screen", issued.table_path))
    width = max(cell_len(name) for name, _ in rows)
    return [f"{set_cell_size(name, width)}  {base}{path}" for name, path in rows]
