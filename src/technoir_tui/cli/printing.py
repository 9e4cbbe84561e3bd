"""The shell commands that print the sheets, the log and a recap."""

import json
from contextlib import nullcontext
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
from technoir_tui.errors import MalformedError, StorageError
from technoir_tui.text import counted

if TYPE_CHECKING:
    from technoir_tui.reports.views import SessionMap, View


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
@click.option("--follow", is_flag=True, help="Print entries as they come, from now or --session.")
def log(campaign: str, players: bool, session: int | None, follow: bool) -> None:
    """Print the log."""
    from technoir_tui.reports import chronicle
    from technoir_tui.reports.formats.log_text import plain_line

    view = _view(campaign, players, session)
    if follow:
        from technoir_tui.cli import following

        following.follow(campaign, session, players=players)
        return
    passages = chronicle.of_session(view.passages(), session)
    print_lines(plain_line(each, numbered=not players) for each in passages)


@click.command()
@campaign_argument
@players_option
@session_option
@click.option(
    "--format",
    "form",
    type=click.Choice(("markdown", "chat", "html")),
    default="markdown",
    help="chat: one session for the players, in one message. html: the case file.",
)
@click.option(
    "--mechanics/--no-mechanics",
    default=None,
    help="Rolls and changes, or the story alone. Only Markdown has them unless told.",
)
@click.option("--sheets", is_flag=True, help="Sheets in place of the recap. In html, to hand out.")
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
    form: str,
    mechanics: bool | None,
    sheets: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Print a recap: in Markdown, as a chat message, or as a web page."""
    from technoir_tui.reports.discretion import discreetly
    from technoir_tui.reports.formats import markdown

    if sheets and form == "chat":
        raise MalformedError("--sheets is for Markdown, or for printing with --format html.")
    if mechanics and form == "chat":
        raise MalformedError("A chat message has no room for --mechanics. Use Markdown for those.")
    # A chat message is made to be sent, so it never has the GM's side.
    with discreetly() if form == "chat" else nullcontext():
        view = _view(campaign, players or form == "chat", session)
    if sheets and form == "html":
        page = _handouts(campaign)
    elif sheets:
        page = markdown.sheet_pages(view)
    elif form == "chat":
        page = _chat(view, view.campaign.session if session is None else session)
    elif form == "html":
        page = _case_file(view, session, mechanics=mechanics)
    else:
        page = _markdown(view, session, mechanics=mechanics is not False)
    if output:
        write_file(output, page + "\n", force)
    else:
        click.echo(page)


def _handouts(campaign: str) -> str:
    from technoir_tui.reports.formats import handouts

    return handouts.as_html(_view(campaign, players=False).world)


def _map_of(view: "View", session: int | None) -> "SessionMap":
    """As it stood then. Where the log cannot say, the recap goes without."""
    from technoir_tui.reports.views import SessionMap
    from technoir_tui.rules.model.plot_map import PlotMap

    if session is None or session == view.campaign.session:
        return SessionMap(view.campaign.session, view.campaign.map, view.drawing)
    try:
        return view.map_after(session)
    except (StorageError, MalformedError):
        _warn(f"The map of session {session} cannot be made out from the log, so it is left out.")
        return SessionMap(session, PlotMap(), {})


def _warn(warning: str) -> None:
    click.echo(f"Warning: {warning}", err=True)


def _markdown(view: "View", session: int | None, *, mechanics: bool) -> str:
    from technoir_tui.reports.formats import graphs, markdown
    from technoir_tui.reports.recap import recap

    chart = _map_of(view, session).chart
    for warning in graphs.mermaid_warnings(chart):
        _warn(f"{warning} `--format html` has no such limit.")
    return markdown.recap_page(recap.build(view, session, mechanics=mechanics), chart)


def _chat(view: "View", session: int) -> str:
    from technoir_tui.reports.formats.chat import as_chat
    from technoir_tui.reports.recap import recap

    message = as_chat(recap.build(view, session, mechanics=False), session)
    if message.left_out:
        _warn(
            f"The recap is too long for one message, so this leaves out "
            f"{counted(message.left_out, 'line')}. All of it: "
            f"--players --no-mechanics --session {session}"
        )
    return message.text


def _case_file(view: "View", session: int | None, *, mechanics: bool | None) -> str:
    """Unless told otherwise, its story has no mechanics and its sheets have theirs."""
    from technoir_tui.reports.formats.case_html import as_html
    from technoir_tui.reports.recap import recap

    stood = _map_of(view, session)
    story = recap.build(view, session, mechanics=bool(mechanics))
    return as_html(view, story, stood, severities=mechanics is not False)
