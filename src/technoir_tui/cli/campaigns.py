"""The shell commands that make, run, check and recover a campaign."""

import io
import sys
from typing import BinaryIO

import click

from technoir_tui.cli.options import campaign_argument, names_or
from technoir_tui.cli.output import (
    ProgressLine,
    acknowledge,
    explained,
    print_lines,
    to_the_clipboard,
)
from technoir_tui.errors import MalformedError


@click.command()
@click.argument("campaign")
@click.option(
    "--city",
    type=click.Path(readable=False),
    metavar="NAME_OR_FILE",
    help="A shipped city, one from your shelf, a transmission, an outline or JSON.",
)
@click.option("--crew", type=int, metavar="N", help="With N ready PCs, a seed and a first scene.")
def new(campaign: str, city: str | None, crew: int | None) -> None:
    """Make a campaign."""
    import shlex

    from technoir_tui import first_night
    from technoir_tui.table import Table

    if crew is None:
        table = Table.create(campaign, city)
    else:
        table = first_night.create(campaign, city, crew)
    said = [
        *first_night.summary(table),
        *table.opening,
        f"Made {table.path}",
        f"Open it with: technoir play {shlex.quote(campaign)}",
    ]
    acknowledge(said, "The campaign was made")


@click.command()
@campaign_argument
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--seat", metavar="PC", help="Run a player's lines, and answer as a player is.")
def run(campaign: str, file: BinaryIO, seat: str | None) -> None:
    """Run lines from a file or standard input, and stop at the first that is refused."""
    from technoir_tui.rules.model.vocabulary import MAX_LINE
    from technoir_tui.table import Table

    table = Table.open(campaign, seat=seat)
    # How long a layout takes would tell a player how much is on the GM's map.
    table.progress = ProgressLine("Working") if seat is None else None
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 2), ""), 1):
        try:
            if any("\udc80" <= char <= "\udcff" or char == "\0" for char in line):
                raise MalformedError("This is not UTF-8 text. Save the file again as UTF-8.")
            result = table.run(line.removesuffix("\n"))
        except Exception as error:
            sys.exit(f"Line {number}: {explained(error, line)}")
        acknowledge(result.lines, f"Stopped after line {number}. It was run and saved")
        for copied in (each.text for each in result.reply if each.for_clipboard):
            to_the_clipboard(copied)


@click.command()
@click.argument("path", shell_complete=names_or("file"))
def check(path: str) -> None:
    """Check a transmission or a campaign, and list all its faults."""
    from technoir_tui.storage.inspection import inspect

    report = inspect(path)
    print_lines(
        [*(f"fault: {e}" for e in report.faults), *(f"warning: {e}" for e in report.warnings)]
    )
    if report.faults and report.playable:
        click.echo(f"{path} opens, but its log is not whole.")
    else:
        click.echo(f"{path} {'cannot' if report.faults else 'can'} be used.")
    sys.exit(bool(report.faults))


@click.command()
@campaign_argument
@click.option("--session", type=click.IntRange(1), metavar="N", help="To this session's start.")
def recover(campaign: str, session: int | None) -> None:
    """Go back to the last save or to the start of a session, or undo a git merge."""
    from technoir_tui.storage import places
    from technoir_tui.storage.campaign import recovery
    from technoir_tui.storage.campaign.folder import Folder

    folder = Folder(places.find(campaign))
    with folder.locked():
        said = recovery.recover(folder, session)
    acknowledge([said], "The campaign was recovered")
