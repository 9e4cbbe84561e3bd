"""The shell. Each command imports what it needs, so that `roll` and `--help` are instant."""

import gc
import io
import os
import sys
from typing import Any

import click

from technoir_tui import __version__
from technoir_tui.cli import campaigns, channel, cities, interface, maps, printing, rolling, serving
from technoir_tui.cli.options import ascii_option
from technoir_tui.cli.output import explained

_COMMANDS = (
    interface.demo,
    interface.tutorial,
    interface.play,
    interface.watch,
    serving.serve,
    serving.seats,
    channel.discord,
    campaigns.new,
    campaigns.run,
    campaigns.check,
    campaigns.recover,
    printing.show,
    printing.log,
    printing.export,
    maps.map_,
    cities.import_,
    cities.template,
    rolling.roll,
    rolling.odds,
)


@click.group(
    commands=_COMMANDS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="technoir")
@ascii_option
@serving.serve_options
@click.pass_context
def technoir(context: click.Context, /, ascii: bool, **address: Any) -> None:
    """A game master's table for Technoir. Alone, it offers your campaigns, or a new one.

    CAMPAIGN is a name in your data folder, or the path of a campaign's folder.
    """
    if context.invoked_subcommand:
        if any(value not in (None, False) for value in address.values()):
            raise click.UsageError(
                f"Put --serve and its options after {context.invoked_subcommand}."
            )
        return
    from technoir_tui.ui import launch

    with serving.beside_the_interface(**address) as opened:
        launch.play(None, ascii=ascii, opened=opened)


def main() -> None:
    gc.set_threshold(100_000, 100)  # loading makes many objects and little garbage
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # spares a look at every package
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        technoir(prog_name="technoir")
    except Exception as error:
        sys.exit(explained(error, " ".join(sys.argv[1:])))
