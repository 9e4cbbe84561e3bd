"""The shell commands that print the sheets, the log and a recap."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from technoir_tui.cli.options import (
    campaign_argument,
    force_option,
    json_option,
    session_option,
)
from technoir_tui.cli.output import print_lines, write_file
from technoir_tui.cli.players import players_option
from technoir_tui.errors import MalformedError

if TYPE_CHECKING:
    from technoir_tui.reports.views import View


def _view(campaign: str, players: bool, session: int | None = None) -> "View":
    from technoir_tui.table import Table

    table = Table.open(campaign)
    view = table.view(players=players)
    # `recover` may have gone back to before sessions that the log still holds.
    if session is not None and session > max(view.campaign.session, table.log.last_session):
        raise MalformedError(f"The campaign is only at session {view.campaign.session}.")
    return view


@click.command()
@campaign_argument
@json_option
@players_option
def show(campaign: str, as_json: bool, players: bool) -> None:
    """Print the sheets."""
    from technoir_tui.reports.formats import state_json, text

    view = _view(campaign, players)
    click.echo(json.dumps(state_json.as_json(view), indent=2) if as_json else text.as_text(view))


@click.command()
@campaign_argument
@players_option
@session_option
def log(campaign: str, players: bool, session: int | None) -> None:
    """Print the log."""
    from technoir_tui.reports import chronicle
    from technoir_tui.reports.formats.log_text import plain_line

    passages = chronicle.of_session(_view(campaign, players, session).passages(), session)
    print_lines(plain_line(each, numbered=not players) for each in passages)


@click.command()
@campaign_argument
@players_option
@session_option
@click.option("--mechanics/--no-mechanics", default=True, help="Rolls and changes, or story alone.")
@click.option("--sheets", is_flag=True, help="Character sheets to print, in place of the recap.")
@click.option(
    "-o",
    "--output",
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE",
    help="Write here.",
)
@force_option
def export(
    campaign: str,
    players: bool,
    session: int | None,
    mechanics: bool,
    sheets: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Print a recap in Markdown."""
    from technoir_tui.reports.formats import markdown

    view = _view(campaign, players, session)
    page = (
        markdown.sheet_pages(view)
        if sheets
        else markdown.recap_page(view, session, mechanics=mechanics)
    )
    if output:
        write_file(output, page + "\n", force)
    else:
        click.echo(page)
